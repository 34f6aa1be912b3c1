"""Homework with other numbers for each student, which is marked without being run.

keys/NAME/STUDENT.json holds her problems, answers and solutions. It is written once, and her
handout and her marks come from it alone. The seeds are random, and are kept nowhere.
"""

import json
import re
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..files import create
from ..marking import RIGHT, Question, typed
from ..marking.problems import Family, Problem, every_family, tex
from ..notebook import Cell, as_bytes, new_cell, new_notebook
from ..texts import render
from .assignments import configure, generate, grade_id, labelled, next_step
from .exams import USUAL, choose
from .messages import SAY, CourseError

FRESH = "fresh-"  # starts the grade_id of each cell of such a homework
POOL = 400  # how many more problems are drawn than there are students to choose for
ANSWER = re.compile(r"\s*%%answer +(\w+).*")
NO_HANDOUT = "This only tells nbgrader the points. Ask your lecturer for your own handout."
Key = dict[str, Any]


def write_homework(
    folder: Path, name: str, students: Sequence[str], families: Sequence[Family], options: Key
) -> str:
    """Draw for the students who have no key yet, and write the files that the folder lacks."""
    home, file = folder / "keys" / name, Path(name, f"{name}.ipynb")
    keys = {path.stem: _read(path) for path in sorted(home.glob("*.json"))}
    new = [student for student in students if student.casefold() not in map(str.casefold, keys)]
    taken = [folder / "handouts" / student / file for student in new]
    for path in filter(Path.exists, taken if keys else [*taken, folder / "source" / name]):
        raise CourseError(f"{path} has no key in {home}. Put that back, or choose another name.")
    if first := next(iter(keys.values()), None):
        if any(value not in (None, first["options"][option]) for option, value in options.items()):
            raise CourseError(f"{name} was set with other options. Choose another name.")
        options, names = first["options"], [problem["family"] for problem in first["problems"]]
        families = [family for n in names for family in every_family() if family.name == n]
    else:
        minutes = USUAL if options["minutes"] is None else options["minutes"]
        families = [family for family, _ in choose(families, minutes, secrets.randbits(64))]
    held = [problem for key in keys.values() for problem in key["problems"]]
    drawn = [list(_deal(family, len(new), held)) for family in families]
    for place, student in enumerate(new):
        keys[student] = {"options": options, "problems": [column[place] for column in drawn]}
        if _shape(keys[student]) != _shape(first := first or keys[student]):
            raise CourseError(f"the problems have changed since {name} was set. Use a new name.")

    home.mkdir(0o700, parents=True, exist_ok=True)
    title = options["title"] or name.replace("_", " ").capitalize()
    for student, key in keys.items():
        create(home / f"{student}.json", json.dumps(key, indent=1).encode())
        start = new_cell("code", f"%reload_ext {typed.__name__}", "start")
        opening = render("homework.md", title=title, student=student)
        create(folder / "handouts" / student / file, _notebook(opening, [start, *_cells(key)]))
        (folder / "submitted" / student).mkdir(parents=True, exist_ok=True)
    blank = {"source": 'raise RuntimeError("This is marked from keys/.")', "outputs": []}
    parts = [cell | blank for cell in _cells(key, {}) if grade_id(cell)]
    create(folder / "source" / file, _notebook(NO_HANDOUT, parts))
    remarks = [configure(folder), generate(folder, name)]
    step = next_step(folder, "autograde", name)
    return SAY.homework(folder, file, _shape(key), keys, new, remarks, step)


def marked(path: Path, cells: Sequence[Cell]) -> list[Cell]:
    """The problems in this key, with the answers in these cells, their verdicts and solutions."""
    answers = {}
    for cell in cells:
        found = ANSWER.match(cell["source"])
        label = found[1] if found else grade_id(cell).removeprefix(f"{FRESH}answer-")
        if (text := cell["source"][found.end() if found else 0 :].strip()).strip("."):
            answers[label] = text
    return list(_cells(_read(path), answers))


def _read(path: Path) -> Key:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        raise CourseError(
            f"{path} is missing or damaged. Name each folder in submitted/ as in handouts/."
        ) from None


def _deal(family: Family, count: int, held: Sequence[Key]) -> Iterator[Key]:
    """For one student after another, the problem that shares the fewest points with the class."""

    def shares(answers: Sequence[Any]) -> list[Any]:
        """Each answer, rounded so that those which would pass for each other agree; and all."""
        rounded = [str([f"{v:.2g}" if v % 1 else v for v in _numbers(a)]) for a in answers]
        return [*enumerate(rounded), str(rounded)]

    used = Counter[Any]()
    for stored in (problem for problem in held if problem["family"] == family.name):
        used.update(shares([ask["answer"] for ask in stored["asks"].values()]))
    problems = [family(secrets.token_hex()) for _ in range(count and count + POOL)]
    pool = [(problem, shares([ask.answer for ask in problem.asks])) for problem in problems]
    for _ in range(count):
        weights = [*(ask.points for ask in problems[0].asks), problems[0].points]
        costs = [sum(w * used[s] for w, s in zip(weights, its, strict=False)) for _, its in pool]
        problem, its = pool[costs.index(min(costs))]
        used.update(its)
        yield _stored(family, problem)


def _stored(family: Family, problem: Problem) -> Key:
    text, asks = problem.text + problem.picture_in_markdown(), {}
    for letter, ask in problem.lettered.items():
        slips = [[_numbers(slip), reply] for slip, reply in ask.question.replies.items()]
        asks[letter] = {"text": ask.text, "points": ask.points, "answer": _numbers(ask.answer)}
        asks[letter] |= {"slips": slips, "solution": f"${tex(ask.answer)}$.\n\n{ask.working}"}
    return {"family": family.name, "title": family.title, "text": text, "asks": asks}


def _numbers(answer: Any) -> list[float]:
    return (np.array(answer, float).ravel() + 0).tolist()


def _shape(key: Key) -> list[list[int]]:
    return [[ask["points"] for ask in problem["asks"].values()] for problem in key["problems"]]


def _cells(key: Key, answers: Mapping[str, str] | None = None) -> Iterator[Cell]:
    """Without answers, those of a handout."""
    for number, problem in enumerate(key["problems"], 1):
        heading = f"## {number} · {problem['title']}\n\n{problem['text']}"
        yield new_cell("markdown", heading, f"problem-{number}")
        for letter, ask in problem["asks"].items():
            label, points, count = f"{number}{letter}", ask["points"], len(ask["answer"])
            words = f"**({letter})** {ask['text']} *[{points} point{'s' * (points > 1)}]*"
            yield new_cell("markdown", words, f"ask-{label}")
            text = (answers or {}).get(label, "...")
            source = f"%%answer {label} ({count} number{'s' * (count > 1)})\n{text}"
            cell = new_cell("code", source, f"answer-{label}")
            yield labelled(cell, f"{FRESH}answer-{label}", solution=True)
            if answers is not None:
                replies = {tuple(slip): reply for slip, reply in ask["slips"]}
                verdict = typed.judge(text, Question(ask["answer"], why="", replies=replies).mark)
                stream = "stdout" if verdict.sign == RIGHT else "stderr"  # how nbgrader tells
                said = {"output_type": "stream", "name": stream, "text": verdict.printed(label)}
                cell = new_cell("code", f"# Points: {points}", label) | {"outputs": [said]}
                yield labelled(cell, FRESH + label, grade=True, locked=True, points=points)
                yield new_cell("markdown", f"**Answer:** {ask['solution']}", f"solution-{label}")


def _notebook(opening: str, cells: Sequence[Cell]) -> bytes:
    return as_bytes(new_notebook([new_cell("markdown", opening, "opening"), *cells]))
