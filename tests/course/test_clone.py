"""`git pull; make lab`, and what is handed out from a clone whose notebooks have been answered."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from svmlib.notebook import asked
from tests.course import read
from tests.lessons import ROOT
from tests.promises import RELEASES, released_lessons

LESSON = "06_gaussian_kernel.ipynb"
OUTLINE = f"""
[[part]]
title = "All"
notebook = [{{ file = "{LESSON}", summary = "Bumps" }}]

[lecture.talk]
title = "Talk"
pieces = ["6:opening..quiz", "6:exercise 1,exercise 2"]
"""
ANSWER = "(4 * gamma) ** -0.5"
WHO = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]


def git(folder, *arguments, check=True):
    done = subprocess.run(["git", *WHO, *arguments], cwd=folder, check=check, capture_output=True)
    return done.stdout.decode()


def command(clone, *arguments):
    program = [sys.executable, "-m", "svmlib.course", *arguments, "--no-launch"]
    path = os.environ | {"PYTHONPATH": str(clone)}
    done = subprocess.run(program, cwd=clone, env=path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def lab(clone):
    (recipe,) = git(ROOT, "grep", "-h", "-e", "--update", "Makefile").splitlines()
    return command(clone, *recipe.split()[2:-1])


def answer(path, text=ANSWER):
    lesson = read(path)
    names = [asked(cell) for cell in lesson.cells]
    cell = lesson.cells[place := names.index(["gaussian_kernel.width"])]
    cell.source = cell.source.replace("...", text)
    cell.outputs = [new_output("stream", name="stdout", text="✓ gaussian_kernel.width: right.")]
    lesson.cells[place:place] = [new_code_cell(f"gamma = 1\n{text}"), new_markdown_cell(text)]
    nbformat.write(lesson, path)


def publish(upstream, words):
    lesson = read(upstream / "notebooks" / LESSON)
    lesson.cells[0].source += words
    nbformat.write(lesson, upstream / "notebooks" / LESSON)
    git(upstream, "commit", "-qam", "Reword")


@pytest.fixture
def upstream(tmp_path):
    """A course of one lesson."""
    home = tmp_path / "upstream"
    shutil.copytree(ROOT / "svmlib", home / "svmlib")
    shutil.copytree(ROOT / "notebooks/checks", home / "notebooks/checks")
    for name in ".gitignore", "notebooks/editions.json", f"notebooks/{LESSON}":
        shutil.copy(ROOT / name, home / name)
    (home / "notebooks/outline.toml").write_text(OUTLINE)
    git(home, "init", "-q")
    git(home, "add", "-A")
    git(home, "commit", "-qm", "Begin")
    return home


@pytest.fixture
def clone(upstream):
    git(upstream.parent, "clone", "-q", "upstream", "clone")
    return upstream.with_name("clone")


def test_answers_and_notes_outlive_each_pull(upstream, clone):
    lab(clone)
    answer(copy := clone / "svm-course" / LESSON)
    for words in " First news.", " Second news.":
        publish(upstream, words)
        assert git(clone, "status", "--short") == ""
        git(clone, "pull", "-q")
        assert "both changed" not in lab(clone)
        assert copy.read_text().count(ANSWER) == 3 and words in copy.read_text()


def test_work_in_the_clone_reaches_the_copy_once_and_outlives_the_cleaning(upstream, clone):
    answer(clone / "notebooks" / LESSON)
    (clone / "notebooks/scene-1.json").write_text("{}")
    cleaning = lab(clone).partition("run:\n  git ")[2].splitlines()[0]
    copy = clone / "svm-course" / LESSON
    assert copy.with_name("scene-1.json").exists()
    copy.write_text(copy.read_text().replace(ANSWER, "second_thoughts"))
    lab(clone)
    git(clone, *cleaning.split())
    publish(upstream, " News.")
    git(clone, "pull", "-q")
    assert "git" not in lab(clone).replace(str(clone), "")
    text = copy.read_text()
    assert text.count("second_thoughts") == 3 and ANSWER not in text and "News." in text


@pytest.mark.parametrize(("popped", "had_a_copy"), [(False, False), (True, False), (True, True)])
def test_answers_to_a_release_are_found_after_git_stash(upstream, tmp_path, popped, had_a_copy):
    newest = (upstream / "notebooks" / LESSON).read_bytes()
    released_lessons(tmp_path / "old", RELEASES[1])
    shutil.copy(tmp_path / "old" / LESSON, upstream / "notebooks")
    git(upstream, "commit", "-qam", "The release")
    git(tmp_path, "clone", "-q", "upstream", "clone")
    answer((clone := tmp_path / "clone") / "notebooks" / LESSON)
    if had_a_copy:
        released_lessons(clone / "svm-course", RELEASES[1])
    (upstream / "notebooks" / LESSON).write_bytes(newest)
    publish(upstream, " News.")
    git(clone, "stash")
    git(clone, "pull", "-q")
    if popped:
        git(clone, "stash", "pop", check=False)
    lab(clone)
    text = (clone / "svm-course" / LESSON).read_text()
    assert text.count(ANSWER) == 3 and "News." in text


@pytest.mark.parametrize(
    ("state", "typed"),
    [("changed", ANSWER), ("committed", ANSWER + " + ("), ("no git, no ids", ANSWER)],
)
def test_nothing_that_is_handed_out_holds_an_answer(clone, state, typed):
    answer(source := clone / "notebooks" / LESSON, typed)
    if state == "committed":
        git(clone, "commit", "-qam", "My answers")
    elif state.startswith("no git"):
        shutil.rmtree(clone / ".git")
    if state.endswith("no ids"):
        lesson = read(source)
        lesson.nbformat_minor = 4
        for cell in lesson.cells:
            del cell["id"]
        nbformat.write(lesson, source)
    command(clone, "out", "--no-solutions")
    command(clone, "out", "--nbgrader")
    for name in LESSON, f"source/{LESSON[:-6]}/{LESSON}", "lectures/talk.ipynb":
        cells = read(clone / "out" / name).cells
        text = "".join(
            str(c).partition("BEGIN SOLUTION")[0].partition(">Solution")[0] for c in cells
        )
        assert "def bump_width(gamma):\\n    return ..." in text
        assert ANSWER not in text and "✓" not in text
