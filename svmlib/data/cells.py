"""What the text in one cell can mean, and how messages speak of cells."""

import math
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

_EXCEL_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
_EXCEL_ERRORS |= {"#spill!", "#calc!", "#field!", "#blocked!", "#connect!", "#busy!", "#unknown!"}
MISSING = frozenset({"", "?", "na", "n/a", "n.a.", "<na>", "nan", "null", "\\n", *_EXCEL_ERRORS})
# Among numbers these mean "no value" too, but each is a fair name for a class.
NO_NUMBER = frozenset({"-", "--", "–", "—", ".", "none", "missing"})
ANSWERS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}

UNIT = re.compile("[%$€£¥]")
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


class Exact(str):
    """A number that a workbook stored as one, so that 1.234 cannot mean a thousand and more."""


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    plain = rf"(?:\d+(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?"
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+(?:[{decimal}]\d*)?"
    return re.compile(f"[+-]?(?:{plain}|{grouped})")


_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def number(text: str, decimal: str) -> float:
    """The number that `text` spells with this decimal mark, or nan. A unit sign is passed over."""
    pattern = _PATTERNS[decimal]
    if not pattern.fullmatch(text):
        text = UNIT.sub("", text, count=1).replace("−", "-").strip()
        if not pattern.fullmatch(text):
            return math.nan
    value = float(text.translate(_TO_PYTHON[decimal]))
    return value if math.isfinite(value) else math.nan


def is_number(text: str) -> bool:
    return any(not math.isnan(number(tidy(text), decimal)) for decimal in ".,")


def tidy(text: str) -> str:
    """Drop the spaces around a text, and make each gap within it one plain space."""
    return " ".join(text.split())


def fold(text: str, match_case: bool = False) -> str:
    """A form in which texts are equal if they differ only in spacing or letter case."""
    text = unicodedata.normalize("NFC", tidy(text))
    return text if match_case else text.casefold()


def inert(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula, unlike -3."""
    text = cell.lstrip("'").strip()  # so that text with an apostrophe of its own comes back too
    telephone = text.startswith("+") and " " in text
    if text.startswith(_FORMULA_SIGNS) and len(text) > 1 and (telephone or not is_number(text)):
        return f"'{cell}"
    return cell


def from_inert(cell: str) -> str:
    """The text that `inert` was given. The reader does this to every cell of a text file."""
    return cell[1:] if cell.startswith("'") and inert(cell[1:]) == cell else cell


def quote(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:59] + "…")


def some(items: Iterable[object], limit: int = 8) -> str:
    """List the first few items."""
    shown = [str(item) for item in islice(items, limit + 1)]
    return ", ".join(shown[:limit]) + (", …" if len(shown) > limit else "")


def rows_note(rows: list[int], reason: str) -> list[str]:
    """The line of the report that covers these rows, or no line if there are none."""
    if len(rows) > 1:
        return [f"{len(rows):,} rows ({some(rows)}): {reason}"]
    return [f"row {row}: {reason}" for row in rows]
