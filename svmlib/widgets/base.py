"""What all live figures share: a stored picture, errors in place, scripts and a limited life."""

import gc
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any, Generic, TypeVar

import anywidget
import ipywidgets as widgets
import traitlets
from IPython import get_ipython
from IPython.display import display

from ..notebook import LIVE

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NOT_RUNNING = "Live figure: choose Run → Run All Cells to use its controls."
SPARES = 3  # replacements for a widget that the page fails to start

# The open figures that belong to cells, oldest first. ipywidgets would keep them alive in any case.
OPEN: list["LiveWidget"] = []


def static(name: str) -> str:
    """A script or style of our own, which frontend/ builds into static/."""
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


class _Script(anywidget.AnyWidget):
    """Gives the keyboard to the page's figures. Where it is shown, it mends Colab's sliders too."""

    _esm = static("figure.js")

    def _handle_custom_msg(self, *_: object) -> None:
        self.send("pong")  # tells the page that all before its "ping" has been dealt with


_send_script_once = cache(_Script)


class LiveWidget:
    """A figure with controls. It closes when the cell that made it runs again."""

    _picture_width: int | None = None  # on the page, if not the PNG's own

    def __init__(self, description: str) -> None:
        _send_script_once()
        self._description, self._closed = description, False
        self._controls: dict[str, widgets.Widget] = {}
        self._borrowed: list[widgets.Widget] = []  # controls that outlive the figure
        self._error: Exception | None = None
        self._news = ""  # shown where an error would be
        self._notice = widgets.HTML(layout={"display": "none"})
        style = widgets.HTML(f"<style>{static('figure.css')}</style>")
        unseen = [style, *([_Script()] if "google.colab" in sys.modules else [])]
        self._root = widgets.VBox([widgets.Box(unseen, layout={"display": "none"}), self._notice])
        self._root.add_class("svm-live")
        self._cell, self._run = running_cell()
        stale = [f for f in OPEN if f._cell == self._cell and f._run != self._run]
        if stale:
            while stale:
                stale.pop().close()
            gc.collect()  # a figure is full of cycles, and megabytes would wait for the collector
        OPEN.append(self)

    def _lay_out(self, *children: widgets.Widget) -> None:
        """Give the figure its widgets. They are closed with it, and so are their children."""
        self._root.children = (self._root.children[0], *children, self._notice)

    def _picture(self) -> bytes:
        """What is shown now, as a PNG."""
        raise NotImplementedError

    def _show_saved(self) -> None:
        """Display what a saved notebook keeps in the widget's place."""
        show_picture(self._picture(), self._description, self._picture_width)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Show an exception in the figure: raised from a browser event, it would appear nowhere."""
        try:
            yield
        except Exception as error:
            self._error = error.with_traceback(None)
            self._say(f"{type(error).__name__}: {error}", "svm-error")
        else:
            self._error = None
            self._say(self._news, "svm-news")

    def _say(self, text: str, look: str) -> None:
        self._notice.value = text and f'<div class="{look}" role="alert">{escape(text)}</div>'
        self._notice.layout.display = None if text else "none"

    def _ipython_display_(self) -> None:
        if self._closed:
            print("This figure is closed. Run the cell that made it again.")
            return
        view = {"version_major": 2, "version_minor": 0, "model_id": self._root.model_id}
        display({WIDGET_VIEW: view, LIVE: {}, "text/plain": NOT_RUNNING}, raw=True)
        self._show_saved()

    def embed(self) -> widgets.Widget:
        """The figure as an ipywidget, for a layout of your own. It is then yours to close."""
        if self in OPEN:
            OPEN.remove(self)
        return self._root

    def close(self) -> None:
        """Remove the figure from the page and free its widgets."""
        if not self._closed:
            self._closed = True
            close_widget(self.embed(), self._borrowed)


class Scripted(anywidget.AnyWidget):
    """A page that is too busy to start one drops all that is sent to it, and it says "stalled"."""

    heard = traitlets.Bool(False).tag(sync=True)


S = TypeVar("S", bound=Scripted)


class Slot(Generic[S]):
    """A `box` that holds a scripted `widget`, and gets a new one if that one stalls."""

    def __init__(self, make: Callable[[], S], receive: Callable[[Any, list[Any]], None]) -> None:
        self._make, self._receive, self.spares = make, receive, SPARES
        self.box = widgets.VBox(layout={"overflow": "visible", "flex": "none"})
        self._fill()

    def _fill(self) -> None:
        self.widget = self._make()
        self.widget.on_msg(self._on_message)
        self.widget.heard = True  # as an update, so that it tests the line
        self.box.children = (self.widget,)

    def _on_message(self, sender: S, message: Any, buffers: list[Any]) -> None:
        if message.get("action") != "stalled":
            self._receive(message, buffers)
        elif self.spares:
            self.spares -= 1
            self._fill()
            close_widget(sender)


def close_widget(widget: widgets.Widget, keep: Container[widgets.Widget] = ()) -> None:
    """Close a widget with its children, layout and style, but for the widgets to `keep`."""
    parts: list[Any] = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *parts]:
        if isinstance(part, widgets.Widget) and part not in keep:
            close_widget(part, keep)
    widget.close()
    widget.unobserve_all()


def show_picture(png: bytes, description: str, width: int | None) -> None:
    """Display a PNG with a fixed text, which stands in for it where it cannot be seen."""
    metadata = {"image/png": {"alt": description} | ({"width": width} if width else {})}
    display({"image/png": png, "text/plain": description}, metadata=metadata, raw=True)


def running_cell() -> tuple[object, object]:
    """Name the running cell, and this run of it. Where cells have no ids, its code will do."""
    shell = get_ipython()
    if shell is None:
        return None, None
    request = shell.kernel.get_parent() or {} if hasattr(shell, "kernel") else {}
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    return cell or object(), request.get("header", {}).get("msg_id")
