"""Run an answer on one case, and watch what it returns, raises and changes."""

import inspect
import linecache
import sys
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial, wraps
from itertools import islice
from traceback import walk_tb
from types import CodeType, TracebackType
from typing import Any

import numpy as np

from .limit import Stopped

Case = Mapping[str, Any]
ENDLESS = 100_000  # no exercise asks a generator for this many items


class Wrong(Exception):
    """Raised by a `measure` that can say in its own words what is wrong with an answer."""


class Unanswered(Exception):
    """The stub is untouched."""


@dataclass
class Attempt:
    value: Any = None  # what `measure` gave, unless there is an error
    error: BaseException | None = None
    raised_in: CodeType | None = None
    lines: list[str] = field(default_factory=list)  # of the learner's code, on the way to the error
    returned: list[Any] = field(default_factory=list)  # by the answer, each time it was called
    changed: list[str] = field(default_factory=list)  # the inputs that it overwrote


def call(answer: Any, *inputs: Any) -> Any:
    if not callable(answer):
        raise Wrong("Give check the function itself, with no brackets after its name.")
    return answer(*inputs)


def attempt(measure: Any, answer: Any, case: Case, run: Any = lambda work: work()) -> Attempt:
    tried = Attempt()
    # A sympy expression or a kernel can be called too, but is an answer in itself.
    is_function = hasattr(answer, "__name__") or isinstance(answer, partial) or measure is call
    try:
        if callable(answer) and is_function:
            given = _watched(answer, tried)
        else:
            tried.returned.append(_answered(answer))
            given = _lend(answer)
        with np.errstate(all="ignore"):
            tried.value = run(partial(measure, given, *deepcopy(list(case.values()))))
    except Unanswered:
        raise
    except (Exception, SystemExit, Stopped) as error:  # an interrupt goes on, and ends the check
        frames = list(walk_tb(error.__traceback__))
        own = list(walk_tb(learners_part(error.__traceback__, homes(answer))))
        own = [step for step in own if step[0].f_code is not getattr(measure, "__code__", None)]
        error.__context__ = error.__traceback__ = None  # they hold all that the answer has made
        if isinstance(error, NotImplementedError) and own and own[-1] == frames[-1]:
            raise Unanswered from None
        inside_answer = any(frame.f_code.co_name == "watched_answer" for frame, _ in frames)
        refused = isinstance(error, AssertionError) and str(error) and not inside_answer
        tried.error = Wrong(str(error)) if refused else error
        tried.raised_in = frames[-1][0].f_code
        tried.lines = list(dict.fromkeys(_line(frame, line) for frame, line in own))[-3:]
        if not (own or inside_answer or isinstance(tried.error, Wrong | Stopped)):
            kind = type(tried.returned[-1] if tried.returned else answer).__name__
            tried.error = Wrong(
                f"The check cannot use the {kind} that you gave ({type(error).__name__}: {error}). "
                "Is it of the kind and shape that the task asks for?"
            )
    return tried


def homes(answer: Any) -> list[dict]:
    """Where the learner's code is: beside the answer, and anywhere in the running notebook."""
    function = getattr(answer, "func", answer)
    return [getattr(function, "__globals__", {}), vars(sys.modules["__main__"])]


def learners_part(traceback: TracebackType | None, theirs: list[dict]) -> TracebackType | None:
    kept = None
    for frame, line in reversed(list(walk_tb(traceback))):
        if any(frame.f_globals is home for home in theirs):
            kept = TracebackType(kept, frame, frame.f_lasti, line or frame.f_code.co_firstlineno)
    return kept


def plain(value: Any) -> Any:
    """A generator as a list, and a Series or an np.matrix as the array that it stands for."""
    if isinstance(value, Iterator):
        value = list(islice(value, ENDLESS))
        if len(value) == ENDLESS:
            raise Wrong("Your function gives a generator that never ends.")
    if isinstance(value, np.matrix) or (hasattr(value, "to_numpy") and value.ndim == 1):
        return np.asarray(value)
    return tuple(map(plain, value)) if type(value) is tuple else value


def _watched(answer: Any, tried: Attempt) -> Callable[..., Any]:
    @wraps(answer, updated=())
    def watched_answer(*inputs: Any, **named: Any) -> Any:
        lent, lent_named = _lend(inputs), _lend(named)
        try:
            result = plain(answer(*lent, **lent_named))
        finally:
            names = [*_parameters(answer, len(inputs)), *named]
            pairs = zip([*inputs, *named.values()], [*lent, *lent_named.values()], strict=True)
            for name, (before, after) in zip(names, pairs, strict=True):
                if not _intact(before, after) and name not in tried.changed:
                    tried.changed.append(name)
        if result is None:
            raise Wrong("Your function returns nothing. Is a `return` missing?")
        tried.returned.append(_answered(result))
        return _lend(result)

    return watched_answer


def _answered(value: Any) -> Any:
    if value is ...:
        raise Unanswered
    if isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            _answered(part)
    return value


def _lend(value: Any) -> Any:
    """A copy of the data in a value. A model is lent as it is, for it is there to be fitted."""
    if type(value) in (list, tuple):
        return type(value)(map(_lend, value))
    if type(value) is dict:
        return {key: _lend(part) for key, part in value.items()}
    is_data = isinstance(value, np.ndarray | set) or is_table(value)
    return deepcopy(value) if is_data else value


def _intact(before: Any, after: Any) -> bool:
    if before is after:
        return True
    if type(before) is not type(after):
        return False
    if isinstance(before, dict):
        return list(before) == list(after) and _intact([*before.values()], [*after.values()])
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_intact, before, after))
    if isinstance(before, np.ndarray):
        return np.array_equal(before, after, equal_nan=before.dtype.kind in "fc")
    return bool(before.equals(after) if is_table(before) else np.all(before == after))


def is_table(value: Any) -> bool:
    return hasattr(value, "iloc")  # pandas, without the wait to import it


def _parameters(answer: Any, count: int) -> list[str]:
    code = getattr(inspect.unwrap(answer), "__code__", None)
    names = code.co_varnames[: code.co_argcount] if inspect.isfunction(answer) and code else ()
    return [names[i] if i < len(names) else f"number {i + 1}" for i in range(count)]


def _line(frame: Any, number: int) -> str:
    text = linecache.getline(frame.f_code.co_filename, number).strip()
    return f"In {frame.f_code.co_name}, line {number}" + (f":  {text}" if text else ".")
