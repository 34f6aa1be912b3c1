"""One frame of the playground: all that is drawn, as numbers and plain text."""

import json
from typing import Any

import contourpy
import numpy as np
from numpy.typing import NDArray

from ...kernels.arrays import Array
from .fitting import Fit
from .points import MAX_POINTS, Points
from .settings import Settings
from .steps import number
from .window import Window

FREE, AT_C = 1, 2  # the roles of support vectors; any other point has role 0
GRAM_ROWS = 250  # more rows than this would be thinner than a pixel
SHADE = 0.26  # how opaque the strongest score is

_SUBSCRIPTED = {"x1": "x₁", "x2": "x₂"}
_KINDS = {"?": "uint8", "B": "uint8", "f": "float32"}  # by NumPy's letter for the type


class Frame:
    """Its attributes go to the browser by name. With no model, some are not set."""

    def __init__(
        self, points: Points, settings: Settings, window: Window, fit: Fit | None, note: str
    ) -> None:
        now, names = points.now, points.names
        self.low, self.high = window.low, window.high
        self.aspect, self.ticks = window.aspect, window.ticks
        self.axes = [_shortened(_SUBSCRIPTED.get(name, name), 36) for name in names.columns]
        self.classes = [_shortened(name, 16) for name in names.classes]
        self.heading, self.views, self.note = settings.describe(), settings.views, note
        # Which edits would do anything.
        self.can = {"undo": bool(points.past), "reset": now is not points.start}
        self.can |= {"clear": len(now.X) > 0, "add": len(now.X) < MAX_POINTS}
        self.ids, self.X, self.positive = now.ids, now.X, now.positive
        # A marker's radius in pixels, the points' order in the views, and the legend's figures.
        self.size = float(np.interp(len(now.X), [40, 200, 1000], [5.5, 4.2, 2.6]))
        self.order = np.lexsort((now.X[:, 0], now.positive))
        self.facts = {"negative": str((~now.positive).sum()), "positive": str(now.positive.sum())}
        self.gram_range = self.alpha_range = ""
        if fit is not None:
            self._add_support(fit)
            self._add_plane(fit.grid)
            if fit.gram is not None:
                self._add_gram(fit.gram)

    def _add_support(self, fit: Fit) -> None:
        alpha, C = fit.svm.alpha_, fit.svm.C
        self.alpha, self.scores = alpha, fit.scores
        self.roles = np.where(alpha == C, AT_C, FREE * (alpha > 0)).astype(np.uint8)
        self.rings = self.size * (1.55 + 0.95 * np.sqrt(alpha / (alpha.max() or 1)))  # their radii
        self.alpha_range = f"0 to {'C = ' if alpha.max() == C else ''}{number(alpha.max())}"
        self.facts |= {
            "support": str((alpha > 0).sum()),
            "free": str((self.roles == FREE).sum()),
            "bound": str((self.roles == AT_C).sum()),
            "training": f"{np.mean((fit.scores > 0) == self.positive):.1%}",
        }
        if fit.held_out_accuracy is not None:
            self.facts["held"] = f"{fit.held_out_accuracy:.1%}"

    def _add_plane(self, grid: Array) -> None:
        strength = np.tanh(0.6 * grid.clip(-20, 20).astype(np.float32))
        self.shade = np.rint(128 + 255 * SHADE * strength).astype(np.uint8)  # 128 + opacity
        self.lines = []  # f = −1, 0 and 1, in the unit square. NaN cuts a line.
        ys, xs = (np.linspace(0, 1, size) for size in grid.shape)
        # Far away, an RBF score is b to the last bit, which may be a level: skip that noise.
        contours = contourpy.contour_generator(xs, ys, grid, line_type="ChunkCombinedNan")
        for level in (-1 - 1e-9, 1e-9, 1 + 1e-9):
            line = contours.lines(level)[0][0]
            self.lines.append(np.asarray(np.empty((0, 2)) if line is None else line, np.float32))

    def _add_gram(self, K: Array) -> None:
        picks = np.linspace(0, len(K) - 1, min(len(K), GRAM_ROWS)).round().astype(int)
        self.gram_rows = rows = self.order[picks]
        self.gram_scale = float(np.abs(K).max()) or 1.0
        self.gram = (K[np.ix_(rows, rows)] / self.gram_scale).astype(np.float32)
        least = 0 if abs(K.min()) < 1e-3 * self.gram_scale else K.min()
        self.gram_range = f"{number(least)} to {number(K.max())}"

    def packed(self, seen: int, seconds: float) -> dict[str, Any]:
        """One text and one run of bytes for the browser: each further part would cost time.

        It takes in the browser's messages up to number `seen`. The `seconds` that it took to make
        tell the browser how often it may ask for another.
        """
        data = bytearray()

        def append_array(array: NDArray[Any]) -> dict[str, Any]:
            """Add an array to the bytes, in a type that JavaScript has, and say where it lies."""
            kind, start = _KINDS.get(array.dtype.char, "float64"), len(data)
            data.extend(array.astype(kind, copy=False).tobytes())
            return {"kind": kind, "shape": array.shape, "start": start, "end": len(data)}

        fields = json.dumps(vars(self), default=append_array)
        return {"fields": fields, "bytes": bytes(data), "seen": seen, "seconds": seconds}


def _shortened(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1] + "…"
