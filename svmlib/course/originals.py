"""The course's own notebooks, as they are handed out, whatever has been typed into their files."""

import subprocess
from contextlib import suppress
from pathlib import Path

from ..marking.needs import names
from ..notebook import Unreadable, asked, hint_and_solution, new_cell, parse, read, sections, tags
from ..outline import HOME, own_entries
from .editions import KEY, digest, edition, identify, recorded, stamp
from .merge import was_run
from .messages import CourseError
from .own import without_answers

LEFT_OUT = "*The model answer is left out of this copy.*"


def git(*arguments: str) -> bytes | None:
    """What git says in the course's folder, or None if it fails, as it does outside a clone."""
    try:
        return subprocess.run(["git", *arguments], cwd=HOME, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def _versions(name: Path) -> tuple[dict, dict]:
    """A notebook as its file has it, and as git has. One that cannot be read is empty."""
    stored, committed = {}, {}
    with suppress(Unreadable):
        stored = read(HOME / name)
    with suppress(Unreadable):
        committed = parse(git("show", f"HEAD:./{name.as_posix()}") or b"")
    if not (stored or committed):
        raise CourseError(f"{HOME / name} is missing or damaged. Install the course again.")
    return stored, committed


def original(name: Path, as_committed: bool = False) -> dict:
    """A notebook with its solutions. Changes that git does not have are not recorded as ours."""
    stored, committed = _versions(name)
    if committed and stored != committed and recorded(stored, name) and not as_committed:
        return stored
    return stamp(committed or stored, name)


def unanswered(name: Path, solutions: bool = True) -> dict:
    """A notebook with no answer in it.

    That is its file, if nothing has been typed into it since `make notebooks`, and otherwise what
    git has. Either may hold answers, so the stubs are put back, and cells near them taken out.
    """
    for path in (path for entry, path in own_entries().items() if entry.path == name):
        return without_answers(path) if solutions else without_solutions(without_answers(path))
    notebook, committed = _versions(name)
    if not notebook or recorded(notebook, name) != edition(notebook["cells"]):
        notebook = committed or notebook
    if not (then := recorded(notebook, name)):
        raise CourseError(
            f"{HOME / name} is damaged, or has no record of its exercises' stubs. Install the "
            "course again; or if you wrote this notebook, run: make notebooks"
        )
    cells, stubs = notebook["cells"], notebook["metadata"][KEY]["stubs"]
    if then != edition(cells) or was_run(notebook):
        blanks = {key: new_cell(kind, source, key) for key, (kind, source) in stubs.items()}
        answers = {f"def {word}(" for _, stub in stubs.values() for word in names(stub).sets}
        practice = {place for s in sections(cells) if s.practice for place in s.places}
        notebook["cells"] = []
        for place, (cell, key) in enumerate(zip(cells, identify(cells, then, blanks), strict=True)):
            if key in blanks:
                cell = blanks[key] | {"metadata": cell["metadata"]}
            elif key is None and (place in practice or cell["cell_type"] == "code"):
                continue
            elif key is None or digest(cell) != then[key].digest:
                if asked(cell) or any(answer in cell["source"] for answer in answers):
                    continue
            elif "uses-answers" in tags(cell):
                cell["outputs"] = []
            notebook["cells"].append(cell | {"id": key or cell.get("id") or f"added-{place}"})
    return stamp(notebook if solutions else without_solutions(notebook), name)


def without_solutions(notebook: dict) -> dict:
    """Cut the solutions out of a notebook, and leave the hints."""
    for cell in notebook["cells"]:
        hint, solution = hint_and_solution(cell)
        if solution or {"solution", "model-answer"} & set(tags(cell)):
            cell["source"], cell["metadata"]["tags"] = hint if solution else LEFT_OUT, ["hint"]
            cell.pop("attachments", None)
    return notebook
