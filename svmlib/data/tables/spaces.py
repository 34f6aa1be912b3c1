"""Columns split by spaces, which cannot mark an empty cell and may also stand within one."""

import re
from collections.abc import Iterator
from io import StringIO
from itertools import groupby, islice
from statistics import mode

from ..cells import MISSING, NO_NUMBER, fold, is_number, quote, rows_note, some
from .files import Rows

_NO_BREAK = re.compile(r"(?<!\d)\xa0|\xa0(?!\d{3}\b)")  # but not the one in 1 234


def even_rows(rows: Rows, text: str, header_row: int | None) -> tuple[Rows, list[str]]:
    """The rows that can be split into the usual number of cells. In others, no cell is sure."""
    lines = ["", *StringIO(text, newline=None)]
    body = {row: cells for row, cells in rows.items() if cells[0][:1] != "#" or row == header_row}
    width = mode(map(len, reversed((body or rows).values())))
    data = [row for row, cells in body.items() if any(map(is_number, cells))]
    if len({len(rows[row]) for row in data}) > 1:  # most names may have two words, as New York has
        least = mode(len(_words_joined(rows[row])) for row in data)
        width = least if least - len(rows.get(data[0] - 1, [])) in (0, 1) and least > 1 else width

    even = {row: cells for row, cells in body.items() if len(cells) == width}
    shapes = {tuple(map(_is_word, cells)) for cells in islice(even.values(), 200)}
    for row in body.keys() - even.keys():  # words must then stand where other rows have theirs
        for way in (way for way in _ways(body[row], lines[row]) if len(way) == width):
            if tuple(map(_is_word, way)) in shapes or not any(False in shape for shape in shapes):
                even.setdefault(row, way)
    joined = dict.fromkeys(c for row in even for c in even[row] if " " in c and c not in rows[row])
    above = header_row or max((row for row in rows if row < min(even, default=0)), default=0)
    if above in rows:
        row_names = all(cells[0].isdecimal() or not is_number(cells[0]) for cells in even.values())
        ways = [
            way for way in _ways(rows[above], lines[above]) if len(way) > 1 or way == rows[above]
        ]
        if comment := rows[above][0] == "#":  # as np.savetxt writes the names
            ways = [*(way[1:] for way in ways), rows[above]]
        sizes = [width, width - 1] if row_names and not comment else [width]  # those need no name
        if (names := [way for size in sizes for way in ways if len(way) == size]) or header_row:
            even[above] = [*names, rows[above]][0]

    reason = f'not {width} cells. Write NA in a gap, and "quotes" round a cell that has spaces'
    notes = rows_note([row for row in rows if row not in even and row not in body], "a comment")
    notes += rows_note([row for row in body if row not in even], reason)
    notes += [f"the break within {some(map(quote, joined), 3)}: read as one cell"] * bool(joined)
    return dict(sorted(even.items())), notes


def _ways(cells: list[str], line: str) -> Iterator[list[str]]:
    """To split a line: at any space, at wide gaps, not before a (unit), or not between words."""
    yield cells
    yield [part for cell in cells for part in _NO_BREAK.split(cell)]
    if '"' not in line:
        yield from (re.split(gap, line.strip()) for gap in (r"\s{2,}|\t", r"(?<!\s)\s++(?![(\[])"))
        yield _words_joined(cells) if any(map(is_number, cells)) else cells


def _words_joined(cells: list[str]) -> list[str]:
    runs = groupby(cells, _is_word)
    return [cell for words, run in runs for cell in ([" ".join(run)] if words else run)]


def _is_word(cell: str) -> bool:
    return not (is_number(cell) or fold(cell) in MISSING or fold(cell) in NO_NUMBER)
