"""The playground's points: where they come from, how they are edited, and how that is undone."""

import csv
import io
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...data.cells import from_inert, inert
from ...data.datasets import dataset
from ...kernels.arrays import Array, as_points, require_finite
from ...labels import distinct_labels

MAX_POINTS = 1000
MAX_UNDO = 200

Labels = NDArray[Any]
_serials = count(1)


@dataclass(frozen=True, eq=False)
class State:
    """The points at one moment. The browser names a point by its id, since rows shift."""

    X: Array
    positive: NDArray[np.bool_]
    ids: NDArray[np.int64]


@dataclass(frozen=True)
class Names:
    """What the two columns, the label and the two classes are called."""

    columns: tuple[str, ...] = ("x1", "x2")
    label: str = "y"
    classes: tuple[str, ...] = ("−1", "+1")
    from_table: bool = False  # whether the learner gave the columns these names


class Points:
    """Labelled points in the plane, with their history. `classes[1]` is the positive label."""

    def __init__(
        self, X: Array, y: Labels, classes: Labels, names: Names, preset: str | None = None
    ) -> None:
        self.classes, self.names, self.preset = classes, names, preset
        self._header = (*names.columns, names.label)
        self._held_out = None if preset is None else dataset(preset, held_out=True)
        ids = np.array([next(_serials) for _ in X], dtype=np.int64)
        self.start = self.now = State(X, np.asarray(y == classes[1], dtype=bool), ids)
        self.past: deque[State] = deque(maxlen=MAX_UNDO)
        self._gesture: int | None = None

    @property
    def y(self) -> Labels:
        return self.classes[self.now.positive.astype(int)]

    @property
    def held_out(self) -> tuple[Array, Labels] | None:
        """More points of the data set, for as long as any of its own are left in the plane."""
        first = self.now.ids[:1]  # added points go to the end
        return self._held_out if first.size and first[0] in self.start.ids else None

    def add(self, point: int, at: ArrayLike, positive: bool) -> None:
        now = self.now
        if len(now.X) < MAX_POINTS:
            X = np.vstack([now.X, _position(at)])
            self._step(State(X, np.append(now.positive, bool(positive)), np.append(now.ids, point)))

    def move(self, point: int, at: ArrayLike, gesture: int) -> None:
        """Put a point somewhere else. The moves of one gesture are undone together."""
        if point in self.now.ids:
            X = np.where((self.now.ids == point)[:, None], _position(at), self.now.X)
            self._step(replace(self.now, X=X), gesture)

    def delete(self, point: int) -> None:
        self._keep(self.now.ids != point)

    def clear(self) -> None:
        self._keep(np.zeros_like(self.now.positive))

    def reset(self) -> None:
        if self.now is not self.start:
            self._step(self.start)

    def undo(self) -> None:
        if self.past:
            self.now, self._gesture = self.past.pop(), None

    def as_csv(self) -> str:
        """The points as a table, with every digit that it takes to read them back exactly."""
        rows = [self._header, *zip(*self.now.X.T.tolist(), self.y.tolist(), strict=True)]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([inert(str(v)) for v in r] for r in rows)
        return text.getvalue()

    def could_have_saved(self, content: bytes) -> bool:
        """Whether a file holds just what `as_csv` gives, for some points of these two classes."""
        with suppress(ValueError, csv.Error):
            lines = csv.reader(io.StringIO(content.decode(), newline=""))
            header, *rows = (tuple(map(from_inert, line)) for line in lines)
            if header == self._header and len(rows) <= MAX_POINTS and b"\r\n" not in content:
                exact = all(str(float(v)) == v for a, b, _ in rows for v in (a, b))
                return exact and {row[2] for row in rows} <= set(map(str, self.classes))
        return False

    def _keep(self, rows: NDArray[np.bool_]) -> None:
        if not rows.all():
            self._step(State(self.now.X[rows], self.now.positive[rows], self.now.ids[rows]))

    def _step(self, state: State, gesture: int | None = None) -> None:
        if gesture is None or gesture != self._gesture:
            self.past.append(self.now)
        self.now, self._gesture = state, gesture


def preset_points(name: str) -> Points:
    """One of the course's data sets, with its held-out points."""
    names = Names()
    if name == "penguins":
        columns = ("bill length (standardised)", "body mass (standardised)")
        names = Names(columns, "sex", ("female", "male"))
    return Points(*dataset(name), np.array([-1, 1]), names, name)


def own_points(X: Any, y: Any) -> Points:
    """A copy of the learner's points, in their own units and with their own labels."""
    if X is None or y is None:
        raise ValueError("Give both the points and their labels: Playground(X, y).")
    coordinates = checked_coordinates(X)
    labels = np.asarray(y)
    classes = _two_classes(labels, len(coordinates))
    if classes.dtype.kind == "f" and (classes != classes.round()).any():
        labels = labels.astype(str)  # to scikit-learn, 0.5 is a measurement and "0.5" a class
        classes = _two_classes(labels, len(coordinates))
    return Points(coordinates, labels, classes, _names(X, y, classes))


def checked_coordinates(X: Any) -> Array:
    if np.size(X) == 0:
        return np.empty((0, 2))
    try:
        points = as_points(X).copy()
    except (TypeError, ValueError) as error:
        raise ValueError(f"X must be a table of numbers, with two columns. {error}") from None
    if points.shape[1] != 2:
        raise ValueError(
            f"The playground is a plane, so X needs two columns, not {points.shape[1]}. "
            'Choose two, as in X[:, :2] or X[["length", "mass"]].'
        )
    if len(points) > MAX_POINTS:
        raise ValueError(
            f"The playground takes up to {MAX_POINTS:,} points, and X has {len(points):,}. Draw a "
            f"sample, as in: from sklearn.utils import resample; X, y = resample(X, y, "
            f"n_samples={MAX_POINTS}, replace=False, stratify=y)"
        )
    require_finite(points)
    if np.abs(points).max() > 1e150:
        raise ValueError("The squared distances in X overflow. Scale the data first.")
    return points


def _two_classes(labels: Labels, N: int) -> Labels:
    """The labels in order. If fewer than two are in use, others are made up for added points."""
    found = distinct_labels(labels, N)
    if len(found) > 2:
        raise ValueError(
            f"The playground separates two classes, but y has {len(found)}. Keep the rows of two, "
            f"or set one against the rest, as in y == {found[0]!r}."
        )
    if len(found) == 2:
        return np.array(found)
    if not found or found[0] in (-1, 1) and not isinstance(found[0], bool):
        return np.array([-1, 1])
    only = found[0]
    other = f"not {only}" if isinstance(only, str) else type(only)(not only)
    return np.array(sorted([only, other]))


def _names(X: Any, y: Any, classes: Labels) -> Names:
    columns = tuple(getattr(X, "columns", ()))
    from_table = len(columns) == 2 and all(isinstance(name, str) for name in columns)
    columns = columns if from_table else Names.columns
    wishes = (getattr(y, "name", None), "y", "label", "class")
    label = next(name for name in wishes if isinstance(name, str) and name not in columns)
    signs = classes.tolist() == [-1, 1]
    return Names(columns, label, Names.classes if signs else tuple(map(str, classes)), from_table)


def _position(at: ArrayLike) -> Array:
    position = np.asarray(at, dtype=float)
    if position.shape != (2,) or not np.isfinite(position).all():
        raise ValueError(f"A point needs two finite coordinates, not {at!r}.")
    return position
