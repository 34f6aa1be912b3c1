"""The workbench, driven through its controls."""

import re
from html import unescape
from io import BytesIO
from types import SimpleNamespace

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.pipeline import Pipeline

from svmlib import SVR
from svmlib.widgets.base import OPEN
from svmlib.workbench import Workbench, pictures, report
from svmlib.workbench.comparison import Entry
from svmlib.workbench.tasks import CLASS, NUMBER

from .bench import assert_code_reproduces_the_score, table, upload, voyage


def test_the_penguins_give_what_the_notebook_says_and_the_code_reproduces_it(capsys):
    bench = Workbench()
    assert bench._error is None
    assert bench.y.value_counts().to_dict() == {"Adelie": 152, "Gentoo": 124, "Chinstrap": 68}
    assert bench.X.shape == (344, 9)
    assert bench.model.score(bench.X, bench.y) > 0.97
    assert_code_reproduces_the_score(bench, capsys)
    bench._choices.label.value = "sex"
    bench._choices.columns.widget.value = ["bill_length_mm", "body_mass_g"]
    bench._button.click()
    _, linear, _, rbf = (entry.scores.mean() for entry in bench._result.entries)
    assert linear < 0.65 and rbf > 0.80  # as the notebook says
    assert "The RBF SVM wins. It leads the linear SVM by more" in bench._findings.value
    assert_code_reproduces_the_score(bench, capsys)

    def means(label, columns):
        bench._choices.label.value, bench._choices.columns.widget.value = label, columns
        bench._button.click()
        return [entry.scores.mean() for entry in bench._result.entries]

    sizes = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]
    assert list(np.round(means("sex", [*sizes, "body_mass_g"]), 2)[1::2]) == [0.90, 0.90]
    assert means("sex", ["species", "bill_length_mm", "body_mass_g"])[1] > 0.85
    assert "more than their" not in bench._findings.value
    assert list(np.round(means("body_mass_g", sizes), -1)) == [810, 390, 340]
    assert list(np.round(means("body_mass_g", ["species", "sex", *sizes]), -1)[1:]) == [300, 290]
    assert "may serve as well" in bench._findings.value
    means("species", sizes[::2])
    assert list(bench.model.predict([[38.5, 188], [49, 221]])) == ["Adelie", "Gentoo"]
    bench.close()


def test_on_plain_numbers_the_model_is_a_scaler_and_an_svc(bench):
    bench._choices.fill_gaps.value = False
    bench._button.click()
    model = bench.model
    assert isinstance(model, Pipeline) and [*model.named_steps] == ["standardscaler", "svc"]
    expected = model[-1].predict((bench.X.to_numpy() - model[0].mean_) / model[0].scale_)
    for rows in (bench.X, bench.X.to_numpy(), pd.read_csv("start.csv").iloc[:, ::-1]):
        np.testing.assert_array_equal(model.predict(rows), expected)


def test_the_interval_is_the_exact_one():
    assert report._class_row("a", 17, 17, 1)[3] == f"{0.025 ** (1 / 17):.2f} to 1.00"


def test_code_does_what_the_buttons_do(bench, capsys):
    frame = voyage()
    mine = Workbench(frame[["age", "class", "deck", "fare"]], label="CLASS")
    with pytest.raises(ValueError, match="Compare the models first"):
        mine.predict(frame)
    assert mine.compare() == 1 and mine.model[-1].shape_fit_[0] == 60
    assert "Predicting <b>class</b> from age, deck, fare" in mine._findings.value
    assert_code_reproduces_the_score(mine, capsys)
    assert pd.read_csv(mine.predict(frame))["predicted class"].equals(frame["class"])
    mine.close()


def test_a_label_that_is_not_there_is_an_error_until_one_is_chosen(bench):
    mine = Workbench("start.csv", label="sort")
    with pytest.raises(ValueError, match="No one column is called 'sort'"):
        mine.compare()
    mine._choices.label.value = "kind"
    assert mine.compare() > 0.5
    mine.close()


def test_a_guessed_encoding_is_shown_and_changed_in_one_step(bench):
    upload(bench, table(classes=("кошка", "собака")).encode("koi8_r"))
    assert "was read as" in bench._summary.value and bench._source.unfolded.value
    bench._source.fields["encoding"].value = "koi8_r"
    assert set(bench.y) == {"кошка", "собака"} and "was read as" not in bench._summary.value


def test_a_result_never_outlives_the_choices_that_made_it(bench):
    changes = [
        lambda: setattr(bench._choices.columns.widget, "value", ["u", "w"]),
        lambda: upload(bench, table(60)),
        lambda: setattr(bench._choices.label, "value", "u"),
    ]
    for change in changes:
        bench._button.click()
        picture = bench._picture()
        assert bench.model is not None
        change()
        assert (bench.model, bench._findings.value, bench._error) == (None, "", None)
        assert bench._picture() != picture


def test_the_label_leaves_the_columns_and_comes_back(bench):
    bench._choices.columns.widget.value = ["u", "w"]
    bench._choices.label.value = "u"
    assert list(bench.X) == ["w", "kind=a", "kind=b"]
    bench._choices.label.value = "kind"
    assert list(bench.X) == ["u", "w"]


def test_the_label_is_guessed_from_its_few_values(bench):
    upload(bench, "kind,x,z\n" + "".join(f"{'ab'[i % 2]},{i}.5,{-i}.5\n" for i in range(30)))
    assert (bench.y.name, list(bench.X)) == ("kind", ["x", "z"])


@pytest.mark.filterwarnings("ignore::svmlib.LeftOutWarning")
@pytest.mark.parametrize("typed", [",", "','", "decimal=','"])
def test_a_doubt_opens_the_options_and_an_option_settles_it(bench, capsys, typed):
    text = "x;kind\n" + "".join(f"{1 + i % 2},{100 + i};{'ab'[i % 2]}\n" for i in range(20))
    upload(bench, text)
    assert "Row 2, column &#x27;x&#x27;" in bench._notice.value
    assert (bench.X, bench._source.unfolded.value) == (None, True)
    bench._source.fields["decimal"].value = typed
    assert (bench._error, bench.X.x[0]) == (None, 1.1)
    bench._button.click()
    assert_code_reproduces_the_score(bench, capsys)
    upload(bench, text, "another.csv")
    assert bench._source.options == {} and bench._error is not None


def test_options_of_each_type(bench):
    upload(bench, "made by 2 of us\n" + table(sep=" ") + "n.d. 1 1 a\n-9 1 1 a\n")
    for name, text in {"separator": " ", "header_row": "2", "missing": "['n.d.', -9]"}.items():
        bench._source.fields[name].value = text
    assert (bench._error, bench.X.shape) == (None, (42, 3))
    assert "gaps to fill: 2" in bench._summary.value


def test_a_mended_file_is_read_again_with_the_choices_kept(bench, tmp_path):
    bench._choices.columns.widget.value = ["v"]
    (tmp_path / "start.csv").write_text(table(50))
    bench._source.again.click()
    assert bench.X.shape == (50, 1)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda b: setattr(b._source.path, "value", "absent.csv"), "There is no file"),
        (lambda b: upload(b, ""), "The file is empty"),
        (lambda b: upload(b, "day,kind\n1.2.2024,a\n2.2.2024,b"), "no column of measurements"),
        (lambda b: upload(b, table() + "x,1,1,a"), "columns= is the boxes"),
        (lambda b: setattr(b._choices.columns.widget, "value", []), "at least one column"),
        (lambda b: (upload(b, table(10)), b._button.click()), "Choose another label"),
    ],
)
def test_a_mistake_is_shown_and_can_be_put_right(bench, mistake, message):
    mistake(bench)
    assert message in bench._notice.value
    assert bench._picture().startswith(b"\x89PNG") and not bench._button.disabled
    upload(bench, table(44))
    assert (bench._error, bench._notice.value, bench.X.shape) == (None, "", (44, 3))


def test_any_two_columns_and_classes_reach_the_playground_in_their_own_units(bench):
    upload(bench, table(60, classes=(1, 2, 3)))
    for name, value in {"across": "w", "up": "u", "first": 3, "second": 1}.items():
        bench._plane.menus[name].value = value
    rows, playground = bench.y != 2, bench._plane.playground
    np.testing.assert_array_equal(playground.X, bench.X.loc[rows, ["w", "u"]])
    np.testing.assert_array_equal(playground.y, bench.y[rows])
    np.testing.assert_allclose(playground.model[0].mean_, playground.X.mean(axis=0))
    bench._plane.menus["up"].value = "w"
    assert bench._plane.playground is None and "two different" in bench._plane.note.value


def test_a_long_table_is_sampled_for_the_playground_and_says_so(bench):
    upload(bench, table(3000))
    assert len(bench._plane.playground.X) == 400
    assert "sample of 400 of these classes' 3,000 rows" in bench._plane.note.value


@pytest.mark.filterwarnings("error")
def test_names_stay_text(bench):
    names = ("<img src=x>", r"$\nosuch{$", "it's", "<i>kind")
    upload(bench, table(names=names, classes=("<u>a", r"$\bad{$", "企鹅")) + ",1,1,<s>", "<q>.csv")
    bench._button.click()
    assert bench._error is None and bench._plane.playground._error is None
    page = bench._summary.value + bench._findings.value
    assert not re.search("<(img|i>|u>|q>)", page)
    assert all(text in unescape(page) for text in (*names[::3], "<u>a", "<q>.csv", "企鹅"))


def test_closing_frees_every_widget(tmp_path):
    (tmp_path / "mine.csv").write_text(table())
    living = ipywidgets.widgets.widget._instances
    before = set(living), list(OPEN)
    bench = Workbench(tmp_path / "mine.csv")
    bench._plane.menus["up"].value = "w"
    upload(bench, table(50))
    bench.close()
    assert (set(living), OPEN) == before


@pytest.mark.parametrize(
    ("linear", "rbf", "words"),
    [
        (0.52, 0.55, "too close to the baseline"),
        (0.9, 0.8, "Nothing more flexible"),
        (0.89, 0.9, "may serve as well"),
        (0.7, 0.9, "by more than"),
    ],
)
def test_the_verdict_weighs_a_lead_against_the_folds_spread(linear, rbf, words):
    spread = np.array([-0.04, -0.04, 0, 0.04, 0.04])  # its standard deviation is 0.04
    means = {"majority": 0.5, "linear": linear, "RBF": rbf}
    entries = [Entry(name, {}, mean + spread) for name, mean in means.items()]
    winner = entries[1 if linear > rbf else 2]
    assert words in report.verdict(SimpleNamespace(task=CLASS, entries=entries, winner=winner))
    for entry in entries:  # as errors, of which less is better
        entry.scores[:] = 1 - entry.scores
    entries[0].scores[:] = 0.5
    assert words in report.verdict(SimpleNamespace(task=NUMBER, entries=entries, winner=winner))


def test_a_line_that_beats_the_mean_on_every_fold_is_not_doubted_because_some_folds_are_hard():
    hardness = np.array([40.0, 60, 44, 68, 53])
    entries = [Entry("mean", {}, hardness), Entry("line", {}, hardness - [13, 17, 18, 11, 19])]
    result = SimpleNamespace(task=NUMBER, entries=entries, winner=entries[1])
    assert report.verdict(result) == "Nothing more flexible did better."


def test_categories_start_ticked_and_identifiers_and_free_text_do_not(bench, capsys):
    others = {"name": [f"p {i}" for i in range(60)], "cabin_id": [f"c{i // 3}" for i in range(60)]}
    upload(bench, voyage().assign(**others).to_csv(index=False))
    assert dict(bench._choices.columns.widget.remarks)["deck"] == "3 categories"
    bench._button.click()
    assert list(bench.X) == ["age", "deck=low", "deck=mid", "deck=top", "fare"]
    assert (bench.X.dtypes == "float64").all() and bench.model.score(bench.X, bench.y) == 1
    assert list(bench._plane.playground.X[0]) == list(bench.X.loc[0, ["age", "fare"]])
    assert_code_reproduces_the_score(bench, capsys)


def test_a_table_of_nothing_but_categories_has_them_ticked_and_no_playground(bench, capsys):
    upload(bench, voyage()[["deck", "class"]].to_csv(index=False))
    bench._button.click()
    assert (bench._error, bench._result.held_out, bench._steps[3].layout.display) == (
        None,
        1,
        "none",
    )
    assert_code_reproduces_the_score(bench, capsys)


@pytest.mark.parametrize("columns", [["age", "fare"], ["age", "deck", "fare"]])
def test_filling_gaps_keeps_their_rows(bench, capsys, columns):
    frame = voyage()
    frame.loc[::4, "age"] = frame.loc[4, "deck"] = None
    upload(bench, frame.to_csv(index=False))
    bench._choices.columns.widget.value = columns
    bench._choices.fill_gaps.value = False
    assert len(bench.X) == 45
    bench._choices.fill_gaps.value = True
    assert (len(bench.X), bench.X["age"].isna().sum()) == (60, 15)
    assert len(bench._plane.playground.X) == 45
    bench._button.click()
    assert list(bench.model.predict(bench.X)) == list(bench.model.predict(frame))
    assert_code_reproduces_the_score(bench, capsys)


def test_case_numbers_are_unticked_and_the_code_leaves_them_out_too(bench, capsys):
    frame = pd.read_csv("start.csv")
    frame.insert(0, "case", np.random.default_rng(0).integers(700_000, 990_000, 40))
    upload(bench, frame.to_csv(index=False, header=False))
    assert dict(bench._choices.columns.widget.remarks)["column 1"] == "case numbers?"
    assert list(bench.X) == ["column 2", "column 3", "column 4"]
    assert "column 1" in bench._summary.value
    bench._button.click()
    assert_code_reproduces_the_score(bench, capsys)


def test_classes_that_differ_in_letter_case_can_be_kept_apart(bench, capsys):
    upload(bench, table(60, classes=("Ann", "ANN", "ann")))
    bench._choices.label.value = "kind"
    assert bench.y.nunique() == 1
    bench._source.fields["match_case"].value = True
    assert set(bench.y) == {"Ann", "ANN", "ann"}
    bench._button.click()
    assert_code_reproduces_the_score(bench, capsys)


def test_fifty_classes_are_compared_and_drawn_within_the_page(bench):
    upload(bench, table(400, classes=[f"sign {i}" for i in range(50)]))
    bench._button.click()
    assert (bench._error, bench._result.confusion.shape) == (None, (50, 50))
    assert Image.open(BytesIO(bench._picture())).size == (840, 1140)


def test_the_report_names_the_confusions_and_the_rare_class():
    confusion = pd.DataFrame([[8, 2], [12, 78]], ["ill", "well"], ["ill", "well"])
    page = unescape(report.HTML.classes(confusion))
    assert "'well' was taken for 'ill' in 12 of 90 rows; 'ill' was taken for 'well' in 2 of" in page
    assert "'ill': 8 of 10 found; precision 0.400" in page


def test_a_measurement_is_regressed_on_and_a_menu_chooses(bench, capsys):
    frame = voyage()
    frame["fare"] = [f"${1000 + 40 * abs(age - 40):,.2f}" for age in frame["age"]]
    upload(bench, frame.to_csv(index=False))
    assert bench._choices.task.disabled
    bench._choices.label.value = "fare"
    bench._choices.columns.widget.value = ["age", "deck"]
    assert (bench._choices.task.value, bench._steps[3].layout.display) == ("a number", "none")
    bench._button.click()
    assert "The SVR wins" in bench._findings.value and isinstance(bench.model[-1].regressor_, SVR)
    assert bench.model.predict([{"age": 30, "deck": "top"}]) == pytest.approx(1400, abs=100)
    assert_code_reproduces_the_score(bench, capsys)
    bench._choices.task.value = "a class"
    bench._button.click()
    assert "Choose another label" in bench._notice.value


def test_few_numbers_stay_classes_until_the_menu_says_otherwise(bench):
    upload(bench, table(60, classes=(1, 2, 3)))
    assert (bench._choices.task.value, bench.y.dtype) == ("a class", "int64")
    bench._choices.task.value = "a number"
    bench._choices.columns.widget.value = ["u", "v"]
    bench._button.click()
    assert [entry.name for entry in bench._result.entries] == ["mean", "line", "SVR"]


@pytest.mark.parametrize("values", [(0, 0), (1e17, 1e17), (0.3, 0.1 + 0.2), (-1e308, 1e308)])
def test_any_numbers_can_be_drawn_as_a_label(values):
    chosen = SimpleNamespace(task=NUMBER, y=pd.Series(values, name="$y", dtype=float))
    assert pictures.draw(chosen, None).startswith(b"\x89PNG")
