"""An exam paper and its key, from the families of problems."""

import re
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from random import Random, SystemRandom

from ..files import write
from ..marking.problems import Ask, Family, Problem, tex
from ..texts import render
from .messages import SAY, CourseError
from .pdf import as_pdf, boxed, embedded

MINUTES_A_POINT, USUAL = 2, 90
MARKUP = re.compile(r"[*_^|<\[]")


def choose(families: Sequence[Family], minutes: int, seed: int) -> list[tuple[Family, Problem]]:
    """Problems that fill the time, spread over the lessons, in the course's order."""
    shuffled = Random(seed).sample(families, len(families))
    lessons = [family.lesson for family in shuffled]
    turns = {family: lessons[:place].count(family.lesson) for place, family in enumerate(shuffled)}
    chosen, left = [], minutes // MINUTES_A_POINT
    for family in sorted(shuffled, key=turns.__getitem__):
        if (problem := family(seed)).points <= left:
            chosen.append((family, problem))
            left -= problem.points
    if not chosen:
        raise CourseError(f"no problem can be done in {minutes} minutes. Give more --minutes.")
    return sorted(chosen, key=lambda pair: families.index(pair[0]))


def write_exam(
    folder: Path, title: str, families: Sequence[Family], minutes: int | None, seed: int | None
) -> str:
    """Write paper.pdf and key.pdf in a folder, and say what was done."""
    seed = SystemRandom().randrange(10**12) if seed is None else seed
    chosen = choose(families, length := USUAL if minutes is None else minutes, seed)
    marks = [problem.points for _, problem in chosen]
    if (filled := sum(marks) * MINUTES_A_POINT) < length - 10:  # every family is in it
        if minutes:
            raise CourseError(f"those lessons fill only {filled} minutes. Ask for more of them.")
        length = 5 * ceil(filled / 5)
    paper = [boxed("cover", render("exam_rules.md"), title=title, minutes=length, marks=marks)]
    under = f"{sum(marks)} points · seed {seed}"
    key = [boxed("key-head", render("marking_guide.md"), title=f"{title}: key", under=under)]
    for number, (family, problem) in enumerate(chosen, 1):
        heading = {"number": number, "title": family.title, "most": problem.points}
        png = problem.picture()
        picture = [boxed("picture", file=embedded(png), width=46)] if png else []
        paper += [boxed("problem", problem.text, **heading, page=True), *picture]
        key += [boxed("problem", problem.text, **heading), *picture]
        for letter, ask in problem.lettered.items():
            asked = boxed("ask", ask.text, letter=letter, most=ask.points)
            paper += [asked, boxed("room", most=ask.points)]
            key += [asked, _worked(ask)]

    files = {folder / "paper.pdf": as_pdf("sheet", title, paper)}
    files[folder / "key.pdf"] = as_pdf("sheet", f"{title}: key", key)
    if any(path.exists() and path.read_bytes() != content for path, content in files.items()):
        raise CourseError(f"{folder} holds another paper. Choose another name, or move that away.")
    for path, content in files.items():
        write(path, content, overwrite=True)
    return SAY.exam(folder, marks, seed)


def _worked(ask: Ask) -> str:
    replies = {v: MARKUP.sub(r"\\\g<0>", reply) for v, reply in ask.question.replies.items()}
    slips = "\\\n".join(f"${tex(slip)}$: “{reply}”" for slip, reply in replies.items())
    working = f"**Answer:** ${tex(ask.answer)}$\n\n{ask.working}"
    return boxed("worked", working, slips and boxed("slips", slips))
