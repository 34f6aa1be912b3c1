"""The playground itself, which ties the points, the controls and the canvas together."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any, Self

import numpy as np
import traitlets
from numpy.typing import ArrayLike, NDArray

from ... import files
from ...data.datasets import SOURCES
from ...kernels import Kernel, KernelFunction, as_kernel
from ...kernels.arrays import Array
from ..base import LiveWidget, Scripted, Slot, static
from . import scene
from .fitting import Fit, gamma_for, why_no_fit
from .frame import Frame
from .picture import draw_picture
from .points import Points, own_points, preset_points
from .settings import APPLIES_TO, CONTROLS, OWN, VIEWS, Settings, checked_names
from .window import Window

_FAILED = "The fit failed, for the reason given below. Your points are kept."
_INTERRUPTED = "The fit was interrupted. Move a point or a control to fit again."


class Canvas(Scripted):
    """Edits arrive as messages, not as a trait, which would drop some of a run of quick clicks."""

    _esm, _css = static("playground.js"), static("playground.css")

    frame = traitlets.Dict().tag(sync=True)
    tools = traitlets.List(traitlets.Unicode()).tag(sync=True)  # "edit" and "save", if wanted
    height = traitlets.Int().tag(sync=True)  # of the plane, in pixels


class Playground(LiveWidget):
    """Points to add, drag and delete, under an SVM that is fitted again at every change.

    Give it up to 1,000 points `X`, in two columns, with labels `y` of two classes, or the name of
    a `dataset` as `preset`. `kernel` and `C` are as for `SVM`.

    `controls` lists the controls to show, from "preset", "kernel", "C", "gamma", "degree", "c",
    "edit", "standardise", "views" and "save"; the default is all. `views` switches on "gram",
    "multipliers" or both from the start, and `standardise` its own switch.
    """

    def __init__(
        self,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        kernel: Kernel | KernelFunction | None = None,
        C: float = 1.0,
        preset: str | None = None,
        controls: Iterable[str] | None = None,
        views: Iterable[str] = (),
        standardise: bool = False,
    ) -> None:
        name, points = _first_points(X, y, preset)
        shown = checked_names("controls", CONTROLS if controls is None else controls, CONTROLS)
        gamma = gamma_for(points, standardise)
        self._chosen_controls = None if controls is None else shown
        self._points = points
        self._data = {name: points}  # every data set keeps its edits while another is shown
        kernel = None if kernel is None else as_kernel(kernel)
        switches = checked_names("views", views, VIEWS) + (["standardise"] if standardise else [])
        self._settings = Settings(kernel, C, name, shown, switches)
        self._settings.centre_gamma(gamma)
        super().__init__("Two classes of points, with the boundary and margins of an SVM.")

        # The plane takes the height that the controls leave, so that the whole fits on a slide.
        tools = [tool for tool in ("edit", "save") if tool in shown]
        rows = len(self._settings.rows) + bool(tools)
        height = 400 if controls is None else max(320, 426 - 34 * max(rows, 2))
        self._sent: dict[str, Any] = {}
        self._slot: Slot[Canvas] = Slot(
            lambda: Canvas(tools=tools, height=height, frame=self._sent),
            lambda message, _: self._receive(message),
        )
        self._lay_out(*self._settings.rows, self._slot.box)
        self._controls = self._settings.shown
        self._root.add_class("svm-playground")

        self._model: Any = None
        self._frame: Frame | None = None  # None while an edit waits to be drawn
        self._windows: dict[tuple[str, float], Window] = {}
        self._seen, self._saved = 0, b""
        self._settings.on_change = self._follow_settings
        self._redraw()

    @classmethod
    def open(cls, path: scene.FilePath, *, kernel: Kernel | KernelFunction | None = None) -> Self:
        """The scene that `keep` wrote. If it used a kernel of your own, give that kernel again."""
        kept = scene.read(path)
        try:
            corners = scene.corners(kept)
            self = cls(**scene.arguments(kept, kernel))
        except KeyError as error:
            raise ValueError(f"The scene {os.fspath(path)!r} has no {error}.") from None
        except (TypeError, ValueError) as error:
            raise ValueError(f"The scene {os.fspath(path)!r} cannot be opened. {error}") from None
        for name, family in APPLIES_TO.items():
            if family != self._settings["kernel"]:  # so it did not come with the kernel
                self._settings.set(name, kept[name])
        self._windows[OWN, self._aspect] = Window(*corners, self._aspect)
        self._redraw()
        return self

    @property
    def X(self) -> Array:
        """A copy of the points as they are now, in the data's own units."""
        return self._points.now.X.copy()

    @property
    def y(self) -> NDArray[Any]:
        """Their labels."""
        return self._points.y

    @property
    def model(self) -> Any:
        """The fitted model, in the data's own units: a pipeline while standardising. Or None."""
        self._flush()
        return self._model

    def save(self, path: scene.FilePath, *, overwrite: bool = False) -> None:
        """Write the points to a CSV file. `Playground(*load_csv(path))` brings them back.

        Without `overwrite`, it replaces only saved points with the same columns and classes.
        """
        path, content = Path(path).expanduser(), self._points.as_csv().encode()
        if path.is_file() and not overwrite:
            old = path.read_bytes()
            overwrite = old in (b"", self._saved) or self._points.could_have_saved(old)
        files.write(path, content, overwrite=overwrite)
        self._saved = content  # so that it may be replaced after a change of data set too

    def keep(self, path: scene.FilePath | None = None, *, overwrite: bool = False) -> Path:
        """Write the whole scene to a file, by default a new scene-1.json or the like, and name it.

        `Playground.open(path)` brings it back as it is now.
        """
        if self._closed:
            raise ValueError("This playground is closed. Run the cell that made it again.")
        points, settings, window = self._points, self._settings, self._window()
        kept = {
            "kernel": repr(settings.kernel) if settings["kernel"] == OWN else settings["kernel"],
            "C": "inf" if settings["C"] == np.inf else float(settings["C"]),
            "gamma": float(settings["gamma"]),
            "degree": int(settings["degree"]),
            "c": float(settings["c"]),
            "standardise": settings["standardise"],
            "views": settings.views,
            "controls": self._chosen_controls,
            "window": [window.low.tolist(), window.high.tolist()],
            "held_out": None if points.held_out is None else points.preset,
            "columns": list(points.names.columns),
            "label": points.names.label,
            "class_names": list(points.names.classes),
            "classes": points.classes.tolist(),
            "points": [[*x, y] for x, y in zip(self.X.tolist(), self.y.tolist(), strict=True)],
        }
        if path is None:
            path = next(name for n in count(1) if not os.path.lexists(name := f"scene-{n}.json"))
        files.write(path := Path(path).expanduser(), scene.as_bytes(kept), overwrite=overwrite)
        return path

    def close(self) -> None:
        """Remove the playground from the page. Its points and its model can still be read."""
        if self._closed:
            return
        self._flush()
        super().close()
        self._settings.close()
        # IPython's Out keeps whatever a cell showed, so let go of everything else.
        self._root.children, self._controls, self._frame = (), {}, None
        self._points.past.clear()
        del self._settings, self._slot, self._sent, self._data, self._windows

    @property
    def _canvas(self) -> Canvas:
        return self._slot.widget

    @property
    def _aspect(self) -> float:
        return 1.0 if self._settings.views else 1.45

    def _follow_settings(self) -> None:
        name = self._settings["preset"]
        if name not in self._data:
            self._data[name] = preset_points(name)
        self._points, self._news = self._data[name], ""
        self._redraw()

    def _receive(self, message: dict[str, Any]) -> None:
        """Apply an edit at once. The browser says whether it is ready for another frame."""
        with self._reporting():
            self._seen = message["number"]
            try:
                self._apply(message)
            finally:
                self._frame = None
                if message["draw"]:
                    self._fit_and_show()

    def _apply(self, message: dict[str, Any]) -> None:
        points = self._points
        if message["action"] != "draw":
            self._news = ""
        match message["action"]:
            case "add":
                points.add(message["point"], message["at"], message["positive"])
            case "move":
                points.move(message["point"], message["at"], message["gesture"])
            case "delete":
                points.delete(message["point"])
            case "undo" | "reset" | "clear" as action:
                getattr(points, action)()
            case "type":
                self._settings.type_in(message["label"], message["text"])
            case "keep":
                path, own = self.keep(), ", kernel=..." * (self._settings["kernel"] == OWN)
                code = f'from svmlib import Playground; Playground.open("{path}"{own})'
                self._news = f"Kept as {path}. To open it, run {code}"
            case "save":
                self._canvas.send({"csv": points.as_csv(), "request": message["number"]})

    def _flush(self) -> None:
        if self._frame is None and not self._closed:
            self._redraw()

    def _redraw(self) -> None:
        with self._reporting():
            self._fit_and_show()

    def _fit_and_show(self) -> None:
        """Send a frame whatever happens to the fit: the browser is waiting for it."""
        points, settings, window = self._points, self._settings, self._window()
        result, note, began = None, why_no_fit(points), perf_counter()
        try:
            settings.centre_gamma(gamma_for(points, settings["standardise"]))
            if not note:
                note = _FAILED
                result = Fit(points, settings, window)
                note = result.warning
        except KeyboardInterrupt:
            note = _INTERRUPTED
            raise
        finally:
            self._model = None if result is None else result.model
            self._frame = Frame(points, settings, window, result, note)
            self._canvas.frame = self._sent = self._frame.packed(self._seen, perf_counter() - began)

    def _window(self) -> Window:
        """The window stays still under the hand, and changes only if it must to show a point."""
        points, aspect = self._points, self._aspect
        key = (self._settings["preset"], aspect)
        if key not in self._windows:
            self._windows[key] = Window.around(points.start.X, aspect)
        if not self._windows[key].holds(points.now.X):
            self._windows[key] = Window.around(points.now.X, aspect)
        return self._windows[key]

    def _picture(self) -> bytes:
        self._flush()
        assert self._frame is not None
        return draw_picture(self._frame, self._canvas.height)


def _first_points(X: Any, y: Any, preset: str | None) -> tuple[str, Points]:
    if isinstance(X, Points):  # a scene's
        return OWN, X
    if X is None and y is None:
        name = "moons" if preset is None else preset
        return name, preset_points(name)
    if isinstance(X, str | os.PathLike):
        is_scene = Path(X).suffix == ".json"
        call = "Playground.open({!r})" if is_scene else "Playground(*load_csv({!r}))"
        call = "Playground(preset={!r})" if X in SOURCES else call
        raise ValueError(f"X is for points. To open that, write {call.format(os.fspath(X))}.")
    if preset is not None:
        raise ValueError("Give either your own X and y or a preset, but not both.")
    return OWN, own_points(X, y)
