"""Our steps inside nbgrader. Each course's nbgrader_config.py imports `configure`."""

import ast
import os
import re
import sysconfig
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbconvert import NotebookExporter
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_output
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.preprocessors import ClearSolutions, DeduplicateIds, Execute, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution, setenv

from ..files import free_name
from ..marking.needs import NOT_PYTHON, as_python, body, names, needed, without_figures
from ..notebook import asked, check_calls, code, new_cell, read, tags
from ..outline import OWN
from .assignments import BEGIN, END, GIVEN, as_variables, grade_id, labelled
from .homework import FRESH, marked

# A line such as `%pip install ...`, which would change the packages that the class is marked with.
INSTALL = re.compile(
    r"^([ \t]*+)(?=[%!]|pip |conda )(?=.*\b(pip3?|conda|mamba|uv)\b).*install\b(.*\\\n)*.*", re.M
)


def configure(c: Any) -> None:
    def swapped(steps: Any, ours: type) -> list[type]:
        return [ours if issubclass(ours, step) else step for step in steps.default()]

    generate = swapped(GenerateAssignment.preprocessors, KeepStubs)
    c.GenerateAssignment.preprocessors = [*generate, AllowEdits]
    c.Autograde.exporter_class = Submissions
    c.Autograde.sanitize_preprocessors = swapped(Autograde.sanitize_preprocessors, RestoreCells)
    c.Autograde.autograde_preprocessors = swapped(Autograde.autograde_preprocessors, RunAnswers)
    c.LockCells.lock_readonly_cells = False  # the lessons ask their readers to change the code
    # nbgrader runs `alembic` by name, as if this environment were active.
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]


class KeepStubs(ClearSolutions):
    """In a cell tagged `exercise` the stub stands above the solution, so nothing replaces that."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        above, _, rest = cell.source.partition(BEGIN + "\n")
        stub = (above + rest.partition(END)[2]).strip()
        if "exercise" in tags(cell) and END in rest and "SOLUTION" not in stub:
            cell.source = stub
            return cell, resources
        return super().preprocess_cell(cell, resources, index)


class AllowEdits(NbGraderPreprocessor):
    """The lessons invite changes to their code, and Validate refuses any that has a checksum."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        if grade_id(cell).startswith(GIVEN) and not (is_grade(cell) or is_solution(cell)):
            cell.metadata.nbgrader.pop("checksum", None)
        return cell, resources


class Submissions(NotebookExporter):
    """Read a submission as any editor saves it, and under another name if there is no doubt."""

    parent: Any

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.misnamed: dict[str, str] = {}
        course = self.parent.coursedir
        for folder, files in self.parent.assignments.items():
            where = self.parent.init_single_notebook_resources(files[0])["nbgrader"]
            with Gradebook(course.db_url, course.course_id) as book, suppress(MissingEntry):
                known = {n.name for n in book.find_assignment(where["assignment"]).notebooks}
                for name in known - {Path(file).stem for file in files}:
                    others = [file for file in files if Path(file).stem not in known]
                    alike = [file for file in others if name in Path(file).stem]
                    if len(found := alike or others * (len(known) == 1)) == 1:
                        files[files.index(found[0])] = due = os.path.join(folder, f"{name}.ipynb")
                        self.misnamed[due] = found[0]

    def from_filename(self, filename: str, resources: Any = None, **more: Any) -> Any:
        if filename in self.misnamed:
            self.log.warning("Marking %s in its place.", filename := self.misnamed[filename])
        return super().from_filename(filename, resources, **more)

    def from_file(self, file_stream: Any, resources: Any = None, **more: Any) -> Any:
        notebook = read(Path(file_stream.name))
        cells = [cell | {"id": f"cell-{place}"} for place, cell in enumerate(notebook["cells"])]
        for cell in (cell for cell in cells if cell["cell_type"] == "code"):
            cell |= {"outputs": [], "execution_count": None}
        notebook |= {"cells": cells, "nbformat_minor": 5}
        return self.from_notebook_node(from_dict(notebook), resources, **more)


class RestoreCells(DeduplicateIds):
    """Put the lecturer's cells back as they were released, in their order, with their metadata.

    By itself nbgrader trusts much of a cell's metadata, and gives a check that was tagged
    `skip-execution` full marks. A student's version of a lesson's cell is kept after the original,
    since it may hold an import that an answer needs.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> Any:
        where = resources["nbgrader"]
        with Gradebook(where["db_url"]) as book:
            released = _released(book.find_notebook(where["notebook"], where["assignment"]))
        if not any(grade_id(cell) in released for cell in nb.cells):
            self.log.warning("This is not the handout. A lesson's own copy holds the solutions.")
        after: dict[str, list[NotebookNode]] = {name: [] for name in ["", *released]}
        last, answered = "", set()
        for cell, name in zip(nb.cells, _identified(nb.cells, released), strict=True):
            cell.metadata.pop("nbgrader", None)
            ours = released.get(name)
            last = name if ours else last
            if ours and ours.metadata.nbgrader.solution:
                if name not in answered:
                    answered.add(name)
                    ours.source = cell.source
                    if ours.cell_type == "markdown" and cell.get("attachments"):
                        ours.attachments = cell.attachments
                    continue
            elif ours and (is_grade(ours) or cell.source == ours.source):
                continue
            after[last].append(cell)  # the student's own, or a copy of an answer cell
        nb.cells = after[""] + [c for name in released for c in [released[name], *after[name]]]
        return nb, resources


def _identified(cells: list[NotebookNode], released: dict[str, NotebookNode]) -> list[str]:
    """Which released cell each one is, by its label or else its code.

    Where the handout's answer cell is missing, a cell that checks the same name is rewritten as it.
    """
    names, variables, answer_cells, last = [*map(grade_id, cells)], {}, {}, ""
    for name, cell in released.items():
        last = name if is_solution(cell) else last
        if is_grade(cell) and last not in names:
            for key, answer, _ in check_calls(ast.Module(body(cell.source), [])):
                variables[key], answer_cells[key] = ast.unparse(answer), last
    for place, cell in enumerate(cells):
        if names[place] not in released and cell.source:
            same = [
                n for n, ours in released.items() if ours.source == cell.source and n not in names
            ]
            keys = [call[0] for call in check_calls(ast.Module(body(code(cell)), []))] + asked(cell)
            answers = [answer_cells[key] for key in keys if key in answer_cells]
            names[place] = [*same, *answers, ""][0]
            if answers and not same:
                with suppress(*NOT_PYTHON):
                    cell.source = as_variables(as_python(cell.source), variables)
    return names


def _released(notebook: Any) -> dict[str, NotebookNode]:
    """The cells that the gradebook holds for a notebook, by their ids."""
    tests = {cell.name: cell.max_score for cell in notebook.grade_cells}
    tasks = {cell.name: cell.max_score for cell in notebook.task_cells}
    answers, cells = {cell.name for cell in notebook.solution_cells}, {}
    for place, stored in enumerate(notebook.source_cells):
        name = stored.name
        label = {"grade": name in tests, "solution": name in answers, "task": name in tasks}
        label |= {"points": (tests | tasks)[name]} if name in tests | tasks else {}
        source = "" if name in answers else stored.source  # a stub would undo an answer above it
        cell = new_cell(stored.cell_type, source, f"released-{place}")
        cells[name] = from_dict(labelled(cell, name, locked=stored.locked, **label))
    return cells


class RunAnswers(Execute):
    """Run the answers, the checks and what they need, with no figures.

    If a cell ends the kernel, or will not be interrupted, start again without that cell.
    """

    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> Any:
        root, where = Path(self.parent.parent.coursedir.root), resources["nbgrader"]
        if any(grade_id(cell).startswith(FRESH) for cell in nb.cells):  # nothing of this is run
            keys = root / "keys" / where["assignment"]
            nb.cells = from_dict(marked(keys / f"{where['student']}.json", nb.cells))
            with Gradebook(where["db_url"]) as book:  # so that one who hands nothing in gets a 0
                for absent in {k.stem for k in keys.glob("*.json")} - {s.id for s in book.students}:
                    book.add_student(absent)
            return nb, resources
        for path in [*Path(resources["metadata"]["path"]).iterdir()]:
            if path.name in ("svmlib", "svmlib.py"):  # the checks would be imported from it
                path.rename(free_name(path))
        self.shutdown_kernel = "immediate"
        wanted = [n for n, cell in enumerate(nb.cells) if not grade_id(cell).startswith(GIVEN)]
        plain = [
            code(cell) if is_grade(cell) else without_figures(INSTALL.sub(r"\1pass", code(cell)))
            for cell in nb.cells
        ]
        self.to_run = {place: plain[place] for place in needed(plain, wanted)}
        used = {word for its in map(names, self.to_run.values()) for word in its.now | its.later}
        for place in self.to_run.keys() - wanted:
            self.to_run[place] = without_idle_imports(plain[place], used)
        while True:
            try:
                # However else pip is called, and whatever checks/ the student handed in.
                with setenv(PIP_DRY_RUN="1", PIP_NO_INDEX="1", **{OWN: str(root)}):
                    return super().preprocess(nb, resources, km)
            except (DeadKernelError, CellTimeoutError) as cause:
                del self.to_run[self.running]
                kind, why = type(cause).__name__, "This cell ended or hung the kernel."
                failure = new_output("error", ename=kind, evalue=why, traceback=[why])
                nb.cells[self.running].outputs = [failure]

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        if cell.cell_type == "code" and index in self.to_run:
            self.running, whole = index, cell.source
            cell.source = self.to_run[index]
            try:
                super().preprocess_cell(cell, resources, index)
            finally:
                cell.source = whole
            if is_grade(cell) and "strict=True" in whole:
                for output in cell.outputs:  # or nbgrader fails a right answer that also warns
                    if output.output_type == "stream":
                        output.name = "stdout"
        return cell, resources

    def on_cell_executed(self, **details: Any) -> None:
        super().on_cell_executed(**details)
        payload = details["execute_reply"]["content"].get("payload", [])
        if any(item["source"] == "ask_exit" for item in payload):
            raise DeadKernelError("The cell called exit().")


def without_idle_imports(source: str, used: Collection[str]) -> str:
    """The code less the imports whose names nothing reads: most of a lesson's are for figures."""
    nodes, kept = body(source), {*used, "*"}
    for place, node in enumerate(nodes):
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [a for a in node.names if (a.asname or a.name).split(".")[0] in kept]
            nodes[place] = node if node.names else ast.Pass()
    return "\n".join(map(ast.unparse, nodes)) or source
