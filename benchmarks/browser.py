"""From input event to pixels, in real JupyterLab, beside the textbook recipe for a live figure.

The page's own clock does the timing: from the event's time stamp to the end of the browser frame
that shows the new picture. Our steps and the recipe's take turns, so both meet the same load.
"""

from __future__ import annotations

import math
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Locator

from tools.browser.lab import Lab, jupyter_lab
from tools.browser.playground import OpenPlayground

from .report import Row

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
PLAYGROUND = 'from svmlib import Playground\np = Playground(preset="moons")\np'
RECIPE = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import FloatLogSlider, interact
from sklearn.svm import SVC
from svmlib import dataset

X, y = dataset("moons")
xx, yy = np.meshgrid(np.linspace(-2.3, 2.3, 200), np.linspace(-1.6, 1.6, 200))

@interact(C=FloatLogSlider(1, min=-2, max=4, step=0.1))
def show(C):
    model = SVC(C=C, gamma=1 / X.var(axis=0).sum()).fit(X, y)
    scores = model.decision_function(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)
    plt.contourf(xx, yy, scores, levels=20, cmap="RdBu_r")
    plt.contour(xx, yy, scores, levels=[-1, 0, 1], colors="k")
    plt.scatter(*X.T, c=y, cmap="RdBu_r", edgecolors="w")
    plt.show()
"""

# Notes on a figure the time of the last input, and the time at which each new picture was shown.
WATCH = """figure => {
  figure.shown = [];
  const afterFrame = () => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => { figure.shown.push(performance.now()); figure.onshown?.(); };
    port2.postMessage(null);
  };
  for (const type of ["keydown", "input", "pointerup"]) {
    figure.addEventListener(type, event => figure.inputAt = event.timeStamp, true);
  }
  figure.addEventListener("load", () => requestAnimationFrame(afterFrame), true);
  const plane = figure.querySelector(".svm-plane")?.plane;
  if (!plane) return;
  plane.canvas.addEventListener("pointerdown", () => figure.movedAt = null);
  plane.canvas.addEventListener("pointermove", event => figure.movedAt ??= event.timeStamp);
  plane.canvas.addEventListener("pointerup", ({ offsetX, offsetY }) => {
    figure.releasedOver = plane.toData([offsetX, offsetY]);
  });
  let last;
  const draw = plane.draw.bind(plane);
  plane.draw = (frame, ...rest) => {  // The point in hand is drawn more often: count fits only.
    draw(frame, ...rest);
    if (frame !== last) afterFrame();
    last = frame;
  };
}"""
NEXT_PICTURE = """figure => {
  window.nextPicture = new Promise(done => {
    figure.onshown = () => done(figure.shown.at(-1) - figure.inputAt);
    setTimeout(done, 5000, null);
  });
}"""


def run(lessons: str = "*") -> list[Row]:
    """All the rows, with the live figures of the notebooks whose names match `lessons`."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(NOTEBOOKS, folder, dirs_exist_ok=True)
        names = sorted(path.name for path in NOTEBOOKS.glob(f"{lessons}.ipynb"))
        with (
            jupyter_lab(folder, environment=ONE_THREAD) as lab,
            lab.open(lab.write("recipe.ipynb", RECIPE)) as textbook,
        ):
            textbook.run_all()
            recipe = textbook.page.locator(".widget-interact")
            recipe.evaluate(WATCH)
            with lab.open(lab.write("ours.ipynb", PLAYGROUND), new_window=True) as notebook:
                notebook.run_all()
                playground = OpenPlayground(notebook, "p")
                playground.figure.evaluate(WATCH)
                step = _race(playground.figure, recipe, 40)
                rows = [_speed("Playground: a slider step, 200 moons", *step, target=6)]
                rows.append(_drags(playground))
            return rows + _live_figures(lab, names, recipe)


def _steps(figure: Locator) -> Iterator[float | None]:
    """Step a figure's first slider, or else its text box or menu, and give each delay in ms.

    A slider goes ten steps one way and ten back. A box gains a letter, and loses it again. A step
    that changes no pixel gives None.
    """
    page, handle = figure.page, figure.locator(".noUi-handle:visible").first
    menu, forward, run = figure.locator("select").first, True, 0
    box = figure.locator("input[type=text]").first
    while True:
        figure.scroll_into_view_if_needed()
        if handle.count():
            end = handle.get_attribute("aria-valuemax" if forward else "aria-valuemin")
            if run == 10 or handle.get_attribute("aria-valuenow") == end:
                forward, run = not forward, 0
            run += 1
            handle.focus()
        elif box.count():
            box.press("End")
        page.wait_for_timeout(150)  # Let the last step's messages drain.
        figure.evaluate(NEXT_PICTURE)
        if handle.count():
            page.keyboard.press("ArrowRight" if forward else "ArrowLeft")
        elif box.count():
            page.keyboard.press("s" if forward else "Backspace")
            forward = not forward
        else:
            menu.select_option(
                index=menu.evaluate("menu => (menu.selectedIndex + 1) % menu.length")
            )
        yield page.evaluate("window.nextPicture")


def _race(figure: Locator, recipe: Locator, count: int) -> tuple[float, float]:
    """The median delays of a figure and of the recipe, after one step each to warm up."""
    turns = list(zip(range(count + 1), _steps(figure), _steps(recipe), strict=False))[1:]
    _, ours, theirs = ([t for t in times if t is not None] for times in zip(*turns, strict=True))
    return median(ours or [math.inf]), median(theirs)


def _speed(work: str, ours: float, theirs: float, target: float) -> Row:
    ratio = theirs / ours
    return Row(
        work, f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{ratio:.1f}×", f"{target}×", ratio >= target
    )


def _drags(playground: OpenPlayground) -> Row:
    """The medians of five drags, and the edits lost in all of them."""
    counts, lags, losses = zip(*(_drag(playground) for _ in range(5)), strict=True)
    frames, lag, lost = median(counts), median(lags), sum(losses)
    return Row(
        "Playground: a 2 s drag",
        f"{frames} frames ({min(counts)} to {max(counts)})",
        "",
        f"{lag:.0f} ms behind (at most {max(lags):.0f}), {lost} edits lost",
        "30 frames, 150 ms, none lost",
        frames >= 30 and lag <= 150 and not lost,
    )


def _drag(playground: OpenPlayground) -> tuple[int, float, int]:
    """Drag a support vector for 2 s. Then click eight times, with no pause.

    This gives the frames shown, the last one's delay in milliseconds, and the edits lost.
    Chromium itself moves a finger, 60 times a second. Playwright's mouse waits for the page after
    each move, and would set the pace.
    """
    page, row = playground.notebook.page, playground.ask("model.support_.tolist()")[0]
    start, stop = np.array([playground.pixel(playground.X[row]), playground.pixel((1.2, -1.0))])
    spots = [(-2 + 0.2 * i, -1.3) for i in range(8)]
    pixels = [playground.pixel(spot) for spot in spots]
    (x, y), (across, down) = start, stop - start
    gesture = {"x": x, "y": y, "xDistance": across, "yDistance": down, "gestureSourceType": "touch"}
    gesture["speed"] = int(math.hypot(across, down) / 2)
    page.context.new_cdp_session(page).send("Input.synthesizeScrollGesture", gesture)
    page.wait_for_timeout(500)
    playground.wait()
    shown, began, released, end = playground.figure.evaluate(
        "figure => [figure.shown, figure.movedAt, figure.inputAt, figure.releasedOver]"
    )
    frames = sum(began < at <= began + 2000 for at in shown)
    lag = max(0, shown[-1] - released)

    for pixel in pixels:
        playground.mouse.click(*pixel)
    playground.wait()
    X = playground.X
    kept = [np.allclose(X[row], end, atol=0.02)]
    kept += [any(np.allclose(x, spot, atol=0.02) for x in X[200:]) for spot in spots]
    playground.button("Reset").first.click()
    playground.wait()
    return frames, lag, len(kept) - sum(kept)


def _live_figures(lab: Lab, names: list[str], recipe: Locator) -> list[Row]:
    """Rows for the median and the slowest matplotlib figure. Each one's times go to stderr."""
    results = []
    for name in names:
        if "@live" not in (lab.folder / name).read_text(encoding="utf-8"):
            continue
        with lab.open(name, new_window=True) as notebook:
            notebook.run_all()
            figures = notebook.page.locator(".svm-live:has(img.svm-picture)").all()
            for number, figure in enumerate(figures, 1):
                figure.evaluate(WATCH)
                ours, theirs = _race(figure, recipe, 5)
                label = f"{Path(name).stem}, figure {number}"
                print(f"{label}: {ours:.0f} ms against {theirs:.0f} ms", file=sys.stderr)
                results.append((theirs / ours, label, ours, theirs))
    if not results:
        return []
    results.sort()
    middle, slowest = results[len(results) // 2], results[0]
    return [
        _speed(f"Live figures: a step, median of {len(results)}", *middle[2:], target=2),
        _speed(f"Live figures: a step, slowest ({slowest[1]})", *slowest[2:], target=2),
    ]
