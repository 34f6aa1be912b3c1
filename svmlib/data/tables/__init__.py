"""Reading a learner's own table: file to rows, rows to named columns, columns to X and y."""

import warnings
from collections.abc import Iterable
from dataclasses import fields

import pandas as pd

from .column import Options
from .files import Source
from .table import Table


class LeftOutWarning(UserWarning):
    """Says which rows and columns of a table were left out, and why."""


def load_csv(
    source: Source,
    *,
    label: str | int | None = None,
    columns: Iterable[str | int] | None = None,
    missing: Iterable[str | float] = (),
    decimal: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    match_case: bool = False,
    numeric_label: bool = False,
    keep_gaps: bool = False,
    raw: bool = False,
    not_missing: Iterable[str | float] = (),
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a table of up to 20 MB. Return its measurements X and its labels y.

    source      A path or an open file: CSV, columns split by spaces, .xlsx, ARFF or LIBSVM.
    label       The column to predict, by name or position. By default, the last (LIBSVM's first).
    columns     The columns of X. By default, all others that hold measurements or, if none does,
                categories. A category gives a 0/1 column for each value, such as 'sex=male'.

    The layout is worked out from the file. Where it could be read in two ways, a ValueError asks
    for one of these:

    missing     What else means "no value", besides an empty cell, NA, ? and the like.
    not_missing What is a value although it looks like a gap, such as a class NA, or -999.
    decimal     "." or ",": which of them is the decimal mark in a number such as 1,234.
    header_row  The row that holds the names, counting from 1; or 0 if there is none.
    separator   The character between cells.
    encoding    For text that is not Unicode, if the warning shows the wrong letters.
    sheet       The name of a workbook's sheet.

    Four switches change the result:

    match_case     Keep words such as Adelie and adelie apart, as codes such as AA and Aa are.
    numeric_label  Read y as floats, for regression.
    keep_gaps      Keep the rows that lack a value, with NaN in its place.
    raw            Leave each category as one column of text, for a pipeline to encode.

    A LeftOutWarning lists the rows and columns that were left out, with the reasons, the spellings
    that were read as one, any column of X that looks like case numbers, and a guessed encoding.
    """
    given = locals()
    table = Table(source, **{option.name: given[option.name] for option in fields(Options)})
    X, y, left_out = table.select(
        label, columns, raw=raw, keep_gaps=keep_gaps, numeric_label=numeric_label
    )
    advice = table.advice(label) if columns is None else []
    advice += filter(None, [table.encoding_note])
    if left_out:
        heading = f"Left out of {table.name}:" if table.name else "Left out:"
        advice.insert(0, "\n  ".join([heading, *left_out]))
    elif advice and table.name:
        advice[0] = f"{table.name}: {advice[0]}"
    if advice:
        warnings.warn("\n".join(advice), LeftOutWarning, stacklevel=2)
    return X.reset_index(drop=True), y.reset_index(drop=True)
