"""Keep the folder lectures/: an untouched lecture follows the lessons, and an edited one stays."""

import json
import os
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from ..files import write
from ..notebook import Notebook, Unreadable, as_bytes, read, slide_type, tags
from ..outline import Plan, plans
from .excerpts import lesson_cells
from .lectures import build
from .messages import CourseError, plain_name

RECORD = "svm_lecture"  # in a lecture's metadata: how it was made, and what it held then


def rebuild(folder: Path) -> list[str]:
    """Bring the ready-made lectures, and the lecturer's own, up to date. Say what was done."""
    lectures, ready_made, notes, written = folder / "lectures", plans(), [], 0
    lesson_cells.cache_clear()
    for name in sorted({*ready_made, *(path.stem for path in lectures.glob("*.ipynb"))}):
        path = lectures / f"{name}.ipynb"
        record = _untouched(path)
        if os.path.lexists(path) and not record:
            if name in ready_made:
                notes.append(f"  {path.name} is edited, so it stays. For a new one, rename it.")
            continue
        plan = ready_made.get(name) or Plan(record["title"], record["parts"])
        try:
            written += _write(path, plan, record.get("solutions", True), record)
        except CourseError as error:
            notes.append(f"  {path.name} cannot be built from today's lessons. {error}")
    return [f"Lectures are in {lectures}" + (f" ({written} written)" if written else ""), *notes]


def add(
    folder: Path, name: str, title: str | None, parts: Sequence[str], solutions: bool
) -> tuple[Path, bool]:
    """Make a lecture of the lecturer's own. Give its path, and whether it replaced another."""
    name = plain_name(name.removesuffix(".ipynb"))
    if not parts or name.isdecimal():  # in `--lecture 10 15`, the 10 is surely a lesson
        raise CourseError("give a name and then the lessons, as in: --lecture bumps 4 6:bump")
    if name.casefold() in plans():
        raise CourseError(f"{name} is a ready-made lecture. Choose another name.")
    path = folder / "lectures" / f"{name}.ipynb"
    record = _untouched(path)
    if os.path.lexists(path) and not record:
        raise CourseError(f"{path} holds your own work. Choose another name, or rename that file.")
    lesson_cells.cache_clear()
    written = _write(path, Plan(title or name.replace("_", " "), parts), solutions, record)
    return path, written and bool(record)


def _write(path: Path, plan: Plan, solutions: bool, old: dict) -> bool:
    lecture = build(plan.title, plan.pieces, solutions)
    record = {"title": plan.title, "parts": list(plan.pieces), "solutions": solutions}
    record |= {"text": _fingerprint(lecture), "whole": sha256(as_bytes(lecture)).hexdigest()}
    if record != old:
        lecture["metadata"][RECORD] = record
        write(path, as_bytes(lecture), overwrite=True)
    return record != old


def _untouched(path: Path) -> dict:
    """The record of a lecture that is as we built it. For any other file, or none, it is empty."""
    try:
        lecture = read(path)
        record = lecture["metadata"][RECORD]
        return record if record["text"] == _fingerprint(lecture) else {}
    except (Unreadable, LookupError, TypeError):
        return {}


def _fingerprint(lecture: Notebook) -> str:
    """What a person can edit. Running a lecture and saving it changes none of this."""
    cells = [[c["cell_type"], c["source"], slide_type(c), tags(c)] for c in lecture["cells"]]
    return sha256(json.dumps(cells).encode()).hexdigest()
