"""What is right, wrong and untried, as the saved notebooks in a folder tell it."""

import os
import re
import shlex
import sys
from collections import Counter
from dataclasses import dataclass
from math import inf
from pathlib import Path
from urllib.parse import quote

from IPython.display import display

from ..notebook import Cell, Unreadable, asked, code, printed, read
from ..outline import entries, parts
from ..texts import render
from .catalogue import KINDS, kind_of, listed
from .needs import names
from .verdict import RIGHT, WAITING, WRONG

SIGNS = (RIGHT, WRONG, WAITING)  # the best first
VERDICT = re.compile(rf"([{RIGHT}{WRONG}{WAITING}]) (\w+\.\w+): ")
UNDEFINED = re.compile(r"NameError:\s+name\s+'(\w+)'")
NOT_RUN = {"NameError", "KeyboardInterrupt"}  # errors that say nothing about the answer
HEADINGS = ("Notebook", f"{RIGHT} right", f"{WRONG} wrong", f"{WAITING} untried")
NO_LESSONS = 'No saved lessons are here. Name their folder: progress("folder").'
# Lines of text, each with the notebook that it links to, if any: before, link, after.
Remark = tuple[str, str, str]


def progress(folder: str | os.PathLike[str] = ".") -> None:
    """Show what is right, wrong and untried in each saved notebook, and what comes next."""
    home = Path(folder).expanduser()
    if not home.is_dir():
        raise NotADirectoryError(f"{str(folder)!r} is not a folder. Name the one with the lessons.")
    display(Report(home))


@dataclass(frozen=True)
class Row:
    file: str
    lesson: str
    signs: dict[str, str]  # of each exercise and question, by name
    kinds: dict[str, str | None]

    def strip(self, kind: str) -> str:
        return "".join(sign for name, sign in self.signs.items() if self.kinds[name] == kind)


class Report:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rows: list[Row] = []
        notes: list[Remark] = []
        # Backups, lectures and checkpoints are in folders of their own, which are not entered.
        files = {entry.name: entry.path for entry in entries()}
        folders = {folder / file.parent for file in files.values()}
        for path in sorted(path for inside in folders for path in inside.glob("[!.]*.ipynb")):
            file = path.relative_to(folder).as_posix()
            try:
                self.rows += _row(path, file)
            except Unreadable as reason:
                notes.append((f"{_printable(file)} {reason}, and was passed over.", "", ""))
        places, ours = {lesson: place for place, lesson in enumerate(files)}, files.values()
        self.rows.sort(key=lambda r: (places.get(r.lesson, inf), Path(r.file) not in ours))
        begun = [row.lesson for row in self.rows if set(row.signs.values()) != {WAITING}]
        optional = {e.name for part in parts() if part.optional for e in part.entries} - set(begun)
        if aside := [row.file for row in self.rows if row.lesson in optional]:
            offer = "Optional further reading, not counted until you begin it: "
            more = f", and {len(aside) - 1} more." if aside[1:] else "."
            notes.insert(0, (offer, aside[0], more))
        elif not self.rows:
            notes.insert(0, (NO_LESSONS, "", ""))
        self.rows = [row for row in self.rows if row.lesson not in optional]
        self.remarks = [*self._advice(begun), *notes] if self.rows else notes

    def _advice(self, begun: list[str]) -> list[Remark]:
        best = _best([row.signs for row in self.rows])  # a copy of a lesson counts too
        left = [
            (place, row.file, still_open[0])
            for place, row in enumerate(self.rows)
            if (still_open := [name for name in row.signs if best[name] != RIGHT])
        ]
        reached = [row.lesson for row in self.rows].index(begun[-1]) if begun else 0
        remarks = [("Everything here is right.", "", "")]
        if left:
            _, file, name = coming = next((item for item in left if item[0] >= reached), left[0])
            remarks = [("Next: ", file, f", at {name}.")]
            if coming != left[0]:
                remarks.append(("Still open before that: ", left[0][1], f", at {left[0][2]}."))
        if wrong := [name for name, sign in best.items() if sign == WRONG]:
            remarks.append((f"To try again: {', '.join(wrong)}.", "", ""))
        if newer := len({name for row in self.rows for name in listed(row.lesson)} - set(best)):
            lack = f"Your copies lack {newer} of the course's exercises and questions"
            command = [sys.executable, "-m", "svmlib.course", str(self.folder.resolve())]
            remarks.append((f"{lack}. This brings them: {shlex.join(command)} --update", "", ""))
        return [*remarks, ("This is what was last saved. Ctrl+S or ⌘S saves a notebook.", "", "")]

    def _table(self) -> list[list[str]]:
        """The headings, a line for each notebook, and the totals."""

        def counts(signs: dict[str, str]) -> list[str]:
            return [str([*signs.values()].count(sign)) for sign in SIGNS]

        lines = [[*HEADINGS, "Exercises", "Quiz or problems"]]
        for row in self.rows:
            lines.append([_printable(row.file), *counts(row.signs), *map(row.strip, KINDS)])
        total = counts(_best([row.signs for row in self.rows]))
        return [*lines, ["In all", *total, "", ""]] if self.rows else []

    def __repr__(self) -> str:
        table = self._table()
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = [
            "  ".join(f"{t:{a}{w}}" for t, a, w in zip(line, "<>>><<", widths, strict=True))
            for line in table
        ]
        remarks = [before + _printable(file) + after for before, file, after in self.remarks]
        return "\n".join([*map(str.rstrip, lines), "", *remarks]).strip()

    def _repr_html_(self) -> str:
        shown = {"table": self._table(), "files": [row.file for row in self.rows]}
        tools = {"address": self._address, "printable": _printable}
        return render("progress.html", remarks=self.remarks, **shown, **tools)

    def _address(self, file: str) -> str:
        path = self.folder / file
        if path.drive in ("", Path.cwd().drive):
            path = Path(os.path.relpath(path))  # a notebook's links start from its own folder
        return quote(os.fsencode(path.as_posix()))


def _row(path: Path, file: str) -> list[Row]:
    """One row, or none if the notebook asks nothing of the course's."""
    cells = read(path)["cells"]
    signs = _best([_signs(cell, cells) for cell in cells])
    kinds = {name: kind_of(name, path.parent) for name in signs}
    signs = {name: sign for name, sign in signs.items() if kinds[name]}
    lessons = Counter(name.partition(".")[0] for name in signs)
    return [Row(file, lesson, signs, kinds) for lesson, _ in lessons.most_common(1)]


def _signs(cell: Cell, cells: list[Cell]) -> dict[str, str]:
    """For each name that a cell checks, its last verdict. An error in its place is wrong.

    But a cell that was run before the ones that it needs has not been judged.
    """
    errors = {str(out["ename"]) for out in cell.get("outputs", ()) if "ename" in out} - NOT_RUN
    signs = dict.fromkeys(asked(cell), WRONG if errors else WAITING)
    signs |= {name: sign for sign, name in VERDICT.findall(printed(cell))}
    missing = set(UNDEFINED.findall(printed(cell)))
    if missing and any(missing & names(code(other)).sets for other in cells):
        return {name: WAITING if sign == WRONG else sign for name, sign in signs.items()}
    return signs


def _best(tries: list[dict[str, str]]) -> dict[str, str]:
    best: dict[str, str] = {}
    for signs in tries:
        for name, sign in signs.items():
            best[name] = min(sign, best.get(name, WAITING), key=SIGNS.index)
    return best


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)
