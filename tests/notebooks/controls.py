"""Move each control of a live figure to each end, and say what goes wrong."""

import time

import ipywidgets as widgets
import matplotlib

from svmlib.widgets.live import LiveFigure
from svmlib.widgets.sheet import STYLE

TYPED = ["", "a", "Naïve, $x^$ <b>", "internationalisations"]


def ends(control):
    """The values to try: both ends of a slider, every option of a menu, and careless typing."""
    if isinstance(control.value, str) and not hasattr(control, "options"):
        return "value", TYPED
    if isinstance(control, widgets.FloatLogSlider):
        return "value", [control.base**control.min, control.base**control.max]
    if hasattr(control, "min"):
        return "value", [control.min, control.max]
    if isinstance(control, widgets.SelectionSlider):
        return "index", [0, len(control.options) - 1]
    if hasattr(control, "options"):
        return "index", list(range(len(control.options)))
    return "value", [False, True]


def clipped(figure):
    """Whether a title, label or legend runs off the picture."""
    if not isinstance(figure, LiveFigure):
        return False
    page = figure._sheet.figure.bbox.padded(2)
    with matplotlib.rc_context(STYLE):
        boxes = [ax.get_tightbbox() for ax in figure._sheet.axes if ax.name != "3d"]
    return any(not (page.contains(*box.min) and page.contains(*box.max)) for box in boxes)


def shown(figure):
    """What is on the screen. A live figure has that at hand, and its PNG is slow to make."""
    return bytes(figure._image.value) if isinstance(figure, LiveFigure) else figure._picture()


def move_controls(figure, save=None):
    for name in list(figure._controls):
        control = figure._controls[name]  # a move of one control may replace another
        if control.disabled or control.layout.display == "none":
            continue
        trait, values = ends(control)
        start, pictures = getattr(control, trait), set()
        for value in values:
            began = time.process_time()
            setattr(control, trait, value)
            took = time.process_time() - began
            pictures.add(shown(figure))
            if save:
                label = f"text{values.index(value)}" if values is TYPED else f"{value:.3g}"
                save(f"{name}={label}", figure._picture(), took)
            if figure._error is not None:
                yield f"{name} = {value!r} raises {figure._error!r}"
            elif clipped(figure):
                yield f"with {name} = {value!r}, some text runs off the picture"
        setattr(control, trait, start)
        if len(pictures) < 2:
            yield f"moving {name} changes nothing"
    for ax in figure._sheet.axes if isinstance(figure, LiveFigure) else ():
        if ax.axison and not (ax.get_xlabel() and ax.get_ylabel()):
            yield "an axis has no label"
