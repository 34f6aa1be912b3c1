"""A lesson on the second day, after a restart, and in careless hands."""

from functools import partial

import pytest
from playwright.sync_api import expect

from svmlib.marking.needs import needed
from svmlib.notebook import as_bytes, code, is_live, read, tags
from tests.lessons import ROOT
from tools.browser.lab import KERNEL
from tools.browser.playground import OpenPlayground

LESSON = ROOT / "notebooks" / "06_gaussian_kernel.ipynb"


def abridged(lesson):
    """All its text, and the code of its first exercise, its first figure and its playground."""
    figures = [i for i, cell in enumerate(lesson) if any(map(is_live, cell.get("outputs", ())))]
    exercise = next(i for i, cell in enumerate(lesson) if "exercise" in tags(cell))
    kept = needed([*map(code, lesson)], [exercise, figures[0], figures[-1]])
    return [cell for i, cell in enumerate(lesson) if i in kept or not code(cell)]


CELLS = abridged(read(LESSON)["cells"])
EXERCISE = next(i for i, cell in enumerate(CELLS) if "exercise" in tags(cell))
LIVE = [i for i, cell in enumerate(CELLS) if any(map(is_live, cell.get("outputs", ())))]


@pytest.fixture
def lesson(lab):
    (lab.folder / LESSON.name).write_bytes(as_bytes(read(LESSON) | {"cells": CELLS}))
    return partial(lab.open, LESSON.name, viewport=(1366, 768), side_bar=True)


def button(notebook):
    return notebook.page.get_by_role("button", name="Run the lesson")


def assert_only_pictures(notebook):
    expect(button(notebook)).to_be_visible()
    for index in LIVE:
        cell = notebook.cell(index)
        cell.scroll_into_view_if_needed()
        expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
        expect(cell.locator(".svm-live")).to_be_hidden()
        assert "widget" not in cell.inner_text()


def revive(notebook, errors=False):
    place = notebook.cell(LIVE[0])
    for _ in range(2):  # The cells on the way take their true heights during the first.
        place.evaluate("cell => cell.scrollIntoView()")
        notebook.page.wait_for_timeout(300)
    button(notebook).click()
    expect(button(notebook)).to_be_hidden()
    notebook.page.wait_for_function("!document.querySelector('.svm-dead')")
    notebook.wait_for_cells(errors)
    expect(place).to_be_in_viewport()
    for index in LIVE:
        notebook.cell(index).scroll_into_view_if_needed()
        expect(notebook.cell(index).locator(".jp-RenderedImage img")).to_be_hidden()
    playground = OpenPlayground(notebook, "")
    before = playground.pixels()
    playground.slide("γ", 1)
    playground.wait()
    assert playground.pixels() != before
    expect(button(notebook)).to_be_hidden()


def test_one_button_revives_a_lesson_however_its_kernel_went(lesson):
    with lesson() as notebook:
        assert_only_pictures(notebook)
        notebook.type_into(EXERCISE, "def bump_width(gamma:\n")  # left half typed
        revive(notebook, errors=True)
        failed = [i for i, cell in enumerate(notebook.cells) if "SyntaxError" in str(cell)]
        assert failed == [EXERCISE]
        notebook.save()

    with lesson(new_window=True) as notebook:
        notebook.page.get_by_text("model not found").first.wait_for(state="attached")
        assert_only_pictures(notebook)
        revive(notebook, errors=True)
        assert notebook.cells[EXERCISE]["source"].startswith("def bump_width(gamma:")

        notebook.save()
        notebook.page.reload()  # The kernel lives on, and so do the figures.
        notebook.wait_for_kernel()
        expect(button(notebook)).to_be_hidden()

        notebook.restart_kernel()
        assert_only_pictures(notebook)
        notebook.menu("Kernel", "Shut Down Kernel")
        notebook.page.get_by_text("No Kernel").first.wait_for()
        assert_only_pictures(notebook)
        revive(notebook, errors=True)


def test_a_double_click_or_enter_on_a_hint_does_not_show_the_solution(lesson):
    with lesson() as notebook:
        cell = notebook.cell(EXERCISE + 1)
        cell.scroll_into_view_if_needed()
        hint = cell.locator("summary", has_text="Hint")
        hint.dblclick()
        hint.click()
        cell.locator("details p").first.dblclick()
        for _ in range(2):
            hint.press("Enter")
        notebook.settle()
        assert cell.locator("details[open] > summary").all_inner_texts() == ["Hint"]
        assert "return" not in cell.inner_text()


def test_a_figure_whose_output_was_cleared_is_offered_too(lab):
    name = lab.write(
        "cleared.ipynb", "import svmlib", "# Figure: a playground\nsvmlib.Playground()"
    )
    with lab.open(name) as notebook:
        notebook.run_cell(0)
        notebook.page.wait_for_timeout(1000)  # for the extension to ask the kernel
        button(notebook).click()
        expect(notebook.figures).to_be_visible()
        expect(button(notebook)).to_be_hidden()


def test_other_notebooks_are_left_alone(lab):
    name = lab.write("other.ipynb", "import ipywidgets\nipywidgets.IntSlider()")
    with lab.open(name) as notebook:
        notebook.run_all()
        notebook.save()
    with lab.open(name) as notebook:
        expect(notebook.page.get_by_text("model not found")).to_be_visible()
        expect(button(notebook)).to_be_hidden()


def test_the_kernel_of_a_lesson_that_is_awake_is_asked_nothing(lab):
    with lab.open(lab.write("awake.ipynb", "import svmlib", "pass")) as notebook:
        notebook.run_cell(0)
        expect(button(notebook)).to_be_hidden()
        notebook.page.wait_for_timeout(1000)
        notebook.page.evaluate(
            f"""() => {{
              window.sent = [];
              {KERNEL}.anyMessage.connect((_, {{ msg }}) => sent.push(msg));
            }}"""
        )
        notebook.run_cell(1)
        notebook.page.wait_for_timeout(1000)
        sent = notebook.page.evaluate("JSON.stringify(sent)")
        assert '"code":"pass"' in sent
        assert "comm_info_request" not in sent and "svmlib" not in sent
