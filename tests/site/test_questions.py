"""The page marks every question of the course as `check` does, in the same words."""

import json
import subprocess
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest
import sympy as sp

from svmlib.marking import Question
from tests.lessons import ROOT, catalogue
from tools.site.questions import answer, options, scheme

pytestmark = pytest.mark.usefixtures("node")

n, gamma = sp.Symbol("n", integer=True, positive=True), sp.Symbol("gamma", real=True)
UNUSUAL = [
    Question(float("inf"), why="Unbounded.", replies={0: "Not 0."}),
    Question(
        (n * (n + 1) / 2, sp.exp(-gamma)), why="Both.", replies={(n**2, sp.exp(gamma)): "Neither."}
    ),
    Question(sp.sqrt(gamma**2), why="Its size.", replies={gamma: "It may be negative."}),
    Question("margin", why="The word.", replies={"street": "Not here."}),
    Question({"a", "c"}, why="Two.", replies={frozenset("a"): "One more."}),
]
QUESTIONS = [*(q for q in catalogue().values() if isinstance(q, Question)), *UNUSUAL]
MARK = """
import { json } from "node:stream/consumers";
import { mark } from "./frontend/site/mark.js";
const asked = await json(process.stdin);
const verdicts = asked.map(([scheme, answers]) => answers.map((typed) => mark(scheme, typed)));
console.log(JSON.stringify(verdicts));
"""


def in_the_page(asked):
    given = json.dumps([(scheme(question), typed) for question, typed in asked], allow_nan=False)
    command = ["node", "--input-type=module", "--eval", MARK]
    marked = subprocess.check_output(command, input=given, cwd=ROOT, encoding="utf-8")
    return json.loads(marked)


def attempts(question):
    """Right, foreseen, nearly right and malformed answers: as typed in the page, and in a cell."""
    keys = [question.answer, *question.replies]
    if options(question):
        return [(option, option) for option in options(question)]
    if isinstance(question.answer, str | set | frozenset):
        words = ["".join(key) for key in keys]
        words += ["".join(p) for p in permutations(words[0][:4])]
        words += ["".join(c) for size in (1, 2, 3, 4) for c in combinations("abcde", size)]
        words += [", ".join(words[0]).upper(), " and ".join(words[0]), f'"{words[0]}"', "it is a"]
        return [(word, word) for word in words]
    lists = [np.ravel(np.array(key, dtype=object)).tolist() for key in keys]
    if any(getattr(entry, "free_symbols", None) for entries in lists for entry in entries):
        tried = [[str(form(e)) for e in es] for es in lists for form in (sp.expand, sp.factor)]
        right = tried[0]
        tried += [[f"{right[0]} {more}", *right[1:]] for more in ("+ 1", "* 1.001", "* u", "2")]
        tried += [[e.replace("**2", square) for e in right] for square in ("²", "^2")]
        return [(", ".join(entries), entries) for entries in [*tried, right * 2]]
    texts = []
    for values in [[float(entry) for entry in entries] for entries in lists]:
        forms = [repr, *(f"{{:{form}}}".format for form in (".3g", ".2g", ".1g", ".2f", "e"))]
        forms += [lambda v, f=f: repr(v * f) for f in (-1, 0.9949, 0.9951, 1.004, 1.006, 2)]
        forms += [lambda v, d=d: repr(v + d) for d in (1e-10, 0.004, 0.009, 0.011, 1)]
        if np.isfinite(values).all():
            forms.append(lambda v: str(Fraction(v).limit_denominator(1000)))
        texts += [f"({', '.join(map(form, values))})" for form in forms]
        texts += [str(values[::-1]), str(values * 2), str(values)[1:-1], f"{values[0]},"]
    return [(text, eval(text, {"inf": np.inf})) for text in texts]


def test_the_page_and_check_agree_on_every_question():
    tried = [attempts(question) for question in QUESTIONS]
    asked = [(q, [typed for typed, _ in pairs]) for q, pairs in zip(QUESTIONS, tried, strict=True)]
    said = set()
    for question, pairs, verdicts in zip(QUESTIONS, tried, in_the_page(asked), strict=True):
        for (typed, value), verdict in zip(pairs, verdicts, strict=True):
            checked = question.mark(value)
            if (
                verdict["sign"] == "?"
            ):  # the same advice on its form, but the page passes no verdict
                assert checked.text.startswith(f"not yet. {verdict['text'][:-1]}"), typed
            else:
                assert verdict == vars(checked), (question.answer, typed)
            said.add(verdict["text"])
        assert {f"not yet. {reply}" for reply in question.replies.values()} <= said
        assert f"right. {question.why}" in said
    advice = ["once more", "rounded too far", "which place", "with a point", "in brackets"]
    advice += ["different letters", "for each item", "no other words", "not contain", "be read"]
    assert [words for words in advice if not any(words in text for text in said)] == []


def test_a_handouts_answer_is_right():
    verdicts = in_the_page([(question, [answer(question)]) for question in QUESTIONS])
    assert {verdict["sign"] for [verdict] in verdicts} == {"✓"}


def test_a_handouts_answer_is_written_as_on_paper():
    numbers = Question((-3 / 7, 0.1 + 0.2, 2**0.5, 1234567, np.inf), why="")
    assert answer(numbers) == "−3/7, 0.3, 1.41421, 1234567, inf"
    assert answer(Question("TATAA", why="")) == "TATAA"


def test_arithmetic_is_read_as_python_reads_it_and_as_people_write_it():
    python = ["-2**2", "2**-1", "2**3**2", "1-2-3", "8/4/2", "2*-3", "1+2*3", "(1+2)*3", ".5e1"]
    python += ["3**0.5", "np.log(5)", "np.sqrt(2)/2", "np.exp(-1)**2", "np.pi", "+1."]
    values = {text: eval(text) for text in python}
    values |= {"−½": -0.5, "2√3": 12**0.5, "2^3": 8, "10⁻²": 0.01, "3×2": 6, "ln 5": np.log(5)}
    values |= {"8 ln 3": 8 * np.log(3), "8ln3": 8 * np.log(3), "1/(2sqrt(7))": 1 / 28**0.5}
    values |= {"7,500": 7500, "1,000,000.5": 1e6 + 0.5, "7 500": 7500, "7,500/2": 3750}
    values |= {"90%": 0.9, "12.5 %": 12.5, "150%": 1.5, "5 per cent": 0.05, "1½": 1.5}
    values |= {"comb(5,2)": 10, "math.comb(103, 100)": 176_851, "5!/3!": 20, "2π": 2 * np.pi}
    values |= {"(1+2)(3+4)": 21, "ln 3^2": np.log(9), "-2(3)²": -18, "½ ln 2": np.log(2) / 2}
    values |= {"(7,500)": (7, 500), "7,500, 2": (7500, 2), "comb(5,2), 3": (10, 3)}
    values |= {"n(n+1)/2": n * (n + 1) / 2, "2n² + 3n": 2 * n**2 + 3 * n, "nk": n * sp.Symbol("k")}
    asked = [(Question(v, why="", tolerance=1e-12), [text]) for text, v in values.items()]
    signs = dict(zip(values, (verdict["sign"] for [verdict] in in_the_page(asked)), strict=True))
    assert signs == dict.fromkeys(values, "✓")


def test_what_cannot_be_read_is_not_called_wrong():
    typed = ["two", "2 2", "(2", "2)", "2+", "()", "(2, 2)*1", "constructor", "alert(2)", "0/0"]
    typed += ["comb(5)", "log(4, 2)", "1 1/2", "2,5", "0,500", "1/2√3", "e^2π", "ln 2π", "$2"]
    [verdicts] = in_the_page([(Question(2, why=""), [*typed, " "])])
    assert [verdict["sign"] for verdict in verdicts] == ["?"] * len(typed) + ["○"]
    assert "two ways" in verdicts[typed.index("1/2√3")]["text"]


def test_what_is_read_and_wrong_is_called_so():
    share, count = (
        Question(0.9, why=""),
        Question(7500, why="", replies={750: "A nought is missing."}),
    )
    asked = [(share, ["0.9%", "90", "80%"]), (count, ["7,600", "7.500", "750%"])]
    verdicts = [verdict for these in in_the_page(asked) for verdict in these]
    assert {verdict["sign"] for verdict in verdicts} == {"✗"} and "nought" in verdicts[-1]["text"]
