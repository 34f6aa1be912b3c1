"""The parts of lesson 11's SVM: the learner's own where they work, and ours elsewhere.

Which they are, and when one agrees with ours, is said in that lesson's checks.
"""

import ast
import builtins
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from textwrap import indent
from typing import Any

import numpy as np

from ..notebook import Notebook, Unreadable, asked, check_calls, code, read
from ..outline import entries
from .attempt import Wrong, homes, plain
from .catalogue import checks, find
from .judge import mark
from .limit import Limit, Stopped
from .needs import NOT_PYTHON, Step, evaluate, names, steps
from .verdict import RIGHT, WAITING, WRONG, wrapped

LESSON = "building_a_solver"
Maker = Callable[[dict[str, Any]], Any]  # makes an answer, with an empty namespace to work in


class Parts:
    """`Parts()` holds our six functions. `Parts(".", globals())` holds yours where they work.

    An answer is taken from `variables` if it is there, and otherwise from its saved lesson in
    `folder`. It must pass its check. If it goes wrong later, ours takes over, with a note.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        variables: Mapping[str, Any] | None = None,
    ) -> None:
        self._news: dict[str, tuple[str, str]] = {}
        for name, given in checks(LESSON).PARTS.items():
            setattr(self, part := name.partition(".")[2], given)
            self._news[part] = WAITING, "given"
            if folder is not None or variables is not None:
                self._news[part] = self._choose(name, folder, variables or {})

    @property
    def whose(self) -> dict[str, str]:
        """For each part, "yours" or "given"."""
        return {p: "yours" if sign == RIGHT else "given" for p, (sign, _) in self._news.items()}

    def __repr__(self) -> str:
        lines = [f"{sign} {part:<14}  {news}" for part, (sign, news) in self._news.items()]
        return wrapped("\n".join(lines))

    def _choose(self, name: str, folder: Any, variables: Mapping[str, Any]) -> tuple[str, str]:
        lesson, _, part = name.partition(".")
        file = next(entry.file for entry in entries() if entry.name == lesson)
        news = WAITING, "given, because yours is not answered yet"
        here: list[Maker] = [lambda _: variables[part]] if callable(variables.get(part)) else []
        saved: list[Maker] = []
        try:
            if folder is not None:
                saved += _saved(read(Path(folder, file).expanduser()), file, name)
        except Unreadable as reason:
            news = news if here else (WAITING, f"given, because {file} {reason}")
        for make in [*here, *reversed(saved)]:
            where = "this notebook" if make in here else file
            answer, sign, why = _try(make, name)
            if sign == RIGHT:
                setattr(self, part, partial(self._guarded, part, getattr(self, part), answer))
                return RIGHT, f"yours, from {where}"
            if sign == WRONG and news[0] != WRONG:
                news = WRONG, f"given, because yours, from {where}, {why}"
                if make in here:  # it is newer than anything that was saved
                    break
        return news

    def _guarded(self, part: str, given: Any, answer: Any, *inputs: Any) -> Any:
        """A check tries small cases, and a part can still go wrong on real data."""
        ours = (limit := Limit()).ours(given, *inputs)
        if self._news[part][0] != RIGHT:
            return ours
        try:
            with redirect_stdout(StringIO()), np.errstate(all="ignore"):
                copies = [np.copy(v) if isinstance(v, np.ndarray) else v for v in inputs]
                result = limit.run(lambda: plain(answer(*copies)), homes(answer))
                return checks(LESSON).agreed(part, result, ours, inputs)
        except (Exception, SystemExit, Stopped) as error:
            words = {Wrong: str(error), Stopped: f"It {error}."}
            why = words.get(type(error), f"It raised {error!r}.")
            self._news[part] = WRONG, f"given, because yours went wrong on real data. {why}"
            print(wrapped(f"{WRONG} Your {part} went wrong here, so ours takes over. {why}"))
            return ours


def _try(make: Maker, name: str) -> tuple[Any, str, str]:
    """An answer, its sign, and what is wrong with it."""
    namespace, limit = {"__name__": "saved_lesson"}, Limit()
    try:
        with redirect_stdout(StringIO()):
            answer = limit.run(partial(make, namespace), [namespace])
            verdict = mark(find(name), answer, limit)
    except Stopped as reason:
        return None, WRONG, str(reason)
    except (Exception, SystemExit) as error:
        return None, WRONG, f"does not run: {type(error).__name__}: {error}"
    reasons = verdict.text.removeprefix("not yet.").strip("\n")
    return answer, verdict.sign, "fails its check:\n" + indent(reasons, "    ")


def _saved(notebook: Notebook, file: str, name: str) -> Iterator[Maker]:
    """The answer to each check of that name. Nothing is run until one is made."""
    found: list[Step] = []
    for number, cell in enumerate((c for c in notebook["cells"] if c["cell_type"] == "code"), 1):
        place = f"{file}, code cell {number}"
        try:
            new = list(steps(code(cell), place))
        except NOT_PYTHON:
            if name in asked(cell):  # it is half typed, and making it raises that error again
                yield partial(lambda *where: list(steps(*where[:2])), code(cell), place)
            continue
        for step in new:
            for answer in (value for key, value, _ in check_calls(step[0]) if key == name):
                yield partial(_made, found, len(found), answer)
            found.append(step)


def _made(found: list[Step], at: int, answer: ast.expr, namespace: dict[str, Any]) -> Any:
    """What is set only below the check counts too: the learner ran the cells out of order."""
    known = set(dir(builtins)).union(*(names(ast.unparse(node)).sets for node, _ in found[:at]))
    below = [step for step in found[at + 1 :] if not names(ast.unparse(step[0])).sets & known]
    imports = [step for step in below if isinstance(step[0], ast.Import | ast.ImportFrom)]
    return evaluate([*imports, *found[:at], *below], answer, found[at][1], namespace)
