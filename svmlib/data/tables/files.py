"""From a text file or a workbook to numbered rows of text."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO, StringIO
from itertools import islice
from os import PathLike, fspath
from pathlib import Path
from statistics import mean, median
from typing import IO, Any
from zipfile import ZipFile

import pandas as pd

from ..cells import Exact, fold, from_inert, is_number, quote, some

Source = str | PathLike[str] | IO[bytes] | IO[str]
Rows = dict[int, list[str]]  # numbered from 1, as a spreadsheet shows them

ZIP = b"PK\x03\x04"  # how an .xlsx file starts
MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 500_000, 5_000, 10_000_000
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# What Excel saves CSV in. Offered Thai too, chardet takes a lone Western accent for that.
CODE_PAGES = {"cp1252": "Western", "cp1250": "Central European", "cp1251": "Cyrillic"}
CODE_PAGES |= {"cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic"}
CODE_PAGES |= {"cp1257": "Baltic", "cp932": "Japanese", "gb18030": "Chinese", "cp949": "Korean"}
CODE_PAGES |= {"big5": "traditional Chinese"}
NOT_TEXT = (
    "The file is neither plain text nor an .xlsx workbook. Save it as one of those or, if it is "
    "text, name its encoding, as in encoding='cp874'. If it is compressed, unpack it first."
)
TRY_LESS = "Save some of its rows or columns as a new file: an SVM needs only a few thousand rows."


def name_of(source: Source) -> str:
    """The path of a file, or "" if it has none."""
    path = source if isinstance(source, str | PathLike) else getattr(source, "name", "")
    return fspath(path) if isinstance(path, str | PathLike) else ""


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start the message of any ValueError with the name of the file that it is about."""
    try:
        yield
    except ValueError as error:
        if not name:
            raise
        raise ValueError(f"{name}: {error}") from error.__cause__


def read_content(source: Source) -> bytes | str:
    """All that the file holds, unless that is too much."""
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if not path.is_file():
            raise FileNotFoundError(
                f"There is no file at {str(source)!r}. A relative path starts from {Path.cwd()}."
            )
        with path.open("rb") as file:
            return read_content(file)
    if not hasattr(source, "read"):
        raise TypeError(f"Give a path or an open file, not a {type(source).__name__}.")
    content = source.read(MAX_BYTES + 1)
    check_size(len(content))
    return content


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"The file is over the limit of {MAX_BYTES / 1e6:g} MB. {TRY_LESS}")


def check_shape(rows: int, columns: int, advice: str = TRY_LESS) -> None:
    limits = {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS}
    for (what, limit), size in zip(limits.items(), (rows, columns, rows * columns), strict=True):
        if size > limit:
            raise ValueError(f"The table is over the limit of {limit:,} {what}. {advice}")


def decode(content: bytes | str, encoding: str | None, pages: Iterable[str]) -> tuple[str, str]:
    """The text, and the encoding that it was read in: the one given, Unicode, or one of `pages`."""
    import chardet

    text = content
    if isinstance(content, bytes):
        if not encoding:
            content = content.rstrip(b"\x1a")  # how DOS ends a file
            offer: Any = {"include_encodings": [*UNICODE, *pages], "max_bytes": MAX_BYTES}
            encoding = chardet.detect(content, no_match_encoding=None, **offer)["encoding"]
        try:
            text = content.decode(encoding) if encoding else "\0"
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"encoding={encoding!r} does not fit this file: {error}.") from None
    if not isinstance(text, str) or "\0" in text:
        raise ValueError(NOT_TEXT)
    is_unicode = not encoding or encoding.lower().startswith("utf") or text.isascii()
    return text.lstrip("\ufeff").rstrip("\x1a"), "" if is_unicode else str(encoding)


def encoding_note(content: bytes, text: str, encoding: str) -> str:
    """Name the code page that was guessed, beside some words. None fits a file partly in UTF-8."""
    lines = enumerate(content.decode(errors="replace").split("\n"), start=1)
    broken = {row: "\ufffd" in line for row, line in lines if not line.isascii()}
    # By chance a Chinese sign or two may be good UTF-8, but hardly a line of single bytes.
    if broken and mean(broken.values()) < (1 if len(text) == len(content) else 0.1):
        raise ValueError(
            "The file mixes two encodings: it has UTF-8, and something else in line "
            f"{some(row for row in broken if broken[row])}. Retype those letters and save it all "
            f"as UTF-8. If it is all in one encoding, name that, as in encoding={encoding!r}."
        )
    words = (word for word in re.findall(r'[^\s,;|"]+', text) if not word.isascii())
    return (
        f"The text is not Unicode, and was read as {encoding}: "
        f"{some(map(quote, dict.fromkeys(words)), 5)}. If those letters are wrong, give encoding= "
        f"one of {', '.join(f'{page!r} ({name})' for page, name in CODE_PAGES.items())} or another."
    )


def first_lines(text: str) -> list[str]:
    return list(islice(filter(str.strip, text[:1_000_000].splitlines()), 200))


def find_separator(text: str) -> str:
    """The separator that lays bare the most numbers. Commas lose a tie: they may be decimal."""
    lines = [line[:10_000] for line in first_lines(text)] or [""]
    lines = [line for line in lines if not line.startswith("# ")] or lines  # comments
    widths, numbers = {}, {}
    for mark in "\t;|, ":
        spaced = (_plain_spaces(line).strip() for line in lines) if mark == " " else lines
        rows = [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in spaced]
        widths[mark] = [len(row) for row in rows]
        numbers[mark] = median(sum(map(is_number, row)) for row in rows)
    best = max("\t;|,", key=lambda mark: (median(widths[mark]) > 1, numbers[mark]))
    if median(widths[best]) <= 1:
        return " " if median(widths[" "]) > 1 else best
    # Cells often hold spaces. So spaces beat another mark only if they split every line alike,
    # and that mark is a decimal comma, the odd tab among the spaces, or part of a row's name.
    head, *body = widths[" "]
    if len({*body}) > 1 or numbers[" "] < numbers[best] or median(widths[" "]) - head not in (0, 1):
        return best
    if not numbers[best] and numbers[" "] > 1 and widths[best][0] == 1:
        return " "
    if re.search(r"[;|]|(?<!\d),|,(?!\d+(\s|$))", re.sub('"[^"]*"', "", "\n".join(lines))):
        return best
    gains = numbers[" "] > numbers[best] and (best == "," or not numbers[best] and head in body)
    return " " if gains or len({*widths[best][1:]}) > 1 else best


def _plain_spaces(text: str) -> str:
    """Tabs split cells too. So do a web page's no-break spaces, if alone or beside plain ones."""
    text = text.replace("\t", " ")
    if " " not in text:
        return text.replace("\xa0", " ")
    return re.sub("[ \xa0]{2,}", " ", text) if "\xa0" in text else text


def text_rows(text: str, separator: str) -> Rows:
    if len(separator) != 1 or separator in '"\r\n':
        raise ValueError(f"separator must be one character, such as ';', not {separator!r}.")
    if separator == " ":  # any run of spaces and tabs
        text = re.sub(r"(?<! ) ++(?=[\r\n]|$)", "", _plain_spaces(text))
    # Strict reading catches a quotation mark left open, but would also refuse spaces after one.
    text = re.sub(rf'" +(?={re.escape(separator)}|[\r\n]|$)', '"', text)
    lines = StringIO(text, newline=None)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, row = {}, 0
    try:
        for row, cells in enumerate(reader, start=1):
            rows[row] = [from_inert(cell.strip()) for cell in cells]
    except csv.Error:
        raise ValueError(
            f'In row {row + 1}, a cell starts with a quotation mark (") and does not end with one. '
            f"Mend that cell or, if the cells are not split by {separator!r}, give separator=."
        ) from None
    return rows


def workbook_rows(content: bytes, sheet: str | None) -> tuple[Rows, list[str]]:
    """The rows of the sheet that holds the table, and a note on each other sheet in use."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked <= MAX_UNPACKED_BYTES:
            as_typed: Any = {"header": None, "dtype": object, "na_filter": False}
            frames = pd.read_excel(BytesIO(content), None, engine="openpyxl", **as_typed)
    except ImportError:  # the installation's fault, and pandas says what to install
        raise
    except Exception as error:  # a damaged workbook can fail in any layer, from zip to XML
        raise ValueError(
            "The file is damaged, or is not an .xlsx workbook. If it is an .ods or Numbers file, "
            "save the table as CSV or .xlsx. If it is a .zip archive, unpack it first."
        ) from error
    if unpacked > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"Unpacked, the workbook is over the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB. "
            + TRY_LESS
        )
    sheets = {name: frame for name, frame in frames.items() if not frame.empty}
    if not sheets:
        return {}, []
    if sheet is None:
        found = [name for name, cells in sheets.items() if _holds_numbers(cells)]
        found = found or [max(sheets, key=lambda name: sheets[name].size)]
    else:
        found = [name for name in sheets if fold(name) == fold(str(sheet))]
    if len(found) != 1:
        raise ValueError(
            f"The workbook has the sheets {some(map(quote, sheets))}. "
            f"Choose one, as in sheet={[*found, *sheets][0]!r}."
        )
    rows = enumerate(([*map(_as_text, row)] for row in sheets.pop(found[0]).to_numpy()), start=1)
    notes = [f"sheet {quote(name)}: only {quote(found[0])} was read" for name in sheets]
    return dict(rows), notes


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return "" if pd.isna(value) else Exact(value)
    return str(value).strip()


def _holds_numbers(cells: pd.DataFrame) -> bool:
    numbers = cells.head(200).map(_as_text).map(is_number)
    return cells.shape[1] > 1 and numbers.any(axis=1).sum() > 1
