"""A real upload to the workbench, from an ambiguous file to predictions and a saved result."""

from base64 import b64decode

import nbformat
import pytest
from playwright.sync_api import expect

from tests.workbench.bench import voyage

from . import STALL

CODE = "from svmlib.workbench import Workbench\nbench = Workbench()\nbench"
CLASSES = ["<b>bold</b>", "$x^2$"]
ROWS = [f"{1 + i % 2},{100 + 7 * i};{i % 7};{CLASSES[i % 2]}" for i in range(40)]
TABLE = "\r\n".join(["Relevé de 2024", "größe;<img src=x>;kind", *ROWS, "?;1;$x^2$"])


@pytest.fixture
def upload(tmp_path_factory):
    def choose(bench, content, name="mine.csv", button="Upload a table"):
        (path := tmp_path_factory.mktemp("upload") / name).write_bytes(content)
        with bench.page.expect_file_chooser() as chooser:
            (pressed := bench.get_by_role("button", name=button)).click()
        assert pressed.evaluate("button => button.scrollWidth <= button.clientWidth")
        chooser.value.set_files(path)

    return choose


def test_an_upload_goes_from_a_doubt_to_a_score(lab, upload):
    with lab.open(lab.write("upload.ipynb", CODE)) as notebook:
        notebook.run_all()
        bench = notebook.page.locator(".svm-workbench")
        expect(bench).to_contain_text("Chinstrap")

        upload(bench, TABLE.encode())
        doubt = bench.locator(".svm-error")
        expect(doubt).to_contain_text("Row 3, column 'größe', holds '1,100'")

        bench.get_by_label("decimal=").first.fill("','")
        bench.get_by_label("decimal=").first.press("Enter")
        expect(bench).to_contain_text("gaps to fill: 1")
        expect(doubt).to_have_count(0)

        bench.get_by_role("button", name="Compare").click()
        expect(bench).to_contain_text("On the 11 held-out rows its balanced accuracy is")
        notebook.settle()
        for name in CLASSES:
            expect(bench.get_by_role("cell", name=name, exact=True)).to_be_visible()
        expect(bench.locator("img[src=x], mjx-container")).to_have_count(0)
        expect(bench.locator(".svm-playground canvas").first).to_be_visible()
        assert notebook.evaluate("bench._plane.playground.X[1].tolist()") == [2.107, 1]
        assert notebook.errors == []

        notebook.restart_kernel()  # The saved report takes the widget's place, and is text too.
        saved = notebook.page.locator(".svm-saved")
        for name in CLASSES:
            expect(saved.get_by_role("cell", name=name, exact=True)).to_be_visible()
        expect(saved.locator("img, mjx-container")).to_have_count(0)


def test_a_result_gives_predictions_and_outlasts_the_page_and_the_kernel(lab, upload):
    name = lab.write("ship.ipynb", CODE.replace("()", "(remember='ship.json')"))

    def saved_outputs():
        notebook.settle()
        notebook.save()
        _, picture, report = nbformat.read(lab.folder / name, 4).cells[0].outputs
        assert b64decode(picture.data["image/png"]) == notebook.evaluate("bench._picture()")
        return report.data["text/html"]

    with lab.open(name) as notebook:
        notebook.run_all()
        page = notebook.page
        bench, saved = page.locator(".svm-workbench"), page.locator(".svm-saved")
        upload(bench, voyage().to_csv(index=False).encode(), "ship.csv")
        for columns in 2, 3:
            bench.get_by_label("deck 3 categories").click()
            expect(bench).to_contain_text(f"columns: {columns}")
        bench.get_by_role("button", name="Compare").click()
        expect(bench).to_contain_text("kept as uploads/ship.csv")
        upload(bench, b"who,fare,age,deck\n=Ann,30,40,Top\n", "new.csv", "Upload new rows")
        expect(bench).to_contain_text("predictions for 1 of 1 row")
        with page.expect_download() as download:
            bench.get_by_role("link", name="Download the file").click()
        assert download.value.path().read_text("utf-8-sig").splitlines() == [
            "who,fare,age,deck,predicted class",
            "'=Ann,30,40,Top,saved",
        ]
        assert "Predicting <b>class</b> from age, deck, fare" in saved_outputs()
        expect(saved).to_be_hidden()

        page.reload()  # The kernel and the widget live on.
        notebook.wait_for_kernel()
        bench.get_by_role("combobox", name="Label").select_option("fare")
        expect(bench.get_by_role("combobox", name="Predict")).to_have_value("a number")
        bench.get_by_role("button", name="Compare").click()
        expect(bench).to_contain_text("its RMSE is")
        report = saved_outputs()
        assert "Predicting <b>fare</b> from age, deck, class" in report and "its RMSE is" in report

        notebook.restart_kernel()
        expect(saved).to_be_visible()
        notebook.run_all()
        expect(bench.get_by_label("deck 3 categories")).to_be_checked()
        assert saved_outputs() == report.replace("<b>ship.csv", "<b>uploads/ship.csv")
        assert notebook.errors == []


def test_a_large_upload_arrives_whole_and_a_larger_one_is_refused(lab, upload):
    rows = "".join(f"{i}.5,{'remark' * 200},{i % 2}\n" for i in range(10_000))  # 12 MB
    with lab.open(lab.write("large.ipynb", CODE)) as notebook:
        notebook.run_all()
        notebook.page.evaluate(STALL)  # The second time, the page is too busy to start the button.
        notebook.run_all()
        bench = notebook.page.locator(".svm-workbench")
        notebook.page.wait_for_timeout(2000)
        assert notebook.evaluate("bench._source.upload.spares") < 3
        for content, words in [(2 * rows, "limit of 20 MB"), ("", "empty"), (rows, "rows: 10,000")]:
            upload(bench, content.encode())
            expect(bench).to_contain_text(words)
        assert notebook.evaluate("float(bench.X.sum().max())") == 10_000**2 / 2
