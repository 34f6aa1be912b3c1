"""Find the cells that a request such as `6` or `6:bump..square,#recap` means."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..notebook import Cell, Section, sections, slide_type
from ..outline import entries, own_entries
from .messages import CourseError
from .originals import unanswered


@dataclass
class Excerpt:
    """Some of the cells of one lesson."""

    lesson: Path
    cells: list[Cell]
    chosen: set[int]
    whole: bool


@cache  # Each job that builds lectures starts by clearing this.
def lesson_cells(lesson: Path) -> list[Cell]:
    return unanswered(lesson)["cells"]


def choose(request: str) -> Excerpt:
    name, _, wishes = request.partition(":")
    cells = lesson_cells(lesson := find_lesson(name.strip()))
    listed = sections(cells)
    if not wishes.strip():
        return Excerpt(lesson, cells, {p for s in listed if not s.practice for p in s.places}, True)
    # A heading may hold a comma itself.
    one = any(_plain(wishes) in _plain(section.heading) for section in listed)
    try:
        pieces = [_pick(wish, listed, cells) for wish in ([wishes] if one else wishes.split(","))]
    except CourseError as error:
        headings = "".join(f"\n  {section.heading}" for section in listed)
        raise CourseError(f"{lesson.name}: {error} Its sections are:{headings}") from None
    return Excerpt(lesson, cells, {place for piece in pieces for place in piece}, False)


def find_lesson(name: str) -> Path:
    stem = name.removesuffix(".ipynb")
    for entry in (known := [*entries(), *own_entries()]):
        short = [str(entry.number), entry.file[:2], entry.name] * (entry.kind == "Lesson")
        if stem in (entry.path.stem, entry.file.removesuffix(".ipynb"), *short):
            return entry.path
    names = "".join(f"\n  {entry.file.removesuffix('.ipynb')}" for entry in known)
    raise CourseError(f"there is no lesson {name!r}. Give the number or the name of one of:{names}")


def _pick(wish: str, listed: list[Section], cells: list[Cell]) -> list[int]:
    """The cells of one section, of a run of sections, or of some slides of a section."""
    if ".." in wish:
        first, last = (listed.index(_find_section(end, listed)) for end in wish.split("..", 1))
        if first > last:
            raise CourseError(f"the sections in {wish!r} are in the wrong order.")
        run = listed[first : last + 1]
        return [p for s in run if not s.practice or s in (run[0], run[-1]) for p in s.places]
    match = re.fullmatch(r"(.*)/(\d+)(?:-(\d+))?\s*", wish)
    if not match:
        return _find_section(wish, listed).places
    section = _find_section(match[1], listed)
    slides: list[list[int]] = []
    for place in section.places:
        if not slides or slide_type(cells[place]) == "slide":
            slides.append([])
        slides[-1].append(place)
    first, last = int(match[2]), int(match[3] or match[2])
    if not 1 <= first <= last <= len(slides):
        raise CourseError(f"{wish!r} is out of range: that section has slides 1 to {len(slides)}.")
    return [place for slide in slides[first - 1 : last] for place in slide]


def _find_section(words: str, listed: list[Section]) -> Section:
    """The section with these words in its heading, or after `#` with this lasting name."""
    exact = [
        section
        for section in listed
        if words.strip() in {f"#{name}" for name in section.names}
        or _plain(words) == _plain(section.heading)
    ]
    found = exact or [section for section in listed if _plain(words) in _plain(section.heading)]
    if not found or not _plain(words):
        raise CourseError(f"no heading holds the words {words.strip()!r}.")
    if len(found) > 1:
        raise CourseError(f"{len(found)} headings hold the words {words.strip()!r}; give more.")
    return found[0]


def _plain(text: str) -> str:
    """A heading as one would type it: without capitals or markup."""
    return " ".join(re.sub(r'[$\\`*"·]', "", text).replace("γ", "gamma").casefold().split())
