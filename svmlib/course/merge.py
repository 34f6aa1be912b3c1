"""Merge a learner's copy of a notebook with the course's newest, cell by cell. No code is run.

Whichever side has changed a cell has its way. Where both have, an answer stays, and any other cell
is the course's: that is a conflict.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from pathlib import Path

from ..marking.needs import names, needed, statements, without_figures
from ..notebook import Cell, Notebook, code, is_for_answer, new_cell, slide_type, tags
from .editions import Edition, Fingerprint, digest, edition, identify, origin, recorded

KEPT = "# The lesson no longer has this, and your cell below needs it."


@dataclass
class Merged:
    notebook: Notebook
    is_news: bool  # whether the course has anything that the copy lacks
    kept: int  # the cells that the learner wrote or changed
    conflicts: list[int]  # the places, in the old copy, of the edits that gave way


def merge(copy: Notebook, course: Notebook, name: Path) -> Merged:
    then, now = origin(copy, name, course), {cell["id"]: cell for cell in course["cells"]}
    latest = edition(course["cells"])
    stubs = recorded(course, name) or latest
    keys = identify(copy["cells"], then, now)
    ids = (free for free in map("yours-{}".format, count(1)) if free not in now)
    cells: dict[str, Cell] = {}  # by id, in the order of the copy
    written: dict[str, int] = {}  # the learner's among them, each with its place in the copy
    conflicts = []
    for place, (cell, key) in enumerate(zip(copy["cells"], keys, strict=True)):
        old, new, own = then.get(key or ""), now.get(key or ""), None
        if digest(cell) in (old and old.digest, new and digest(new)):
            if new:
                cells[new["id"]] = _renewed(cell, new, old, was_run(copy))
        elif new is None:
            own = cell
        elif (old and old.digest == digest(new)) or _awaits_answer(new, stubs):
            cells[new["id"]] = cell | {"id": new["id"], "metadata": _metadata(cell, new, old)}
            written[new["id"]] = place
        else:
            cells[new["id"]] = new
            own = cell if is_for_answer(new) else _appended(cell, old)
            conflicts += [] if own else [place]
        if own:
            key = next(ids)
            cells[key], written[key] = own | {"id": key}, place

    # A cell that the learner deleted stays so, unless it has changed or is an exercise.
    arrivals = {
        key: new
        for key, new in now.items()
        if key not in cells
        and (is_for_answer(new) or key not in then or then[key].digest != latest[key].digest)
    }
    if [key for key in then if key in now] == [key for key in now if key in then]:
        order = _woven(list(cells), [key for key in now if key in cells | arrivals])
    else:  # the course has moved cells, and the learner's own follow theirs
        order = _woven([key for key in now if key in cells | arrivals], list(cells))
    staying = set(map(digest, cells.values()))
    gone = ["" if digest(cell) in staying else code(cell) for cell in copy["cells"]]
    merged: list[Cell] = []
    for key in order:
        cell = cells.get(key) or arrivals[key]
        if key in written and (lost := _lost_code(cell, gone[: written[key]], merged)):
            merged.append(new_cell("code", lost, next(ids), "skip", tags=["raises-exception"]))
        merged.append(cell)
    their_kernel = {key: value for key, value in copy["metadata"].items() if key == "kernelspec"}
    metadata = copy["metadata"] | course["metadata"] | their_kernel
    notebook: Notebook = course | {"cells": merged, "metadata": metadata}
    return Merged(notebook, bool(arrivals) or then != latest, len(written), conflicts)


def was_run(notebook: Notebook) -> bool:
    """A kernel leaves its version in the notebook, and the course's own files have none."""
    return "version" in notebook["metadata"].get("language_info", {})


def _awaits_answer(cell: Cell, stubs: Edition) -> bool:
    return is_for_answer(cell) and cell["id"] in stubs and stubs[cell["id"]].digest == digest(cell)


def _renewed(cell: Cell, new: Cell, old: Fingerprint | None, run: bool) -> Cell:
    """The course's cell. If that has not changed, what the learner's run of it showed stays."""
    theirs = digest(cell) == digest(new) and (run or is_for_answer(new) or "attachments" in cell)
    return (cell if theirs else new) | {"id": new["id"], "metadata": _metadata(cell, new, old)}


def _metadata(cell: Cell, new: Cell, old: Fingerprint | None) -> dict:
    """The course's, with the slide type and the tags that the learner gave the cell."""
    old = old or edition([new])[new["id"]]
    metadata = cell["metadata"] | new["metadata"]
    metadata.pop("tags", None)
    if marks := [*tags(new), *(tag for tag in tags(cell) if tag not in old.tags.split())]:
        metadata["tags"] = list(dict.fromkeys(marks))
    if "slideshow" in cell["metadata"] and slide_type(cell) != old.slide:
        metadata["slideshow"] = cell["metadata"]["slideshow"]
    elif "slideshow" not in new["metadata"]:
        metadata.pop("slideshow", None)
    return metadata


def _appended(cell: Cell, old: Fingerprint | None) -> Cell | None:
    """If the learner only wrote on at the end of a cell, those lines as a cell of their own."""
    text = cell["source"]
    for end in accumulate(map(len, text.splitlines(True)[:200])):  # no cell of ours is longer
        rest = text[end:].lstrip("\r\n")
        if old and digest(cell | {"source": text[:end]}) == old.digest and not rest[:1].isspace():
            return cell | {"source": rest, "metadata": {}}
    return None


def _woven(first: Sequence[str], second: Sequence[str]) -> list[str]:
    """The first list, with each other item of the second after the one that it follows there."""
    order, at = list(first), 0
    for key in second:
        if key not in order:
            order.insert(at, key)
        at = order.index(key) + 1
    return order


def _lost_code(cell: Cell, gone: Sequence[str], above: Sequence[Cell]) -> str:
    """The statements that a learner's cell needs, and that the course has since dropped."""
    defined = set().union(*(names(code(other)).sets for other in above))
    steps = [step for source in gone for step in statements(without_figures(source))]
    steps = [step for step in steps if names(step).sets - defined]
    found = sorted(needed([*steps, code(cell)], [len(steps)]))[:-1]
    return "\n".join([KEPT, *(steps[place] for place in found)]) if found else ""
