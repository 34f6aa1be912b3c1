"""Fit the playground's points, and score them and the plane around them."""

import warnings
from typing import Any

import numpy as np
import sklearn  # Its pipeline and preprocessing load SciPy's statistics, so they wait until used.

from ...kernels import default_gamma
from ...svm import SVM
from .points import Points
from .settings import FAMILIES, Settings
from .window import Window

GRID_ROWS = 120  # half as many for a learner's own kernel, which may be slow


def why_no_fit(points: Points) -> str:
    """Why there is nothing to fit, or "" if there is something."""
    positive = points.now.positive
    if len(positive) == 0:
        return "There are no points yet. An SVM needs at least one of each class."
    if positive.all() or not positive.any():
        missing = points.names.classes[0 if positive.all() else 1]
        return f"There is only one class. An SVM needs a point of class {missing} as well."
    return ""


def gamma_for(points: Points, standardise: bool) -> float:
    """The default γ of the points as they began, so that no edit moves the slider."""
    X = points.start.X
    if len(X) == 0:
        return 1.0
    return 0.5 if standardise else float(f"{default_gamma(X):.12g}")  # 0.5, and not 0.4999…96


class Fit:
    """A `model` in the data's own units, and all that the playground shows of it.

    It starts from cold, so that the picture depends on the settings and not on the way to them.
    """

    def __init__(self, points: Points, settings: Settings, window: Window) -> None:
        X, from_table, kernel = points.now.X, points.names.from_table, settings.kernel
        if from_table:
            from . import named
        self.svm = svm = (named.SVM if from_table else SVM)(kernel=kernel, C=settings["C"])
        self.model: Any = svm
        if settings["standardise"]:
            scaler = (named if from_table else sklearn.preprocessing).StandardScaler()
            self.model = sklearn.pipeline.make_pipeline(scaler, svm)
        xs, ys = window.grid(GRID_ROWS if type(kernel) in FAMILIES else GRID_ROWS // 2)
        with warnings.catch_warnings(record=True, action="always") as caught:
            self.model.fit(X, points.y)
            if settings["standardise"]:
                centre, scale = scaler.mean_, scaler.scale_
                X = (X - centre) / scale
                xs, ys = (xs - centre[0]) / scale[0], (ys - centre[1]) / scale[1]
            self.scores, self.grid = svm.decision_function(X), svm.decision_grid(xs, ys)
            self.gram = kernel(X) if settings["gram"] else None
            held = points.held_out
            self.held_out_accuracy = held and np.mean(self.model.predict(held[0]) == held[1])
        self.warning = str(caught[0].message) if caught else ""
        if from_table:  # Let the model check the columns, as if it had been given them.
            first = scaler if settings["standardise"] else svm
            first.feature_names_in_ = np.array(points.names.columns, dtype=object)
