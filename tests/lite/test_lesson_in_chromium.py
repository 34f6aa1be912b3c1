"""A learner's visits, with real keys and mouse, to a site that is published again."""

import json
import os
import shutil
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from svmlib.course.editions import stamp
from svmlib.notebook import as_bytes, asked, parse, printed, read, solution_code
from svmlib.outline import HOME, entries
from tools.browser.lab import PANEL
from tools.browser.lite import browser, host, open_notebook, wait_until_alive, wait_until_readable
from tools.browser.playground import OpenPlayground
from tools.lite.assemble import MANIFEST, write_manifest

TOUR = entries()[0]
CELLS = read(HOME / TOUR.file)["cells"]
EXERCISE = next(i for i, cell in enumerate(CELLS) if asked(cell))
QUESTION = next(i for i, cell in enumerate(CELLS) if asked(cell) and i > EXERCISE)
ANSWER = f"{solution_code(CELLS[EXERCISE + 1])}\n\ncheck({asked(CELLS[EXERCISE])[0]!r}, dot)"
LOOP = "while True: print('again')"
OLD_WORDS = "\n\nAn old sentence."
PLAYGROUND = "__import__('svmlib.widgets.base').widgets.base.OPEN[0]"


@pytest.fixture
def older(built, tmp_path):
    """The site as it was when the tour had one more sentence."""
    folder = shutil.copytree(built, tmp_path / "older", copy_function=os.symlink)
    tour = read(folder / "files" / TOUR.file)
    tour["cells"][0]["source"] += OLD_WORDS
    config = json.loads((folder / "jupyter-lite.json").read_bytes())
    config["jupyter-config-data"]["svmCourse"]["edition"] = "older"
    for name, content in [
        (f"files/{TOUR.file}", as_bytes(stamp(tour, TOUR.path))),
        ("jupyter-lite.json", json.dumps(config).encode()),
        (MANIFEST, b""),
    ]:
        (folder / name).unlink()
        (folder / name).write_bytes(content)
    write_manifest(folder)
    return folder


def wait_until_saved(notebook):
    notebook.page.wait_for_function(f"!{PANEL}.context.model.dirty")


def first_day(notebook):
    page, place = notebook.page, notebook.cell(EXERCISE)
    expect(place).to_be_in_viewport()
    wait_until_alive(notebook)
    expect(place).to_be_in_viewport(ratio=0.5)
    expect(notebook.cell(EXERCISE - 1).locator("p").last).to_be_in_viewport()  # its task
    expect(page.locator(".svm-banner")).to_be_hidden()

    playground = OpenPlayground(notebook, PLAYGROUND)
    row = playground.X[:, 0].argmin()
    target = playground.X.mean(axis=0)
    with playground.changing():
        playground.drag(playground.X[row], target)
    assert playground.X[row] == pytest.approx(target, rel=0.02, abs=0.02)

    notebook.run_cell(EXERCISE, ANSWER)
    assert printed(notebook.cells[EXERCISE]).startswith("✓")
    notebook.type_into(QUESTION, LOOP)
    page.keyboard.press("Control+Enter")
    expect(notebook.cell(QUESTION).locator(".jp-OutputArea")).to_contain_text("again")
    notebook.type_into(QUESTION + 2, "half = (typed")
    page.get_by_role("button", name="Stop this cell").click()
    wait_until_alive(notebook, errors=True)
    expect(page.locator(".svm-banner")).to_contain_text("2 cells failed")
    wait_until_saved(notebook)


def read_the_news(page):
    (button := page.locator(".svm-dialog button")).wait_for()
    news = page.locator(".svm-dialog").inner_text()
    button.click()
    return news


def sources(notebook, *places):
    return [notebook.cells[place]["source"] for place in places]


def test_work_outlasts_an_endless_loop_and_a_reload(chromium, built, tmp_path):
    with host(built) as site, browser(tmp_path) as context:
        asked_for = []
        context.on("request", lambda request: asked_for.append(request.url))
        notebook = open_notebook(context, site, TOUR.file, CELLS[EXERCISE]["id"])
        first_day(notebook)
        assert notebook.errors == []
        hosts = {url.split("/")[2] for url in asked_for if url.startswith(("http", "ws"))}
        assert hosts == {site.address.split("/")[2]}

        site.sent.clear()
        notebook.page.reload()
        wait_until_alive(notebook, errors=True)  # The loop is not entered again.
        assert sources(notebook, EXERCISE, QUESTION, QUESTION + 2) == [
            ANSWER,
            LOOP,
            "half = (typed",
        ]
        assert printed(notebook.cells[EXERCISE]).startswith("✓")
        expect(notebook.figures.first).to_be_visible()
        report = notebook.page.locator(".jp-OutputArea tr", has_text=TOUR.file)
        expect(report.locator("td").nth(1)).to_have_text("1")  # right answers, by progress()
        assert site.sent == []


def test_work_outlasts_a_new_edition_and_moves_to_another_browser(chromium, built, older, tmp_path):
    with host(older) as site:
        with browser(tmp_path / "profile") as context:
            notebook = open_notebook(context, site, TOUR.file)
            assert OLD_WORDS in notebook.cells[0]["source"]
            notebook.type_into(EXERCISE, ANSWER)
            wait_until_saved(notebook)

        site.folder = built
        (built / MANIFEST).touch()  # A host goes by the date.
        with browser(tmp_path / "profile") as context:
            page = (notebook := open_notebook(context, site, TOUR.file)).page
            assert TOUR.file in read_the_news(page)
            wait_until_readable(notebook)
            assert sources(notebook, 0, EXERCISE) == [CELLS[0]["source"], ANSWER]
            with page.expect_download() as download:
                page.get_by_role("button", name="Download my work").click()
            download.value.save_as(zipped := tmp_path / "work.zip")
            with ZipFile(zipped) as archive:
                tour = parse(archive.read(f"svm-course/{TOUR.file}"))
            assert tour["cells"][EXERCISE]["source"] == ANSWER

        with browser(tmp_path / "another") as context:
            page = (notebook := open_notebook(context, site, TOUR.file)).page
            notebook.type_into(QUESTION, "newer = True")
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Bring it back").click()
            chooser.value.set_files(zipped)
            assert "1 cell brought back" in read_the_news(page)
            wait_until_readable(notebook)

            second = open_notebook(context, site, TOUR.file)
            expect(page.get_by_text("open in another tab")).to_be_visible()
            assert sources(second, EXERCISE, QUESTION) == [ANSWER, "newer = True"]
