"""What a spreadsheet would take for a formula is marked as text, and nothing else is touched."""

from io import StringIO

import pytest

from svmlib import load_csv
from svmlib.data.cells import inert


@pytest.mark.parametrize(
    "cell",
    ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "＝1", "-inf", "+44 207 946 000", "- a"],
)
def test_a_formula_gets_an_apostrophe(cell):
    assert inert(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["-3", "+3", "-1.5e-3", "-1 234,5", "-12%", "-", "", "a=b", "007"])
def test_a_number_or_plain_text_does_not(cell):
    assert inert(cell) == cell


@pytest.mark.parametrize("text", ["=1+1", "'=1+1", "'tis", "@b", "'-3"])
def test_the_reader_brings_the_text_back(text):
    X, y = load_csv(StringIO(f"{inert(text)},y\n1,{inert(text)}\n2,plain"))
    assert (list(X), list(y)) == ([text], [text, "plain"])
