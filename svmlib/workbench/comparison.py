"""A fair contest between a baseline and better models, on any table with a label."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import process_time

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline

from ..data.cells import quote
from ..data.pipeline import Inputs, TableModel
from .tasks import CLASS, Setting, Task

FOLDS = 5
SEARCH_ROWS, MIN_SEARCH_ROWS = 1500, 400  # the latter is enough for the most classes
MAX_ITER = 100_000  # for the search's rows. Without a limit, a solver can run for hours.
SECONDS = 25  # for the fit that is tested. With the fit to all the rows, that is about a minute.
MAX_ROWS = 37_500  # the same: all the rows are then within our own solver's limit

Progress = Callable[[float, str], object]  # the share that is done, and what is under way


@dataclass(frozen=True)
class Entry:
    """A kind of model at its best setting, with its score on each fold."""

    name: str
    setting: Setting
    scores: NDArray[np.float64]


@dataclass(frozen=True)
class Comparison:
    """The outcome. A score is the task's: a balanced accuracy, or a root mean squared error."""

    task: Task
    entries: list[Entry]  # from the simplest, which is the baseline
    winner: Entry  # the best of the others by cross-validation
    tested: pd.DataFrame  # the held-out rows' labels: "true", "predicted" and the "baseline"'s
    model: TableModel  # the winner, fitted once more after that test
    seen: pd.DataFrame  # the rows of that fit
    notes: list[str]
    sampling: str  # the call that chose some of the training rows, if there was no time for all

    @property
    def held_out(self) -> float:
        return float(self.task.score(self.tested["true"], self.tested["predicted"]))

    @property
    def confusion(self) -> pd.DataFrame:
        """The held-out rows, counted by true class and predicted class."""
        classes = self.model.classes_
        counts = confusion_matrix(self.tested["true"], self.tested["predicted"], labels=classes)
        return pd.DataFrame(counts, index=classes, columns=classes)


def compare(
    X: pd.DataFrame, y: pd.Series, task: Task, inputs: Inputs, progress: Progress
) -> Comparison:
    """Hold out a quarter of the rows, choose a model on the rest, test it once, and fit it to all.

    X has a column of floats for each measurement, and one of text for each category.
    """
    y, notes = task.rows(y)
    if (huge := pd.concat([X, y], axis=1).select_dtypes("number").abs().max() > 1e150).any():
        raise ValueError(
            f"Column {quote(str(huge.idxmax()))} holds numbers too large to square. "
            "If they stand for 'no value', give them as missing=."
        )
    train, test = train_test_split(y, stratify=y if task is CLASS else None, random_state=0)

    # A fit costs about rows² × columns, so a wide table gets fewer rows.
    size = max(int(SEARCH_ROWS * min(1, 50 / len(inputs.zero_one_names)) ** 0.5), MIN_SEARCH_ROWS)
    sample = train if len(train) <= size else task.sample(train, size)[0]
    if sample is not train:
        notes.append(f"The settings were compared on a sample of {len(sample):,} training rows.")
    entries = _search(task, inputs, X.loc[sample.index], sample, progress, notes)
    winner = _best(task, entries[1:])

    with warnings.catch_warnings(record=True, action="always", category=ConvergenceWarning) as seen:
        while True:  # Each fit's time tells how many more rows can be afforded.
            rows, call = (train, "") if size >= len(train) else task.sample(train, size)
            progress(0.5 + 0.3 * len(rows) / len(train), f"Fitting to {len(rows):,} rows")
            estimator = task.estimator(winner.setting, MAX_ITER * -(-len(rows) // SEARCH_ROWS))
            seen.clear()
            began = process_time()
            model = inputs.model(estimator).fit(X.loc[rows.index], rows)
            # The test takes time too: about half as much for each row as the fit does.
            seconds = (process_time() - began) * (1 + len(test) / len(rows) / 2) + 1e-3
            affordable = min(int(size * min(3, (SECONDS / seconds) ** 0.4)), MAX_ROWS)
            if not call or affordable < min(1.3 * size, len(train)):
                break
            size = affordable
        progress(0.8, f"Testing on {len(test):,} rows")
        tested = pd.DataFrame({"true": test, "predicted": model.predict(X.loc[test.index])})
        tested["baseline"] = task.estimator({}, 1).fit(train, train).predict(test)
        if call:
            notes.append(
                f"An exact SVM on all {len(y):,} rows would take too long, so the winner was "
                f"fitted to {len(rows):,} of the training rows. Lesson 14 has ways to use all."
            )
        else:
            progress(0.85, f"Fitting to all {len(y):,} rows")
            model, rows = clone(model).fit(X.loc[y.index], y), y
            notes.append(f"After its test, the winner was fitted again, to all {len(y):,} rows.")
    if any(issubclass(warning.category, ConvergenceWarning) for warning in seen):
        notes.append("A fit of the winner was stopped before it had finished.")

    hashes = pd.util.hash_pandas_object(X, index=False)
    if twins := hashes[test.index].isin(hashes[train.index]).sum():
        notes.append(
            f"{twins:,} of the {len(test):,} held-out rows have the same values as a training row. "
            "If those are copies of one case, the result looks better than it is."
        )
    return Comparison(task, entries, winner, tested, model, X.loc[rows.index], notes, call)


def _search(
    task: Task, inputs: Inputs, X: pd.DataFrame, y: pd.Series, progress: Progress, notes: list[str]
) -> list[Entry]:
    """The baseline and each kind of model at its best. It notes any that did not finish."""
    targets = pd.factorize(y, sort=True)[0] if task is CLASS else y.to_numpy()
    folds = []
    for train, test in task.splitter(FOLDS, shuffle=True, random_state=0).split(X, y):
        steps = make_pipeline(*inputs.steps())  # no setting changes these, so fit them once a fold
        points = steps.fit_transform(X.iloc[train])
        folds.append((points, targets[train], steps.transform(X.iloc[test]), targets[test]))

    grids: dict[str, list[Setting]] = {task.baseline: [{}], **task.settings(X.shape[1])}
    trials = [(name, setting) for name, grid in grids.items() for setting in grid]
    total, finished = len(trials) + 2, []
    for done, (name, setting) in enumerate(trials, start=1):
        progress(0.5 * done / total, "Comparing the settings")
        with (
            suppress(ConvergenceWarning),
            warnings.catch_warnings(action="error", category=ConvergenceWarning),
        ):
            model = task.estimator(setting, MAX_ITER)
            scores = [task.score(true, model.fit(A, b).predict(B)) for A, b, B, true in folds]
            finished.append(Entry(name, setting, np.array(scores)))
        if done == total - 2 and (rbfs := [entry for entry in finished if entry.name == name]):
            best = _best(task, rbfs).setting  # The last two trials are between the grid's γ.
            trials += [
                (name, best | {"gamma": float(f"{best['gamma'] * k:.2g}")}) for k in (0.3, 3)
            ]
    if len(finished) == 1:
        raise ValueError("No SVM could be fitted. Look for extreme values in the columns.")
    if slow := len(trials) - len(finished):
        notes.append(f"Settings passed over, for needing over {MAX_ITER:,} steps: {slow}.")
    kinds = ([entry for entry in finished if entry.name == name] for name in grids)
    return [_best(task, kind) for kind in kinds if kind]


def _best(task: Task, entries: list[Entry]) -> Entry:
    """The best mean score. A tie goes to the first, which is the simpler."""
    return max(entries, key=lambda entry: task.sign * float(f"{entry.scores.mean():.10g}"))
