"""A lecturer's own lessons: a first one to start from, and any of them without her answers."""

import ast
import re
import tomllib
from pathlib import Path

from .. import notebook as nb
from ..files import write
from ..marking.needs import body, names, needed, statements
from ..notebook import Unreadable, asked, check_calls, code, read, tags
from ..outline import entries, own_checks, short_name
from ..texts import render
from .messages import CourseError


def start_lesson(folder: Path, name: str) -> str:
    """Write a small lesson and its checks. Give the notebook's name."""
    name = name.removesuffix(".ipynb")
    lesson, short = folder / f"{name}.ipynb", short_name(Path(name))
    if not re.fullmatch(r"[0-9_]*[A-Za-z]\w{0,60}", name, re.ASCII):
        raise CourseError(f"{name!r} cannot name a lesson. Use letters, digits and _.")
    if own_checks(folder, short) or short in [e.name for e in entries()] or lesson.exists():
        raise CourseError(f"there is a lesson called {short} already. Choose another name.")
    example = tomllib.loads(render("lesson.toml", name=name, short=short))
    write(folder / "checks" / f"{name}.py", example["checks"].encode())
    write(lesson, nb.as_bytes(nb.new_notebook([nb.new_cell(**cell) for cell in example["cell"]])))
    return lesson.name


def without_answers(path: Path) -> dict:
    """Nothing records her stubs, so each cell with a check is made anew from its check."""
    try:
        notebook = read(path)
    except Unreadable as reason:
        raise CourseError(f"{path} {reason}.") from None
    cells, sources = notebook["cells"], [*map(code, notebook["cells"])]
    trees = [ast.Module(body(source), []) for source in sources]
    checks = [{name: answer for name, answer, _ in check_calls(tree)} for tree in trees]
    variables = {a.id for found in checks for a in found.values() if isinstance(a, ast.Name)}
    functions = {n.name: n for tree in trees for n in tree.body if isinstance(n, ast.FunctionDef)}
    answering = {p for p, text in enumerate(sources) if checks[p] or names(text).sets & variables}
    notebook, seen = notebook | {"nbformat_minor": 5}, set[str]()
    notebook["metadata"].pop("widgets", None)  # what they showed
    for place, cell in enumerate(cells):
        if not checks[place] and (asked(cell) or "exercise" in tags(cell)):
            raise CourseError(
                f'cell {place + 1} of {path} should be plain Python with a check("lesson.name", '
                "answer). Mend it, or take it out."
            )
        if checks[place]:
            stubs = [_stub(n, a, functions) for n, a in checks[place].items() if n not in seen]
            imports = [n for n in trees[place].body if isinstance(n, ast.Import | ast.ImportFrom)]
            cell["source"] = "\n\n".join(stubs and [*map(ast.unparse, imports), *stubs])
            seen |= set(checks[place])
            cell["metadata"]["tags"] = sorted({*tags(cell), "exercise", "raises-exception"})
        elif place in answering:
            kept = [s for s in statements(cell["source"]) if not names(s).sets & variables]
            cell["source"] = "\n".join(kept)
        if sources[place] and needed(sources, [place]) & answering:
            cell |= {"outputs": [], "execution_count": None}
        cell.setdefault("id", f"cell-{place}")
    reads = [names(sources[place]) for place in needed(sources, answering)]
    helpers = [name for name in functions if any(name in its.now | its.later for its in reads)]
    for name in helpers * len(helpers):  # dropping one may leave another unmentioned
        _drop_if_unmentioned(name, cells)
    return notebook | {"cells": [cell for cell in cells if cell["source"].strip()]}


def _drop_if_unmentioned(function: str, cells: list[dict]) -> None:
    """A function that only her answers used is a part of them."""
    pieces = [(c, s) for c in cells for s in (statements(code(c)) if code(c) else [c["source"]])]
    uses = [(cell, text) for cell, text in pieces if re.search(rf"\b{function}\b", text)]
    for cell, definition in uses if all(function in names(text).sets for _, text in uses) else ():
        cell["source"] = cell["source"].replace(definition, "").strip()


def _stub(name: str, answer: ast.expr, functions: dict[str, ast.FunctionDef]) -> str:
    if not isinstance(answer, ast.Name):
        return f'check("{name}", ...)'
    stub = f"{answer.id} = ..."
    if function := functions.get(answer.id):
        function.body[bool(ast.get_docstring(function)) :] = body("return ...")
        stub = ast.unparse(function) + "\n\n"
    return f'{stub}\ncheck("{name}", {answer.id})'
