"""The two kinds of figure that have frames: their controls, and a picture for any values."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import Any

from PIL import Image

from svmlib.widgets.live import LiveFigure
from svmlib.widgets.playground import Playground
from svmlib.widgets.playground.picture import draw_image
from svmlib.widgets.playground.settings import APPLIES_TO
from svmlib.widgets.sheet import Sheet

from .grid import Control, read_control

Shot = tuple[Image.Image, str]  # a picture, and the words in it that a screen reader should say


def subject_of(figure: object, prose: str) -> Drawn | Fitted | None:
    """Other widgets, such as the workbench, stay pictures."""
    if isinstance(figure, LiveFigure):
        return Drawn(figure, prose)
    return Fitted(figure) if isinstance(figure, Playground) else None


class Drawn:
    """A function under @live."""

    def __init__(self, figure: LiveFigure, prose: str) -> None:
        self._figure, self._sheets = figure, dict[float, Sheet]()
        self.controls = [read_control(*item, prose) for item in figure._controls.items()]

    def shoot(self, values: dict[str, Any], scale: float) -> Shot:
        if scale not in self._sheets:  # the first drawing decides the layout, as in the notebook
            self._sheets[scale] = self._figure._new_sheet(round(100 * scale))
        sheet = self._sheets[scale]
        sheet.draw(partial(self._figure._draw, **values))
        titles = [ax.get_title(side) for ax in sheet.axes for side in ("left", "center", "right")]
        titles = [text.get_text() for text in sheet.figure.texts] + titles
        words = ". ".join(" ".join(title.split()).rstrip(".") for title in titles if title)
        return sheet._image().convert("RGB"), re.sub(r"\\math[a-z]+|[$\\{}]", "", words)


class Fitted:
    """A playground, on the points that it starts with."""

    def __init__(self, playground: Playground) -> None:
        self._playground, settings = playground, playground._settings
        settings.on_change = lambda: None  # one fit for a frame, not one for each control
        self.controls: list[Control] = []
        for name, widget in settings.shown.items():
            control = read_control(name, widget)
            menus = [i for i, other in enumerate(self.controls) if other.name == "kernel"]
            if name not in ("kernel", "C", *APPLIES_TO):
                control = control.keep([control.start])
            elif name in APPLIES_TO and menus:
                family = self.controls[menus[0]].values.index(APPLIES_TO[name])
                control = replace(control, when=(menus[0], family))
            elif name in APPLIES_TO and APPLIES_TO[name] != settings["kernel"]:
                continue
            self.controls.append(control)

    def shoot(self, values: dict[str, Any], scale: float) -> Shot:
        playground = self._playground
        for name, value in values.items():
            playground._settings.shown[name].value = value
        playground._fit_and_show()
        frame = playground._frame
        assert frame is not None
        names = {"support": "support vectors", "training": "training accuracy", "held": "held out"}
        facts = [f"{names[key]} {frame.facts[key]}" for key in names if key in frame.facts]
        picture = draw_image(frame, playground._canvas.height, scale)
        return picture, ", ".join(facts)
