"""`progress`, on saved notebooks."""

import re
import subprocess
import sys
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from svmlib import progress
from svmlib.marking.progress import Report
from tests.lessons import HOME, catalogue
from tests.promises import RELEASE, released_lessons

from .saved import checked, save

FLOOR, GRAM, DUAL = "duality.floor", "duality.gram_matrix", "duality.dual_objective"


def counts(folder):
    """Right, wrong and untried, as the text gives them for each notebook."""
    rows = re.findall(r"^(.+?) +(\d+) +(\d+) +(\d+)", repr(Report(folder)), re.MULTILINE)
    return {name: tuple(map(int, numbers)) for name, *numbers in rows}


def test_it_counts_the_saved_verdicts_and_runs_nothing(tmp_path):
    error = new_output("error", ename="SyntaxError", evalue="", traceback=[])
    save(
        tmp_path / "02_duality.ipynb",
        f"open({str(tmp_path / 'ran')!r}, 'w')",
        checked(FLOOR, "✓"),
        checked(FLOOR, "○"),
        new_code_cell(f'def f(:\ncheck("{GRAM}", f)', outputs=[error]),
        checked(DUAL),
        checked("duality.mistyped", "✗"),
        '# check("duality.margin_ceiling", f)',
        new_markdown_cell('check("duality.margin_ceiling", f)'),
    )
    save(tmp_path / "11_building_a_solver.ipynb", checked("building_a_solver.q1", "✗"))
    save(tmp_path / "scratch.ipynb", "1 + 1")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert counts(tmp_path) == {
        "02_duality.ipynb": (1, 1, 1),
        "11_building_a_solver.ipynb": (0, 1, 0),
        "In all": (1, 2, 1),
    }
    assert f"To try again: {GRAM}, building_a_solver.q1." in repr(Report(tmp_path))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("signs", "words"),
    [
        ("○○○", "Next: 00_start_here.ipynb, at start_here.dot."),
        ("✓✗○", "Next: 02_duality.ipynb"),
        (
            "○✓○",
            "Next: 07_kernel_trick.ipynb, at kernel_trick.predict.\nStill open before that: 00",
        ),
        ("✓○✓", "Next: 02_duality.ipynb"),
        ("✓✓✓", "Everything here is right."),
    ],
)
def test_next_goes_on_from_the_furthest_lesson_begun(tmp_path, signs, words):
    files = ["00_start_here", "02_duality", "07_kernel_trick"]
    names = ["start_here.dot", FLOOR, "kernel_trick.predict"]
    for file, name, sign in zip(files, names, signs, strict=True):
        save(tmp_path / f"{file}.ipynb", checked(name, sign))
    assert words in repr(Report(tmp_path))


def test_a_copy_counts_once_and_backups_lectures_and_checkpoints_not_at_all(tmp_path):
    save(tmp_path / "02_duality.ipynb", checked(FLOOR, "○"), checked(GRAM, "○"))
    save(tmp_path / "02_duality-Copy1.ipynb", checked(FLOOR, "✓"), checked(GRAM, "○"))
    save(tmp_path / "0.ipynb", checked(GRAM, "○"))
    for folder in ("backups", "backups/2026", "lectures", ".ipynb_checkpoints"):
        save(tmp_path / folder / "02_duality.ipynb", checked(GRAM, "✓"))
    assert counts(tmp_path)["In all"] == (1, 0, 1)
    assert f"Next: 02_duality.ipynb, at {GRAM}" in repr(Report(tmp_path))


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"cells": [{"cell_ty',
        b"\xff\x00\x9c",
        b"[]",
        b'{"cells": 3}',
        b'{"cells": [null]}',
        b'{"cells": [{"cell_type": "code", "source": 7}]}',
        b'{"cells": [{"cell_type": "code", "source": "", "outputs": [1]}]}',
        pytest.param(b"[" * 10**5, id="deep"),
    ],
)
def test_a_damaged_notebook_is_passed_over_with_a_note(tmp_path, content):
    (tmp_path / "01_margins.ipynb").write_bytes(content)
    (tmp_path / "folder.ipynb").mkdir()
    save(tmp_path / "02_duality.ipynb", checked(FLOOR, "✓"))
    assert counts(tmp_path)["In all"] == (1, 0, 0)
    assert "01_margins.ipynb is damaged, and was passed over." in repr(Report(tmp_path))
    assert "folder.ipynb cannot be opened" in repr(Report(tmp_path))


def test_file_names_stay_text_and_links_lead_to_them(tmp_path, monkeypatch):
    name = 'javascript:<img src=x> "$a$" #1 100%.ipynb'
    save(tmp_path / "course" / name, checked(FLOOR, "✗"))
    (tmp_path / "course" / "<b>broken.ipynb").touch()
    monkeypatch.chdir(tmp_path)
    page = BeautifulSoup(Report(tmp_path / "course")._repr_html_(), "html.parser")
    assert not page.find(["img", "b"])
    assert {(a.text, unquote(a["href"])) for a in page("a")} == {(name, f"course/{name}")}
    assert not set(":#") & set(page.a["href"])


def test_the_course_as_shipped_is_all_untried():
    further = [path.stem[3:] for path in HOME.glob("[12]*.ipynb") if path.stem > "15"]
    further += ["further", "kernels_today"]
    assert counts(HOME)["In all"] == (0, 0, len(catalogue()) - len(catalogue(further)))
    assert f"15_why_margins_work.ipynb, and {len(further) - 1} more." in repr(Report(HOME))
    assert "--update" not in repr(Report(HOME))


def test_it_reads_the_released_copies_and_says_that_there_is_more(tmp_path):
    released_lessons(tmp_path)
    notebook = nbformat.read(tmp_path / "02_duality.ipynb", 4)
    [cell] = [cell for cell in notebook.cells if FLOOR in cell.source]
    cell.outputs = checked(FLOOR, "✓").outputs
    nbformat.write(notebook, tmp_path / "02_duality.ipynb")
    total = len((RELEASE / "exercises.txt").read_text().split())
    assert counts(tmp_path)["In all"] == (1, 0, total - 1)
    assert f"svmlib.course {tmp_path} --update" in repr(Report(tmp_path))


def test_outside_jupyter_it_prints(tmp_path):
    save(tmp_path / "02_duality.ipynb", checked(FLOOR, "✓"))
    script = f"import svmlib; svmlib.progress({str(tmp_path)!r})"
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], encoding="utf-8")
    assert said == f"{Report(tmp_path)!r}\n"


def test_it_runs_no_file_of_checks_and_imports_nothing_heavy():
    script = f"""
import sys, svmlib
svmlib.progress({str(HOME)!r})
assert not {{"scipy", "sympy", "sklearn", "pandas", "matplotlib"}} & set(sys.modules)
assert not svmlib.marking.checks.cache_info().currsize
"""
    subprocess.run([sys.executable, "-X", "utf8", "-c", script], check=True, stdout=subprocess.PIPE)


def test_a_cell_that_was_run_before_those_that_it_needs_is_not_wrong(tmp_path):
    def ran(name, **output):
        kind = "stream" if "text" in output else "error"
        return new_code_cell(f'check("{name}", f)', outputs=[new_output(kind, **output)])

    def missing(name, word):
        return ran(name, text=f"✗ {name}: not yet.\nIt raised NameError: name\n  '{word}' is not")

    save(
        tmp_path / "02_duality.ipynb",
        "import numpy as np",
        ran(FLOOR, ename="NameError", evalue="name 'check' is not defined"),
        ran("duality.q1", ename="KeyboardInterrupt"),
        missing(GRAM, "np"),
        missing(DUAL, "mistyped"),
    )
    assert counts(tmp_path)["In all"] == (0, 1, 3)
    assert f"To try again: {DUAL}." in repr(Report(tmp_path))


def test_the_order_and_what_is_optional_come_from_the_outline(tmp_path, monkeypatch):
    def part(*files, **more):
        return {"title": "", "notebook": [{"file": f, "summary": ""} for f in files], **more}

    files = ["more/21_text.ipynb", "02_duality.ipynb", "01_margins.ipynb"]
    for file, name in zip(files, ["text.q1", FLOOR, "margins.q1"], strict=True):
        save(tmp_path / file, checked(name))
    monkeypatch.setattr(
        "svmlib.outline._outline",
        lambda _: {"part": [part(*files[:2]), part(files[2], optional=True)]},
    )
    assert list(counts(tmp_path)) == [*files[:2], "In all"]


def test_a_wrong_folder_is_named(tmp_path):
    assert repr(Report(tmp_path)).startswith("No saved lessons are here.")
    with pytest.raises(NotADirectoryError, match="nowhere"):
        progress(tmp_path / "nowhere")


def test_a_problem_set_comes_next_after_its_part(tmp_path):
    problem = next(iter(catalogue(["the_machine"])))
    save(tmp_path / "03_support_vectors.ipynb", checked("support_vectors.intercept", "✓"))
    save(tmp_path / "04_lifting.ipynb", checked("lifting.circle"))
    save(tmp_path / "problems" / "1_the_machine.ipynb", checked(problem, "○"))
    assert f"Next: problems/1_the_machine.ipynb, at {problem}." in repr(Report(tmp_path))


def test_each_notebook_of_the_further_reading_counts_only_once_it_is_begun(tmp_path):
    optional = "Optional further reading, not counted until you begin it: 15_why_margins_work.ipynb"
    save(tmp_path / "15_why_margins_work.ipynb", checked("why_margins_work.q1", "○"))
    assert repr(Report(tmp_path)) == f"{optional}."

    save(tmp_path / "02_duality.ipynb", checked(FLOOR, "✓"))
    save(tmp_path / "16_rare_classes.ipynb", checked("rare_classes.q1"), checked("rare_classes.q2"))
    save(tmp_path / "problems" / "4_further.ipynb", checked("further.q1a"))
    assert counts(tmp_path) == {"02_duality.ipynb": (1, 0, 0), "In all": (1, 0, 0)}
    assert "Everything here is right." in repr(Report(tmp_path))
    assert f"{optional}, and 2 more." in repr(Report(tmp_path))

    save(tmp_path / "my copy.ipynb", checked("rare_classes.q1", "✓"))
    assert counts(tmp_path)["In all"] == (2, 0, 1)
    assert "Next: 16_rare_classes.ipynb, at rare_classes.q2." in repr(Report(tmp_path))
    assert "Still open" not in repr(Report(tmp_path))

    save(tmp_path / "problems" / "4_further.ipynb", checked("further.q1a", "✗"))
    assert [*counts(tmp_path)][-2:] == ["problems/4_further.ipynb", "In all"]
    assert counts(tmp_path)["In all"] == (2, 1, 1)
