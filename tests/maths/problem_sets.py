"""What the tests of the problem sets share. None of it uses svmlib's solver."""

import re
from unittest.mock import Mock

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.svm import SVC

import svmlib
from svmlib import check
from svmlib.marking import find
from svmlib.outline import entries
from tests.lessons import PROBLEMS, catalogue, cells, tagged

SETS = [entry.name for entry in entries() if entry.kind == "Problem set"]
DERIVED = set()  # the questions whose answers have been compared; conftest.py wants them all


def questions(module):
    return set(catalogue([module]))


def near(value):
    return pytest.approx(np.array(value, dtype=float), abs=2e-5)


def notebook(module):
    return cells(next(path for path in PROBLEMS if path.stem.endswith(module)))


def is_answer(module, part, derived):
    """The stored answer is the derived one, far more closely than a learner's has to be."""
    name = f"{module}.{part}"
    DERIVED.add(name)
    stored = find(name).answer
    if isinstance(stored, int | float | tuple):
        assert np.ravel(np.array(derived, dtype=float)) == near(np.ravel(stored))
        derived = np.array(derived, dtype=float).round(6)
    check(name, derived, strict=True)


def minimum(objective, size, *, positive=None, zero=None, bounds=None):
    """Where the objective is least, with positive(v) ≥ 0 and zero(v) = 0, and its value there."""
    kinds = {"ineq": positive, "eq": zero}
    constraints = [{"type": kind, "fun": fun} for kind, fun in kinds.items() if fun]
    found = minimize(
        objective,
        np.zeros(size),
        method="SLSQP",
        jac="3-point",
        constraints=constraints,
        bounds=bounds,
        tol=1e-11,
    )
    return found.x, found.fun


def rows(X):
    return np.reshape(X, (len(X), -1)).astype(float)


def libsvm(K, y, C=1e6):
    """The multipliers and the intercept. The default C is a hard margin on these points."""
    model = SVC(kernel="precomputed", C=C, tol=1e-10).fit(K, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = abs(model.dual_coef_[0])
    return alpha, model.intercept_[0]


def linear(X, y, C=1e6):
    alpha, b = libsvm(rows(X) @ rows(X).T, y, C)
    return (alpha * y) @ rows(X), b, alpha


def slacks(X, y, w, b):
    return np.maximum(0, 1 - y * (rows(X) @ np.ravel(w) + b))


def primal(X, y, w, b, C):
    return np.sum(np.square(w)) / 2 + C * slacks(X, y, w, b).sum()


def dual(K, y, alpha):
    return np.sum(alpha) - (alpha * y) @ K @ (alpha * y) / 2


def drawn(module, monkeypatch):
    """The points and labels of a set's figure, and the model in each panel from left to right."""
    points, models, namespace = [], [], {}
    monkeypatch.setattr(svmlib, "still", lambda n=1, **_: lambda draw: draw(*[Mock()] * n))
    monkeypatch.setattr(svmlib.plot, "points", lambda ax, X, y, **_: points.append((X, y)))
    monkeypatch.setattr(svmlib.plot, "boundary", lambda ax, model, *_, **__: models.append(model))
    for cell in notebook(module):
        if cell.cell_type == "code" and not tagged(cell, "question"):
            exec(cell.source, namespace)
    return *points[0], models


def text(module):
    return "\n".join(cell.source for cell in notebook(module))


def problems(module):
    """Each problem's number, with its text up to the hint."""
    return re.findall(r"## Problem (\d+) · (.*?)<details>", text(module), re.DOTALL)
