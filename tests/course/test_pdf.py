"""Exams, slides and handouts, read back from their PDF."""

import os
import re
import shutil
import subprocess

import pytest
from PIL import Image

from svmlib.course import exams, lecture_folder, main
from svmlib.marking.problems import every_family, families
from svmlib.notebook import as_bytes, new_cell
from svmlib.outline import entries

HAS_TOOLS = all(map(shutil.which, ["pandoc", "typst", "pdftotext"]))
with_tools = pytest.mark.skipif(
    not (HAS_TOOLS or os.environ.get("SVMLIB_REQUIRE_BROWSER")),
    reason="it needs pandoc, typst and pdftotext",
)
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="  # noqa: E501


def pages(path):
    done = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True)
    return [" ".join(page.split()) for page in done.stdout.decode().split("\f")[:-1]]


@pytest.mark.parametrize("minutes", [30, 90, 120])
def test_a_paper_fills_its_time_and_takes_a_lesson_twice_only_after_the_others(minutes):
    for seed in range(20):
        chosen = exams.choose(families(), minutes, seed)
        lessons = [family.lesson for family, _ in chosen]
        assert 0 <= minutes - 2 * sum(problem.points for _, problem in chosen) < 10
        assert lessons == sorted(lessons) and len(set(lessons)) >= min(len(lessons) - 1, 14)


@with_tools
def test_every_family_is_set_on_a_page_of_its_own_and_worked_in_the_key(tmp_path):
    title = 'Mock "#1" $x_* ``` ]'
    minutes = 2 * sum(family(7).points for family in every_family())
    request = f"--exam a --lessons 1-99 --minutes {minutes} --seed 7 --title"
    main([str(tmp_path), *request.split(), title])
    cover, *paper = pages(tmp_path / "exams/a/paper.pdf")
    paper = [page for page in paper if page.startswith("Problem ") and "Answer" in page]
    key = " ".join(pages(tmp_path / "exams/a/key.pdf"))
    total = 0
    for page, family in zip(paper, every_family(), strict=True):
        marks = re.findall(r"\[(\d)\]", page)
        assert family.title in page and marks == [str(ask.points) for ask in family(7).asks]
        total += sum(map(int, marks))
    assert title in cover and f"{total} points" in cover and "seed" not in " ".join([cover, *paper])
    assert key.count("Answer:") == sum(len(family(7).asks) for family in every_family())
    assert "\\" not in key and "seed 7" in key


@with_tools
def test_a_seed_repeats_a_paper_and_no_other_paper_replaces_it(tmp_path, capsys):
    request = [str(tmp_path), "--exam", "quiz", "--lessons", "5,", "6"]
    main(request)
    seed = re.search(r"--seed (\d+)", capsys.readouterr().out)[1]
    first = (tmp_path / "exams/quiz/paper.pdf").read_bytes()
    main([*request, "--seed", seed])
    with pytest.raises(SystemExit):
        main(request)
    assert "another paper" in capsys.readouterr().err
    assert (tmp_path / "exams/quiz/paper.pdf").read_bytes() == first


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--exam", "../a"], "cannot name a file"),
        (["--exam", "a", "--lessons", "teapots"], "smo_step"),
        (["--exam", "a", "--lessons", "4", "--minutes", "90"], "fill only 8 minutes"),
        (["--exam", "a", "--minutes", "0"], "more --minutes"),
        (["--seed", "0"], "goes with --exam"),
        (["--exam", "a", "--lessons", "4"], "conda install"),
    ],
)
def test_a_bad_request_or_a_missing_tool_is_named(tmp_path, capsys, monkeypatch, arguments, words):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit):
        main([str(tmp_path), *arguments])
    assert words in capsys.readouterr().err and not list(tmp_path.iterdir())


@with_tools
def test_every_notebook_and_a_lecture_becomes_a_pdf(tmp_path):
    lessons = [entry.path.stem for entry in entries() if entry.kind]
    main([str(tmp_path), "--pdf", *lessons, "one_hour"])
    for name in [*lessons, "one_hour"]:
        text = " ".join(pages(tmp_path / "pdf" / f"{name}.pdf"))
        assert not re.findall(r"\\(?:frac|mathbf|sum)|</?details|\d\. Solution", text), name
    text = " ".join(pages(tmp_path / "pdf/06_gaussian_kernel.pdf"))
    assert text.index("Question 5") < text.index("The inner product is a bell curve again")


@with_tools
def test_a_lecturers_slides_have_a_page_for_each_press(tmp_path, monkeypatch):
    monkeypatch.setattr(lecture_folder, "rebuild", lambda folder: [])
    pictures = "![](attachment:a.png) ![](b.PNG)"
    cells = [
        new_cell("markdown", "# Mine\n\nAsk first", "a", "slide"),
        new_cell("markdown", f"Then tell {pictures} ![gone](gone.png)", "b", "fragment"),
        new_cell("markdown", "My notes", "c", "notes"),
        new_cell("markdown", "A full slide. " * 400, "d", "slide"),
    ]
    cells[1]["attachments"] = {"a.png": {"image/png": DOT}}
    (tmp_path / "lectures").mkdir()
    Image.new("RGB", (2, 2)).save(tmp_path / "lectures/b.PNG")
    (tmp_path / "lectures/mine.ipynb").write_bytes(as_bytes({"cells": cells, "metadata": {}}))
    main([str(tmp_path), "--pdf", "mine"])
    first, second, third = pages(tmp_path / "pdf/mine.pdf")
    assert (first, second) == ("Mine Ask first 1", "Mine Ask first Then tell gone 2")
    assert third.count("slide.") == 400
    listed = subprocess.check_output(["pdfimages", "-list", tmp_path / "pdf/mine.pdf"], text=True)
    assert re.findall(r"^ +(\d) +\d+ image +(\d+)", listed, re.M) == [("2", "1"), ("2", "2")]
