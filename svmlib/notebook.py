"""The format of the course's notebooks: what a cell is, what it asks, and where a section begins.

Code goes by a cell's tags, which CONTRIBUTING.md lists, and never by a lesson's words. A notebook
is its JSON, with each source as one string: nbformat cannot be had in a browser's Python. The
functions here take nbformat's notebooks and cells too.
"""

import ast
import json
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]

LIVE = "application/vnd.svm-course.live+json"  # marks the output that a live figure's widget takes
GRADES = ("question", "warm-up", "challenge")  # an exercise with none of these tags is a plain one
HINT = "<details><summary>Hint"
_CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*(?:name\s*=\s*)?["'](\w+\.\w+)["']""", re.MULTILINE)
_HEADING = re.compile(r"^(#{1,3}) (.+)", re.MULTILINE)
_LINK = re.compile(r"\[([^\[\]\n]*)\]\((?=[#\w./])([\w./-]+\.[a-z]+)?(#(?:(?!\]\()[^\s)])*+)?\)")
_SOLUTION = re.compile(r"<details>\s*<summary>Solution")


class Unreadable(Exception):
    """Says why, in words that follow the file's name."""


def read(path: Path) -> Notebook:
    try:
        return parse(path.read_bytes())
    except FileNotFoundError:
        raise Unreadable("is not in this folder") from None
    except OSError as error:
        raise Unreadable(f"cannot be opened ({error.strerror})") from None


def parse(content: bytes) -> Notebook:
    try:
        notebook = json.loads(content)
        notebook["metadata"] = {**notebook.get("metadata", {})}
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
            cell["metadata"] = {**cell.get("metadata", {})}
            asked(cell), printed(cell), set(tags(cell)), slide_type(cell)  # raise now, or never
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise Unreadable("is damaged") from None
    return notebook


def as_bytes(notebook: Notebook) -> bytes:
    """The file, laid out as Jupyter saves it."""
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    text = json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False)
    return (text + "\n").encode(errors="backslashreplace")


def new_notebook(cells: list[Cell]) -> Notebook:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def new_cell(kind: str, source: str, identity: str, slide: str = "", **metadata: Any) -> Cell:
    metadata |= {"slideshow": {"slide_type": slide}} if slide else {}
    cell = {"cell_type": kind, "id": identity, "metadata": metadata, "source": source}
    return cell | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def tags(cell: Cell) -> list[str]:
    return cell["metadata"].get("tags") or []


def slide_type(cell: Cell) -> str:
    return cell["metadata"].get("slideshow", {}).get("slide_type", "")


def code(cell: Cell) -> str:
    return cell["source"] if cell["cell_type"] == "code" else ""


def printed(cell: Cell) -> str:
    return "".join("".join(output.get("text", "")) for output in cell.get("outputs", ()))


def is_live(output: Mapping[str, Any]) -> bool:
    """Whether an output is a live figure's. Released copies have only its text to show that."""
    data = output.get("data", {})
    return LIVE in data or "".join(data.get("text/plain", "")).startswith("Live figure:")


def is_for_answer(cell: Cell) -> bool:
    """Whether the learner is meant to write in this cell."""
    return bool({"exercise", "work"} & set(tags(cell)))


def grade(cell: Cell) -> str:
    return next((tag for tag in GRADES if tag in tags(cell)), "exercise")


def asked(cell: Cell) -> list[str]:
    """The names of the exercises that a cell checks, even if it is half typed."""
    return _CHECK.findall(code(cell))


def check_calls(tree: ast.AST) -> Iterator[tuple[str, ast.expr, ast.Call]]:
    """For each `check("name", answer)` in some code: the name, the answer and the whole call."""
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] == "check":
            given = dict(zip(["name", "answer"], call.args, strict=False))
            given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
            name = given.get("name")
            if isinstance(name, ast.Constant) and "answer" in given:
                yield str(name.value), given["answer"], call


def hint_and_solution(cell: Cell) -> tuple[str, str]:
    """A cell's text before its Solution fold, and from there on. Most cells have no such fold."""
    fold = _SOLUTION.search(cell["source"])
    cut = fold.start() if fold else len(cell["source"])
    return cell["source"][:cut].strip(), cell["source"][cut:]


def solution_code(cell: Cell) -> str:
    return "\n".join(re.findall(r"```python\n(.*?)```", hint_and_solution(cell)[1], re.DOTALL))


def heading(cell: Cell) -> tuple[int, str]:
    """The level and the words of a cell's first heading, or 0 and no words."""
    found = _HEADING.search(cell["source"]) if cell["cell_type"] == "markdown" else None
    return (len(found[1]), found[2].strip()) if found else (0, "")


def title(cells: Sequence[Cell]) -> str:
    return next((words for level, words in map(heading, cells) if level == 1), "")


@dataclass
class Section:
    heading: str
    names: set[str]  # lasting ones: its first cell's id, and the NAME of a tag `section:NAME`
    places: list[int] = field(default_factory=list)
    practice: bool = False  # an exercise, a problem or a quiz


def sections(cells: Sequence[Cell]) -> list[Section]:
    """Cut a lesson at its `##` headings and its tasks.

    What follows a task's solution, and the lesson's closing cells, belong to the text before.
    """
    listed = [current := Section("Opening", {"opening"})]
    in_task = solved = False
    for place, cell in enumerate(cells):
        (level, words), marks = heading(cell), set(tags(cell))
        if level == 2 or "task" in marks:
            names = {tag.removeprefix("section:") for tag in marks if tag.startswith("section:")}
            in_task = "task" in marks
            listed.append(current := Section(words, names | {cell.get("id", "")}, practice=in_task))
        elif marks & {"next", "references"} or (in_task and solved):
            current, in_task = [section for section in listed if not section.practice][-1], False
        current.places.append(place)
        current.practice |= "exercise" in marks
        solved = bool(marks & {"solution", "hint"})
    return listed


def prose_and_folds(cell: Cell) -> tuple[str, list[tuple[str, str]]]:
    """A cell's text outside its folds, and each fold's title and text."""
    prose, *rest = re.split(r"<details[^<>]*>\s*<summary>", cell["source"])
    folds = []
    for piece in rest:
        inside, _, after = piece.partition("</details>")
        name, _, text = inside.partition("</summary>")
        folds.append((name.strip(), text.strip()))
        prose += after
    return prose.strip(), folds


def relink(text: str, origin: Path, address: Callable[[str], str | None]) -> str:
    """Rewrite the links in a cell of the notebook `origin`.

    `address` takes a path from the course's folder. Where it returns None, the words stay unlinked.
    """

    def moved(link: re.Match[str]) -> str:
        words, file, anchor = link.groups()
        new = address(posixpath.normpath((origin.parent / (file or origin.name)).as_posix()))
        return words if new is None else f"[{words}]({new}{anchor or ''})"

    return _LINK.sub(moved, text)
