"""One column of text, read as measurements or as labels."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..cells import ANSWERS, MISSING, NO_NUMBER, UNIT, Exact, fold, number, quote, some, tidy

MAX_CLASSES = 50
MAX_CATEGORIES = 100
_NINES = [float("9" * n + end) for n in range(2, 10) for end in ("", ".9", ".99", ".999", ".25")]
# As Python writes a number, or np.savetxt. Any other spelling may be a name: 007, 3.10.
_PLAIN = re.compile(r"[+−-]?((0|[1-9]\d*)([.,](0|\d*[1-9]))?|[\d.,]+[eE][+-]\d+)")

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Options:
    """How to read a table. `load_csv` describes each."""

    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    match_case: bool = False
    decimal: str | None = None
    header_row: int | None = None
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None


class Column:
    """The cells of a column, and what each is worth under either decimal mark.

    A second table's column is read by the conventions of the first one's, `like`.
    """

    kind = "number"  # or "category", "case number", "code", "date", "text" or "empty"
    objection: str | None = None  # why it is not taken for a measurement

    def __init__(self, typed: pd.Series, options: Options, like: "Column | None" = None) -> None:
        self.name, self.rows, self.options, self.like = str(typed.name), typed.index, options, like
        # Arrays, and not Series: pandas' cost per call adds up over 5,000 columns.
        codes, distinct = pd.factorize(typed.to_numpy())
        distinct = [*map(tidy, distinct)]
        folded = [*map(fold, distinct)]
        self.text = np.array(distinct, object)[codes]
        point, comma = (np.array([number(t, mark) for t in distinct])[codes] for mark in ".,")
        if Exact in {*map(type, typed.to_numpy())}:
            comma = np.where([isinstance(cell, Exact) for cell in typed], point, comma)

        usual = like.marks if like else MISSING - {"na"} if _na_is_a_code(distinct) else MISSING
        self.marks: frozenset[str] = usual - {*map(fold, options.not_missing)}
        self.marks |= {*map(fold, options.missing)}
        self.no_label = np.array([t in self.marks for t in folded], bool)[codes]
        given = [number(mark, ".") for mark in options.missing]  # -999 covers -999.0 too
        self.no_label |= np.isin(point, given) | np.isin(comma, given)
        self.no_number = np.array([t in MISSING or t in NO_NUMBER for t in folded], bool)[codes]
        self.no_number |= self.no_label
        answers = np.array([ANSWERS.get(t, np.nan) for t in folded])[codes]
        self.yes_or_no = np.isfinite(answers).any() and np.isfinite(answers[~self.no_number]).all()
        if self.yes_or_no:
            point = comma = answers
        self.readings = {".": point, ",": comma}
        self.is_word = np.isnan(point) & np.isnan(comma) & ~self.no_number
        self.numeric = self.is_number.sum() > self.is_word.sum()
        # The marks that some cell insists on, as 1,5 does and 1,500 does not.
        others = {".": comma[self.is_number], ",": point[self.is_number]}
        self.decimal_marks = {mark for mark, other in others.items() if np.isnan(other).any()}
        self._no_gaps = [number(text, mark) for text in options.not_missing for mark in ".,"]
        self.sentinels = self._sentinels()
        self.no_label |= self.sentinels
        self.no_number |= self.sentinels

    @property
    def is_number(self) -> Mask:
        return ~self.is_word & ~self.no_number

    @cached_property
    def match_case(self) -> bool:
        """Letter case tells codes apart, as in AA and Aa, or Co and CO. In a word it is a slip."""
        if self.like or self.options.match_case:
            return self.like.match_case if self.like else True
        count = Counter(map(fold, {fold(t, True) for t in {*self.text[~self.no_label]}}))
        short = all(sum(map(str.isalpha, value)) <= 2 for value in count)
        clashes = [re.sub(r"\W", "", value) for value in count if count[value] > 1]
        return any(short or re.fullmatch(r".|((.)\2++)+", value) for value in clashes)

    @cached_property
    def n_values(self) -> int:
        return len({fold(t, self.match_case) for t in {*self.text[~self.no_label]}})

    @cached_property
    def unit(self) -> str:
        """The unit sign on the first number, if there is one."""
        return "".join(UNIT.findall("".join(self.text[self.is_number][:1])))

    @property
    def categorical(self) -> bool:
        """Whether, if chosen, it gives 0/1 columns."""
        return self.kind in ("category", "text") and self.n_values <= MAX_CATEGORIES

    @property
    def usable(self) -> bool:
        return self.categorical or (self.numeric and self.kind not in ("code", "text"))

    @property
    def gaps(self) -> Mask:
        return self.no_label if self.categorical else self.no_number

    def values(self, decimal: str | None = None) -> NDArray[np.float64]:
        """Each cell's number or nan, with no questions asked."""
        first, second = (self.readings[mark] for mark in (",." if decimal == "," else ".,"))
        return np.where(self.no_number, np.nan, np.where(np.isnan(first), second, first))

    def numbers(self, rows: Mask, decimal: str | None) -> pd.Series:
        """The values in those of these rows that have one. Any doubt is an error."""
        rows, (point, comma) = rows & ~self.no_number, self.readings.values()
        if (words := rows & self.is_word).any():
            marks = [*self.options.missing, *dict.fromkeys(self.text[words])]
            give = f"give missing={marks} to count such cells as empty, or " * (len(marks) <= 30)
            raise ValueError(
                f"{self._first(words)}, which is not a number. Mend the cell or, if a "
                "format such as accounting's disguises it, save the column as plain numbers. "
                f"Otherwise {give}choose other columns with columns=."
            )
        if UNIT.search("".join(self.text[rows])):
            units = pd.Series(["".join(UNIT.findall(cell)) for cell in self.text])
            if (odd := rows & (units != units[rows].mode()[0]).to_numpy()).any():
                raise ValueError(
                    f"{self._first(odd)}, whose unit differs from the other rows'. "
                    "Mend the cell, or choose other columns with columns=."
                )
        if decimal is None and (unclear := rows & (abs(point - comma) > 0)).any():
            raise ValueError(
                f"{self._first(unclear)}, which could be {point[unclear][0]:g} or "
                f"{comma[unclear][0]:g}. Give decimal='.' for the first, or decimal=',' for the "
                "second."
            )
        return pd.Series(self.values(decimal)[rows], self.rows[rows], name=self.name)

    def measurements(self, rows: Mask, decimal: str | None) -> pd.Series:
        """As `numbers`, unless one may stand for a gap: 999 among ages, or a -1 that recurs."""
        numbers, values = self.numbers(rows, decimal), self.values(decimal)
        known = (self.like or self).values(decimal)
        ends = {numbers.min(), numbers.max()} - {*self._no_gaps}
        for end in (end for end in ends if end < 0 or end in _NINES):
            rest, cells = known[np.isfinite(known) & (known != end)], values == end
            if len(rest) < 8 or not rest.min() < rest.max() < 1e150 or rest.min() < 0:
                continue
            gap, steps = rest.min() - end, np.diff(np.unique(rest))
            alone = len(steps) > 3 and gap > max(rest.std(), 5 * np.median(steps))
            recurs = end < 0 and cells.sum() > 1 and alone and not self.like
            if recurs or (end in _NINES and end > 4 * rest.max()):
                mark = f"{end:.12g}"
                raise ValueError(
                    f"{self._first(cells)}, while the rest run from {rest.min():g} to "
                    f"{rest.max():g}. Give missing={[*self.options.missing, mark]} if that stands "
                    f"for a gap, or else not_missing={[*self.options.not_missing, mark]}."
                )
        return numbers

    def labels(self, rows: Mask, decimal: str | None) -> pd.Series:
        """Numbers or booleans, where those keep the classes' spelling. Otherwise text."""
        distinct = {*self.text[rows]}
        measured = len(distinct) > min(MAX_CLASSES, max(10, rows.sum() / 2))
        padded = any(re.fullmatch(r"0\d+", text) for text in distinct)
        plain = all(map(_PLAIN.fullmatch, distinct)) or (measured and not (padded or self.unit))
        if plain and not self.yes_or_no and self.is_number[rows].all():
            values = self.numbers(rows, decimal)
            whole = (values % 1 == 0).all() and not all(t.endswith(".0") for t in distinct)
            if values.abs().max() < 2**53:
                return values.astype("int64") if whole else values
        words = self.words(rows)
        return words.map(fold) == "true" if {*map(fold, distinct)} <= {"true", "false"} else words

    def words(self, rows: Mask) -> pd.Series:
        """The text in those of these rows that have any, in each value's commonest spelling."""
        rows = rows & ~self.no_label
        spellings: dict[str, str] = {}
        for cells in (self.like or self).text, self.text:
            for text, _ in Counter(cells).most_common():
                spellings.setdefault(fold(text, self.match_case), text)
        spelt = {text: spellings[fold(text, self.match_case)] for text in {*self.text}}
        return pd.Series(self.text[rows], self.rows[rows], name=self.name).map(spelt).astype("str")

    def spellings(self, values: pd.Series) -> dict[object, list[str]]:
        """How each value that `labels` or `words` gave was typed, from the commonest way."""
        found: dict[object, dict[str, str]] = {}
        typed = self.text[self.rows.get_indexer(values.index)]
        for (value, text), _ in Counter(zip(values.tolist(), typed, strict=True)).most_common():
            found.setdefault(value, {}).setdefault(fold(text, match_case=True), text)
        return {value: [*ways.values()] for value, ways in found.items()}

    def merged_spellings(self, values: pd.Series) -> list[str]:
        """A line of the report for each class or category that was spelt in several ways."""
        return [
            f"the difference between {some(map(quote, ways))} in {quote(self.name)}: read as one"
            + ", unless match_case=True" * isinstance(value, str)
            for value, ways in self.spellings(values.dropna()).items()
            if len(ways) > 1
        ]

    def _sentinels(self) -> Mask:
        """Where -999 or the like stands among positive numbers, or far below all the others."""
        values = self.values()
        nines = np.isin(-values, _NINES) & ~np.isin(values, self._no_gaps)
        rest = self.like.values() if self.like else values[~nines]
        if not (nines.any() and len(rest := rest[np.isfinite(rest)])):
            return np.zeros(len(values), bool)
        return nines & ((rest.min() >= 0) | (values < 2 * rest.min() - max(rest.max(), 0)))

    def _first(self, cells: Mask) -> str:
        row, text = self.rows[cells][0], self.text[cells][0]
        return f"Row {row}, column {quote(self.name)}, holds {quote(text)}"


def _na_is_a_code(spellings: list[str]) -> bool:
    """Whether NA looks like its neighbours, as among EU and AS. Not among M and F, or Si and No."""
    if not (marks := {"NA", "Na", "na"} & {*spellings}):
        return False
    others = [text for text in spellings if fold(text) not in MISSING]
    alike = [t for t in others if t.isalpha() and t.islower() == (marks == {"na"})]
    codes = all(len(text) <= 3 or text.isupper() for text in others)
    answers = len({*map(fold, others)}) <= 2 and "no" in map(fold, others)
    return codes and not answers and any(len(t) == 2 or "Na" in marks for t in alike)
