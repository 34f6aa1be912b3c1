from pathlib import Path

import pytest

from svmlib.notebook import relink


def test_links_follow_their_cells():
    text = "[a](../b.ipynb#C-[1]) [d](#E) [f](https://example.org/g.html)"
    moved = "[a](/b.ipynb#C-[1]) [d](/problems/p.ipynb#E) [f](https://example.org/g.html)"
    assert relink(text, Path("problems/p.ipynb"), "/{}".format) == moved


@pytest.mark.timeout(60)  # in quadratic time, these take hours
@pytest.mark.parametrize("piece", ["[a](#", "[a](b.c#", "[", "[a](b.c", "a.b"])
def test_a_long_text_of_unclosed_links_is_left_alone(piece):
    text = "[a](" + piece * 300_000
    assert relink(text, Path("p.ipynb"), str) == text
