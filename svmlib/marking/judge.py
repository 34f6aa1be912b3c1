"""Mark an answer by what it does, so that any correct answer passes, however it is written."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache, partial
from typing import Any

import numpy as np

from .attempt import Attempt, Unanswered, Wrong, attempt, call, homes, plain
from .compare import numbers, obstacle, real_numbers, same
from .exercise import Exercise
from .limit import Limit, Stopped
from .questions import Question
from .verdict import RIGHT, UNANSWERED, WRONG, Verdict, table

# One who makes a known mistake gets its numbers up to rounding, however lenient the exercise is.
ALIKE = {"relative": 1e-6, "absolute": 1e-9}
ENDLESS = "Does every loop end? Is the same thing worked out again and again?"


def vector(answer: Any, *inputs: Any) -> np.ndarray:
    """What the answer returns, as a flat array of numbers."""
    return real_numbers(call(answer, *inputs)).ravel()


def mark(exercise: Exercise | Question, answer: Any, limit: Limit | None = None) -> Verdict:
    limit = limit or Limit()
    try:
        if isinstance(exercise, Question):
            return limit.run(partial(exercise.mark, answer))
        return _mark(exercise, answer, limit)
    except Unanswered:
        return UNANSWERED
    except Stopped as reason:  # sympy can take for ever over a formula
        return Verdict(WRONG, f"not yet. Comparing yours with ours {reason}. Try a simpler form.")


def _mark(exercise: Exercise, answer: Any, limit: Limit) -> Verdict:
    """Case by case, up to the first that fails. Nothing is worked out before it is needed."""
    wanted = cache(partial(limit.ours, _expected, exercise))

    @cache
    def tried(number: int) -> Attempt:
        run = partial(limit.run, homes=homes(answer), fair=partial(wanted, number))
        return attempt(exercise.measure, answer, exercise.cases[number], run)

    count, changed = len(exercise.cases), dict[str, None]()
    for number, case in enumerate(exercise.cases):
        theirs, expected = tried(number), wanted(number)
        changed |= dict.fromkeys(theirs.changed)
        if theirs.error or not limit.run(partial(_is_right, exercise, theirs, expected)):
            opening, advice = "not yet.", [ENDLESS]
            if isinstance(theirs.error, Stopped):
                opening += f" It is too slow in case {number + 1} of {count}"
                opening += ", and right before that." if number else "."
            elif not (advice := _diagnosis(exercise, tried, wanted, limit)) and not theirs.error:
                advice = obstacle(theirs.value, expected, exercise.tolerance)
            lines = [opening, *table(case, exercise.quantity, expected, theirs), *theirs.lines]
            break
    else:
        if not changed:
            return Verdict(RIGHT, f"right in all {count} cases." if count > 1 else "right.")
        lines = ["not yet. The results are right."]
        advice = _diagnosis(exercise, tried, wanted, limit)
    note = "Your function changes its input {}, which its caller still needs. Work on a copy."
    return Verdict(WRONG, "\n".join([*lines, *map(note.format, changed), *advice]))


def _expected(exercise: Exercise, number: int) -> Any:
    fault = f"The fault is in the exercise, not the answer: in case {number + 1}, `expected`"
    try:
        expected = plain(exercise.expected(*deepcopy(list(exercise.cases[number].values()))))
    except Exception as error:
        raise ValueError(f"{fault} raises {error!r}.") from error
    if expected is None:
        raise ValueError(f"{fault} returns nothing.")
    return expected


def _is_right(exercise: Exercise, tried: Attempt, expected: Any) -> bool:
    return not tried.error and same(tried.value, expected, exercise.tolerance, exercise.tolerance)


def _diagnosis(
    exercise: Exercise, tried: Callable[[int], Attempt], wanted: Callable[[int], Any], limit: Limit
) -> list[str]:
    """Name a known mistake, if the answer behaves just as it does in every case."""
    for diagnosis, mistake in exercise.mistakes.items():
        pairs, right = [], []
        for number, case in enumerate(exercise.cases):
            known = limit.ours(attempt, exercise.measure, mistake, case)
            limit.hurry()
            pairs.append((theirs := tried(number), known))
            right.append(ok := _is_right(exercise, theirs, wanted(number)))
            if not (_is_right(exercise, known, wanted(number)) if ok else _alike(theirs, known)):
                break
        else:
            if all(right):  # so the mistake is to change an input
                told = all(len(theirs.changed) == len(known.changed) for theirs, known in pairs)
            else:
                told = any(_telling(theirs, known) for theirs, known in pairs)
            if told:
                return [diagnosis]
    return []


def _alike(theirs: Attempt, known: Attempt) -> bool:
    if not (theirs.error or known.error):
        return same(theirs.value, known.value, **ALIKE)
    if repr(theirs.error) != repr(known.error):
        return False
    # A measure refuses many answers in the same words, so look at what was refused.
    refused = isinstance(known.error, Wrong) and not all(map(callable, known.returned))
    return not refused or same(tuple(theirs.returned), tuple(known.returned), **ALIKE)


def _telling(theirs: Attempt, known: Attempt) -> bool:
    """Whether agreeing here says anything. Unrelated slips end in the same error, or in nan."""
    if theirs.error and known.error and not isinstance(known.error, Wrong):
        return theirs.raised_in is known.raised_in
    try:
        values = numbers(known.value)
    except Wrong:
        return True
    return not (values.size and np.isnan(values).all())
