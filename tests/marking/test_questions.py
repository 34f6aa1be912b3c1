"""The marking of quiz questions and problems."""

import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

from svmlib.marking.catalogue import KINDS, checks, lessons, listed
from svmlib.marking.questions import Question
from svmlib.marking.verdict import RIGHT, WAITING, WRONG
from tests.lessons import catalogue

QUESTIONS = {name: item for name, item in catalogue().items() if isinstance(item, Question)}

gamma, x = sp.Symbol("gamma", positive=True), sp.Symbol("x")
g, t = sp.Symbol("gamma"), sp.Symbol("x", real=True)
LETTER = Question("b", why="Because.", replies={"a": "Not a.", "c": "Not c."})
MATCHING = Question("cadb", why="Because.", replies={"acdb": "Two are swapped."})
SEVERAL = Question({"a", "c"}, why="Because.", replies={"abc": "One too many."})
THIRD = Question(1 / 3, why="Because.", replies={2 / 3: "Halve it."})
COUNT = Question(1001, why="Because.")
PAIR = Question((0, -0.5), why="Because.", replies={(0, 0.5): "A sign."})
FORMULA = Question(
    sp.exp(-gamma * x**2), why="Because.", replies={sp.exp(-gamma * sp.Abs(x)): "Square it."}
)
ENDLESS = Question(sp.oo, why="Because.", replies={0: "More."})
TWO = Question({"a", "d"}, why="Because.", replies={"ac": "Not c."})
YES = Question("yes", why="Because.", replies={"no": "Look again."})
ROOTS = Question((1 + 3**0.5 / 2, 1 - 3**0.5 / 2), why="Because.")
EXAMPLES = [LETTER, MATCHING, SEVERAL, THIRD, COUNT, PAIR, FORMULA, ENDLESS]
every_question = pytest.mark.parametrize(
    "question", [*EXAMPLES, *QUESTIONS.values()], ids=[*map(str, range(len(EXAMPLES))), *QUESTIONS]
)


@every_question
def test_the_answer_and_its_source_are_right_and_each_reply_is_reached(question):
    for answer in (question.answer, eval(question.source, {})):
        assert question.mark(answer).text == f"right. {question.why}"
    for wrong, reply in question.replies.items():
        assert question.mark(wrong).text == f"not yet. {reply}"
    assert question.mark(...).sign == WAITING


@every_question
def test_nonsense_is_refused_and_does_not_draw_out_the_answer(question):
    junk = (None, np.nan, -987.6, "zzz", "", "1 +", "(", [], {}, print, np.ndarray, np.eye(7), 1j)
    for nonsense in (*junk, sp.Symbol("unheard_of"), sp.Eq(x, 1), 10**400, "[][1]"):
        verdict = question.mark(nonsense)
        assert verdict.sign == WRONG, nonsense
        assert question.why not in verdict.text


@every_question
def test_a_choice_has_a_reply_of_its_own_for_each_wrong_option(question):
    if isinstance(question.answer, str) and len(question.answer) == 1:
        options = "".join(sorted([question.answer, *question.replies]))
        assert len(options) > 1
        assert "abcdefgh".startswith(options)
        assert len(set(question.replies.values())) == len(question.replies)


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        (LETTER, ["B", " b ", "b.", "(b)", "**b.**", ["b"]]),
        (MATCHING, ["C A D B", "c, a, d, b", ("c", "a", "d", "b"), "c, a, d and b"]),
        (SEVERAL, ["ca", "a, c", {"c", "a"}, "a and c", "A AND C", ["a", "and", "c"]]),
        (THIRD, [0.333, 0.3333, Fraction(1, 3), sp.Rational(1, 3), np.float32(1 / 3), [1 / 3]]),
        (COUNT, [1001.0, sp.binomial(14, 4), np.int64(1001)]),
        (PAIR, [[0, -1 / 2], np.array([[1e-17], [-0.5]]), sp.Matrix([0, -sp.S.Half])]),
        (FORMULA, [1 / sp.exp(g * t * t), sp.exp(-g) ** (t**2), "exp(-gamma * x^2)"]),
        (FORMULA, ["exp(−gamma·x²)", "exp(gamma × x⁴ / x²)⁻¹"]),
        (Question(0.8, why="Because.", tolerance=0.05), [0.76, 0.84]),
    ],
)
def test_a_right_answer_passes_in_any_spelling(question, answers):
    assert [answer for answer in answers if question.mark(answer).sign != RIGHT] == []


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        (LETTER, -1.5, 'in quotes, with one of "a", "b", "c"'),
        (LETTER, sp.Symbol("b"), "in quotes"),
        (LETTER, "e", "'e' is not an option"),
        (LETTER, "abc", "not an option"),
        (MATCHING, "cad", "Give 4 letters"),
        (MATCHING, "abcd", "once more"),
        (SEVERAL, "a", "once more"),
        (TWO, "a", "Give 2 different letters"),
        (TWO, "abd", "Give 2 different letters"),
        (TWO, "bd", "once more"),
        (TWO, "kernels a, d", "only the letters"),
        (YES, "y", 'Choose one of "no", "yes"'),
        (ROOTS, (1.866, 0.13), "more figures"),
        (ROOTS, (1.87, 0.13), "more figures"),
        (ROOTS, (1.7, 0.13), "once more"),
        (ROOTS, (0.134, 1.87), "which place"),
        (Question(1 / 8, why="Because."), 0.13, "more figures"),
        (Question(1 / 24, why="Because."), 0.04, "more figures"),
        (Question(1 / 1000, why="Because."), 0, "once more"),
        (Question((0, 1, 1), why="Because."), (1, 0, 1), "once more"),
        (FORMULA, "exp(-gamma x x)", "Write * between factors"),
        (FORMULA, "(1 - x)(1 + x)", "Write * between factors"),
        (FORMULA, "exp(-γ * x²)", "It may use gamma, x"),
        (THIRD, "0.333", "without quotes"),
        (THIRD, 0.33, "more figures"),
        (THIRD, 0.34, "once more"),
        (THIRD, 0.667, "Halve it."),
        (THIRD, (0, 333), "with a point"),
        (COUNT, 1002, "once more"),
        (PAIR, -0.5, "Give 2 numbers"),
        (PAIR, (-0.5, 0), "which place"),
        (FORMULA, sp.exp(-g * t), "once more"),
        (FORMULA, sp.Symbol("z") * g, "should not contain z"),
        (Question(sp.Abs(x), why="Because."), x, "once more"),
    ],
)
def test_a_wrong_answer_is_told_what_would_help(question, answer, words):
    verdict = question.mark(answer)
    assert verdict.sign == WRONG
    assert words in verdict.text


def test_a_bare_letter_in_a_notebook_is_told_to_take_quotes():
    cells = ["from svmlib import check", "check('margins.q2', c)", "check('margins.q1', d)"]
    cells += ["check('margins.q2', undefined)", "b = 'red'\ncheck('margins.q2', b)", "1 +"]
    script = f"""
from IPython.core.interactiveshell import InteractiveShell
for cell in {cells!r}:
    InteractiveShell.instance().run_cell(cell)
"""
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script], encoding="utf-8")
    assert re.findall(r'write it in quotes: "(\w+)"', said) == ["c", "b"]
    assert "Error in callback" not in said


def test_a_question_and_the_command_do_not_wait_for_scikit_learn():
    script = """
import sys, svmlib.course
from svmlib.marking import find
from svmlib.marking.catalogue import lessons, listed
for lesson in lessons():
    [find(name).mark("a") for name, kind in listed(lesson).items() if kind == "QUESTIONS"]
    assert "sklearn" not in sys.modules, lesson
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("lesson", lessons())
def test_a_file_of_checks_writes_out_each_name(lesson):
    """`progress` reads them from the two dictionaries, without running the file."""
    names = {f"{lesson}.{key}": k for k in KINDS for key in getattr(checks(lesson), k, ())}
    assert listed(lesson) == names
