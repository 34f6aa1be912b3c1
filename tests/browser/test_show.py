"""The slide show, with real keys, on one lesson and one lecture. `make slides` does them all."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from svmlib.course import main
from tests.lessons import ROOT, cells, slide_type, tagged
from tools.browser.playground import OpenPlayground
from tools.browser.show import OpenShow
from tools.slides import SCREENS, present

LESSON = ROOT / "notebooks" / "06_gaussian_kernel.ipynb"
TYPES = [slide_type(cell) for cell in cells(LESSON)]


def slide_with(words):
    index = next(i for i, cell in enumerate(cells(LESSON)) if words in cell.source)
    return TYPES[: index + 1].count("slide")


@pytest.fixture(scope="module")
def notebook(lab):
    shutil.copy(LESSON, lab.folder)
    with lab.open(LESSON.name, viewport=(1920, 1080), side_bar=True) as opened:
        yield opened
        assert opened.errors == []


@pytest.fixture
def show(notebook):
    """A new show each time. It must leave the page and the notebook's text as they were."""

    def text():
        return [(cell["id"], cell["cell_type"], cell["source"]) for cell in notebook.cells]

    before = text()
    show = OpenShow(notebook)
    assert notebook.page.evaluate("Boolean(document.fullscreenElement)")
    yield show
    show.press("Home", "Escape")
    expect(notebook.page.locator("#filebrowser")).to_be_visible()
    expect(notebook.page.locator(".svm-show, .svm-frame, .svm-shown")).to_have_count(0)
    notebook.page.wait_for_function("!document.fullscreenElement")
    assert text() == before


def test_each_key_goes_through_every_slide_once(show):
    presses = [
        TYPES[: i + 1].count("slide") for i, t in enumerate(TYPES) if t in ("slide", "fragment")
    ]
    assert show.slides == presses[-1]
    for forward, back in [
        ("ArrowRight", "ArrowLeft"),
        ("Space", "Shift+Space"),
        ("PageDown", "PageUp"),
    ]:
        seen = []
        for key in [forward] * len(presses) + [back] * len(presses):
            seen.append(show.slide)
            show.press(key)
        assert seen == presses + presses[::-1]


def test_jumps_buttons_and_covers(show):
    page, cover = show.page, show.page.locator(".svm-cover")
    for keys, slide in [(["End"], show.slides), (["1", "2", "Enter"], 12), (["Home"], 1)]:
        show.press(*keys)
        assert show.slide == slide
    for label, slide in [("Next", 2), ("Back", 1)]:
        page.get_by_role("button", name=label, exact=True).click()
        assert show.slide == slide
    for key, back in [("b", "b"), (".", "ArrowRight"), ("?", "Escape")]:
        show.press(key)
        expect(cover).to_be_visible()
        assert ("PageDown" in cover.inner_text()) == (key == "?")
        show.press(back)
        expect(cover).to_be_hidden()
        assert show.slide == 1


def test_a_figure_waits_for_its_prediction_and_a_clicker_leaves_its_slider_alone(show):
    slide = slide_with("def two_bumps")
    figure = show.page.locator(".svm-shown .svm-live")
    show.go(slide)
    expect(show.page.locator(".svm-shown", has_text="Predict.")).to_be_visible()
    expect(figure).to_be_hidden()
    for key in ("ArrowRight", "PageDown", "Space"):
        show.go(slide)
        show.press(key)
        figure.locator(".noUi-base").first.click(position={"x": 10, "y": 2})
        show.notebook.settle()
        assert show.faults() == []
        value = figure.locator(".widget-readout").first.inner_text()
        show.press(key)
        assert show.slide == slide + 1
        show.press("ArrowLeft")
        assert figure.locator(".widget-readout").first.inner_text() == value
        assert float(value.replace("−", "-")) < -3


def test_a_drag_lands_where_it_was_aimed(show):
    show.go(slide := slide_with("Playground(preset"))
    while show.holds_back:
        show.press("ArrowRight")
    name = "__import__('svmlib.widgets.base').widgets.base.OPEN[-1]"
    p = OpenPlayground(show.notebook, name)
    assert show.faults() == []
    box = p.plane.bounding_box()
    assert box["height"] > 550
    row = p.X[:, 0].argmin()
    p.drag(p.X[row], (1.5, 1.0))
    p.wait()
    assert p.X[row] == pytest.approx((1.5, 1.0), abs=0.01)
    show.press("ArrowRight")
    assert show.slide == slide + 1


def test_no_key_or_click_harms_the_notebook(show):
    show.go(slide := slide_with("def bump_width"))
    show.page.locator(".svm-shown .jp-RenderedMarkdown p").first.dblclick()
    show.page.locator(".svm-shown .jp-RenderedMarkdown p").first.click(button="right")
    show.press(*"ddxmryavzo", "Shift+M", "Enter", "Shift+Enter", "Alt+Enter", "Control+Shift+-")
    show.press("F5", "Delete", "Control+Shift+ArrowDown", "0", "0", "Tab", *"ddx", "Control+Enter")
    expect(show.page.locator(".lm-Menu, .jp-Dialog")).to_have_count(0)
    expect(show.page.locator(".svm-shown .jp-RenderedMarkdown").first).to_be_visible()
    assert show.slide == slide
    show.press("PageDown")  # which even a control that was reached with Tab lets through
    assert show.slide == slide + 1


def test_code_can_be_edited_and_run(show):
    index = next(i for i, cell in enumerate(cells(LESSON)) if tagged(cell, "exercise"))
    show.go(slide := slide_with("def bump_width"))
    stub = cells(LESSON)[index].source
    for source, sign in [(stub.replace("...", "0.5 / gamma**0.5"), "✓"), (stub, "○")]:
        show.notebook.type_into(index, source)
        show.page.wait_for_timeout(600)  # so that the slip is an edit of its own
        show.press("x", "Control+z")
        show.press(*["ArrowUp"] * 8, *["ArrowDown"] * 8, "Space", "Backspace", "Shift+Enter")
        expect(show.notebook.cell(index).locator(".jp-OutputArea")).to_contain_text(sign)
        assert show.slide == slide
    show.press("ArrowRight")
    assert show.slide == slide + 1


def test_a_second_window_has_the_notes_and_what_comes_next(show):
    show.go(slide := slide_with("def two_bumps"))
    with show.page.expect_popup() as opened:
        show.press("n")
    notes = opened.value
    expect(notes.locator(".svm-notes-text details[open]")).to_contain_text("What happened")
    expect(notes.locator(".svm-notes-next img")).to_be_visible()
    notes.keyboard.press("ArrowRight")
    expect(notes.locator(".svm-notes-next")).to_contain_text("Complete the square")
    notes.keyboard.press("ArrowRight")
    assert show.slide == slide + 1


def test_a_lecture_presents_from_start_to_end(lab):
    main([str(lab.folder / "course"), "--no-launch"])
    assert list(present(lab, "course/lectures/one_hour.ipynb", SCREENS[:1], None)) == []


def test_a_slide_that_overflows_is_found(lab):
    path = lab.folder / lab.write("overflow.ipynb", "print('wide ' * 3)")
    notebook = nbformat.read(path, as_version=4)
    slide = {"slideshow": {"slide_type": "slide"}}
    notebook.cells += [new_markdown_cell("line\n\n" * 40, metadata=slide)]
    nbformat.write(notebook, path)
    small, large = present(lab, path.name, SCREENS, None)
    assert "slide 2 at 1280: it overflows" in small and "slide 2 at 1920: it overflows" in large
