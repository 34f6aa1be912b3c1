"""A matplotlib figure that is kept and drawn on again and again.

Axes, ticks and labels take most of matplotlib's time and seldom change. So they are rendered
once, and each new drawing goes on top of a copy of those pixels.
"""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, cast
from unittest.mock import patch

import matplotlib
import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.artist import Artist
from matplotlib.axis import Axis, Tick
from matplotlib.backend_bases import FigureCanvasBase, FigureManagerBase, RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from PIL import Image

Panels = int | Sequence[str]
Widths = Sequence[float] | None
WIDTH = 8.4  # inches at 100 dots each: an output area in JupyterLab, with the side bar open
TICKS = 11  # the most that matplotlib chooses for an axis; they are slow to make at each step
POWER = r"$\mathdefault{"  # how matplotlib begins a tick of its own, such as 10³
PLAIN = {str, bool, int, float, np.float64, tuple, type(None)}
PACKAGES = ("matplotlib", "mpl_toolkits")
STYLE = matplotlib.rc_params_from_file(
    Path(__file__).with_name("course.mplstyle"), use_default_template=False
)


class Sheet:
    """Panels in a row. `panels` is their number, or a list of "2d" and "3d"."""

    def __init__(
        self, panels: Panels = 1, height: float = 3.7, widths: Widths = None, dpi: float = 100
    ) -> None:
        kinds = ["2d"] * panels if isinstance(panels, int) else list(panels)
        if not kinds or set(kinds) - {"2d", "3d"}:
            raise ValueError(f'panels is a number or a list of "2d" and "3d", not {panels!r}.')
        with matplotlib.rc_context(STYLE):
            self.figure = Figure((WIDTH, height), dpi=dpi, facecolor="white", layout="constrained")
            self.canvas = FigureCanvasAgg(self.figure)
            grid = self.figure.add_gridspec(1, len(kinds), width_ratios=widths)
            self.axes: list[Any] = [
                self.figure.add_subplot(grid[i], projection="3d" if kind == "3d" else None)
                for i, kind in enumerate(kinds)
            ]
            self._manager = FigureManagerBase(self.canvas, 0)
            self.figure.sca(self.axes[0])
            axes = cast(list[Axis], self.figure.findobj(Axis))
            self._ticks = [tick for axis in axes for tick in axis.get_major_ticks(TICKS)]
        for part in (part for tick in self._ticks for part in tick.get_children()):
            part.stale = False
        self._blank = Snapshot(self.figure)
        self._blank_but_ticks = Snapshot(self.figure, without=(Tick,))
        self._positions: list[Any] = []
        self._cache_key: list[object] = []
        self._background: Any = None

    def draw(self, function: Callable[..., object], literal: bool = False) -> None:
        """Call `function(*panels)` to draw on panels that keep nothing of an earlier drawing.

        With `literal`, dollar signs are shown as they are, and begin no formula.
        """
        with matplotlib.rc_context(STYLE):
            self._clear()
            # pyplot's functions, such as plt.plot, draw on what it takes for the current figure.
            with patch.multiple(Gcf, get_active=lambda: self._manager, set_active=self._activate):
                function(*self.axes)
            if self.figure.axes != self.axes:
                for extra in set(self.figure.axes) - set(self.axes):
                    self.figure.delaxes(extra)
                raise ValueError("Draw on the given panels. For a colour bar, use ax.inset_axes.")
            if literal:
                _disable_mathtext(self.figure)
            self._render()

    def png(self) -> bytes:
        """The last drawing, small enough to store in a notebook."""
        file = BytesIO()
        image = self._image().convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
        image.save(file, "png", optimize=True)
        return file.getvalue()

    def jpeg(self) -> bytes:
        """The last drawing, for the screen: five times quicker to encode than a PNG."""
        file = BytesIO()
        self._image().save(file, "jpeg", quality=95, subsampling=0)
        return file.getvalue()

    def _activate(self, manager: FigureManagerBase) -> None:
        if manager is not self._manager:
            raise ValueError("Draw on the given panels, with no plt.figure or plt.subplots.")

    def _image(self) -> Image.Image:
        pixels: Any = self.canvas.buffer_rgba()
        return Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)  # no copy

    def _clear(self) -> None:
        # The ticks are most of a figure's objects, and most drawings leave them alone.
        (self._blank if any(map(_is_stale, self._ticks)) else self._blank_but_ticks).restore()
        for ax in self.axes:  # matplotlib notes outside the figure which panels share an axis
            for group in ax._shared_axes.values():
                group.remove(ax)
        if self._positions:
            self.figure.set_layout_engine("none")
            for ax, place in zip(self.axes, self._positions, strict=True):
                ax.set_position(place)

    def _lay_out(self) -> None:
        """Make room for the first drawing's labels. The panels then never jump."""
        captions = [(text, text.get_position()) for text in self.figure.texts]
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        self._positions = [ax.get_position(original=True) for ax in self.axes]
        for text, place in captions:  # where every later drawing will have them
            text.set_position(place)

    def _render(self) -> None:
        flat = [ax for ax in self.axes if ax.name != "3d" and ax.get_visible()]
        background = [artist for ax in flat for artist in _background_artists(ax)]
        key: list[object] = [_properties(artist) for artist in [self.figure.patch, *background]]
        if not self._positions:
            self._lay_out()
        key += [_geometry(ax) for ax in flat]
        drawn = [a for a in self.figure.get_children() if a not in (self.figure.patch, *flat)]
        drawn += [artist for ax in flat for artist in _foreground_artists(ax)]
        drawn = [artist for artist in drawn if artist.get_visible()]
        if key != self._cache_key:
            for artist in drawn:
                artist.set_visible(False)
            try:
                self.canvas.draw()
            finally:
                for artist in drawn:
                    artist.set_visible(True)
            self._cache_key, self._background = key, self.canvas.copy_from_bbox(self.figure.bbox)
        self.canvas.restore_region(self._background)
        for artist in sorted(drawn, key=Artist.get_zorder):
            self.figure.draw_artist(artist)


class Snapshot:
    """Puts a figure back exactly as it was, but for its parts of the kinds in `without`.

    `Axes.clear` forgets some settings and keeps others, such as the spines' and the ticks' looks,
    and a new panel takes longer to build than most drawings take to draw. So we copy the state of
    every object in the figure, and write it back. No list of settings can then fall behind.
    """

    def __init__(self, figure: Figure, without: tuple[type, ...] = ()) -> None:
        without += (FigureCanvasBase, RendererBase)
        self._saved: list[tuple[Any, Any]] = []  # each container, with a copy of it
        seen, waiting = set(), list[Any]([figure])
        while waiting:
            part = waiting.pop()
            if id(part) in seen:
                continue
            seen.add(id(part))
            if type(part) in (dict, OrderedDict, list):
                self._saved.append((part, part.copy()))
                waiting += part if type(part) is list else part.values()
            elif type(part) is np.ndarray and part.ndim and part.flags.writeable:
                self._saved.append((part, part.copy()))
            elif type(part).__module__.startswith(PACKAGES) and not isinstance(part, without):
                waiting.append(getattr(part, "__dict__", None))

    def restore(self) -> None:
        for container, saved in self._saved:
            if isinstance(container, dict):
                container.clear()
                container.update(saved)
            else:
                container[:] = saved


def _disable_mathtext(figure: Figure) -> None:
    for axis in cast(list[Axis], figure.findobj(Axis)):
        axis.get_ticklabels()  # gives the ticks their texts
    for text in cast(list[Text], figure.findobj(Text)):
        if "$" in text.get_text() and not text.get_text().startswith(POWER):
            text.set_parse_math(False)
            text.stale = True


def _foreground_artists(ax: Any) -> list[Any]:
    """What is drawn anew at each step: all but the panel's face and its two axes."""
    left_out = [ax.patch, ax.xaxis, ax.yaxis]
    framed = ax.axison and ax.get_frame_on()
    children = [child for child in ax.get_children() if child not in left_out]
    spines = list(ax.spines.values())
    return [child for child in children if child not in spines] + (spines if framed else [])


def _background_artists(ax: Any) -> list[Any]:
    """What is rendered once, and the spines, because the ticks follow them."""
    artists = [ax.patch, *ax.spines.values()]
    for axis in ax.xaxis, ax.yaxis:
        artists += [axis, axis.label, axis.offsetText, axis.major.locator, axis.major.formatter]
        for tick in filter(_is_stale, axis.majorTicks + axis.minorTicks):
            artists += [tick, *tick.get_children()]
    return artists


def _is_stale(tick: Tick) -> bool:
    """matplotlib marks an artist as stale whenever one of its settings changes."""
    return any(part.stale for part in tick.get_children())


def _properties(artist: object) -> object:
    """The settings of a part of the background, in a form that can be compared."""
    properties = [value for value in vars(artist).values() if type(value) in PLAIN]
    if not isinstance(artist, Artist):
        properties += [
            value.tobytes() for value in vars(artist).values() if type(value) is np.ndarray
        ]
    if isinstance(artist, Text):
        properties.append(hash(artist.get_fontproperties()))
    if isinstance(artist, Text | Line2D):
        properties.append(to_rgba(artist.get_color()))
    return properties


def _geometry(ax: Any) -> object:
    """Where a panel and its ticks are, and what the ticks say."""
    ax.apply_aspect()
    geometry = [ax.axison, ax.get_frame_on(), ax.get_position().bounds]
    for axis in ax.xaxis, ax.yaxis:
        geometry += [tuple(axis.get_view_interval()), axis.get_scale()]
        chosen = [] if axis.isDefault_majloc and axis.isDefault_majfmt else [axis.major]
        for ticker in *chosen, axis.minor:  # the default ticks follow from their settings
            ticks, formatter = ticker.locator(), ticker.formatter
            geometry += [tuple(ticks), formatter.format_ticks(ticks), formatter.get_offset()]
    return geometry
