"""Write an nbgrader course: one assignment for each notebook that asks something."""

import ast
import shlex
import subprocess
import sys
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from ..files import create
from ..marking import Question, find
from ..marking.catalogue import listed
from ..marking.needs import body
from ..notebook import Cell, as_bytes, check_calls, grade, new_cell, relink, solution_code, tags
from ..outline import entries, own_entries
from ..texts import render
from .messages import SAY, CourseError
from .originals import unanswered, without_solutions

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
HIDDEN = "# This is checked after you hand in.\n### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS"
GIVEN = "lesson-"  # starts the grade_id of a lesson's own code, which marking runs only if needed
POINTS = {"question": 1, "warm-up": 2, "exercise": 3, "challenge": 5}


def write_course(folder: Path) -> str:
    """Write the files that the folder lacks, and say what was done."""
    files = {}
    for name in (entry.path for entry in [*entries(), *own_entries()]):
        if any("exercise" in tags(cell) for cell in unanswered(name)["cells"]):
            files[Path("source", name.stem, name.name)] = as_bytes(assignment(name))
    kept = [name for name, content in files.items() if not create(folder / name, content)]
    count, step = len(files) - len(kept), next_step(folder, "generate_assignment", "02_duality")
    return SAY.course(folder, count, kept, configure(folder), step)


def configure(folder: Path) -> str:
    """Write nbgrader's configuration, or say what hers lacks."""
    create(config := folder / "nbgrader_config.py", render("nbgrader_config.txt").encode())
    return "" if b"svmlib.course.grading" in config.read_bytes() else SAY.configure(config)


def next_step(folder: Path, *arguments: str) -> str:
    """A command of nbgrader's, as lines that work whatever is on the PATH."""
    lines = [["cd", str(folder)], [sys.executable, "-m", "nbgrader", *arguments]]
    if not find_spec("nbgrader"):
        lines.insert(0, [sys.executable, "-m", "pip", "install", "nbgrader"])
    quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return "\n".join(f"  {quoted(line)}" for line in lines)


def generate(folder: Path, name: str) -> str:
    """Enter an assignment in the gradebook, or say how to."""
    arguments = ["generate_assignment", name, "--force"]
    command = [sys.executable, "-P", "-m", "nbgrader", *arguments]
    failed = subprocess.run(command, cwd=folder, capture_output=True).returncode
    return SAY.unrecorded(next_step(folder, *arguments)) if failed else ""


def assignment(name: Path) -> dict:
    """The lecturer's version: each exercise is an answer cell with its solution, and a check."""
    notebook, how = unanswered(name), render("assignment.md")
    cells = [new_cell("markdown", how, "how", "skip")]
    for place, cell in enumerate(notebook["cells"]):
        if "exercise" in tags(cell):
            cells += _answer_and_checks(cell, notebook["cells"][place + 1 :])
        elif cell["cell_type"] == "code":
            cells.append(labelled(cell, GIVEN + cell["id"], locked=True))
        else:  # Students may have no other notebook beside this one.
            alone = relink(cell["source"], name, {name.as_posix(): name.name}.get)
            cells.append(cell | {"source": alone})
    return without_solutions(notebook | {"cells": cells})


def as_variables(source: str, variables: Mapping[str, str]) -> str:
    """The code with each check of these names replaced: its answer goes to that variable."""
    new = source
    for name, answer, call in check_calls(ast.Module(body(source), [])):
        if name in variables:
            is_idle = ast.unparse(answer) == variables[name] and not call.col_offset
            line = "" if is_idle else f"{variables[name]} = {ast.unparse(answer)}"
            new = new.replace(str(ast.get_source_segment(source, call)), line)
    return new.strip()


def grade_id(cell: Cell) -> str:
    return cell["metadata"].get("nbgrader", {}).get("grade_id", "")


def labelled(cell: Cell, name: str, **kind: bool | float) -> Cell:
    plain = {"grade": False, "solution": False, "locked": False, "task": False}
    cell["metadata"]["nbgrader"] = {"schema_version": 3, "grade_id": name, **plain, **kind}
    return cell


def _answer_and_checks(cell: Cell, below: list[Cell]) -> Iterator[Cell]:
    variables, solutions, points = {}, [], POINTS[grade(cell)]
    for name, answer, _ in check_calls(ast.parse(cell["source"])):
        # Some are typed into the check, which students can no longer edit.
        try:
            typed, item = ast.unparse(answer), find(name)
        except Exception as error:  # a lecturer's file of checks can raise anything
            raise CourseError(f"the check {name} fails: {type(error).__name__}: {error}") from None
        variables[name] = "answer_" + name.partition(".")[2] if "..." in typed else typed
        if isinstance(item, Question):
            solutions.append(f"{variables[name]} = {item.source}")
        else:
            fold = next((other for other in below if "solution" in tags(other)), cell)
            solutions.append(as_variables(solution_code(fold), variables))
    region = "\n".join([BEGIN, *dict.fromkeys(solutions), END])
    source, ids = as_variables(cell["source"], variables), [n.replace(".", "-") for n in variables]
    answer_cell = new_cell("code", f"{source}\n\n\n{region}", cell["id"], **cell["metadata"])
    yield labelled(answer_cell, f"{ids[0]}-answer", solution=True)
    for number, (name, variable) in enumerate(variables.items()):
        code = f'from svmlib import check\n\ncheck("{name}", {variable}, strict=True)'
        if name not in listed(name.partition(".")[0]):  # her checks stay with her
            code = HIDDEN.format(code)
        test = new_cell("code", f"# Points: {points}\n{code}", f"{cell['id']}-{number}")
        test["metadata"]["tags"] = ["raises-exception"]
        yield labelled(test, ids[number], grade=True, locked=True, points=points)
