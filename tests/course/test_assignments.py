"""The assignments that `svm-course --nbgrader` writes, and what students receive of them."""

import re
from pathlib import Path

import nbformat
import pytest

from svmlib.course import assignments, main
from svmlib.notebook import tags
from svmlib.outline import entries
from tests.course import HOME, originals, read
from tests.course.homework import having, nbgrader
from tests.lessons import catalogue

NAME = "02_duality"
ASKING = [n for n in originals() if any("exercise" in tags(c) for c in read(HOME / n).cells)]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert main([str(folder), "--nbgrader"]) == 0
    nbgrader(folder, "generate_assignment", NAME)
    return folder


def test_students_receive_the_stubs_and_hints_and_no_solution(course):
    released = read(course / "release" / NAME / f"{NAME}.ipynb")
    stubs = [cell.source for cell in read(HOME / f"{NAME}.ipynb").cells if "exercise" in tags(cell)]
    for stub, cell in zip(stubs, having(released, "solution"), strict=True):
        assert stub.startswith(cell.source) or re.fullmatch(r"answer_\w+ = \.\.\.", cell.source)
    text = nbformat.writes(released)
    assert "Hint</summary>" in text and "Solution</summary>" not in text and "SOLUTION" not in text
    assert not any(cell.get("outputs") for cell in released.cells)


def test_every_exercise_and_question_is_in_one_assignment_with_points(course):
    assert {path.name for path in (course / "source").iterdir()} == {name.stem for name in ASKING}
    checked = []
    for name in ASKING:
        notebook = nbformat.from_dict(assignments.assignment(name))
        nbformat.validate(notebook)
        for cell in having(notebook, "grade"):
            assert cell.metadata.nbgrader.points > 0
            checked += re.findall(r'check\("(.+?)", .*strict=True\)', cell.source)
        for cell in having(notebook, "solution"):
            assert re.search(r"BEGIN SOLUTION\n.*\w.*\n### END SOLUTION$", cell.source, re.DOTALL)
        prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        assert set(re.findall(r"\]\(([^)#]*\.ipynb)", prose)) <= {name.name}
    assert sorted(checked) == sorted(catalogue())


@pytest.mark.parametrize("name", ASKING, ids=str)
def test_no_solution_stands_outside_its_region(name):
    """A lesson's own working version of a function would give the exercise away."""
    cells = nbformat.from_dict(assignments.assignment(name)).cells
    regions = [cell.source.partition("### BEGIN SOLUTION") for cell in cells]
    rest = "\n".join(before for before, _, _ in regions)
    for _, _, solution in regions:
        for body in re.findall(r"^def .*\n((?:    .*\n|\n)+)", solution, re.MULTILINE):
            assert body.strip() not in rest


def test_points_go_by_the_tag_whatever_the_heading_says():
    cells = having(nbformat.from_dict(assignments.assignment(Path(f"{NAME}.ipynb"))), "grade")
    points = {cell.metadata.nbgrader.grade_id: cell.metadata.nbgrader.points for cell in cells}
    names = ["q1", "floor", "gram_matrix", "margin_ceiling"]
    assert [points[f"duality-{name}"] for name in names] == [1, 2, 3, 5]


def test_a_lecturers_files_are_kept(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(assignments, "entries", lambda: entries()[:2])
    mine = [tmp_path / "nbgrader_config.py", tmp_path / "source" / ASKING[0].stem / ASKING[0].name]
    for path in mine:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("# mine")
    main([str(tmp_path), "--nbgrader"])
    said = capsys.readouterr().out
    assert [path.read_text() for path in mine] == ["# mine"] * 2
    assert "Wrote 1 " in said and "configure(c)" in said


def test_no_copy_for_students_holds_any_of_the_projects_model_answer(course, tmp_path):
    original = read(HOME / "problems" / "project.ipynb").cells
    (model,) = [cell.source for cell in original if "The model report</summary>" in cell.source]
    given = "\n".join(cell.source for cell in original if "<details>" not in cell.source)
    pieces = re.findall(r"\d\.\d{3}|\d+ of \d+", model) + re.split(r"\n|\. ", model)
    secrets = {piece for piece in map(str.strip, pieces) if piece not in given}
    secrets -= {"</details>"}  # the hints have that too
    assert len(secrets) > 50

    main([str(tmp_path), "--no-launch", "--no-solutions"])
    nbgrader(course, "generate_assignment", "project")
    for folder in tmp_path / "problems", course / "release" / "project":
        cells = read(folder / "project.ipynb").cells
        text = "\n".join(cell.source + str(cell.get("outputs", "")) for cell in cells)
        assert "### My report" in text and "Marking guide" in text
        assert {secret for secret in secrets if secret in text} == set()
