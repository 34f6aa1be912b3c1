"""The sums and the words of the workbench's report. texts/workbench.html lays them out."""

from base64 import b64encode
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn import metrics

from ..data.cells import quote, some
from ..texts import TEXTS, render
from .comparison import Comparison, Entry
from .source import File
from .tasks import CLASS, EPSILON, MIN_CLASS_SIZE, NUMBER


def verdict(result: Comparison) -> str:
    """Say whether the win means much. This is a rule of thumb, and not a significance test."""
    winner, (baseline, simplest, *_) = result.winner, result.entries
    spread = max(winner.scores.std(ddof=1), simplest.scores.std(ddof=1))
    scores = "errors" if result.task is NUMBER else "accuracies"
    simpler = HTML.title(result, simplest)

    def lead(other: Entry) -> float:
        return result.task.sign * (winner.scores.mean() - other.scores.mean())

    # A fold with a few extreme labels is hard for the mean too, so errors are compared in pairs.
    doubt = (winner.scores - baseline.scores).std(ddof=1) if result.task is NUMBER else spread
    if lead(baseline) <= 2 * doubt:
        return "But it is too close to the baseline to show that these columns tell the label."
    if winner is simplest:
        return "Nothing more flexible did better."
    if lead(simplest) <= spread:
        return (
            f"But it leads the {simpler} by less than their {scores} vary between folds, "
            "so the simpler model may serve as well."
        )
    return f"It leads the {simpler} by more than their {scores} vary between folds."


def score_text(result: Comparison, score: float) -> str:
    """An accuracy to three decimals, or an error to four digits."""
    if result.task is CLASS:
        return f"{score:.3f}"
    return f"{score:,.0f}" if 1000 <= score < 1e12 else f"{score:#.4g}"


def script(file: File | None, arguments: dict[str, Any], y: pd.Series, result: Comparison) -> str:
    """Code that repeats the winner, from the file or the penguins. It refuses any other file."""
    task = {"classifies": result.task is CLASS, "MIN_CLASS_SIZE": MIN_CLASS_SIZE}
    return render("winner.txt", file=file, arguments=arguments, y=y, result=result, **task)


def class_rows(confusion: pd.DataFrame) -> list[list[str]]:
    found, tested, named = np.diag(confusion), confusion.sum(axis=1), confusion.sum(axis=0)
    return [*map(_class_row, tested.index, found, tested, found / named)]


def _class_row(name: object, found: int, total: int, precision: float) -> list[str]:
    low, high = binomtest(int(found), int(total)).proportion_ci(method="exact")
    right = "never predicted" if np.isnan(precision) else f"{precision:.3f}"
    recall = [f"{found} of {total}", f"{found / total:.3f}", f"{low:.2f} to {high:.2f}"]
    return [str(name), *recall, right]


def mistakes(confusion: pd.DataFrame) -> list[tuple[int, int, str, str]]:
    """In how many rows, of how many, one class was taken for another. The commonest is first."""
    K, names = confusion.to_numpy(), [*map(str, confusion.index)]
    wrong = [(n, K[i].sum(), names[i], names[j]) for (i, j), n in np.ndenumerate(K) if n and i != j]
    return sorted(wrong, key=lambda mistake: -mistake[0])


_TOOLS = [verdict, score_text, class_rows, mistakes, quote, some, b64encode]
_NAMES = {tool.__name__: tool for tool in _TOOLS} | {"CLASS": CLASS, "EPSILON": EPSILON}
HTML: Any = TEXTS.get_template("workbench.html").make_module(_NAMES | {"metrics": metrics})
