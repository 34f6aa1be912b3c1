import builtins
import re
from pathlib import Path

import nbformat
import pytest

from svmlib.course import excerpts, lecture_folder, lectures, main
from svmlib.marking.needs import names
from svmlib.notebook import sections, slide_type, tags
from svmlib.outline import Plan, entries, plans
from tests.course import HOME, originals, read

PLANS = plans()
NUMBERED = [name for name in originals() if re.match(r"\d\d_", name.name)]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    main([str(folder), "--no-launch"])
    return folder


@pytest.fixture
def small(monkeypatch):
    """One short ready-made lecture in place of them all."""
    few = {"one_hour": Plan("Talk", ["6:opening"])}
    monkeypatch.setattr(lecture_folder, "plans", lambda: few)
    return few


def headings(lecture):
    return [h for c in lecture.cells for h in re.findall(r"^##+ (.*)", c.source, re.MULTILINE)]


@pytest.mark.parametrize("name", PLANS)
def test_a_lecture_is_the_lessons_cells_under_a_title_with_no_practice(course, name):
    lecture = read(course / "lectures" / f"{name}.ipynb")
    nbformat.validate(lecture)
    assert lecture.cells[0].source.startswith(f"# {PLANS[name].title}\n")
    assert slide_type(lecture.cells[0]) == "slide"
    unwanted = {"exercise", "solution", "times", "pause", "next", "practice", "jupyter-only"}
    assert not [c for c in lecture.cells if unwanted & set(tags(c))]
    assert not [h for h in headings(lecture) if h.startswith(("Exercise", "Quiz"))]
    shown = [c for c in lecture.cells if slide_type(c) not in ("skip", "notes")]
    assert not [c.source for c in shown if "%lesson" in c.source or "**Next:**" in c.source]
    assert any(slide_type(cell) == "notes" for cell in lecture.cells)
    for cell in (c for c in shown if c.cell_type == "code"):
        cells = excerpts.lesson_cells(excerpts.find_lesson(cell.metadata.lesson))
        (original,) = (c for c in cells if c["id"] == cell.id.partition("-")[2])
        assert (cell.source, len(cell.outputs)) == (original["source"], len(original["outputs"]))
    bridges = [piece.strip() for piece in PLANS[name].pieces if piece.startswith("#")]
    assert [c.source for c in shown if "bridge-" in c.id] == bridges


def test_a_bridge_is_a_slide_between_its_pieces_and_no_code_runs_twice():
    pieces = ["## A", "6:#opening", "## B", "## C", "6:#square/1", "## D", "6:#square/2", "## E"]
    cells = lectures.build("T", pieces)["cells"]
    firsts = [cell["source"].split("\n")[0] for cell in cells if slide_type(cell) == "slide"]
    assert [firsts[n] for n in (1, 3, 4, 6, 8)] == ["## A", "## B", "## C", "## D", "## E"]
    assert len(firsts) == 9
    plain = lectures.build("T", ["6:#opening,#square/1-2"])["cells"]
    assert [cell for cell in cells if "bridge-" not in cell["id"]] == plain


def test_a_lecture_can_go_back_in_a_lesson_after_a_bridge():
    cells = lectures.build("T", ["6:#square", "## Why?", "6:#bump"])["cells"]
    marks = [t for cell in cells for t in tags(cell) if t.startswith("section:")]
    assert marks == ["section:square", "section:bump"]


def test_the_term_teaches_every_lesson_and_each_after_those_that_it_needs():
    pieces = [piece for name in PLANS if name.startswith("week_") for piece in PLANS[name].pieces]
    order = list(dict.fromkeys(int(p.partition(":")[0]) for p in pieces if p[0] != "#"))
    lessons = {entry.number: entry for entry in entries() if entry.kind == "Lesson"}
    assert sorted(order) == sorted(lessons)
    for place, number in enumerate(order):
        assert set(lessons[number].needs) <= set(order[:place]), number


def test_rebuilding_reads_each_lesson_once(course, monkeypatch):
    names, real = [], excerpts.unanswered
    monkeypatch.setattr(excerpts, "unanswered", lambda name: names.append(name) or real(name))
    assert lecture_folder.rebuild(course) == [f"Lectures are in {course / 'lectures'}"]
    assert len(names) == len(set(names)) > 20


@pytest.mark.parametrize("name", PLANS)
def test_its_links_lead_to_the_copies(course, name):
    prose = [c.source for c in read(course / "lectures" / f"{name}.ipynb").cells]
    links = re.findall(r"\]\((?!http)([^)#]*\.\w+)[)#]", "\n".join(prose))
    assert links
    assert [link for link in links if not (course / "lectures" / link).is_file()] == []


@pytest.mark.parametrize(("name", "most"), [(n, 36 if n == "one_hour" else 54) for n in PLANS])
def test_its_slides_fit_its_time(course, name, most):
    """At 100 seconds a slide."""
    cells = read(course / "lectures" / f"{name}.ipynb").cells
    assert most / 2 < sum(slide_type(cell) == "slide" for cell in cells) <= most


@pytest.mark.parametrize("name", NUMBERED, ids=str)
def test_any_section_alone_has_every_name_that_it_reads(name):
    cells = read(HOME / name).cells
    for section in sections(cells):
        part = excerpts.Excerpt(name, [c.copy() for c in cells], set(section.places), False)
        part.cells = nbformat.from_dict(part.cells)
        code = [c["source"] for c in lectures._cells(part, {}) if c["cell_type"] == "code"]
        known = {*dir(builtins), "display", "get_ipython"}.union(*(names(c).sets for c in code))
        used = set().union(*(names(c).now | names(c).later for c in code))
        assert used - known == set(), section.heading


def test_one_command_makes_a_lecture_from_any_sections(tmp_path, small):
    parts = ["gaussian_kernel:γ does,becomes a bump..the square", "04", "1:Exercise 1"]
    main([str(tmp_path), "--no-launch", "--no-solutions", "--title", "A", "--lecture", "a", *parts])
    lecture = read(tmp_path / "lectures" / "a.ipynb")
    found = headings(lecture)
    assert lecture.cells[0].source.startswith("# A\n")
    assert found[:2] == ["A point becomes a bump", "Complete the square"]
    assert "to a boundary" in found[2] and "Recap" in found
    assert [h[:10] for h in found if h.startswith("Exercise")] == ["Exercise 1"]
    assert "Solution</summary>" not in nbformat.writes(lecture)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["a", "99"], "06_gaussian_kernel"),
        (["a", "6:teapot"], "\n  Complete the square\n"),
        (["a", "6:bump"], "headings hold the words"),
        (["a", "6:recap..opening"], "wrong order"),
        (["a", "6:opening/9"], "slides 1 to"),
        (["10", "15"], "give a name and then the lessons"),
        (["a", "## Only a slide"], "at least one lesson"),
        (["4"], "give a name and then the lessons"),
        (["../a", "4"], "cannot name a file"),
        (["one_hour", "4"], "ready-made"),
    ],
)
def test_a_bad_request_says_what_there_is_and_writes_nothing(tmp_path, capsys, arguments, words):
    with pytest.raises(SystemExit):
        main([str(tmp_path), "--no-launch", "--lecture", *arguments])
    assert words in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_untouched_lectures_follow_the_lessons_and_edited_ones_stay(tmp_path, small, monkeypatch):
    lecture_folder.rebuild(tmp_path)
    for name in ("run", "edited", "damaged"):
        lecture_folder.add(tmp_path, name, None, ["6:opening"], True)
    paths = {path.stem: path for path in (tmp_path / "lectures").iterdir()}
    run, edited = read(paths["run"]), read(paths["edited"])
    run.cells[2].execution_count, run.cells[2].metadata["trusted"] = 1, True
    edited.cells[0].source += " by me"
    nbformat.write(run, paths["run"])
    nbformat.write(edited, paths["edited"])
    paths["damaged"].write_text("{")
    before = {name: path.read_bytes() for name, path in paths.items()}
    lecture_folder.rebuild(tmp_path)
    assert {name: path.read_bytes() for name, path in paths.items()} == before

    def reworded(name, real=excerpts.unanswered):
        lesson = real(name)
        lesson["cells"][0]["source"] += "\n\nNew words."
        return lesson

    monkeypatch.setattr(excerpts, "unanswered", reworded)
    lecture_folder.rebuild(tmp_path)
    changed = {name for name, path in paths.items() if path.read_bytes() != before[name]}
    assert changed == {"one_hour", "run"} and "New words." in paths["run"].read_text("utf-8")
    with pytest.raises(lecture_folder.CourseError, match="your own work"):
        lecture_folder.add(tmp_path, "edited", None, ["4"], True)


def test_a_lecture_whose_section_has_gone_is_kept_with_a_note(tmp_path, small):
    lecture_folder.rebuild(tmp_path)
    before = Path(tmp_path, "lectures", "one_hour.ipynb").read_bytes()
    small["one_hour"] = Plan("Talk", ["6:teapot"])
    assert "cannot be built" in lecture_folder.rebuild(tmp_path)[1]
    assert Path(tmp_path, "lectures", "one_hour.ipynb").read_bytes() == before


def test_the_ready_made_lectures_outlive_any_rewording_of_the_headings(monkeypatch):
    def reworded(name, real=excerpts.unanswered):
        lesson = real(name)
        for cell in lesson["cells"]:
            cell["source"] = re.sub(r"(?m)^(##+) .*", r"\1 Other words", cell["source"])
        return lesson

    def ids():
        excerpts.lesson_cells.cache_clear()
        built = [lectures.build("", plan.pieces) for plan in PLANS.values()]
        return [[cell["id"] for cell in lecture["cells"]] for lecture in built]

    before = ids()
    monkeypatch.setattr(excerpts, "unanswered", reworded)
    assert ids() == before
