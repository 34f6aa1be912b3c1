"""The live-figure helper."""

import weakref
from functools import partial
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets import IntSlider, Text
from ipywidgets.widgets.widget import _instances
from PIL import Image

from svmlib import SVM, choice, dataset, live, plot, slider
from svmlib.widgets import base
from svmlib.widgets.sheet import STYLE, Sheet


@pytest.fixture(autouse=True)
def no_figure_left_open():
    yield
    for figure in list(base.OPEN):
        figure.close()


def make(draw, **controls):
    live(**controls)(draw)
    return base.OPEN[-1]


def busy(ax, step):
    ax.plot([0, 1], [0, step], label=f"line {step}")
    ax.bar([0.5], [step / 2])
    ax.text(0.1, 0.5, str(step))
    ax.legend(loc="upper left")
    ax.set(title="odd" * (step % 2), ylabel=f"height {step // 3}")


def pixels(sheet):
    return np.array(sheet.canvas.buffer_rgba())


def test_a_redrawn_sheet_keeps_nothing_of_earlier_drawings():
    sheet = Sheet()
    sheet.draw(lambda ax: busy(ax, 2))
    first = pixels(sheet)
    for step in (5, 3, 2):
        sheet.draw(lambda ax, step=step: busy(ax, step))
        assert (pixels(sheet) == first).all() == (step == 2)


CHANGES = {
    "scale": lambda ax: ax.semilogy([1, 100]),
    "names": lambda ax: ax.bar(["a", "b"], [1, 2]),
    "colour bar": lambda ax: ax.figure.colorbar(
        ax.imshow(np.eye(3)), ax.inset_axes([1, 0, 0.03, 1])
    ),
    "grid": lambda ax: ax.grid(),
    "minor ticks": lambda ax: ax.minorticks_on(),
    "ticks": lambda ax: ax.set_xticks([0.3]),
    "tick labels": lambda ax: ax.set_yticks([0, 1], ["no", "yes"], rotation=45),
    "tick format": lambda ax: ax.yaxis.set_major_formatter("{x:.0%}"),
    "tick count": lambda ax: ax.locator_params(nbins=2),
    "tick steps": lambda ax: ax.locator_params(steps=[1, 10]),
    "tick powers": lambda ax: ax.ticklabel_format(scilimits=(2, 2)),
    "tick length": lambda ax: ax.tick_params(length=9),
    "tick pad": lambda ax: ax.tick_params(pad=9),
    "tick size": lambda ax: ax.tick_params(labelsize=6),
    "tick colour": lambda ax: ax.get_xticklabels()[2].set_color([1, 0, 0]),
    "tick side": lambda ax: ax.yaxis.tick_right(),
    "label": lambda ax: ax.set_xlabel("other"),
    "label font": lambda ax: ax.xaxis.label.set_fontweight("bold"),
    "side title": lambda ax: ax.set_title("aside", loc="left"),
    "title look": lambda ax: ax.set_title("plain", color="red", pad=0),
    "spine": lambda ax: ax.spines["top"].set_visible(True),
    "spine place": lambda ax: ax.spines["left"].set_position(("data", 0.5)),
    "face": lambda ax: ax.set_facecolor("pink"),
    "page": lambda ax: ax.figure.set_facecolor("pink"),
    "axis off": lambda ax: ax.set_axis_off(),
    "one axis off": lambda ax: ax.yaxis.set_visible(False),
    "frame off": lambda ax: ax.set_frame_on(False),
    "panel off": lambda ax: ax.set_visible(False),
    "margins": lambda ax: ax.margins(0.4),
    "inverted": lambda ax: ax.invert_yaxis(),
    "aspect": lambda ax: ax.set_box_aspect(1),
    "caption": lambda ax: ax.figure.suptitle("above all"),
    "page text": lambda ax: ax.figure.text(0.5, 0.5, "middle"),
    "page legend": lambda ax: ax.figure.legend(["line"]),
}
SOLID_CHANGES = {
    "view": lambda ax: ax.view_init(5, 80),
    "projection": lambda ax: ax.set_proj_type("ortho"),
    "box": lambda ax: ax.set_box_aspect((1, 2, 1)),
    "no grid": lambda ax: ax.grid(False),
    "height": lambda ax: ax.set(zlim=(-3, 3), zlabel="z", zticks=[0]),
    "pane": lambda ax: ax.zaxis.set_pane_color("pink"),
}


@pytest.mark.parametrize("name", [*CHANGES, *SOLID_CHANGES])
def test_a_setting_shows_when_it_is_made_and_is_gone_at_the_next_step(name):
    def plain(ax):
        ax.plot([0, 3], [1, 2])
        ax.set(title="plain", xlabel="x")

    def changed(ax):
        plain(ax)
        (CHANGES | SOLID_CHANGES)[name](ax)

    sheet, seen = Sheet(["2d" if name in CHANGES else "3d"], height=2), []
    for draw in plain, plain, changed, changed, plain:
        sheet.draw(draw)
        seen.append(pixels(sheet))
    same = [np.array_equal(picture, seen[0]) for picture in seen]
    assert same == [True, True, False, False, True]
    assert np.array_equal(seen[2], seen[3])


@pytest.mark.parametrize("share", ["sharex", "sharey"])
def test_axes_that_were_shared_at_one_step_are_apart_at_the_next(share):
    def apart(left, right):
        left.plot([0, 1], [0, 1])
        right.plot([5, 9], [5, 9])

    def shared(left, right):
        getattr(right, share)(left)
        apart(left, right)

    sheet, seen = Sheet(2), []
    for draw in apart, shared, apart, shared:
        sheet.draw(draw)
        seen.append(pixels(sheet))
        left, right = (ax.viewLim.get_points()[:, int(share == "sharey")] for ax in sheet.axes)
        assert (left == right).all() == (draw is shared)
    assert np.array_equal(seen[0], seen[2]) and np.array_equal(seen[1], seen[3])


@pytest.mark.parametrize("typed", ["$x^$", "from $5 to $6", r"$\no$"])
def test_dollars_in_a_text_box_begin_no_formula(typed):
    def echo(ax, word, escape=False):
        word = word.replace("$", r"\$") if escape else word
        ax.bar([word, "other"], [1, 1000], label=word)
        ax.set(title=word, xlabel=word, yscale="log")
        ax.legend()

    figure, expected = make(echo, word=(box := Text("$"))), Sheet()
    expected.draw(lambda ax: echo(ax, "$"))
    for box.value in typed, "plain", typed:
        expected.draw(lambda ax: echo(ax, box.value, escape=True))
        assert figure._error is None
        assert np.array_equal(pixels(figure._sheet), pixels(expected))


def test_unchanged_axes_are_rendered_once(monkeypatch):
    def draw(ax, step):
        ax.plot([0, step])
        ax.set(ylim=(0, 9), xticks=[0, 1], xlabel="x", title=step)
        ax.figure.suptitle("always")
        ax.grid()

    sheet = Sheet()
    sheet.draw(lambda ax: draw(ax, 1))
    first = pixels(sheet)
    monkeypatch.setattr(sheet.canvas, "draw", lambda: pytest.fail("the axes were rendered again"))
    for step in 2, 3, 1:
        sheet.draw(lambda ax, step=step: draw(ax, step))
    assert np.array_equal(pixels(sheet), first)


def test_reusing_the_background_gives_what_a_full_redraw_gives():
    X, y = dataset("moons")

    def draw(ax, C):
        plot.boundary(ax, SVM(C=C).fit(X, y), (-2, 2, -2, 2))
        plot.points(ax, X, y, ringed=[0, 1])
        ax.set_title(f"C = {C}")

    sheet = Sheet()
    for C in (0.1, 100):
        sheet.draw(lambda ax, C=C: draw(ax, C))
    quick = pixels(sheet)
    sheet.canvas.draw()
    assert (abs(quick.astype(int) - pixels(sheet)).max(axis=-1) > 60).mean() < 1e-3


def test_the_shading_puts_orange_where_the_score_is_positive():
    sheet = Sheet()
    sheet.draw(lambda ax: plot.boundary(ax, lambda Z: 9 * Z[:, 1] - 3 * Z[:, 0], (-1, 1, -1, 1)))
    red, _, blue = np.asarray(Image.open(BytesIO(sheet.png())).convert("RGB"), int).T
    assert red[200, 60] > blue[200, 60] and red[700, 270] < blue[700, 270]


def test_an_error_is_shown_as_text_and_the_figure_recovers():
    def draw(ax, step):
        if step == 2:
            raise ValueError("<b>bad</b>")
        busy(ax, step)

    figure = make(draw, step=slider("step", 1, 3))
    before = figure._image.value
    figure._controls["step"].value = 2
    assert "ValueError: &lt;b&gt;bad&lt;/b&gt;" in figure._notice.value
    assert figure._image.value == before
    figure._controls["step"].value = 3
    assert (figure._error, figure._notice.value) == (None, "")
    assert figure._image.value != before


def test_running_a_cell_again_frees_its_figure_and_no_other(monkeypatch):
    def run(cell, number):
        monkeypatch.setattr(base, "running_cell", lambda: (cell, number))
        return make(busy, step=slider("step", 1, 3, play=True))

    other, first = run("other", 0), weakref.ref(run("this", 1)._sheet.figure)
    widgets = len(_instances)
    latest = run("this", 2)
    assert [other, latest] == base.OPEN
    assert len(_instances) == widgets
    assert first() is None


def test_controls_give_the_values_that_their_numbers_suggest():
    assert type(slider("n", 1, 5).value) is int
    assert type(slider("x", 0, 5, step=0.5).value) is float
    assert type(slider("n", 1, np.int64(5)).value) is int
    assert choice("pair", [(1, 2), (3, 4)]).value == (1, 2)
    logarithmic = slider("C", 0.01, 100, 1, log=True)
    assert (logarithmic.min, logarithmic.max, logarithmic.value) == (-2, 2, 1)
    assert choice("kind", {"one": 1, "two": 2}, value=2).label == "two"
    menu = choice("data", {name: dataset(name) for name in ("xor", "rings")})
    menu.index = 1
    assert len(menu.value[0]) == len(dataset("rings")[0])


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: slider("x", 0, 1, 2), "low ≤ value ≤ high"),
        (lambda: slider("x", 0, 1, log=True), "above 0"),
        (lambda: slider("x", 0, 1.5, play=True), "integers"),
        (lambda: choice("x", []), "at least one"),
        (lambda: live(step=(1, 3)), "must be a slider"),
        (lambda: live(busy), "with brackets"),
        (lambda: make(lambda ax: ax.twinx()), "given panels"),
    ],
)
def test_mistakes_are_named(mistake, words):
    with pytest.raises((ValueError, TypeError), match=words):
        mistake()
    assert not base.OPEN


@pytest.mark.parametrize(
    ("options", "labels", "start", "index"),
    [
        (np.linspace(0, 1, 11), [f"{n / 10}" for n in range(11)], 0.3, 3),
        (np.arange(-0.3, 0.15, 0.1), ["-0.3", "-0.2", "-0.1", "0.0", "0.1"], 0, 3),
        (np.logspace(-20, 0, 3), ["1e-20", "1e-10", "1.0"], 1e-10, 1),
        ([0.1 + 0.2, "auto", 7, np.inf], ["0.3", "auto", "7", "inf"], 0.3, 0),
        ([0.3, 0.1 + 0.2], ["0.3", "0.30000000000000004"], 0.1 + 0.2, 1),
        ({0.1 * 3: "a", 0.5: "b"}, ["0.3", "0.5"], "b", 1),
    ],
)
def test_a_menu_of_computed_numbers_reads_as_they_were_meant(options, labels, start, index):
    menu = choice("x", options, start)
    assert ([label for label, _ in menu.options], menu.index) == (labels, index)


def test_pyplot_draws_on_the_panels_and_leaves_its_own_figures_alone():
    def with_pyplot(left, right, n):
        plt.plot([0, n])
        plt.title(n)
        plt.sca(right)
        plt.scatter([0], [n])

    def with_axes(left, right, n):
        left.plot([0, n])
        left.set_title(n)
        right.scatter([0], [n])

    plt.switch_backend("agg")
    other, one, two = plt.figure(), Sheet(2), Sheet(2)
    for n in 1, 2:
        one.draw(partial(with_pyplot, n=n))
        two.draw(partial(with_axes, n=n))
        assert np.array_equal(pixels(one), pixels(two))
    with pytest.raises(ValueError, match="given panels"):
        one.draw(lambda *_: plt.subplots())
    assert (plt.gcf(), other.axes, len(plt.get_fignums())) == (other, [], 1)
    plt.close(other)


@pytest.mark.parametrize("made_in", ["a cell of its own", "first"])
@pytest.mark.parametrize("new", [partial(slider, "n", 1, 5, play=True), partial(IntSlider, 1)])
def test_a_shared_control_outlives_a_figure_and_redraws_each_one_once(monkeypatch, new, made_in):
    def run(cell, number):
        monkeypatch.setattr(base, "running_cell", lambda: (cell, number))

    drawn = []
    run(made_in, 0)
    power = new()
    for cell, number in ("first", 0), ("second", 1), ("first", 2):
        run(cell, number)
        make(lambda ax, n, cell=cell: drawn.append((cell, n)), n=power)
    drawn.clear()
    power.value = 3
    assert power.comm is not None and sorted(drawn) == [("first", 3), ("second", 3)]


def test_a_control_outlives_a_drawing_that_fails(monkeypatch):
    power = slider("n", 1, 5)
    monkeypatch.setattr(base, "running_cell", lambda: ("figure", 1))
    with pytest.raises(ZeroDivisionError):
        make(lambda ax, n: 1 / 0, n=power)
    assert power.comm is not None


def test_the_style_sheet_has_the_courses_colours():
    colours = [plot.BLUE, plot.ORANGE, plot.GREEN, plot.PURPLE, plot.GREY]
    assert STYLE["axes.prop_cycle"].by_key()["color"] == colours
    assert {STYLE[name] for name in STYLE if name.endswith((".color", "labelcolor"))} == {plot.INK}
