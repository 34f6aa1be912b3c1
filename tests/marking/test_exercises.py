"""The marking of exercises. The lessons' own solutions are tried in tests/notebooks."""

import signal
import subprocess
import sys
from _thread import interrupt_main
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import cycle
from pathlib import Path
from threading import Timer

import numpy as np
import pandas as pd
import pytest
import sympy as sp

from svmlib import check
from svmlib.marking import RIGHT, WAITING, WRONG, Exercise, Wrong, mark
from tests.lessons import catalogue

EXERCISES = {name: item for name, item in catalogue().items() if isinstance(item, Exercise)}
DOUBLE = Exercise(
    cases=[{"v": np.array([2.0, 0.0])}, {"v": np.array([1.0, 3.0])}],
    expected=lambda v: 2 * v,
    mistakes={"That squares it.": lambda v: v**2},
)


def both_entries(answer, v):
    if len(answer(v)) != 2:
        raise Wrong("Give two numbers.")
    return answer(v)


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_fails_with_its_own_diagnosis(name):
    exercise = EXERCISES[name]
    assert exercise.mistakes
    for diagnosis, mistake in exercise.mistakes.items():
        verdict = mark(exercise, mistake)
        assert verdict.sign == WRONG, diagnosis
        assert verdict.text.endswith(diagnosis)
        lines = verdict.printed(name).split("\n")  # they fit a screen of 1366 by 768
        assert len(lines) <= 25, diagnosis
        assert max(map(len, lines)) <= 96, diagnosis


@pytest.mark.parametrize("name", EXERCISES)
def test_nonsense_never_passes_or_crashes(name):
    for nonsense in (lambda *_: 0, lambda *_: "no", lambda *_: np.nan, lambda *_: [], "no", None):
        assert mark(EXERCISES[name], nonsense).sign == WRONG


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        iter,
        pd.Series,
        sp.Array,
        np.float32,
        lambda v: pd.Series(v, index=["p", "q"]),
        lambda v: [Fraction(t) for t in v],
        lambda v: [Decimal(t) for t in v],
        lambda v: (sp.sqrt(int(t) ** 2) for t in v),
    ],
)
def test_a_right_value_passes_whatever_its_type(form):
    assert mark(DOUBLE, lambda v: form(v + v)).sign == RIGHT


@pytest.mark.parametrize(
    ("form", "words"),
    [
        (sp.Matrix, "shape (2, 1), and it should have shape (2,). The numbers are right"),
        (lambda v: v[None].view(np.matrix), "make it flat"),
        (pd.DataFrame, "make it flat"),
        (set, "Yours is a set"),
        (lambda v: dict(enumerate(v)), "Yours is a dict"),
        (lambda v: [str(t) for t in v], "holds text"),
        (lambda v: v + 0j, "complex"),
        (lambda v: v * sp.Symbol("s"), "the symbol s"),
        (lambda v: [v[0], v[1:]], "differ in length"),
        (lambda v: [v.sum, v.sum], "where a number should be"),
        (lambda v: [10**400, 0], "too large"),
        (cycle, "never ends"),
        (lambda v: range(2**62), "far too many"),
    ],
)
def test_a_value_of_the_wrong_form_is_refused_with_the_reason(form, words):
    verdict = mark(DOUBLE, lambda v: form(v + v))
    assert verdict.sign == WRONG
    assert words in verdict.text


def test_a_value_that_a_measure_cannot_use_is_not_blamed_on_the_learners_code():
    length = Exercise([3], lambda n: n, measure=lambda answer, n: len(answer(n)))
    text = mark(length, lambda n: 2.5).text
    assert "cannot use the float" in text
    assert "It raised" not in text


def test_a_difference_that_the_table_hides_is_spelt_out():
    text = mark(Exercise([100], np.ones), lambda n: 1.0 * (np.arange(n) != 50)).text
    assert text.endswith("They differ most at [50]: expected 1, yours 0.")


def test_a_huge_result_does_not_flood_the_verdict():
    for huge in (list(range(10**4)), "x" * 10**4, "x\n" * 500, np.ones((9, 9, 9))):
        text = mark(DOUBLE, lambda v, huge=huge: huge).text
        assert len(text) < 1200
        assert text.count("\n") < 25


@pytest.mark.parametrize(
    ("data", "change"),
    [
        (np.array([1.0, np.nan]), lambda v: v.fill(0)),
        (np.array([2, 1]), lambda v: v.sort()),
        ([(1, 2)], lambda v: v.append(3)),
        ([np.ones(2)], lambda v: v[0].fill(0)),
        ({"a": [1]}, lambda v: v["a"].clear()),
        ({1, 2}, lambda v: v.pop()),
        (pd.DataFrame({"a": [1, 2]}), lambda v: v.pop("a")),
    ],
)
def test_an_answer_that_changes_its_input_fails(data, change):
    def size(things):
        count = len(things)
        change(things)
        return count

    exercise = Exercise([(data,)], len)
    assert mark(exercise, lambda things: len(things)).sign == RIGHT
    assert "changes its input things" in mark(exercise, size).text
    assert mark(exercise, partial(size)).sign == WRONG
    assert mark(exercise, len).sign == RIGHT


def test_an_exception_shows_its_lines_in_a_notebook_cell():
    cell = "def half(v):\n    return np.linalg.inv(v)\n\ndef twice(v):\n    return 4 * half(v)\n"
    script = f"""
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell("import numpy as np; from svmlib import Exercise, check")
shell.run_cell({cell!r} + "check(Exercise([np.ones(2)], lambda v: 2 * v), twice)")
"""
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], encoding="utf-8")
    assert said.splitlines()[-2:] == [
        "In twice, line 5:  return 4 * half(v)",
        "In half, line 2:  return np.linalg.inv(v)",
    ]


def test_one_interrupt_ends_an_endless_answer_and_shows_only_the_learners_lines():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    started = []

    def endless(v):
        started.append(Timer(0.01, interrupt_main))
        started[-1].start()
        while True:
            pass

    with pytest.raises(KeyboardInterrupt) as caught:
        check(DOUBLE, endless)
    assert len(started) == 1
    assert {entry.path for entry in caught.traceback} == {Path(__file__)}
    assert caught.traceback[-1].name == "endless"


@pytest.mark.parametrize(
    ("mistake", "other", "settings"),
    [
        (lambda v: v[2], lambda v: v[::-1][2], {}),  # the same IndexError
        (lambda v: v * np.nan, lambda v: np.log(-1 - v), {}),
        (lambda v: 3 * v, lambda v: 3.02 * v, {"tolerance": 0.05}),
        (lambda v: 1e-6 * v, lambda v: 0 * v, {"tolerance": 1e-4}),
        (lambda v: v[:1], lambda v: 2 * v[1:], {"measure": both_entries}),
    ],
)
def test_another_slip_that_looks_alike_gets_no_diagnosis(mistake, other, settings):
    verdict = mark(replace(DOUBLE, mistakes={"A known one.": mistake}, **settings), other)
    assert verdict.sign == WRONG
    assert "A known one." not in verdict.text


def test_a_known_mistake_that_raises_is_recognised_in_other_words():
    mistakes = {"0 has no inverse.": lambda n: 1 / n}
    exercise = Exercise([2, 0], lambda n: 1 / n if n else 0, mistakes)
    assert mark(exercise, lambda count: 2 / (2 * count)).text.endswith("0 has no inverse.")


def test_a_stub_gets_a_neutral_line():
    def later(v):
        raise NotImplementedError

    assert {mark(DOUBLE, stub).sign for stub in (lambda v: ..., ..., later)} == {WAITING}


def test_a_wrong_answer_gets_the_input_and_both_values():
    assert mark(DOUBLE, lambda v: v * v).text.split("\n") == [
        "not yet.",
        "                v = [1., 3.]",
        "  expected result = [2., 6.]",
        "      your result = [1., 9.]",
        "That squares it.",
    ]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda v: v[5], "raised IndexError"),
        (lambda v: np.add(v, v, out=v) + v, "changes its input v"),
        (lambda v: v @ v[:1], "(lambda v: v @ v[:1],"),
        (lambda v: sys.exit(), "raised SystemExit"),
        (lambda v: sp.Set().inf, "NotImplementedError"),
        (lambda: 0, "takes 0 positional arguments"),
        (lambda v: None, "`return` missing"),
        (lambda v: 2 * v[:, None], "shape (2, 1)"),
        (np.array([4.0, 0.0]), "the function itself"),
    ],
)
def test_other_slips_are_named(answer, words):
    verdict = mark(DOUBLE, answer)
    assert verdict.sign == WRONG
    assert words in verdict.text


def test_a_mistyped_name_gets_the_nearest_one():
    with pytest.raises(ValueError, match="nearest name is 'polynomial_kernels.cubic'"):
        check("polynomial_kernel.cubic", ...)


def test_strict_raises_unless_the_answer_is_right(capsys):
    check("start_here.dot", np.dot, strict=True)
    for answer in (np.multiply, lambda x, z: ..., lambda x, z: 1 / 0):
        with pytest.raises(AssertionError, match="start_here.dot"):
            check("start_here.dot", answer, strict=True)
    assert [line[0] for line in capsys.readouterr().out.split("\n") if ".dot: " in line] == [
        *"✓✗○✗"
    ]
