"""Checks for lesson 13. None of them needs the questionnaire."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binom, binomtest, mode

from ._marking import Exercise, Wrong, call

Rows = NDArray[Any]


def labels(train: list[int], test: list[int]) -> dict[str, Rows]:
    return {"y_train": np.array(train), "y_test": np.array(test)}


def guess(source: Rows, scored: Rows) -> float:
    """The accuracy on `scored` of the commonest label in `source`."""
    return float(np.mean(scored == mode(source).mode))


def first_alike(rows: Rows) -> list[int]:
    return [next(i for i, other in enumerate(rows) if np.all(other == row)) for row in rows]


def grouping(twin_groups: Any, X: Rows) -> list[int]:
    """Any numbering will do, so name each group by its first row."""
    groups = np.ravel(call(twin_groups, X))
    if len(groups) != len(X):
        raise Wrong(f"There are {len(X)} rows, but you give {len(groups)} numbers.")
    return first_alike(groups)


def sitting(only_a: int, only_b: int, both: int, neither: int) -> dict[str, Rows]:
    counts = [only_a, only_b, both, neither]
    return {
        "a": np.repeat([True, False, True, False], counts),
        "b": np.repeat([False, True, True, False], counts),
    }


def disputes(a: Rows, b: Rows) -> tuple[int, int]:
    """How many disputed cases the loser took, and how many there were."""
    return int(min(np.sum(a & ~b), np.sum(b & ~a))), int(np.sum(a != b))


def two_sided(wins: int, tosses: int) -> float:
    return float(binomtest(wins, tosses).pvalue) if tosses else 1.0


EXERCISES = {
    "baseline": Exercise(
        cases=[
            labels([0, 0, 1], [0, 0, 0, 1]),
            labels([1, 1, 1, 0], [0, 0, 1, 0, 0]),
            labels([-1, 1, -1, -1, 1], [-1, 1, -1]),
            labels([2, 7, 7, 0, 7, 2, 9], [2, 7, 2, 0, 2, 7, 9, 2]),
            labels([0, 0, 0, 1, 2, 3, 4], [0, 0, 1]),
        ],
        expected=guess,
        quantity="accuracy",
        mistakes={
            "You chose the label by looking at the test set, which is a leak.": (
                lambda train, test: guess(test, test)
            ),
            "You took the median label. With over two classes, it need not be the commonest.": (
                lambda train, test: np.mean(test == np.median(train))
            ),
            "That is the accuracy on the training labels.": lambda train, test: guess(train, train),
            "That is the number of right answers. Divide by the number of test cases.": (
                lambda train, test: guess(train, test) * len(test)
            ),
        },
    ),
    "twins": Exercise(
        cases=[
            {"X": np.array(rows)}
            for rows in (
                [[0, 1], [0, 1], [4, 4]],
                [[1, 2], [3, 3], [2, 1], [1, 2], [1, 0], [3, 3], [1, 2]],
                [[0, 4, 2], [0, 4, 3], [2, 4, 0], [2, 2, 2]],
                [[1, 23], [12, 3], [1, 23]],
            )
        ],
        expected=first_alike,
        measure=grouping,
        quantity="first row of each row's group",
        mistakes={
            "Different rows can have the same total. Compare whole rows.": lambda X: X.sum(axis=1),
            "Twins need not be neighbours in the table.": (
                lambda X: np.cumsum([0, *(X[1:] != X[:-1]).any(axis=1)])
            ),
            "The order of the answers matters: use a tuple, not a set or a sorted list.": (
                lambda X: first_alike(np.sort(X, axis=1))
            ),
        },
    ),
    "luck": Exercise(
        cases=[
            sitting(*counts)
            for counts in [(2, 0, 3, 1), (1, 5, 2, 0), (3, 3, 1, 1), (0, 0, 3, 1), (22, 9, 60, 4)]
        ],
        expected=lambda a, b: two_sided(*disputes(a, b)),
        quantity="chance",
        mistakes={
            "That is one direction only. Luck could have favoured either model.": (
                lambda a, b: binom.cdf(*disputes(a, b), 0.5)
            ),
            "That is the chance of exactly this split. Add all that are at least as uneven.": (
                lambda a, b: binom.pmf(*disputes(a, b), 0.5)
            ),
            "Doubling one tail counts an even split twice: a chance is at most 1.": (
                lambda a, b: 2 * binom.cdf(*disputes(a, b), 0.5)
            ),
            "Toss a coin only for the cases where the two models differ.": (
                lambda a, b: two_sided(disputes(a, b)[0], len(a))
            ),
        },
    ),
}
