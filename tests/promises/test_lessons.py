"""Learners' copies of the released lessons run, and the solutions in them are still right.

tests/notebooks runs today's lessons. So of a copy, only the cells and solutions that differ from
today's are run here, with the code that they need.
"""

import ast
import os
from itertools import pairwise
from zipfile import ZipFile

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from svmlib import notebook
from svmlib.marking.needs import needed, without_figures
from tests import forks
from tests.lessons import HOME, is_exercise

from . import RELEASES


def steps(content):
    """The code cells, each exercise followed by its solution, with the name that must pass."""
    for cell, following in pairwise([*notebook.parse(content)["cells"], None]):
        if code := notebook.code(cell):
            yield ast.unparse(tree := ast.parse(code)), None
            if is_exercise(cell):
                solved = f"{notebook.solution_code(following)}\n{ast.unparse(tree.body[-1])}"
                yield ast.unparse(ast.parse(solved)), notebook.asked(cell)[-1]


def copies():
    for release in RELEASES:
        with ZipFile(release / "lessons.zip") as archive:
            for name in archive.namelist():
                yield pytest.param(release, name, id=f"{release.name}/{name}")


def run_all(folder, environment, cells):
    """What the cells print, up to the first error, and that error."""
    os.chdir(folder)
    os.environ.update(environment)
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    with capture_output() as output:
        results = map(shell.run_cell, cells)
        errors = (result.error_before_exec or result.error_in_exec for result in results)
        error = next((repr(error) for error in errors if error is not None), None)
    return output.stdout, error


@pytest.mark.parametrize(("release", "name"), list(copies()))
def test_a_copy_runs_and_its_solutions_pass(tmp_path, release, name):
    with ZipFile(release / "lessons.zip") as archive:
        then, today = list(steps(archive.read(name))), set(steps((HOME / name).read_bytes()))
        if not (other := [place for place, step in enumerate(then) if step not in today]):
            return
        archive.extractall(tmp_path)
    run = [then[place] for place in sorted(needed([code for code, _ in then], other))]
    cells = [without_figures(step[0]) if step in today else step[0] for step in run]
    printed, error = forks.call(run_all, tmp_path, dict(os.environ), cells)
    assert error is None, printed
    assert [asked for _, asked in run if asked and f"✓ {asked}: " not in printed] == []
    assert "✗" not in printed
