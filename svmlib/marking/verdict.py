"""What `check` says. Saved lessons are read by these signs and words, so they never change."""

import re
from dataclasses import dataclass
from textwrap import wrap
from typing import Any

import numpy as np

from .attempt import Attempt, Case, Wrong
from .compare import numbers
from .limit import Stopped

RIGHT, WRONG, WAITING = "✓", "✗", "○"
WIDTH = 96  # letters in a line of output, on a laptop with the file browser open
HANGING = re.compile(r"  .*? = | *")  # what follows a row of a table stays in its column
MOST_ITEMS = 40  # past this, only the ends of an array or a list are shown
MOST_LINES = 18  # for the whole table, so that a verdict fits on a laptop's screen
MOST_LETTERS = 500  # for one value


@dataclass(frozen=True)
class Verdict:
    sign: str
    text: str

    def printed(self, name: str) -> str:
        text = self.text.replace(f" {name}: ", f" {name} : ")  # readers look for the last opening
        return wrapped(f"{self.sign} {name}: {text}")


def wrapped(text: str) -> str:
    lines = []
    for line in text.split("\n"):
        start = HANGING.match(line)
        indent = " " * min(start.end() if start and start.end() else 2, WIDTH // 2)
        lines += wrap(line, WIDTH, subsequent_indent=indent, break_on_hyphens=False) or [""]
    return "\n".join(lines)


UNANSWERED = Verdict(WAITING, "not answered yet.")


def table(case: Case, quantity: str, expected: Any, tried: Attempt) -> list[str]:
    """The inputs, the expected value and the learner's."""
    names = [*case, f"expected {quantity}", f"your {quantity}"]
    width = max(map(len, names))
    room = max(WIDTH - width - 5, 30)
    if isinstance(tried.error, Wrong):
        yours = f"(not accepted) {tried.error}"
    elif isinstance(tried.error, Stopped):
        yours = f"(no result) It {tried.error}."
    elif tried.error:
        yours = f"(no result) It raised {type(tried.error).__name__}: {tried.error}"
    else:
        yours = _text(tried.value, room)
    texts = [*(_text(value, room) for value in [*case.values(), expected]), yours]
    values = [(text[:MOST_LETTERS] + " ..." * (len(text) > MOST_LETTERS)) for text in texts]
    lines = [value.split("\n") for value in values]
    while sum(map(len, lines)) > MOST_LINES and len(longest := max(lines, key=len)) > 1:
        longest[-2:] = [longest[-2].removesuffix(" ...") + " ..."]
    indent = "\n" + " " * (width + 5)
    rows = [f"  {name:>{width}} = {indent.join(v)}" for name, v in zip(names, lines, strict=True)]
    hidden = not tried.error and (yours == texts[-2] or "..." in rows[-1])
    return rows + (_largest_difference(tried.value, expected) if hidden else [])


def _text(value: Any, room: int) -> str:
    if isinstance(value, tuple | list):
        items = [repr(str(v)) if isinstance(v, str) else _text(v, room) for v in value[:MOST_ITEMS]]
        inside = ", ".join(items + ["..."] * (len(value) > MOST_ITEMS))
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    if isinstance(value, float | np.floating):
        return f"{value:.9g}"
    if isinstance(value, np.ndarray):
        return np.array2string(
            value, room, precision=7, suppress_small=True, separator=", ", threshold=MOST_ITEMS
        )
    return getattr(value, "__name__", None) or str(value)


def _largest_difference(actual: Any, expected: Any) -> list[str]:
    """For two values that the table shows alike."""
    try:
        found, wanted = numbers(actual), numbers(expected)
    except Wrong:
        return []
    if found.shape != wanted.shape or not found.size:
        return []
    with np.errstate(invalid="ignore"):
        differences = np.where(found == wanted, 0, abs(found - wanted))
    at = np.unravel_index(differences.argmax(), found.shape)
    place = f" at [{', '.join(map(str, at))}]" if at else ""
    return [f"They differ most{place}: expected {wanted[at]:.12g}, yours {found[at]:.12g}."]
