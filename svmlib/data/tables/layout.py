"""Finding the table among the rows: its title, its header and its width."""

from collections import Counter
from collections.abc import Callable
from itertools import islice

import numpy as np
import pandas as pd

from ..cells import ANSWERS, fold, is_number, quote, rows_note, some, tidy
from .cases import ENOUGH, is_heading
from .column import Column, Options
from .files import Rows, check_shape


def find_header(rows: Rows, missing: frozenset[str]) -> int:
    """The header's row, or 0. A header has words where the rows below it have numbers."""
    top = _frame(dict(islice(rows.items(), 200)))
    if _has_blank_corner(top):
        return int(top.index[0])
    numbers = _where(top, is_number)
    if not numbers.to_numpy().any():
        numbers = _where(top, lambda cell: fold(cell) in ANSWERS)
    words = ~numbers & _where(top, lambda cell: fold(cell) not in missing)
    lower = top.index[len(top) // 2 :]  # clear of any title
    numeric = numbers.loc[lower].sum() > words.loc[lower].sum()
    if not numeric.any():
        numeric = numbers.any()
    filled = top.ne("").sum(axis=1)
    n_numbers, n_words = numbers.loc[:, numeric].sum(axis=1), words.loc[:, numeric].sum(axis=1)
    is_data = (n_numbers > 0) & (n_numbers >= n_words) & (filled >= filled[lower].median())
    shared = (_shared(top) & words).sum(axis=1)
    recurs = shared > max(1, top.shape[1] / 2)  # a row of categories
    is_data |= recurs
    if not is_data.any():
        return int(filled.idxmax())
    first = is_data.idxmax()

    named = n_words > 0 if numeric.any() else words.any(axis=1)
    above = filled[(top.index < first) & named & (filled > filled[first] / 2)]
    fullest = above.index[above == above.max()]
    if not numeric.any():  # a case may be made mostly of rare words
        fullest = fullest[(shared[fullest] == 0) | (fullest == fullest.min())]
    if len(fullest) > 1:
        raise ValueError(
            f"Rows {some(fullest)} could each hold the column names. "
            f"Say which does, as in header_row={fullest[0]}."
        )
    if len(fullest) == 1:
        return int(fullest[0])
    columns = [Column(cells, Options()) for _, cells in top.loc[first:, : ENOUGH - 1].items()]
    if heading := is_heading(columns, 0):
        return int(first)
    if not recurs[first] and (
        heading is None or n_words[first] or _has_a_class_of_its_own(top.loc[first:, ~numeric])
    ):
        raise ValueError(
            f"Row {first} ({some(map(quote, rows[first]))}) could be column names or data. "
            f"Give header_row={first} if it is names, or header_row=0 if it is data."
        )
    return 0


def _where(cells: pd.DataFrame, test: Callable[[str], bool]) -> pd.DataFrame:
    """As `cells.map(test)`, but quick on a wide table."""
    codes, distinct = pd.factorize(cells.to_numpy().ravel())
    passed = np.array([*map(test, distinct)], bool)[codes].reshape(cells.shape)
    return pd.DataFrame(passed, cells.index, cells.columns)


def _has_blank_corner(top: pd.DataFrame) -> bool:
    """Whether the top row names every column but a first one of row names, as in R and pandas."""
    first, names = top.iloc[0], top.iloc[1:, 0]
    if first.iloc[0] or not first.iloc[1:].all() or len(names) < 2 or not names.all():
        return False
    counts = list(names) in ([str(i + k) for i in range(len(names))] for k in (0, 1))
    words = not any(map(is_number, first)) and all(map(str.isdecimal, names))
    unlike = not top.iloc[1:, 1:].eq(first.iloc[1:]).any().all()  # else it is a case with a gap
    return names.is_unique and (counts or (unlike and (words or not any(map(is_number, names)))))


def _shared(top: pd.DataFrame) -> pd.DataFrame:
    """True for a cell that comes again in its column, other than in a copy of its row."""
    rows = top.to_numpy().tolist()
    counts = [Counter(cells) for cells in zip(*{*map(tuple, rows)}, strict=True)]
    again = [[count[cell] > 1 for count, cell in zip(counts, row, strict=True)] for row in rows]
    return pd.DataFrame(again, top.index, top.columns)


def _has_a_class_of_its_own(words: pd.DataFrame) -> bool:
    """Whether a first row with numbers may still be names, as in 400, 410, 'class'."""
    first, rest = words.iloc[0].map(fold), words.iloc[1:].map(fold)
    classes = [c for c in words if first[c] and rest[c].nunique() <= len(rest) / 2]
    return bool(classes) and not any(rest[c].eq(first[c]).any() for c in classes)


def lay_out(rows: Rows, header_row: int, spaced: bool) -> tuple[pd.DataFrame, list[int], list[str]]:
    """The cells by row number and column name, each column's place, and notes on other rows."""
    if header_row != 0 and header_row not in rows:
        raise ValueError(
            f"header_row={header_row!r} is not a row with anything in it. "
            "Rows count from 1, and 0 means that there is no header."
        )
    header = rows.get(header_row, [])
    body = _frame({row: cells for row, cells in rows.items() if row > header_row})
    if body.empty:
        raise ValueError(f"The table has no rows of data below its header, row {header_row}.")
    notes = rows_note([row for row in rows if row < header_row], "above the header")

    filled = body.ne("")
    named = [i for i, name in enumerate(header) if name]
    width = 1 + max([*named, *body.columns[filled.mean() >= 0.5]], default=0)
    if header and width == len(header) + 1 and (spaced or _are_row_names(body[0])):
        header = ["", *header]  # R writes no name above its row names
    if header and width > len(header):
        row = filled[width - 1].idxmax()
        raise ValueError(
            f"Row {row} has {width} cells, but the header in row {header_row} has {len(header)}. "
            "If commas both split the cells and mark the decimals, save the file with semicolons. "
            "Otherwise give header_row= or separator=."
        )
    too_long = filled.iloc[:, width:].any(axis=1)
    notes += rows_note([*body.index[too_long]], f"more than the table's {width} cells")

    header = [*header, *[""] * width][:width]
    kept = [i for i in range(width) if header[i] or filled[i].any()]
    cells = body[~too_long].reindex(columns=kept, fill_value="")
    return cells.set_axis(distinct_names([header[i] for i in kept]), axis=1), kept, notes


def _are_row_names(cells: pd.Series) -> bool:
    counts = list(cells) == [str(i + 1) for i in range(len(cells))]
    return counts or (cells.is_unique and not is_number(cells.iloc[0]))


def distinct_names(header: list[str]) -> list[str]:
    """Name a column by its place if it has no name, or shares one."""
    header = [*map(tidy, header)]
    count = Counter(header)
    return [
        f"column {place}" if not name else f"{name} (column {place})" if count[name] > 1 else name
        for place, name in enumerate(header, start=1)
    ]


def _frame(rows: Rows) -> pd.DataFrame:
    width = max(map(len, rows.values()), default=0)
    check_shape(len(rows), width)
    padded = [cells + [""] * (width - len(cells)) for cells in rows.values()]
    return pd.DataFrame(padded, index=list(rows), dtype=object)
