"""A table read once, from which any label and columns can be chosen."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import takewhile
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from ..cells import MISSING, fold, quote, rows_note, some
from . import cases, files, kinds
from .column import MAX_CATEGORIES, Column, Mask, Options
from .formats import read_grid
from .layout import distinct_names

Key = str | int
_WORDS = "text in place of the numbers"


class Table:
    """The columns of a file, by name. `load_csv` describes the options.

    `name` is what messages call the file. A second table is read after the `first`, of which it
    should have the columns that are `expected`.
    """

    _options: Options
    _cells: pd.DataFrame  # of the rows that are cases

    def __init__(
        self,
        source: files.Source,
        name: str | None = None,
        first: "Table | None" = None,
        expected: Collection[str] = (),
        **given: Any,
    ) -> None:
        self.name = files.name_of(source) if name is None else name
        for key in "missing", "not_missing":
            before = getattr(first._options, key) if first else ()
            given[key] = (*before, *map(str, _listed(given.get(key, ()))))
        self._options = options = Options(**given)
        self._page = self.encoding_note = ""
        with files.naming(self.name):
            if options.decimal not in (None, ".", ","):
                raise ValueError(f"decimal must be '.' or ',', not {options.decimal!r}.")
            content = raw = files.read_content(source)
            if not (isinstance(raw, bytes) and raw.startswith(files.ZIP)):
                pages = [first._page] if first and first._page else files.CODE_PAGES
                content, self._page = files.decode(raw, options.encoding, pages)
                if self._page and not options.encoding and isinstance(raw, bytes):
                    self.encoding_note = files.encoding_note(raw, content, self._page)
            self._grid = grid = read_grid(content, options, expected)
            if grid.cells.shape[1] < 2 and not expected:
                remedy = " If another character splits its cells, name it, as in separator=':'."
                raise ValueError(
                    "The table has only one column, and needs a label and a measurement."
                    + remedy * bool(grid.separator)
                )
        self._decimal = options.decimal if grid.format == "rows" else "."
        self._notes = [*grid.notes]
        self._read_columns(grid.cells)
        if grid.format == "rows":
            self._keep_the_cases()
        filled = (self._cells.ne("").sum(axis=1) > min(1, len(self.columns) - 1)).to_numpy()
        for place, column in enumerate(self.columns.values()):
            column.kind, column.objection = kinds.judge(
                column, grid.declared.get(column.name), filled, place == 0, grid.header
            )

    def _read_columns(self, cells: pd.DataFrame) -> None:
        # The values that an ARFF file lists stand as they are, even NA, or both Ann and ann.
        listed = replace(self._options, not_missing=(*MISSING - {""},), match_case=True)
        self._cells, declared = cells, self._grid.declared
        self.columns: dict[str, Column] = {
            name: Column(typed, listed if declared.get(name) == "category" else self._options)
            for name, typed in cells.items()
        }
        self._marks = {m for c in self.columns.values() if c.numeric for m in c.decimal_marks}

    def _keep_the_cases(self) -> None:
        def drop(rows: Any, reason: str) -> None:
            if 0 < len(gone := self._cells.index[rows]) < len(self._cells):
                self._notes += rows_note([*gone], reason)
                self._read_columns(self._cells.drop(gone))

        names = (self._cells == [*self.columns]).all(axis=1).to_numpy()
        numeric = [c for c in self.columns.values() if c.numeric]
        # A word that keeps coming back among numbers is a value, such as "5 or more".
        repeats = {c: pd.Index(c.text[c.is_word & ~names]).duplicated().sum() for c in numeric}
        numeric = [column for column in numeric if repeats[column] <= len(names) / 20]
        drop(names | cases.rows_of_words(numeric), _WORDS)
        if self._grid.header:
            columns, top = [*self.columns.values()], range(min(5, len(self._cells) - 1))
            headings = takewhile(lambda row: cases.is_heading(columns, row), top)
            drop([*headings], "no case, but more of the header")
        drop(cases.summaries([*self.columns.values()], self._decimal_of), "a summary of other rows")

    def find(self, key: Key | None) -> Column:
        """The column at this position, or of this name in any letter case. None is the label's."""
        columns = list(self.columns.values())
        if key is None:
            return columns[0 if self._grid.format == "LIBSVM" else -1]
        if isinstance(key, Integral) and -len(columns) <= int(key) < len(columns):
            return columns[key]
        if key in self.columns:
            return self.columns[str(key)]
        alike = [column for column in columns if fold(column.name) == fold(str(key))]
        if len(alike) != 1:
            names = some(map(quote, self.columns), limit=40)
            raise ValueError(f"No one column is called {key!r}. The columns are {names}.")
        return alike[0]

    def likely_label(self) -> str:
        return kinds.likely_label([*self.columns.values()], self._grid.format == "ARFF").name

    def usual(self, label: Key | None) -> list[str]:
        """The measurements or, if there are none, the categories."""
        return [c.name for c in self._others(label) if not c.objection] or self._categories(label)

    def inputs(self, label: Key | None) -> list[str]:
        """The measurements and the categories."""
        wanted = {*self.usual(label), *self._categories(label)}
        return [name for name in self.columns if name in wanted]

    def default(self, label: Key | None) -> list[str]:
        """The usual columns, and those that are only suspected of being case numbers."""
        usual = {*self.usual(label)}
        others = self._others(label)
        return [c.name for c in others if c.name in usual or c.objection == kinds.SUSPECT]

    def unchosen(self, label: Key | None, columns: Iterable[str]) -> list[str]:
        """A line for each other column that is no measurement."""
        chosen = {*columns}
        others = (c for c in self._others(label) if c.objection and c.name not in chosen)
        return [f"column {quote(column.name)}: {column.objection}" for column in others]

    def advice(self, label: Key | None) -> list[str]:
        """What to give as columns= for a better choice than the default."""
        others, usual, lines = self._others(label), self.usual(label), []
        if suspects := [quote(c.name) for c in others if c.objection == kinds.SUSPECT]:
            remedy = f" To leave it out, give columns={self._spell(usual)}." if usual else ""
            lines.append(f"{some(suspects)} was kept, but {kinds.SUSPECT}.{remedy}")
        if len(more := self.inputs(label)) > len(usual):
            lines.append(f"To add the categories as 0/1 columns, give columns={self._spell(more)}.")
        return lines

    def select(
        self,
        label: Key | None = None,
        columns: Iterable[Key] | None = None,
        *,
        raw: bool = False,
        keep_gaps: bool = False,
        numeric_label: bool = False,
    ) -> tuple[pd.DataFrame, pd.Series, list[str]]:
        """Return X and y, numbered by the file's rows, and a line for each thing left out."""
        with files.naming(self.name):
            target, notes = self.find(label), [*self._notes]
            if columns is None:
                columns = self.default(label)
                notes += self.unchosen(label, columns)
            chosen = list(dict.fromkeys(map(self.find, _listed(columns))))
            self._check(target, chosen, numeric_label, notes)
            notes += _sentinel_notes([*chosen, target])

            unlabelled = f"no label in {quote(target.name)}"
            if label is None and target is self.find(-1) and target.no_label.mean() >= 0.5:
                unlabelled += ". The label is the last column, unless label= chooses another"
            words = [*filter(str.isalpha, dict.fromkeys(target.text[target.no_label]))]
            if words and not (target.numeric or {*words} & {*self._options.missing}):
                unlabelled += f". If that is a class, give not_missing={words}"
            gaps = {unlabelled: target.no_number if numeric_label else target.no_label}
            gaps |= {f"no value in {quote(c.name)}": c.gaps for c in chosen if not keep_gaps}
            rows = np.ones(len(target.rows), bool)
            for reason, gap in gaps.items():
                notes += rows_note([*target.rows[rows & gap]], reason)
                rows &= ~gap
            if not rows.any():
                problem = "No row has both a label and all its values. Try label= or columns="
                problem += "." if gaps[unlabelled].all() else ", or keep_gaps=True."
                raise ValueError("\n  ".join([problem, *notes[-12:]]))

            values = {column.name: self._values(column, rows, self) for column in chosen}
            X = pd.DataFrame(values, target.rows[rows])
            read = target.measurements if numeric_label else target.labels
            y = read(rows, self._decimal_of(target))
            notes += [] if numeric_label else target.merged_spellings(y)
            notes += [n for c in chosen if c.categorical for n in c.merged_spellings(X[c.name])]
            return X if raw else zero_one(X), y, notes

    def read_alike(
        self, source: files.Source, columns: Iterable[str], label: Key | None, **options: Any
    ) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
        """Read a second table by this one's rules.

        Return these columns of its cases, as `select` gives them raw and with gaps; every row as
        typed; and the notes on it. Both frames are numbered by the rows of the file.
        """
        own = {column.name: column for column in map(self.find, columns)}
        if self._grid.header == []:
            options.setdefault("header_row", 0)
        new = Table(source, first=self, expected=own, **options)
        with files.naming(new.name):
            found = new._grid.match(own, self.find(label).name, self._grid)
            index = new._cells.index
            alike = {n: Column(found[n][index], new._options, like) for n, like in own.items()}
            numeric = [column for name, column in alike.items() if not own[name].categorical]
            alone = new._cells.ne("").sum(axis=1).eq(1).to_numpy() & (len(new.columns) > 2)
            stray = cases.rows_of_words(numeric) | (alone & (sum(c.is_word for c in numeric) > 0))
            values = {name: new._values(column, ~stray, self) for name, column in alike.items()}
        notes = [*new._notes, *rows_note([*index[stray]], _WORDS), *_sentinel_notes(numeric)]
        cells = new._grid.every_row()
        cells.attrs = {"separator": new._grid.separator, "encoding note": new.encoding_note}
        return pd.DataFrame(values, index[~stray]), cells, notes

    def _values(self, column: Column, rows: Mask, first: "Table") -> pd.Series:
        """A column's values, read as those of its like are in the table `first`."""
        like = column.like or column
        if like.categorical:
            return column.words(rows)
        units = {c.unit for c in (column, like) if c.is_number.any()}
        if len(units) > 1 and ("%" in units or "" not in units):
            raise ValueError(
                f"Column {quote(column.name)} has {column.unit or 'no unit'}, where the first "
                f"table has {like.unit or 'none'}. Write both in one way."
            )
        own, inherited = self._decimal_of(column), first._decimal_of(like)
        other_layout = self._grid.separator != first._grid.separator
        sure = self._decimal or column.decimal_marks or other_layout
        return column.measurements(rows, (own or inherited) if sure else (inherited or own))

    def _check(self, target: Column, chosen: list[Column], numeric: bool, notes: list[str]) -> None:
        for column in chosen:
            if column is target:
                raise ValueError(f"{quote(column.name)} is the label, so take it out of columns=.")
            if not (column.usable or column.numeric):
                problem = "an SVM needs numbers"
                if column.kind in ("text", "category"):
                    problem = f"its {column.n_values:,} values are too many for 0/1 columns, "
                    problem += f"whose limit is {MAX_CATEGORIES}"
                raise ValueError(
                    f"Column {quote(column.name)} is {column.objection}, and {problem}. "
                    "Take it out of columns=."
                )
        if not chosen:
            problem = f"There is no column of measurements beside the label, {quote(target.name)}."
            guess = kinds.likely_label(self._others(target.name)).name
            others = [c for c in self._others(target.name) if c.name != "column 1"]  # row names
            if usable := [c.name for c in others if c.usable]:
                remedy = f"To use the others all the same, give columns={self._spell(usable)}."
            else:
                remedy = "Add a column of numbers or categories: free text and dates are not used."
            if self.columns[guess].kind != "case number" and self.default(guess):
                remedy = f"Try label={guess!r}. {remedy}"
            raise ValueError("\n  ".join([f"{problem} {remedy}", *notes[:12]]))
        if numeric and not target.numeric:
            raise ValueError(
                f"The label {quote(target.name)} is {target.objection}, so it cannot be predicted "
                "as a number. Read it as classes, or choose another with label=."
            )

    def _others(self, label: Key | None) -> list[Column]:
        target = self.find(label)
        return [column for column in self.columns.values() if column is not target]

    def _categories(self, label: Key | None) -> list[str]:
        others = (c for c in self._others(label) if c.kind == "category" and c.categorical)
        return [c.name for c in others if c.gaps.mean() <= 0.5]

    def _spell(self, names: list[str]) -> str:
        """A value for columns=: the names or, where they are many, the positions."""
        places = [place for place, name in enumerate(self.columns) if name in names]
        if len(names) > 12 and places[-1] - places[0] == len(places) - 1:
            return f"range({places[0]}, {places[-1] + 1})"
        return str(names if len(names) <= 12 else places)

    def _decimal_of(self, column: Column) -> str | None:
        """The decimal mark as given, as the column shows it, or as the whole table shows it."""
        if self._decimal:
            return self._decimal
        marks = column.decimal_marks or self._marks
        if not marks and self._grid.separator in (",", " ") and "," not in "".join(column.text):
            return "."
        return next(iter(marks)) if len(marks) == 1 else None


def zero_one(raw: pd.DataFrame) -> pd.DataFrame:
    """Put a 0/1 column for each value, such as 'sex=male', in the place of each category."""
    sizes = raw.select_dtypes(exclude="number").nunique()
    if sizes.empty:
        return raw
    files.check_shape(
        len(raw),
        raw.shape[1] + sizes.sum() - len(sizes),
        "Each value of a category makes a column, so choose fewer categories with columns=.",
    )
    ones = {n: pd.get_dummies(raw[n].dropna(), n, "=", dtype=float) for n in sizes.index}
    X = pd.concat([ones.get(name, raw[name]).reindex(raw.index) for name in raw], axis=1)
    return X.set_axis(distinct_names([*X]), axis=1)


def _sentinel_notes(columns: list[Column]) -> list[str]:
    notes = []
    for column in (column for column in columns if column.sentinels.any()):
        marks = [*dict.fromkeys(column.text[column.sentinels])]
        reason = f"{some(marks)} in {quote(column.name)} is a gap, unless not_missing={marks}"
        notes += rows_note([*column.rows[column.sentinels]], reason)
    return notes


def _listed(value: Any) -> list[Any]:
    """Let one name or number stand for a list of one."""
    return list(value) if pd.api.types.is_list_like(value) else [value]
