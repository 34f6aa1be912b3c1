"""The two things that a comparison can be asked to predict: a class, or a number.

A task says which rows take part, how they are split, which models compete and how they are scored.
"""

import re
from bisect import bisect_right
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import TransformedTargetRegressor
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import balanced_accuracy_score, root_mean_squared_error
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from ..data.cells import quote, some
from ..data.tables.column import MAX_CLASSES, Column
from ..kernels import RBF
from ..svm import SVR

MIN_CLASS_SIZE = 8  # two rows to hold out, and at least one for each fold
MIN_ROWS = 20  # for regression: five rows to hold out, and three for each fold
FEW_CLASSES = 20  # so few different numbers are taken for classes, unless the menu says otherwise
EPSILON = 0.1  # half the width of SVR's tube, in standard deviations of the label

Setting = dict[str, Any]


def rbf_settings(n: int) -> list[Setting]:
    """γ is around the usual 1/n for n standardised columns, of which a category is one.

    Two rows that differ in it are a squared distance of 2 apart, as they are on average in those.
    """
    gammas = [float(f"{factor / n:.2g}") for factor in (0.1, 1, 10)]
    return [{"gamma": gamma, "C": C} for gamma in gammas for C in (0.1, 1, 10, 100)]


class Classification:
    """LIBSVM with three kernels, against the commonest class, by balanced accuracy."""

    baseline, splitter, sign = "majority", StratifiedKFold, +1
    score = staticmethod(balanced_accuracy_score)

    def settings(self, n: int) -> dict[str, list[Setting]]:
        """What to try on n columns. Smoothest first."""
        poly = {"kernel": "poly", "gamma": float(f"{1 / n:.2g}"), "coef0": 1}
        return {
            "linear": [{"kernel": "linear", "C": C} for C in (0.01, 0.1, 1, 10)],
            "polynomial": [poly | {"degree": d, "C": C} for d in (2, 3) for C in (0.1, 1, 10)],
            "RBF": rbf_settings(n),
        }

    def estimator(self, setting: Setting, max_iter: int) -> Any:
        svm = SVC(**setting, class_weight="balanced", max_iter=max_iter)
        return svm if setting else DummyClassifier(strategy="most_frequent")

    def rows(self, y: pd.Series) -> tuple[pd.Series, list[str]]:
        """The labels of the rows that take part, and notes on the others."""
        sizes, notes = y.value_counts(), []
        if not _are_classes(sizes, MAX_CLASSES):
            other = ", or predict a number" if y.dtype.kind in "if" and len(sizes) > 2 else ""
            raise ValueError(
                f"A comparison needs 2 to {MAX_CLASSES} classes of {MIN_CLASS_SIZE} rows or more, "
                f"which together cover at least half of the table. The label {quote(str(y.name))} "
                f"has {len(sizes):,} {'class' if len(sizes) == 1 else 'classes'}, with these "
                f"numbers of rows: {some(sizes)}. Choose another label{other}, or bring more rows."
            )
        if len(rare := sizes.index[sizes < MIN_CLASS_SIZE]):
            y, names = y[~y.isin(rare)], some(quote(str(name)) for name in rare)
            notes = [f"Too rare to test, with under {MIN_CLASS_SIZE} rows, and left out: {names}."]
        return y.astype(str) if y.dtype.kind == "f" and (y % 1).any() else y, notes

    def sample(self, y: pd.Series, limit: int) -> tuple[pd.Series, str]:
        """Up to `limit` labels, by capping each class, which spares rare ones. Also the call."""
        sizes = y.value_counts().to_numpy()
        cap = bisect_right(range(limit + 1), limit, key=lambda n: np.minimum(sizes, n).sum()) - 1
        call = f"sample(frac=1, random_state=0).groupby(y).head({cap})"
        return y.sample(frac=1, random_state=0).groupby(y).head(cap), call


class Regression:
    """A line and the course's own SVR, against the mean, by root mean squared error."""

    baseline, splitter, sign = "mean", KFold, -1
    score = staticmethod(root_mean_squared_error)

    def settings(self, n: int) -> dict[str, list[Setting]]:
        """The line has a penalty too: on a wide table, least squares would be too easy to beat."""
        return {"line": [{"alpha": a} for a in (1000, 100, 10, 1, 0.001)], "SVR": rbf_settings(n)}

    def estimator(self, setting: Setting, max_iter: int) -> Any:
        if "gamma" not in setting:
            return Ridge(**setting) if setting else DummyRegressor()
        svr = SVR(RBF(setting["gamma"]), setting["C"], EPSILON, tol=1e-3, max_iter=max_iter)
        return TransformedTargetRegressor(svr, transformer=StandardScaler())

    def rows(self, y: pd.Series) -> tuple[pd.Series, list[str]]:
        if len(y) < MIN_ROWS or y.nunique() < 2:
            problem = f"has {len(y)}" if len(y) < MIN_ROWS else "is the same in every row"
            raise ValueError(
                f"To predict a number, a comparison needs {MIN_ROWS} rows or more, in which the "
                f"number varies. The label {quote(str(y.name))} {problem}. "
                "Choose another label, or bring more rows."
            )
        return y, []

    def sample(self, y: pd.Series, limit: int) -> tuple[pd.Series, str]:
        return y.sample(limit, random_state=0), f"sample({limit}, random_state=0)"


Task = Classification | Regression
CLASS, NUMBER = Classification(), Regression()


def likely_task(label: Column) -> Task:
    sizes = pd.Series(label.values()).value_counts()
    few = len(sizes) <= FEW_CLASSES / 2 or _are_classes(sizes, FEW_CLASSES)
    if few or not label.numeric or label.kind in ("category", "code"):
        return CLASS
    # Letters numbered 1 to 26 are about equally common, while ages and counts thin out at the ends.
    even = sizes.max() <= 2 * sizes.min()
    named = re.search(r"(?i)class|label|category|species|type", label.name)
    return CLASS if _are_classes(sizes, MAX_CLASSES) and (even or named) else NUMBER


def _are_classes(sizes: pd.Series, most: int) -> bool:
    tested = sizes[sizes >= MIN_CLASS_SIZE]
    return 2 <= len(tested) <= most and 2 * tested.sum() >= sizes.sum()
