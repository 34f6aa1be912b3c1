"""The Python end of the canvas: frames go to the browser, and edits come back."""

from __future__ import annotations

import json
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from numpy.typing import NDArray

from .frame import Frame

_KINDS = {"?": "uint8", "B": "uint8", "f": "float32"}  # by NumPy's letter for the type


def _read(*names: str) -> str:
    return "\n".join((files(__package__) / name).read_text(encoding="utf-8") for name in names)


class Canvas(anywidget.AnyWidget):
    """Edits arrive as messages, not as a trait, which would drop some of a run of quick clicks."""

    # anywidget loads a single module, so the scripts are joined and share one scope.
    _esm = _read("link.js", "pen.js", "plane.js", "views.js", "input.js", "page.js")
    _css = _read("playground.css")

    frame = traitlets.Dict().tag(sync=True)
    tools = traitlets.List(traitlets.Unicode()).tag(sync=True)  # "edit" and "save", if wanted
    height = traitlets.Int().tag(sync=True)  # of the plane, in pixels

    def show(self, frame: Frame, seen: int, seconds: float) -> None:
        """Send a frame that takes in the browser's messages up to number `seen`.

        The `seconds` that it took to make tell the browser how often it may ask for another.
        """
        self.frame = _packed(frame) | {"seen": seen, "seconds": seconds}


def _packed(frame: Frame) -> dict[str, Any]:
    """One text and one run of bytes: each further part would cost time at every hop to the page."""
    data = bytearray()

    def stow(array: NDArray[Any]) -> dict[str, Any]:
        """Add an array to the bytes, in a type that JavaScript has, and say where it lies."""
        kind, start = _KINDS.get(array.dtype.char, "float64"), len(data)
        data.extend(array.astype(kind, copy=False).tobytes())
        return {"kind": kind, "shape": array.shape, "start": start, "end": len(data)}

    return {"fields": json.dumps(vars(frame), default=stow), "bytes": bytes(data)}
