"""Find an exercise by its name, in notebooks/checks/, or else in the lecturer's own checks/."""

import ast
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import ModuleType

from ..outline import HOME, own_checks, short_name
from .exercise import Exercise
from .needs import evaluate, steps
from .questions import Question

KINDS = ("EXERCISES", "QUESTIONS")


def find(name: str) -> Exercise | Question:
    if not isinstance(name, str):
        raise TypeError('Give the name of the exercise first: check("lesson.exercise", answer).')
    lesson, _, key = name.partition(".")
    if kind := listed(lesson).get(name):
        return (_questions(lesson) if kind == "QUESTIONS" else checks(lesson).EXERCISES)[key]
    known = [*listed(lesson)]
    for path in own_checks(lesson=lesson):  # read each time, since she may be editing it
        if kind := _names(path).get(name):
            return getattr(_run(path, path.read_bytes()), kind)[key]
        known += _names(path)
    every = known or [other for each in lessons() for other in listed(each)]
    advice = f"The nearest name is {get_close_matches(name, every, n=1, cutoff=0)[0]!r}."
    advice += "" if known else f" A lesson of your own lists its names in checks/{lesson}.py."
    raise ValueError(f"There is no exercise called {name!r}. {advice}")


def kind_of(name: str, folder: Path | None = None) -> str | None:
    """Which of the two dictionaries has this name, if any does."""
    lesson = name.partition(".")[0]
    files = [] if name in listed(lesson) else own_checks(folder, lesson)
    return next((n[name] for n in [listed(lesson), *map(_names, files)] if name in n), None)


@cache
def lessons() -> dict[str, Path]:
    """Each file of checks, by its name less the number: 02_duality.py is "duality"."""
    return {short_name(path): path for path in sorted(HOME.glob("checks/*.py"))}


@cache
def listed(lesson: str) -> dict[str, str]:
    return _names(lessons()[lesson]) if lesson in lessons() else {}


def _names(path: Path) -> dict[str, str]:
    """The kind of each name in a file of checks. Nothing is run, so each must be written out."""
    found: dict[str, str] = {}
    for node in ast.parse(path.read_bytes(), path).body:
        match node:
            case ast.Assign([ast.Name(kind)], ast.Dict(keys)) if kind in KINDS:
                written = [key.value for key in keys if isinstance(key, ast.Constant)]
                found |= {f"{short_name(path)}.{key!s}": kind for key in written}
    return found


@cache
def checks(lesson: str) -> ModuleType:
    return _run(lessons()[lesson], lessons()[lesson].read_bytes())


@cache
def _run(path: Path, source: bytes) -> ModuleType:
    module = ModuleType(f"checks.{short_name(path)}")
    module.__file__ = str(path)
    exec(compile(source, path, "exec"), vars(module))
    return module


@cache
def _questions(lesson: str) -> dict[str, Question]:
    """Without the wait for what the exercises beside them import."""
    path, wanted = lessons()[lesson], ast.parse("QUESTIONS", mode="eval").body
    return evaluate(list(steps(path.read_text("utf-8"), str(path))), wanted, str(path), {})
