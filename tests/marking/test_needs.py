"""Which pieces of code another needs."""

import pytest

from svmlib.marking.needs import names, needed, without_figures


def test_needs_follow_late_lookups_and_changes_but_not_figures():
    cells = [
        "import numpy as np",
        "def f():\n    return scale * rows[0]",
        "scale, rows = 2, []",
        "unused = np.ones(3)",
        "for i in range(3):\n    rows.append(np.sqrt(i))",
        "def axes(ax):\n    pass\n\n\n@live(\n    a=slider(unused),\n)\ndef draw(ax):\n    pass",
        "print(f(), axes)",
        "scale = 3",
    ]
    assert needed(cells, [6]) == {0, 1, 2, 4, 5, 6}
    assert "live" not in without_figures(cells[5])
    assert without_figures("X = 1\nPlayground(\n    X,\n)") == "X = 1"


@pytest.mark.parametrize(
    ("pieces", "places"),
    [
        (["n = 1", "n = 2", "n += 1", "n"], {1, 2, 3}),
        (["n = 1", "if rare: n = 2", "n"], {0, 1, 2}),
        (["n = 1", "def f(): return n\nm = f()", "n = 2", "m"], {0, 1, 2, 3}),
        (["n = 1", "def f(): return n", "g = [f]", "n = 2", "g[0]()"], {0, 1, 2, 3, 4}),
        (["n = 1", "def f(m=n): return m", "n = 2", "f()"], {0, 1, 3}),
        (["from math import *", "n = 1", "abs(n)"], {1, 2}),
        (["from math import *", "n = %time sqrt(4)", "def half_typed(:", "n"], {0, 1, 3}),
    ],
)
def test_a_name_comes_from_where_it_was_last_set(pieces, places):
    assert needed(pieces, [len(pieces) - 1]) == places


def test_a_learners_cell_may_fail_so_what_it_replaces_is_still_needed():
    assert needed(["n = 1", "1 / 0\nn = 2", "n"], [1, 2]) == {0, 1, 2}


@pytest.mark.parametrize("source", ["(" * 500, "-" * 10**5 + "1", "n = 1\0"], ids=len)
def test_text_that_no_parser_takes_sets_nothing(source):
    assert names(source).sets == set()
