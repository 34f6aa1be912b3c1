"""Build a lecture, one notebook of slides, from excerpts of the lessons."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from ..marking.needs import needed, without_figures
from ..notebook import Cell, code, new_cell, new_notebook, relink, slide_type, tags, title
from ..outline import Entry
from ..texts import render
from . import namespaces
from .excerpts import Excerpt, choose
from .messages import CourseError
from .originals import without_solutions

# The tags of cells that speak to a reader of the lessons, and not to a room.
FOR_READERS = {"next", "pause", "times", "practice", "jupyter-only"}
Bridges = dict[int, list[Cell]]  # a lecture's own slides, by the cell that they precede


def build(heading: str, pieces: Sequence[str], solutions: bool = True) -> dict:
    """A piece is a request for some of a lesson or, if it starts with `#`, a slide in Markdown."""
    excerpts, bridges, closing = _gather(pieces)
    contents = dict.fromkeys(f"- [{title(e.cells)}](../{e.lesson.as_posix()})" for e in excerpts)
    cells = [
        new_cell("markdown", "\n".join([f"# {heading}\n", *contents]), "title", "slide"),
        new_cell("markdown", render("lecture.md", lesson=_name(excerpts[-1])), "about", "skip"),
        new_cell("code", f"%reload_ext {namespaces.__name__}", "start", "skip"),
    ]
    for number, (excerpt, own) in enumerate(zip(excerpts, bridges, strict=True), start=1):
        cells.append(new_cell("code", f"%lesson {_name(excerpt)}", f"part-{number}", "skip"))
        cells += [cell | {"id": f"{number}-{cell['id']}"} for cell in _cells(excerpt, own)]
    cells += [*closing, new_cell("code", "%lesson end", "end", "skip")]
    return new_notebook(cells) if solutions else without_solutions(new_notebook(cells))


def _gather(pieces: Sequence[str]) -> tuple[list[Excerpt], list[Bridges], list[Cell]]:
    """Where a lesson goes on after a bridge it stays one excerpt, so that no code runs twice."""
    excerpts, bridges, waiting = list[Excerpt](), list[Bridges](), list[Cell]()
    for number, piece in enumerate(pieces):
        if piece.startswith("#"):
            waiting.append(new_cell("markdown", piece.strip(), f"bridge-{number}", "slide"))
            continue
        new, last = choose(piece), excerpts[-1] if excerpts and waiting else None
        start = min(new.chosen, default=0)
        if last and last.lesson == new.lesson and all(place < start for place in last.chosen):
            last.chosen |= new.chosen
        else:
            excerpts.append(new)
            bridges.append({})
        bridges[-1][start], waiting = waiting, []
    if not excerpts:
        raise CourseError("a lecture needs a part of at least one lesson, such as 4 or 6:square.")
    return excerpts, bridges, waiting


def _cells(excerpt: Excerpt, bridges: Bridges) -> Iterator[Cell]:
    """The chosen cells, and off the slides the code that they need."""
    sources = [
        code(cell) if place in excerpt.chosen or "exercise" not in tags(cell) else ""
        for place, cell in enumerate(excerpt.cells)
    ]
    unsaid = FOR_READERS if excerpt.whole else FOR_READERS | {"aims"}  # only the whole keeps those
    shown = {place for place in excerpt.chosen if not unsaid & set(tags(excerpt.cells[place]))}
    kept, on_a_slide = needed(sources, shown), False
    for place, original in enumerate(excerpt.cells):
        yield from bridges.get(place, ())
        if place not in kept:
            continue
        cell = deepcopy(original)
        if place not in shown:
            source = without_figures(cell["source"])
            cell = new_cell("code", source, cell["id"], "skip", jupyter={"source_hidden": True})
        elif not on_a_slide and slide_type(cell) not in ("skip", "notes"):
            cell["metadata"]["slideshow"], on_a_slide = {"slide_type": "slide"}, True
        if cell["cell_type"] == "code":
            cell["metadata"][namespaces.KEY] = _name(excerpt)
        else:
            cell["source"] = relink(cell["source"], excerpt.lesson, "../{}".format)
        if cell["source"]:
            yield cell


def _name(excerpt: Excerpt) -> str:
    """What `%lesson` calls it: a lesson's number, or another notebook's name."""
    entry = Entry(excerpt.lesson.as_posix(), "")
    return str(entry.number) if entry.kind == "Lesson" else entry.path.stem
