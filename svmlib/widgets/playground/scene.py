"""A scene: the playground's points, settings and window, as a small JSON file.

docs/svmlib.md describes the format. Every version that has been released must stay readable.
"""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from ...kernels import RBF, Kernel, KernelFunction, Linear, Polynomial
from ...kernels.arrays import Array
from .points import Names, Points, checked_coordinates
from .settings import FAMILIES

FORMAT, VERSION = "svmlib playground scene", 1

Scene = dict[str, Any]
FilePath = str | os.PathLike[str]


def read(path: FilePath) -> Scene:
    name, path = repr(os.fspath(path)), Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no scene at {name}. A relative path starts from {Path.cwd()}."
        )
    try:
        found = json.loads(path.read_bytes())
    except ValueError as error:
        if path.suffix.lower() == ".csv":
            raise ValueError(
                f"{name} is a table, not a scene. Open it with Playground(*load_csv({name}))."
            ) from None
        raise ValueError(f"{name} is not a scene, or is damaged: {error}.") from None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise ValueError(f"{name} is not a scene. The playground's Keep scene button writes one.")
    if found.get("version") != VERSION:
        raise ValueError(
            f"{name} is a scene of version {found.get('version')!r}, and this svmlib reads "
            f"version {VERSION}. Install the newest course."
        )
    return found


def arguments(scene: Scene, kernel: Kernel | KernelFunction | None) -> dict[str, Any]:
    """What to give `Playground`. A `kernel` takes the place of the scene's."""
    built_in = [Linear(), Polynomial(scene["degree"], scene["c"]), RBF(scene["gamma"])]
    if kernel is None:
        kernel = next((k for k in built_in if FAMILIES[type(k)] == scene["kernel"]), None)
    if kernel is None:
        raise ValueError(
            f"It used your own kernel, {scene['kernel']}, and a file holds no code. "
            "Give it again: Playground.open(path, kernel=...)."
        )
    appearance = {name: scene[name] for name in ("controls", "views", "standardise")}
    return {"X": _points(scene), "kernel": kernel, "C": float(scene["C"]), **appearance}


def corners(scene: Scene) -> tuple[Array, Array]:
    low, high = both = np.array(scene["window"], dtype=float).reshape(2, 2)
    if not (np.isfinite(both).all() and (low < high).all()):
        raise ValueError("The window needs its lower left corner, then its upper right.")
    return low, high


def _points(scene: Scene) -> Points:
    """The points of a scene. Both classes keep their names, even if one has no points."""
    points, classes = scene["points"], scene["classes"]
    if any(len(point) != 3 for point in points):
        raise ValueError("Each point needs two coordinates and a label.")
    if len(classes) != 2 or not classes[0] < classes[1]:
        raise ValueError(f"There must be two classes, the lower label first, not {classes}.")
    labels = np.array([label for _, _, label in points], dtype=object)
    if not set(labels) <= set(classes):
        raise ValueError(f"Each point's label must be one of two classes: {classes}.")
    (across, up), (negative, positive) = scene["columns"], scene["class_names"]
    names = Names((str(across), str(up)), str(scene["label"]), (str(negative), str(positive)))
    X = checked_coordinates([point[:2] for point in points])
    return Points(X, labels, np.array(classes), names, scene["held_out"])


def as_bytes(scene: Scene) -> bytes:
    """A line for each setting and for each point."""
    dump = json.JSONEncoder(ensure_ascii=False, default=str).encode
    settings = {"format": FORMAT, "version": VERSION, **scene}
    points = ",".join(f"\n    {dump(point)}" for point in settings.pop("points"))
    lines = "".join(f"  {dump(name)}: {dump(value)},\n" for name, value in settings.items())
    return f'{{\n{lines}  "points": [{points}\n  ]\n}}\n'.encode()
