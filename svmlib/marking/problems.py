"""Problems with fresh numbers. Their families are in notebooks/checks/families/."""

import re
import runpy
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from io import BytesIO
from random import Random
from typing import Any

from ..outline import HOME, entries, parts
from .questions import Question
from .verdict import RIGHT

PLACEHOLDER = re.compile(r"<(\(?)(\w+)\)?>")


@dataclass(frozen=True)
class Ask:
    """One part of a problem. Its text and its working are Markdown, and its replies plain text."""

    text: str
    answer: Any
    working: str
    slips: Mapping[str, Any] = field(default_factory=dict)  # a reply, and the answer that earns it
    points: int = 1

    @property
    def question(self) -> Question:
        """With some numbers a slip gives the right answer too, and is then no slip."""
        plain = Question(self.answer, why="")
        replies = {v: reply for reply, v in self.slips.items() if plain.mark(v).sign != RIGHT}
        return Question(self.answer, why="", replies=replies)


@dataclass(frozen=True)
class Problem:
    numbers: Mapping[str, Any]
    text: str
    asks: Sequence[Ask]
    draw: Callable[[Any], None] | None = None  # takes matplotlib's axes

    @property
    def points(self) -> int:
        return sum(ask.points for ask in self.asks)

    @property
    def lettered(self) -> dict[str, Ask]:
        return dict(zip("abcdefgh", self.asks, strict=False))

    def picture(self) -> str:
        """A PNG in base 64, or nothing."""
        if not self.draw:
            return ""
        from matplotlib.figure import Figure

        figure = Figure(figsize=(4, 3.2), layout="constrained")
        self.draw(figure.subplots())
        figure.savefig(png := BytesIO(), dpi=200, bbox_inches="tight")
        return b64encode(png.getvalue()).decode()

    def picture_in_markdown(self) -> str:
        png = self.picture()
        return png and f'\n\n<img src="data:image/png;base64,{png}" width="360" alt="The points">'


def pose(numbers: Mapping[str, Any], text: str, *asks: Ask, draw: Any = None) -> Problem:
    """Put each number in place of its `<name>`. `<(name)>` brackets a negative one."""

    def number(found: re.Match[str]) -> str:
        written = tex(numbers[found[2]])
        return f"({written})" if found[1] and written.startswith("-") else written

    def fill(words: str) -> str:
        return PLACEHOLDER.sub(number, words).replace("+ -", "- ")

    filled = [replace(ask, text=fill(ask.text), working=fill(ask.working)) for ask in asks]
    return Problem(dict(numbers), fill(text), filled, draw)


def tex(value: Any) -> str:
    if isinstance(value, tuple | list):
        return f"({', '.join(map(tex, value))})"
    if isinstance(value, Fraction) and value.denominator > 1:
        return "-" * (value < 0) + rf"\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    return f"{value:.4g}" if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class Family:
    lesson: int
    title: str
    make: Callable[[Random], Problem | None]  # None, if the numbers that it drew are unkind

    @property
    def name(self) -> str:
        return self.make.__name__

    def __call__(self, seed: object) -> Problem:
        rng = Random(f"{self.name} {seed}")
        while not (problem := self.make(rng)):
            pass
        return problem


def family(lesson: int, title: str) -> Callable[[Callable[[Random], Problem | None]], Family]:
    return lambda make: Family(lesson, title, make)


@cache
def every_family() -> list[Family]:
    files = sorted(HOME.glob("checks/families/*.py"))
    found = [value for file in files for value in runpy.run_path(str(file)).values()]
    return sorted((value for value in found if isinstance(value, Family)), key=lambda f: f.lesson)


def families(topics: Iterable[object] | None = None) -> list[Family]:
    """Those on any of the topics, or with none on any lesson that is not optional.

    A topic is a family's name, a lesson's number or name, a run such as "4-7", or a problem set.
    """
    if topics is None:
        core = [entry for part in parts() if not part.optional for entry in part.entries]
        topics = [entry.name for entry in core if entry.kind == "Problem set"]
    chosen: set[Family] = set()
    for topic in (str(topic).strip() for topic in topics):
        lessons = [
            number
            for entry in entries()
            if topic in (entry.name, entry.path.stem)
            for number in ([entry.number] if entry.kind == "Lesson" else entry.needs)
        ]
        run = re.fullmatch(r"(\d{1,3})(?:(?:-|–|\.\.)(\d{1,3}))?", topic)
        lessons += range(int(run[1]), int(run[2] or run[1]) + 1) if run else []
        if not (found := {f for f in every_family() if f.name == topic or f.lesson in lessons}):
            listed = "".join(f"\n  {f.lesson:>2}  {f.name}: {f.title}" for f in every_family())
            raise ValueError(
                f"No problem is on {topic!r}. Give a lesson's number or a name:{listed}"
            )
        chosen |= found
    return [family for family in every_family() if family in chosen]
