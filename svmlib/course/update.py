"""Bring the lessons, or their newest edition, to a learner's folder. All their work stays.

Each notebook is backed up before it is replaced, and both are written in one step. So wherever an
update stops, nothing is lost, and running it again finishes it.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..files import create, free_name, write
from ..notebook import HINT, Notebook, Unreadable, as_bytes, hint_and_solution, parse
from ..outline import HOME, entries
from . import clone
from .merge import merge
from .messages import SAY, CourseError
from .originals import original, unanswered


def copy_notebooks(folder: Path, solutions: bool, brief: bool = False) -> str:
    """Copy the notebooks that the folder lacks, and say what was done."""
    kept = {}  # each one that was there, and whether it is as new
    for name in (entry.path for entry in entries()):
        content = as_bytes(original(name) if solutions else unanswered(name, solutions=False))
        if not create(target := folder / name, content):
            kept[name] = target.is_file() and target.read_bytes() == content
    return SAY.copied(folder, len(entries()) - len(kept), kept, solutions, brief)


def update(folder: Path, solutions: bool = True) -> Iterator[str]:
    """Do the work a notebook at a time, and say what was done as it goes."""
    names = [entry.path for entry in entries()]
    _refuse_the_originals(folder, names)
    backups = free_name(folder / "backups" / f"{datetime.now():%Y-%m-%d_%H-%M-%S}")
    if is_clones := folder == clone.COPY:
        yield from clone.adopt(backups)
    contents = {name: (folder / name).read_bytes() for name in names if (folder / name).is_file()}
    if not contents and any(name.is_file() for name in names):
        raise CourseError(
            f"{folder} has no lessons. For those here, give the folder as a dot: . --update"
        )
    copies = {}
    for name, content in contents.items():
        with suppress(Unreadable):
            copies[name] = parse(content)
    handouts = {name for name, copy in copies.items() if _is_handout(copy)}
    folds = {name: _folds(copy) for name, copy in copies.items() if name not in handouts}
    homework = {"Hint"} in folds.values()
    replaced = added = 0

    for name in names:
        if name in handouts:
            yield f"  {name}: a homework from nbgrader, so it is left alone."
            yield "    For the lesson itself, move the homework elsewhere and run this again."
            continue
        # A copy without solutions stays so, and so do the notebooks that join it.
        full = solutions and ("Solution" in folds.get(name, ()) or not homework)
        new = original(name, is_clones) if full else unanswered(name, solutions=False)
        if name not in contents:
            added += create(folder / name, as_bytes(new))
            if not (folder / name).is_file():
                yield f"  {name}: something else has this name, and is left alone"
            continue
        backup, merged = free_name(backups / name), None
        if name in copies and not (merged := merge(copies[name], new, name)).is_news:
            continue
        write(backup, contents[name])
        write(folder / name, as_bytes(merged.notebook if merged else new), overwrite=True)
        replaced += 1
        if not merged or merged.kept or merged.conflicts:
            yield SAY.updated(name, merged, copies.get(name), backup)

    current = len(contents) - len(handouts) - replaced
    yield f"In {folder}: {replaced} updated, {added} new, {current} already up to date."
    if replaced:
        yield f"Each old notebook is kept whole in {backups}"


def _refuse_the_originals(folder: Path, names: list[Path]) -> None:
    """The notebooks of this installation, or of any clone, are the course's source."""
    for place in {(folder / name).parent.resolve() for name in [*names, Path("backups/x")]}:
        for home in (place, *place.parents):
            in_a_clone = home.name == "notebooks" and (home.parent / "svmlib").is_dir()
            if in_a_clone or (home.exists() and home.samefile(HOME)):
                raise CourseError(
                    f"{home} holds the course's originals, which git or pip updates. If your "
                    "answers are there, `make lab` brings them to a copy, and updates that."
                )


def _is_handout(notebook: Notebook) -> bool:
    """It may hold the lecturer's own exercises, and marking needs its cells as they are."""
    return any("nbgrader" in cell["metadata"] for cell in notebook["cells"])


def _folds(notebook: Notebook) -> set[str]:
    """Which of the two folds a notebook has. Its tags would tell too, but editors drop those."""
    halves = [hint_and_solution(cell) for cell in notebook["cells"]]
    hints = {"Hint" for hint, _ in halves if hint.startswith(HINT)}
    return hints | {"Solution" for _, solution in halves if solution}
