"""The workbench, files from Python, and a lecture, in the browser."""

import pytest
from playwright.sync_api import expect

from svmlib.notebook import printed, read
from svmlib.outline import plans
from tools.browser.lite import browser, host, open_notebook, wait_until_alive
from tools.browser.show import OpenShow

ROWS = [f"{i % 2 + i / 100};{i % 7};{['süß', 'sauer'][i % 2]}" for i in range(40)]
TABLE = "\r\n".join(["größe;tag;art", *ROWS]).encode("cp1252")
BENCH = "from svmlib import Workbench\nbench = Workbench(remember='bench.json')\nbench"


@pytest.fixture(scope="module")
def visit(chromium, built, tmp_path_factory):
    with host(built) as site, browser(tmp_path_factory.mktemp("profile")) as context:
        yield lambda path: open_notebook(context, site, path)


def upload(button, name, content):
    with button.page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def test_a_table_goes_up_and_predictions_come_down(visit):
    page = (notebook := visit("glossary.ipynb")).page
    upload(page.locator(".jp-FileBrowser").get_by_title("Upload Files"), "mine.csv", TABLE)
    expect(page.locator(".jp-DirListing-item", has_text="mine.csv")).to_be_visible()
    notebook.cell(0).locator(".jp-InputPrompt").click()
    page.keyboard.press("a")
    notebook.wait_for_kernel()
    notebook.run_cell(0, "print(open('mine.csv', 'rb').read().hex())")
    assert printed(notebook.cells[0]).strip() == TABLE.hex()

    notebook.run_cell(0, BENCH)
    bench = page.locator(".svm-workbench")
    upload(bench.get_by_role("button", name="Upload a table"), "fruit.csv", TABLE)
    expect(bench).to_contain_text("größe")
    bench.get_by_role("button", name="Compare").click()
    expect(bench).to_contain_text("uploads/fruit.csv")
    new = "größe;tag\n0.1;3\n1.2;3\n".encode()
    upload(bench.get_by_role("button", name="Upload new rows"), "new.csv", new)
    with page.expect_download() as download:
        bench.get_by_role("link", name="Download").click()
    rows = download.value.path().read_text("utf-8-sig").splitlines()
    assert "süß" in rows[1] and "sauer" in rows[2]

    notebook.run_cell(0)  # It remembers.
    expect(bench).to_contain_text("uploads/fruit.csv")
    assert notebook.evaluate("open('uploads/fruit.csv', 'rb').read()") == TABLE
    assert notebook.errors == []
    page.close()


def test_a_lecture_is_presented_with_its_figures_live(visit, built):
    notebook = visit(path := f"lectures/{next(iter(plans()))}.ipynb")
    stored = read(built / "files" / path)["cells"]
    last = max(place for place, cell in enumerate(stored) if printed(cell).count("\n") > 1)
    assert printed(notebook.cells[last]) == printed(stored[last])  # before it has run
    wait_until_alive(notebook)
    show, live = OpenShow(notebook), 0
    for slide in range(1, show.slides + 1):
        show.go(slide)
        live += notebook.page.locator(".svm-shown .svm-live").count()
        assert not {"a figure is not live", "a figure is blurred"} & set(show.faults())
    assert live and notebook.errors == []
