"""`check`, and what the files in notebooks/checks/ use to say what is right."""

import ast
import re
import sys
from contextlib import redirect_stdout
from io import TextIOBase
from typing import Any

from ..notebook import check_calls
from .attempt import Case, Wrong, call, homes, learners_part
from .catalogue import checks, find, kind_of
from .compare import real_numbers
from .exercise import Exercise
from .judge import mark, vector
from .needs import body
from .questions import Question
from .verdict import RIGHT, WAITING, WRONG

__all__ = ["RIGHT", "WAITING", "WRONG", "Case", "Exercise", "Question", "Wrong", "call"]
__all__ += ["check", "checks", "find", "mark", "real_numbers", "vector"]


def check(name: str | Exercise | Question, answer: Any, *, strict: bool = False) -> None:
    """Try your answer to the named exercise or question, and print the verdict.

    With `strict=True`, anything but a right answer also raises an AssertionError.
    """
    item, name = (name, name.name) if isinstance(name, Exercise | Question) else (find(name), name)
    try:
        with redirect_stdout(_Brief()):
            verdict = mark(item, answer)
    except KeyboardInterrupt as interrupt:
        interrupt.__traceback__ = learners_part(interrupt.__traceback__, homes(answer))
        raise
    print(verdict.printed(name))
    if strict and verdict.sign != RIGHT:
        raise AssertionError(f"{name} has no right answer yet.")


class _Brief(TextIOBase):
    """Passes on the start of what an answer prints. A flood would bury the verdict."""

    def __init__(self) -> None:
        self.screen, self.room = sys.stdout, 10_000

    def write(self, text: str) -> int:
        if self.room >= 0:
            self.screen.write(text[: self.room] + " ...\n" * (len(text) > self.room))
        self.room -= len(text)
        return len(text)


def _suggest_quotes(result: Any) -> None:
    """After a cell. A bare c is a NameError before `check` runs, or is some variable's text."""
    error, cell = (result.error_in_exec, result.info.raw_cell) if result else (None, "")
    for name, answer, _ in check_calls(ast.Module(body(cell) if "check" in cell else [], [])):
        for word in (node.id for node in ast.walk(answer) if isinstance(node, ast.Name)):
            is_missing = isinstance(error, NameError) and error.name == word
            value = _shell.user_ns.get(word) if _shell else None
            is_slip = is_missing or (isinstance(value, str) and value != word)
            is_option = re.fullmatch("(?i)[a-h]+|yes|no", word) and kind_of(name) == "QUESTIONS"
            if is_slip and is_option and getattr(find(name), "_is_text", False):
                print(f'If you mean {word}, write it in quotes: "{word}". Bare, it is a variable.')


if _shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
    _shell.events.register("post_run_cell", _suggest_quotes)
