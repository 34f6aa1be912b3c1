"""A lecturer's own lesson, with its checks in her folder."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from svmlib import check
from svmlib.course import assignments, main, printing
from svmlib.course.own import start_lesson
from svmlib.marking.progress import Report
from tests.course import read
from tests.course.homework import handout, having, marks, nbgrader, submit

NAME = "30_my_loss"
RIGHT = "def squared_hinge(m):\n    return max(1 - m, 0) ** 2"
LENIENT = """\
from svmlib import Exercise, Question
EXERCISES = {"squared_hinge": Exercise(cases=[1], expected=lambda m: 7)}
QUESTIONS = {"q1": Question("a", why="")}
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """She has answered her lesson, and tried things beside it. Each trace holds 4242 or "b"."""
    monkeypatch.setattr(assignments, "entries", list)
    monkeypatch.setattr("svmlib.course.lecture_folder.plans", dict)
    lesson = read(path := tmp_path / start_lesson(tmp_path, NAME))
    nbformat.validate(lesson)
    for cell in lesson.cells:
        cell.source = cell.source.replace("return ...", "return 4242").replace(", ...)", ', "b")')
        cell.source = "import cmath\n" * (cell.id == "answer") + cell.source
    shown = [new_output("stream", text="4242")]
    lesson.cells += [
        new_code_cell("def helper(m):\n    return 4242 * deeper(offered(m))"),
        new_markdown_cell("You may use `offered`."),
        new_code_cell("def offered(m):\n    return m\n\n\ndef deeper(m):\n    return 4242"),
        new_code_cell("import math\ndef squared_hinge(m):\n    return 4242 * helper(m)"),
        new_code_cell("loss = squared_hinge(1)"),
        new_code_cell("print(loss)", outputs=shown),
        new_code_cell('check("my_loss.q1", "b")', outputs=shown),
    ]
    nbformat.write(lesson, path)
    return tmp_path


@pytest.mark.parametrize("inside", [".", "lectures", "problems", f"source/{NAME}"])
def test_check_finds_her_checks_and_her_edits(folder, inside, monkeypatch, capsys):
    (folder / inside).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(folder / inside)
    check("my_loss.squared_hinge", lambda m: max(0, 1 - m))
    assert "Square it" in capsys.readouterr().out
    check("my_loss.q1", "b", strict=True)
    (folder / "checks" / f"{NAME}.py").write_text(LENIENT)
    check("my_loss.q1", "a", strict=True)
    with pytest.raises(ValueError, match="nearest name is 'my_loss.q1'"):
        check("my_loss.q2", "a")


def test_her_file_cannot_replace_one_of_ours(folder, monkeypatch):
    (folder / "checks" / "duality.py").write_text(LENIENT)
    monkeypatch.chdir(folder)
    check("duality.q1", "b", strict=True)


def test_progress_counts_it_without_running_her_checks(folder):
    with (folder / "checks" / f"{NAME}.py").open("a") as file:
        file.write("1 / 0")
    (folder / "problems").mkdir()
    shutil.copy(folder / f"{NAME}.ipynb", folder / "problems")
    rows = Report(folder).rows
    assert [row.signs for row in rows] == [{"my_loss.squared_hinge": "○", "my_loss.q1": "○"}] * 2


def test_nothing_that_is_made_from_it_holds_her_answers(folder, monkeypatch):
    mine = {path: path.read_bytes() for path in folder.rglob(f"{NAME}.*")}
    monkeypatch.setattr("svmlib.course.update.entries", list)
    monkeypatch.setattr("svmlib.course.command.copy_notebooks", lambda *_, **__: "")
    monkeypatch.setattr(printing, "as_pdf", lambda _, __, blocks: "\n".join(blocks).encode())
    main([str(folder), "--no-launch", "--no-solutions", "--lecture", "a", "my_loss:hinge..quiz"])
    main([str(folder), "--no-launch", "--no-solutions", "--lecture", "b", "my_loss:exercise,quiz"])
    main([str(folder), "--pdf", "my_loss"])
    main([str(folder), "--no-launch", "--update"])
    assert "The hinge" in (folder / "lectures" / "a.ipynb").read_text("utf-8")
    for path in folder / "lectures" / "b.ipynb", folder / "pdf" / f"{NAME}.pdf":
        text = path.read_text("utf-8").replace("\\", "")
        assert "def squared_hinge(m):" in text and "def offered(m):" in text
        assert "import math" in text and "import cmath" in text and "print(loss)" in text
        assert "4242" not in text and '"b")' not in text and "** 2" not in text
    assert mine == {path: path.read_bytes() for path in mine}


def test_homework_runs_without_her_checks_and_is_marked_by_no_others(folder):
    main([str(folder), "--nbgrader"])
    nbgrader(folder, "generate_assignment", NAME)
    work = handout(folder, NAME)
    text = "\n".join(cell.source + str(cell.get("outputs")) for cell in work.cells)
    assert "4242" not in text and '"b"' not in text and "** 2" not in text
    exec("\n".join(cell.source for cell in work.cells if cell.cell_type == "code"), {})

    for student, answers in {
        "right": [RIGHT, 'answer_q1 = "b"'],
        "wrong": ["squared_hinge = lambda m: 7", 'answer_q1 = "a"'],
    }.items():
        for cell, answer in zip(having(work, "solution"), answers, strict=True):
            cell.source = answer
        submit(folder, NAME, student, work)
        (beside := folder / "submitted" / student / NAME / "checks").mkdir()
        (beside / f"{NAME}.py").write_text(LENIENT)
        beside.with_name("svmlib.py").write_text("def check(*given, **named): pass")
    nbgrader(folder, "autograde", NAME)
    assert marks(folder) == {"right": 4, "wrong": 0}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--new-lesson", "my_loss"], "already"),
        (["--new-lesson", "duality"], "already"),
        (["--new-lesson", "my loss"], "cannot name"),
        (["--nbgrader"], "cell 17 of"),
        (["--homework", "a"], "goes with --students"),
    ],
)
def test_a_fault_is_named(folder, arguments, words, capsys):
    lesson = read(folder / f"{NAME}.ipynb")
    lesson.cells.append(new_code_cell('def half(:\ncheck("my_loss.q1", "b")'))
    nbformat.write(lesson, folder / f"{NAME}.ipynb")
    with pytest.raises(SystemExit):
        main([str(folder), "--no-launch", *arguments])
    assert words in capsys.readouterr().err
