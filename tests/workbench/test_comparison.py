"""The comparison is fair, bounded, and reproduced by the code that it prints."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.datasets import make_circles
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    StratifiedKFold,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from svmlib.data.pipeline import Inputs
from svmlib.data.tables.column import Column, Options
from svmlib.workbench import comparison, tasks
from svmlib.workbench.report import script
from svmlib.workbench.tasks import CLASS, NUMBER

pytestmark = pytest.mark.filterwarnings("error")


def compare(X, y, progress=lambda done, doing: None, task=CLASS, inputs=None):
    return comparison.compare(X, y, task, inputs or Inputs.of(X), progress)


def run_code(result, X, y, capsys):
    names = {"X": X, "y": y}
    exec(re.sub(r"X, y = load_csv.*", "", script(None, {}, y, result)), names)
    assert float(capsys.readouterr().out) == result.held_out
    return names["model"]


def clouds(sizes, gap=1.5, columns=2):
    """A Gaussian cloud for each class, `gap` apart along the first column."""
    y = pd.Series([name for name, size in sizes.items() for _ in range(size)], name="kind")
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(len(y), columns))).add_prefix("x")
    X["x0"] += gap * pd.factorize(y)[0]
    return X, y


@pytest.fixture(scope="module")
def uneven():
    X, y = clouds({"a": 90, "b": 40, "c": 14})
    return X, y, compare(X, y)


def test_rings_need_a_kernel_whatever_their_units():
    X, y = make_circles(160, factor=0.4, noise=0.05, random_state=0)
    result = compare(pd.DataFrame(X * [1e-3, 1e5] + [0, 1e7]), pd.Series(y))
    scores = {entry.name: entry.scores.mean() for entry in result.entries}
    assert scores["linear"] < 0.75
    assert scores["polynomial"] == scores["RBF"] == result.held_out == 1
    assert (result.winner.name, result.winner.setting["degree"]) == ("polynomial", 2)


def test_the_baseline_scores_one_in_three_however_uneven_the_classes(uneven):
    np.testing.assert_allclose(uneven[2].entries[0].scores, 1 / 3)


def test_each_kernel_agrees_with_scikit_learn_s_grid_search(uneven):
    X, y, result = uneven
    X_train, _, y_train, _ = train_test_split(X, y, stratify=y, random_state=0)
    for entry, grid in zip(result.entries[1:], CLASS.settings(2).values(), strict=True):
        search = GridSearchCV(
            make_pipeline(StandardScaler(), SVC(class_weight="balanced")),
            [
                {f"svc__{name}": [value] for name, value in setting.items()}
                for setting in [*grid, entry.setting]
            ],
            scoring="balanced_accuracy",
            cv=StratifiedKFold(5, shuffle=True, random_state=0),
        ).fit(X_train, y_train)
        assert entry.scores.mean() == pytest.approx(search.best_score_)


def test_the_held_out_rows_have_no_say_in_the_choice(uneven):
    X, y, result = uneven
    held_out = train_test_split(X, y, stratify=y, random_state=0)[1].index
    spoilt = X.copy()
    spoilt.loc[held_out] = -100 * X.loc[held_out]
    other = compare(spoilt, y)
    assert [list(e.scores) for e in other.entries] == [list(e.scores) for e in result.entries]
    assert other.held_out < result.held_out


def test_a_rare_class_is_not_given_up():
    result = compare(*clouds({"common": 380, "rare": 20}, gap=2))
    assert result.confusion.sum(axis=1).to_dict() == {"common": 95, "rare": 5}
    # The best rule for balanced accuracy finds 84% of the rare class; for plain accuracy, 32%.
    X, y = clouds({"common": 2000, "rare": 2000}, gap=2)
    assert result.model.score(X[y == "rare"], y[y == "rare"]) > 0.65


@pytest.mark.parametrize(
    ("sizes", "columns", "tested", "note"),
    [
        ({"a": 8, "b": 8, "c": 8}, 1, 6, None),
        ({True: 40, False: 40}, 2, 20, None),
        ({0.5: 40, 1.5: 40, 2.5: 3}, 2, 20, "left out: '2.5'"),
        ({"a": 40, "typo": 1, "b": 40}, 2, 20, "left out: 'typo'"),
        ({1: 900, 2: 20, 3: 2}, 2, 230, "sample of 400 training rows"),
    ],
)
def test_the_printed_code_reproduces_the_winner(sizes, columns, tested, note, monkeypatch, capsys):
    monkeypatch.setattr(comparison, "SEARCH_ROWS", 400)
    X, y = clouds(sizes, columns=columns)
    result = compare(X, y)
    np.testing.assert_array_equal(
        run_code(result, X, y, capsys).decision_function(X), result.model.decision_function(X)
    )
    assert result.confusion.to_numpy().sum() == tested
    assert result.model[-1].shape_fit_[0] == sum(n for n in sizes.values() if n >= 8)
    assert note in " ".join(result.notes) if note else len(result.notes) == 1


def test_the_score_is_that_of_a_fit_to_all_the_training_rows(monkeypatch):
    monkeypatch.setattr(comparison, "SEARCH_ROWS", 400)
    X, y = clouds({"a": 600, "b": 400})
    result = compare(X, y)
    X_train, X_test, y_train, _ = train_test_split(X, y, stratify=y, random_state=0)
    svm = make_pipeline(StandardScaler(), SVC(**result.winner.setting, class_weight="balanced"))
    assert list(result.tested["predicted"]) == list(svm.fit(X_train, y_train).predict(X_test))


def test_a_fit_that_would_take_too_long_gets_as_many_rows_as_there_is_time_for(monkeypatch, capsys):
    clock, told = iter([0, 0.1, 0, 20]), []
    monkeypatch.setattr(comparison, "SEARCH_ROWS", 400)
    monkeypatch.setattr(comparison, "process_time", clock.__next__)
    X, y = clouds({"a": 1800, "b": 1400}, gap=4)
    result = compare(X, y, lambda done, doing: told.append((done, doing)))
    assert (result.model[-1].shape_fit_[0], len(result.tested)) == (1200, 800)
    assert "fitted to 1,200 of the training rows" in result.notes[-1]
    assert told == sorted(told) and "Fitting to 1,200 rows" in dict(told).values()
    assert run_code(result, X, y, capsys)[-1].shape_fit_[0] == 1200


def test_a_sample_caps_the_large_classes_and_keeps_the_small_ones_whole():
    _, y = clouds({"a": 5000, "b": 3000, "c": 10})
    drawn, _ = CLASS.sample(y, 1000)
    assert drawn.value_counts().to_dict() == {"a": 495, "b": 495, "c": 10}
    assert drawn.index.is_unique and drawn[drawn == "a"].index.max() > 4000


def test_settings_that_do_not_finish_are_passed_over(monkeypatch):
    monkeypatch.setattr(comparison, "MAX_ITER", 150)
    assert "passed over" in compare(*clouds({"a": 60, "b": 60}, gap=0.5)).notes[0]
    monkeypatch.setattr(comparison, "MAX_ITER", 1)
    with pytest.raises(ValueError, match="No SVM could be fitted"):
        compare(*clouds({"a": 60, "b": 60}))


def test_repeated_rows_are_pointed_out():
    X, y = clouds({"a": 4, "b": 4})
    result = compare(*(pd.concat([part] * 10, ignore_index=True) for part in (X, y)))
    assert result.notes[-1].startswith("20 of the 20 held-out rows have the same values")


@pytest.mark.parametrize(
    "sizes",
    [
        {"a": 50},
        {"a": 50, "b": 7},
        dict.fromkeys(range(51), 10),
        {"a": 8, "b": 8} | dict.fromkeys("cdefghijk", 2),
    ],
    ids=["one class", "too few rows", "too many classes", "a measurement"],
)
def test_a_label_that_is_no_set_of_classes_is_refused(sizes):
    with pytest.raises(
        ValueError, match=f"'kind' has {len(sizes)} class.*rows: {max(sizes.values())}"
    ):
        compare(*clouds(sizes))


def test_a_number_too_large_to_square_is_refused():
    X, y = clouds({"a": 20, "b": 20})
    X.loc[3, "x1"] = -1.8e300
    with pytest.raises(ValueError, match="'x1' holds numbers too large"):
        compare(X, y)


def test_with_categories_and_gaps_each_fold_learns_from_its_own_rows():
    X, y = clouds({"a": 40, "b": 40})
    X["x1"] = np.exp(3 * X["x0"]).mask(X.index % 3 == 0)  # so skewed that the median matters
    X["tag"] = [f"t{i % 31}" for i in X.index]
    result = compare(X, y, inputs=Inputs.of(X, fill_gaps=True))
    X_train, _, y_train, _ = train_test_split(X, y, stratify=y, random_state=0)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_score(
        clone(result.model), X_train, y_train, cv=folds, scoring="balanced_accuracy"
    )
    np.testing.assert_allclose(result.winner.scores, scores)


def curve(shape, rows=120):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"t": rng.uniform(-3, 3, rows)})
    return X, (shape(X["t"]) + rng.normal(0, 0.1, rows)).rename("height")


@pytest.fixture(scope="module")
def wave():
    X, y = curve(lambda t: np.cos(2 * t))
    return X, y, compare(X, y, task=NUMBER)


def test_svr_finds_a_wave_down_to_its_noise_and_a_line_does_not(wave):
    _, y, result = wave
    mean, line, _ = (entry.scores.mean() for entry in result.entries)
    assert result.winner.name == "SVR" and 0.07 < result.held_out < 0.15
    assert [mean, line] == pytest.approx([y.std()] * 2, rel=0.1)


def test_svr_s_folds_agree_with_libsvm_s(wave):
    X, y, result = wave
    X_train, _, y_train, _ = train_test_split(X, y, random_state=0)
    svr = SVR(**result.winner.setting, epsilon=0.1, tol=1e-7)
    model = TransformedTargetRegressor(svr, transformer=StandardScaler())
    scores = cross_val_score(
        make_pipeline(StandardScaler(), model),
        X_train,
        y_train,
        cv=KFold(5, shuffle=True, random_state=0),
        scoring="neg_root_mean_squared_error",
    )
    np.testing.assert_allclose(result.winner.scores, -scores, rtol=1e-2)


@pytest.mark.parametrize("unit", [1e-12, 1e9])
def test_the_units_of_the_label_change_only_the_units_of_the_error(wave, unit):
    X, y, result = wave
    other = compare(X, unit * (y + 50), task=NUMBER)
    assert other.winner.setting == result.winner.setting
    assert other.held_out / unit == pytest.approx(result.held_out, rel=1e-2)


def test_the_line_may_win_and_a_long_table_is_sampled(monkeypatch, capsys):
    monkeypatch.setattr(comparison, "SEARCH_ROWS", 400)
    X, y = curve(lambda t: 30 * t, rows=600)
    result = compare(X, y, task=NUMBER)
    assert result.winner.name == "line" and "sample of 400" in result.notes[0]
    assert np.diff(result.model.predict([[0], [1]])) == pytest.approx(30, abs=0.05)
    run_code(result, X, y, capsys)


@pytest.mark.parametrize(
    ("values", "message"),
    [(range(19), "has 19"), ([2.5] * 30, "same in every row"), ([1e200, 1] * 15, "too large")],
)
def test_a_label_that_cannot_be_regressed_on_is_refused(values, message):
    y = pd.Series(values, name="height", dtype=float)
    with pytest.raises(ValueError, match=f"'height'.*{message}"):
        compare(pd.DataFrame({"t": np.arange(len(y), dtype=float)}), y, task=NUMBER)


@pytest.mark.parametrize(
    ("name", "sizes", "task"),
    [
        ("quality", [5, 50, 600, 600, 200, 18], CLASS),
        ("age", range(8, 28), CLASS),  # 20 values have always been classes
        ("age", range(8, 29), NUMBER),
        ("class", range(8, 29), CLASS),
        ("sign", [30, 34] * 13, CLASS),
        ("sign", [30] * 51, NUMBER),
        ("mass", [1, 2] * 30, NUMBER),
        ("kind", [3, 3], CLASS),
    ],
)
def test_a_label_of_numbers_is_taken_for_classes_or_for_a_measurement(name, sizes, task):
    y = pd.Series(np.repeat(range(len(sizes)), sizes), name=name)
    assert tasks.likely_task(Column(y.map(str), Options())) is task
