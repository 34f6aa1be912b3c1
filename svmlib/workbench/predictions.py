"""A model's predictions for a second table, as a file that a spreadsheet opens unharmed."""

from itertools import count

import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.neighbors import NearestNeighbors

from ..data.cells import inert, quote, rows_note, some
from .choices import Selection
from .comparison import Comparison


def predict(
    chosen: Selection, result: Comparison, X: pd.DataFrame, cells: pd.DataFrame
) -> tuple[pd.DataFrame, list[str], list[str]]:
    """The `cells`, with one more column for the cases in X. Also cautions, and lesser notes."""
    fill = chosen.arguments["keep_gaps"]
    gaps, notes = X.isna(), []
    for name in X.columns[gaps.any()]:
        outcome = "filled in" if fill else "so no prediction unless you tick “Fill gaps”"
        notes += rows_note([*X.index[gaps[name]]], f"no value in {quote(name)}, {outcome}")
    X = X[~(gaps.all(axis=1) if fill else gaps.any(axis=1))]
    cautions = rows_note([*cells.index.difference(X.index)], "no prediction, but kept in place")

    values = result.model.predict(X).tolist() if len(X) else []
    # Where semicolons split the cells, the spreadsheet expects decimal commas.
    mark = "," if cells.attrs["separator"] == ";" else "."
    text = [chosen.spellings.get(str(v)) or f"{v:.10g}".replace(".", mark) for v in values]
    names = (f"predicted {chosen.y.name}" + f" ({k})" * (k > 1) for k in count(1))
    name, whole = next(name for name in names if name not in cells), cells.copy()
    whole[name] = pd.Series(text, X.index, object).reindex(cells.index, fill_value="")
    return whole, cautions + (_unlike_training(result, X) if len(X) else []), notes


def _unlike_training(result: Comparison, X: pd.DataFrame) -> list[str]:
    """Say which rows lie outside what was trained on: in one column, or in all taken together."""
    seen, notes = result.seen, []
    for name, cells in X.items():
        if cells.dtype.kind == "f":
            low, high = seen[name].min(), seen[name].max()
            odd = (cells - cells.clip(low, high)).abs() > (high - low) / 4
            reason = f"lies well outside the training rows' range, {low:.6g} to {high:.6g}"
        else:
            odd = cells.notna() & ~cells.isin(seen[name])
            reason = f"is new to the model ({some(map(quote, cells[odd].unique()))})"
        notes += rows_note([*X.index[odd]], f"{quote(str(name))} {reason}")

    # How far is it to the nearest training row? For rows like those, 1 in 20 is beyond `usual`.
    known = np.unique(result.model[:-1].transform(seen), axis=0)
    new = result.model[:-1].transform(X.sample(min(len(X), 1000), random_state=0))
    neighbours = NearestNeighbors(n_neighbors=min(2, len(known)), algorithm="brute").fit(known)
    usual = np.quantile(neighbours.kneighbors(known[:: len(known) // 1000 + 1])[0][:, -1], 0.95)
    far = neighbours.kneighbors(new.clip(-1e100, 1e100))[0][:, 0] > usual + 1e-4
    if far.mean() > 0.2 and binom.sf(far.sum() - 1, len(far), 0.05 + 1 / len(known)) < 0.001:
        notes.append(
            f"{far.mean():.0%} of these rows lie outside what was trained on, farther from any "
            "training row than those usually are from each other"
        )
    return notes + ["The held-out score does not speak for such rows"] * bool(notes)


def as_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark at its start by which Excel knows it. Semicolons stay semicolons."""
    separator = ";" if table.attrs["separator"] == ";" else ","
    safe = table.map(inert).rename(columns=inert)
    return safe.to_csv(sep=separator, index=False, lineterminator="\r\n").encode("utf-8-sig")
