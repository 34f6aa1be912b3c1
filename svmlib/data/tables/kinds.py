"""Judging what a column holds, and which column is the label."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from ..cells import fold, quote
from .column import MAX_CATEGORIES, MAX_CLASSES, Column, Mask

_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}|\d{1,2}:\d\d|\d{1,2}[- ][A-Za-z]{3,}[- ]\d\d")
_DATE_NAME = re.compile(r"(?i)(^|[ _.-])(date|datetime|timestamp)([ _.-]|$)")
_INDEX_NAME = re.compile(r"(?i:(.*[ _.-])?id|index|idx|row|rowid|no\.?|#|unnamed: 0)|.*[a-z]I[dD]")
# A/5 21171 or 12B, but not a measurement that is hedged or has a unit: <5, about 4, 12 kg.
_CODE = re.compile(r"(?![a-z.]+ [\d.,]+$|[\d.,]+ ?[a-zµ]{2,}$|[\d.,]+ )(?=.*\d)\w[\w ./#-]*")
_NUMBER_NAME = re.compile(r"(?i).+[ _.-](number|num)|(.*[ _.-])?(nr|no|key|code|№)\.?")
# The surest first. The later ones often name an input, so they count only at the table's edge.
_LABEL_NAMES = ["label", "target", "survived", "outcome", "churn", "diagnosis"]
_LIKELY_NAMES = {"class", "classes", "label", "labels", "target"}
_LIKELY_NAMES |= {"species", "variety", "quality", "response", "result"}

SUSPECT = "it looks like case numbers, which would mislead a model"


def judge(
    column: Column, declared: str | None, cases: Mask, first: bool, header: list[str] | None
) -> tuple[str, str | None]:
    """A column's kind, and why it is no measurement. `cases` is False for a title or footnote."""
    text, words = column.text, column.text[column.is_word]
    if column.no_label.all() or (column.no_number.all() and not declared):
        return "empty", "empty"
    if declared == "number" and column.numeric:
        return "number", None
    size = (~column.no_label & cases).sum()
    few = column.n_values <= min(MAX_CATEGORIES, max(size / 2, 5), size - 1)
    if declared or not column.numeric:
        example = [*words[:1], *text[~column.no_label][:1]][0]
        if declared == "date" or (not declared and _DATE.match(example)):
            return "date", f"dates or times, like {quote(example)}"
        named = _INDEX_NAME.fullmatch(column.name) and column.n_values > 10
        kind = "category" if (few and not named) or declared == "category" else "text"
        return kind, f"{'text' if len(words) else 'categories'}, like {quote(example)}"

    numbers, words = text[column.is_number], text[column.is_word & cases]
    digits = all(map(str.isdecimal, numbers))  # 0.0, 1.0 are coordinates
    padded = [cell for cell in numbers if len(cell) > 1 and cell[0] == "0"] if digits else []
    repeated = words[pd.Index(words).duplicated(keep=False)]
    if column.n_values <= min(15, size / 3) and len(repeated) >= size / 20:
        return "category", f"numbers and text, like {quote(repeated[0])}"  # 1, 2, 3+
    codes = [word for word in dict.fromkeys(words) if _CODE.fullmatch(word)]
    if len(codes) >= (1 if padded else 2 if digits and len(words) >= size / 10 else 3):
        return "code", f"a mix of numbers and codes, like {quote(codes[0])}"
    if column.no_number.mean() > 0.5:
        return "number", f"no value in {column.no_number.sum():,} of {len(text):,} rows"

    values = column.values()[column.is_number]
    if _DATE_NAME.search(column.name) and values.min() > 20_000:  # 20240201, or Excel's 45323
        return "date", f"dates or times, like {quote(numbers[0])}"
    serial = digits and len(values) >= 10 and column.n_values == len(values)
    if (
        (_INDEX_NAME.fullmatch(column.name) and (values % 1 == 0).all())
        or (serial and (_NUMBER_NAME.fullmatch(column.name) or (np.diff(values) == 1).all()))
        or (digits and header and column.name == "column 1" and column.name not in header)
    ):
        return "case number", "row numbers or identifiers"
    if names := padded or (_versions(numbers) if few and column.n_values <= 15 else []):
        return "category" if few else "code", f"codes, like {quote(names[0])}"
    if header == [] and digits and _like_case_numbers(pd.Series(values), first):
        return "case number", SUSPECT
    return "number", None


def _versions(numbers: Iterable[str]) -> list[str]:
    """Those such as 3.10 that stand beside a 3.9, so that no fixed format explains their 0."""
    stems = {text[:-1] for text in numbers if re.fullmatch(r"[1-9]\d*\.\d", text)}
    return [text for text in numbers if text[:-2] in stems and re.fullmatch("[1-9]0", text[-2:])]


def _like_case_numbers(values: pd.Series, first: bool) -> bool:
    """Whether whole numbers with no name are too long, too orderly or too varied to be measured."""
    n, size, share = values.nunique(), values.median(), values.nunique() / len(values)
    if n < 5 or (values % 10 == 0).mean() > 0.5:  # prices and the like are round
        return False
    if not first:
        return size >= 100_000 and share >= 0.9
    if size >= 10_000:
        return True
    crowded = values.max() - values.min() < 3 * n  # by chance, some would then be equal
    return n >= 20 and (
        (share == 1 and crowded)
        or (share >= 0.9 and size >= 1000)
        or (values.is_monotonic_increasing and (n > MAX_CLASSES or share >= 0.2))
    )


def likely_label(columns: list[Column], by_convention: bool = False) -> Column:
    """The last column, unless another has a label's name, or is the words before all the numbers.

    Identifiers, dates, free text and columns that are constant or mostly empty are passed over.
    """
    filled = [c for c in columns if c.no_label.mean() < 0.5 and c.n_values > 1]
    filled = [c for c in filled if c.kind in ("number", "category")] or filled or columns
    names = {fold(column.name): column for column in filled}
    first, last = filled[0], filled[-1]
    edge = [last, first, *(filled[-2:-1] if last.n_values <= 2 else [])]
    named = [names[name] for name in _LABEL_NAMES if name in names]
    named += [c for c in edge if _LIKELY_NAMES & {*re.split(r"[\W_]", fold(c.name))}]
    if named or ("y" in names and "x" not in names):
        return [*named, names.get("y", last)][0]
    words = first.kind == "category" and first.n_values <= MAX_CLASSES and not by_convention
    words &= fold(first.name) not in ("sex", "gender") and last.n_values > 2
    return first if words and all(c.kind == "number" for c in filled[1:]) else last
