"""Where the notebooks are, and how tests read them."""

import ast
import re
from pathlib import Path

import nbformat

from svmlib.marking.catalogue import find, lessons, listed
from svmlib.notebook import printed, slide_type, solution_code
from svmlib.outline import entries

__all__ = ["slide_type", "solution_code"]

ROOT = Path(__file__).parent.parent
HOME = ROOT / "notebooks"
NOTEBOOKS = [HOME / entry.file for entry in entries()]
PROBLEMS = [HOME / entry.file for entry in entries() if entry.kind in ("Problem set", "Project")]
NUMBERED = [HOME / entry.file for entry in entries() if entry.kind == "Lesson"]
LESSONS = NUMBERED[1:]  # 00 is a tour, outside the form of a lesson


def cells(path):
    return nbformat.v4.reads(Path(path).read_text("utf-8")).cells  # test_form.py validates them


def tagged(cell, tag):
    return tag in cell["metadata"].get("tags", ())


def is_exercise(cell):
    return tagged(cell, "exercise") and not tagged(cell, "question")


def slides(path):
    """The cells that each slide shows."""
    found = []
    for cell in cells(path):
        if slide_type(cell) in ("slide", "subslide") or not found:
            found.append([])
        if slide_type(cell) not in ("notes", "skip"):
            found[-1].append(cell)
    return [slide for slide in found if slide]


def stem(path):
    return path.stem


def cell_of(name, identity):
    return next(cell for cell in cells(HOME / f"{name}.ipynb") if cell.id == identity)


def stored(name, identity):
    """The numbers in each line that a cell prints. nbval holds the cell to them."""
    lines = printed(cell_of(name, identity)).splitlines()
    return [[float(number) for number in re.findall(r"-?\d+\.?\d*", line)] for line in lines]


def definitions(name, *whole):
    """A lesson's imports and plain functions, and the whole of the cells with these ids."""
    namespace = {}
    for cell in cells(HOME / f"{name}.ipynb"):
        if cell.cell_type == "code" and not tagged(cell, "exercise"):
            module = ast.parse(cell.source)
            module.body = [node for node in module.body if cell.id in whole or _only_defines(node)]
            exec(compile(module, name, "exec"), namespace)
    return namespace


def is_figure_decorator(node):
    return ast.unparse(node).startswith(("live(", "still("))


def _only_defines(node):
    if isinstance(node, ast.FunctionDef):
        return not any(map(is_figure_decorator, node.decorator_list))
    return isinstance(node, ast.Import | ast.ImportFrom)


def catalogue(chosen=None):
    """The exercises and questions of these lessons, or of all, by their lasting names."""
    return {name: find(name) for lesson in chosen or lessons() for name in listed(lesson)}
