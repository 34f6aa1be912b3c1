"""From a file in any format to a grid of named columns: text, .xlsx, LIBSVM's and Weka's ARFF."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from itertools import islice

import arff
import numpy as np
import pandas as pd
from sklearn.datasets import load_svmlight_file

from ..cells import MISSING, NO_NUMBER, fold, quote, some
from . import files, layout, spaces
from .column import Options

_ARFF = re.compile(r"(?i)(\s|%[^\r\n]*+)*+@(relation|attribute)\s")
_ARFF_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|%.*|[{}]|[^\s,{}%]+""")
_ANSWERS = [{"0", "1"}, {"yes", "no"}, {"true", "false"}]
_LIBSVM_ROW = re.compile(r"([^\s,;|:]+|\d+(,\d+)+|\d+:[^\s,;|:]+)(\s+(qid|-?\d+):[^\s,;|:]*)+")


@dataclass
class Grid:
    """The cells as typed, by row number and column name, and what their file says about them."""

    cells: pd.DataFrame
    notes: list[str]
    format: str = "rows"  # or "ARFF" or "LIBSVM"
    declared: dict[str, str] = field(default_factory=dict)  # by name: "category", "date"...
    header: list[str] | None = None  # empty if the columns are known only by their places
    separator: str | None = None
    width: int = 0  # of a row, empty columns included
    places: list[int] = field(default_factory=list)  # of the columns in such a row
    misfits: files.Rows = field(default_factory=dict)  # empty, or of another length

    def every_row(self) -> pd.DataFrame:
        """The cells, with the misfits among them. A row's surplus stays in its last cell."""
        cells, mark = self.cells.map(str), self.separator or ","
        if not self.misfits:
            return cells
        last = self.places[-1]
        rows = {
            row: [*(typed + [""] * last)[:last], mark.join(typed[last:]).rstrip(mark)]
            for row, typed in self.misfits.items()
        }
        misfits = pd.DataFrame.from_dict(rows, "index")[self.places].set_axis([*cells], axis=1)
        return pd.concat([cells, misfits]).sort_index()

    def match(self, wanted: Iterable[str], label: str, first: "Grid") -> dict[str, pd.Series]:
        """This second table's cells for each of these columns of the first."""
        by_place = first.header == self.header == []
        places = self._by_place(label, first) if by_place else {}
        folded: dict[str, list[str]] = {}
        for name in self.cells:
            folded.setdefault(fold(name), []).append(name)
        found, absent = {}, []
        for name in wanted:
            alike = [name] if name in self.cells else folded.get(fold(name), [])
            if by_place:
                alike = places[name]
            if len(alike) == 1:
                found[name] = self.cells[alike[0]]
            elif by_place or (self.format == "LIBSVM" and name.startswith("feature ")):
                found[name] = pd.Series("" if by_place else "0", self.cells.index, name=name)
            else:
                absent.append(quote(name))
        if absent:
            raise ValueError(
                f"The table lacks the column{'s' * (len(absent) > 1)} {some(absent, 40)}. "
                f"Its columns are {some(map(quote, self.cells), 40)}."
            )
        return found

    def _by_place(self, label: str, first: "Grid") -> dict[str, list[str]]:
        """Each column's name in this table, which may lack the label. An empty column has none."""
        if self.width not in (first.width, first.width - 1):
            raise ValueError(
                f"With no header, columns match by place. So a row needs {first.width} cells, or "
                f"{first.width - 1} without the label, and these have {self.width}."
            )
        places = dict(zip(first.cells, first.places, strict=True))
        names = {place: [name] for place, name in zip(self.places, self.cells, strict=True)}
        gone = places[label] if self.width < first.width else first.width
        return {name: names.get(place - (place > gone), []) for name, place in places.items()}


def read_grid(content: bytes | str, options: Options, expected: Collection[str]) -> Grid:
    """Read a workbook's bytes, or text. Names that are `expected` help to find the header."""
    wanted, header_row, separator = {*map(fold, expected)}, options.header_row, options.separator
    if isinstance(content, bytes):
        (typed, notes), separator = files.workbook_rows(content, options.sheet), None
    elif _ARFF.match(content):
        return _read_arff(content)
    else:
        files.check_shape(max(content.count("\n"), content.count("\r")) - 1, 1)
        lines = files.first_lines(content)
        if _is_libsvm(lines):
            return _read_libsvm(content)
        if lines and fold(lines[0].strip('"')) in wanted:  # one column, with nothing to split
            separator = separator or "\t"
        separator = separator or files.find_separator(content)
        typed, notes = files.text_rows(content, separator), []
    rows = {row: cells for row, cells in typed.items() if any(cells)}
    end = max(rows, default=0)
    if rows and separator == " ":
        rows, notes = spaces.even_rows(rows, str(content), header_row)
    if not rows:
        raise ValueError("The file is empty, or holds only comments.")
    if header_row is None and wanted:
        found = (row for row in islice(rows, 200) if wanted <= {*map(fold, rows[row])})
        header_row = next(found, None)
    if header_row is None:
        header_row = layout.find_header(rows, MISSING | NO_NUMBER | {*map(fold, options.missing)})
    cells, places, row_notes = layout.lay_out(rows, header_row, spaced=separator == " ")
    width, header = int(np.median([*map(len, rows.values())])), rows.get(header_row, [])
    absent = sorted({*range(header_row + 1, end + 1)} - {*cells.index})
    misfits = {row: typed[row] for row in absent if any(typed[row]) or len(typed[row]) > 1}
    return Grid(cells, notes + row_notes, "rows", {}, header, separator, width, places, misfits)


def _is_libsvm(lines: list[str]) -> bool:
    """Whether most lines are a label and pairs."""
    rows = [words[:50] for line in lines if len(words := line.partition("#")[0].split()) > 1]
    return sum(bool(_LIBSVM_ROW.fullmatch(" ".join(row))) for row in rows) > len(rows) / 2


def _read_libsvm(text: str) -> Grid:
    lines = [line.partition("#")[0].strip() for line in StringIO(text, newline=None)]
    words = [line.split() for line in lines]
    if all(":" in row[0] for row in words if row):  # new cases, whose labels are not known
        words = [row and ["nan", *row] for row in words]
    file = BytesIO("\n".join([*map(" ".join, words), ""]).encode())
    try:
        X, y = load_svmlight_file(file, zero_based=True)
    except (ValueError, OverflowError) as error:
        row = file.getvalue().count(b"\n", 0, file.tell())
        raise ValueError(
            f"Row {row}, {quote(lines[row - 1])}, is not in LIBSVM's format: one number for the "
            "label, then pairs such as 3:0.5, with rising indices within the limit of "
            f"{files.MAX_COLUMNS:,} columns. Mend or delete that row."
        ) from error
    first = 0 if 0 in X.indices else 1
    files.check_shape(
        len(y),
        X.shape[1] - first + 1,
        f"It has {len(y):,} rows, and its indices reach {X.shape[1] - 1:,}. To keep it sparse, "
        "read it with sklearn.datasets.load_svmlight_file.",
    )
    names = ["label", *(f"feature {index}" for index in range(first, X.shape[1]))]
    codes, values = pd.factorize(
        np.column_stack([y, X[:, first:].toarray()]).ravel(), use_na_sentinel=False
    )
    texts = np.array([repr(value).removesuffix(".0") for value in values.tolist()], dtype=object)
    texts[np.isnan(values)] = ""
    rows = [row for row, line in enumerate(lines, start=1) if line]
    cells = pd.DataFrame(texts[codes].reshape(len(y), -1), rows, names, dtype=object)
    notes = ["the query numbers, qid"] if b" qid:" in file.getvalue() else []
    return Grid(cells, notes, "LIBSVM", dict.fromkeys(names, "number"))


def _read_arff(text: str) -> Grid:
    """liac-arff reads the values, once each line is in the plain form that it knows.

    Weka also allows comments after a line, tabs or spaces for commas, dates, nested attributes
    and weights. Numbers are declared as strings, to be read like those of any other table.
    """
    lines = [*StringIO(text, newline=None)]
    plain, names, kinds, rows = [""] * len(lines), [], [], []
    in_data = nested = weighted = False
    for place, line in enumerate(lines):
        words = [word for word in _ARFF_TOKEN.findall(line) if word[0] != "%"]
        if not words:
            continue
        keyword = words[0].lower()
        if in_data:
            if len(words) > 3 and words[-3] == "{" and words[-1] == "}":
                words, weighted = words[:-3], True
            words = ["?" if word == "<null>" else word for word in words]  # KEEL's gap
            plain[place] = ",".join(words)
            if words[0] == "{":
                pairs = (" ".join(words[i : i + 2]) for i in range(1, len(words) - 1, 2))
                plain[place] = "{" + ",".join(pairs) + words[-1]
            rows.append(place + 1)
        elif keyword == "@data":
            plain[place], in_data = keyword, True
        elif nested:
            nested = keyword != "@end"
        elif keyword == "@attribute":
            words += ["?"] * (3 - len(words))
            kind = words[2].lower().partition("[")[0]  # a range may follow: integer[1,5]
            values = words[3 : [*words, "}"].index("}")]
            if kind == "{":
                spelt = "{" + ",".join(values) + "}"
                listed = {fold(value.strip("'\"")) for value in values}
                kind = "answer" if listed in _ANSWERS and len(values) == 2 else "category"
            elif kind in ("numeric", "real", "integer", "string", "date", "relational"):
                spelt, nested = "string", kind == "relational"
                kind = {"string": "text", "relational": "text", "date": "date"}.get(kind, "")
            else:
                spelt = kind
            plain[place] = f"@attribute a{place} {spelt}"
            name = words[1][1:-1] if words[1][0] in "'\"" else words[1]
            names.append(re.sub(r"\\(.)", r"\1", name))
            kinds.append(kind)
    if not (names and rows):
        raise ValueError("The ARFF file needs @attribute lines, then @data and rows of data.")
    files.check_shape(len(rows), len(names))

    stream = iter(["@relation table", *plain])
    try:
        data = [
            ["" if value is None else value for value in values]
            for values in arff.load(stream, return_type=arff.DENSE_GEN)["data"]
        ]
    except (arff.ArffException, ValueError, IndexError) as error:
        row = len(lines) - len([*stream])
        problem = (
            "declares no type that ARFF has, such as numeric, string or {a,b}"
            if row < rows[0]
            else "has a value that its @attribute line does not list"
            if isinstance(error, arff.BadNominalValue)
            else f"is not one value for each of the {len(names)} attributes, with quotes round "
            "any that has spaces"
        )
        raise ValueError(
            f"Row {row} of the ARFF file, {quote(lines[row - 1].strip())}, {problem}. Mend it."
        ) from None
    names = layout.distinct_names(names)
    notes = ["the rows' weights: every row counts once"] if weighted else []
    # Answers are 1 and 0, as in any table, unless that would push aside a table of categories.
    answer = "category" if "category" in kinds[:-1] and "" not in kinds[:-1] else ""
    kinds = [answer if kind == "answer" else kind for kind in kinds]
    declared = {name: kind for name, kind in zip(names, kinds, strict=True) if kind}
    return Grid(pd.DataFrame(data, rows, names, dtype=object), notes, "ARFF", declared)
