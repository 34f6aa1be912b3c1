"""A frame as a small PNG, laid out like the canvas, for a notebook that is not running.

Pillow draws it: importing matplotlib would take far longer than the fit and the drawing together.
"""

import textwrap
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from ...colours import BLUE, INK, ORANGE
from .frame import AT_C, FREE, Frame

FAINT, RULE, UNLIKE, ALIKE = "#5f6368", "#b4b8bd", "#762a83", "#0b6b2f"
TOP, VIEW, SIDE, BELOW = 6, 170, 190, 46  # pixels: a margin, a view, the legend, the axis labels
CIRCLE = np.exp(2j * np.pi * np.linspace(0, 1, 41)).view(float).reshape(-1, 2)
TRIANGLE = np.array([(0, -1.45), (1.25, 0.75), (-1.25, 0.75)])


def draw_picture(frame: Frame, height: int) -> bytes:
    """Draw a frame with its plane `height` pixels high, as a PNG small enough for a notebook."""
    file = BytesIO()
    draw_image(frame, height).quantize(256, Image.Quantize.MEDIANCUT).save(file, "png")
    return file.getvalue()


def draw_image(frame: Frame, height: int, scale: float = 1) -> Image.Image:
    """The same in full colour, with `scale` pixels for each of the page's."""
    left = 32 + 9 * max([2, *(len(label) for _, label in frame.ticks[1])])
    right = left + round(height * frame.aspect)
    side = right + 22 + (VIEW + 20 if frame.views else 0)
    supersampling = 3 if scale < 1.5 else 2  # Pillow does not smooth the edges of shapes
    pen = Pen(side + SIDE + 4, TOP + height + BELOW, scale * supersampling)
    _plane(pen, frame, left, right - left, height)
    _views(pen, frame, right + 20, height)
    _legend(pen, frame, side)
    return pen.image.reduce(supersampling)


class Pen:
    """Draws in the page's pixels, counted from the top left, on an image `scale` times as fine."""

    def __init__(self, width: int, height: int, scale: float) -> None:
        self.image = Image.new("RGB", (round(width * scale), round(height * scale)), "white")
        self.draw, self.scale = ImageDraw.Draw(self.image), scale

    def pixels(self, points: Any) -> Any:
        return tuple(np.rint(self.scale * np.ravel(points)).astype(int).tolist())

    def text(self, at: Any, text: str, anchor: str, colour: str = INK, bold: bool = False) -> None:
        self.draw.text(self.pixels(at), text, colour, _font(14 * self.scale, bold), anchor)

    def line(self, points: Any, colour: str, width: float, dash: int = 0) -> None:
        """A polyline, solid or in dashes of a given length."""
        pieces = [points]
        if dash:
            along = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
            stops = np.arange(0, along[-1], dash * 5 / 3)[:, None] + [0, dash / 2, dash]
            pieces = [*np.dstack([np.interp(stops, along, v) for v in np.transpose(points)])]
        for piece in pieces:
            self.draw.line(self.pixels(piece), colour, round(width * self.scale), "curve")

    def marker(self, at: Any, positive: int, size: float) -> None:
        for radius, colour in (size + 0.8, "white"), (size, ORANGE if positive else BLUE):
            self.draw.polygon(self.pixels(at + radius * (TRIANGLE if positive else CIRCLE)), colour)

    def ring(self, at: Any, role: int, radius: float) -> None:
        self.line(at + radius * CIRCLE, *((INK, 1.8) if role == FREE else (FAINT, 1, 3)))

    def box(self, corners: Any, fill: str | None = None, outline: str | None = RULE) -> None:
        self.draw.rectangle(self.pixels(corners), fill, outline, round(self.scale))

    def heat_map(self, corners: Any, values: Any, low: str, high: str, resample: int) -> None:
        """Values from −1 to 1, with white for 0."""
        channels = zip(*map(ImageColor.getrgb, (low, "white", high)), strict=True)
        rgb = np.dstack([np.interp(values, [-1, 0, 1], c) for c in channels]).astype(np.uint8)
        x, y, right, bottom = self.pixels(corners)
        self.image.paste(Image.fromarray(rgb).resize((right - x, bottom - y), resample), (x, y))


@cache
def _font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    """The other figures' font, found without importing matplotlib."""
    matplotlib: Any = find_spec("matplotlib")
    file = Path(matplotlib.origin).parent / f"mpl-data/fonts/ttf/DejaVuSans{'-Bold' * bold}.ttf"
    return ImageFont.truetype(str(file), size, layout_engine=ImageFont.Layout.BASIC)


def _plane(pen: Pen, frame: Frame, left: int, width: int, height: int) -> None:
    right, bottom = left + width, TOP + height
    origin, size, span = np.array([left, bottom]), (width, -height), frame.high - frame.low
    if hasattr(frame, "shade"):
        opacity = (frame.shade[::-1] - 128.0) / 255
        pen.heat_map([left, TOP, right, bottom], opacity, BLUE, ORANGE, Image.Resampling.BILINEAR)
        styles: list[Any] = [(BLUE, 1.5, 6), (INK, 2.4), (ORANGE, 1.5, 6)]
        for line, style in zip(frame.lines, styles, strict=True):
            for part in np.ma.clump_unmasked(np.ma.masked_invalid(line[:, 0])) if len(line) else []:
                pen.line(origin + line[part] * size, *style)
    pen.box([left, TOP, right, bottom])
    places = origin + (frame.X - frame.low) / span * size
    if hasattr(frame, "roles"):
        for row in np.flatnonzero(frame.roles):
            pen.ring(places[row], frame.roles[row], frame.rings[row])
    for at, positive in zip(places, frame.positive, strict=True):
        pen.marker(at, positive, frame.size)
    for axis, outward, anchor in (0, np.array([0, 3]), "ma"), (1, np.array([-3, 0]), "rm"):
        for value, label in frame.ticks[axis]:
            at = origin + np.eye(2)[axis] * (value - frame.low) / span * size
            pen.line([at, at + outward], RULE, 1)
            pen.text(at + 2 * outward, label, anchor, FAINT)
    pen.text((left + width / 2, bottom + 34), frame.axes[0], "mm")
    upright = Pen(height, 22, pen.scale)
    upright.text((height / 2, 11), frame.axes[1], "mm")
    pen.image.paste(upright.image.rotate(90, expand=True), pen.pixels([0, TOP]))
    if lines := textwrap.wrap(frame.note, int((width - 32) / 8)):
        pen.box([left + 8, TOP + 8, right - 8, TOP + 20 + 18 * len(lines)], "white", ORANGE)
        for number, text in enumerate(lines):
            pen.text((left + 16, TOP + 23 + 18 * number), text, "lm")


def _views(pen: Pen, frame: Frame, left: int, height: int) -> None:
    top = TOP + 40
    for view, tall in zip(frame.views, (VIEW, max(60, height - VIEW - 90)), strict=False):
        gram, bottom = view == "gram", top + tall
        pen.text((left, top - 31), "Gram matrix" if gram else "Multipliers α", "lm", bold=True)
        pen.text((left, top - 12), frame.gram_range if gram else frame.alpha_range, "lm", FAINT)
        corners = [left, top, left + VIEW, bottom]
        if gram and hasattr(frame, "gram"):
            pen.heat_map(corners, frame.gram, UNLIKE, ALIKE, Image.Resampling.NEAREST)
        elif not gram and hasattr(frame, "alpha"):
            step, bars = VIEW / len(frame.order), tall * frame.alpha / (frame.alpha.max() or 1)
            for place, row in enumerate(frame.order):
                x, colour = left + (place + 0.5) * step, ORANGE if frame.positive[row] else BLUE
                pen.line([x, bottom, x, bottom - bars[row]], colour, max(1, 0.8 * step))
        pen.box(corners)
        top = bottom + 50


def _legend(pen: Pen, frame: Frame, left: int) -> None:
    y = TOP + 8 - 22

    def row(label: str, fact: str = "", indent: int = 28, gap: int = 0, **style: Any) -> Any:
        """Write the next line, and give the place for its symbol."""
        nonlocal y
        y += 22 + gap
        pen.text((left + indent, y), label, "lm", **style)
        pen.text((left + SIDE, y), fact and frame.facts.get(fact, "–"), "rm", bold=True)
        return np.array([left + 11, y])

    for number, line in enumerate(frame.heading):
        row(line, indent=0, colour=FAINT if number else INK, bold=not number)
    pen.marker(row(frame.classes[0], "negative", gap=10), False, 5.5)
    pen.marker(row(frame.classes[1], "positive"), True, 5.5)
    pen.line(row("decision boundary") + [(-11, 0), (11, 0)], INK, 2.4)
    pen.line(row("margin boundaries") + [(-11, 0), (11, 0)], FAINT, 1.5, 5)
    row("Support vectors", "support", indent=0, gap=10)
    pen.ring(row("free, α < C", "free"), FREE, 8)
    pen.ring(row("at α = C", "bound"), AT_C, 9)
    row("Accuracy", indent=0, gap=10)
    row("training", "training")
    if "held" in frame.facts:
        row("held out", "held")
