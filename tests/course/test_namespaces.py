"""A lecture in a real kernel: one Run All, and then back to its earlier slides.

`one_hour` has the most lessons, and cuts them up the most. To run others as their plans change:
SVMLIB_LECTURES="week_03 week_04" pytest tests/course/test_namespaces.py -k "run_all or figure"
"""

import os

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from svmlib import load_divorce
from svmlib.course.lectures import build
from svmlib.notebook import as_bytes, slide_type, tags
from svmlib.outline import plans

# After each cell, keep the first picture of any new figure.
WATCH = """
import builtins
from svmlib.widgets.base import OPEN
builtins.FIRST = {}
get_ipython().events.register(
    "post_run_cell", lambda _: FIRST.update({f: f._picture() for f in OPEN if f not in FIRST})
)
"""
MOVE = """
from tests.notebooks.controls import ends
for figure, first in FIRST.items():
    for control in figure._controls.values():
        if not (control.disabled or control.layout.display == "none"):
            trait, values = ends(control)
            start = getattr(control, trait)
            for value in (next(v for v in values if v != start), start):
                setattr(control, trait, value)
                assert figure._error is None, (figure._description, figure._error)
    if hasattr(figure, "_draw"):
        assert figure._picture() == first, figure._description
print(len(FIRST))
"""


def printed(outputs):
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)


class Talk:
    def __init__(self, client):
        self.client, self.cells = client, list(client.nb.cells)

    def run(self, source, **metadata):
        """nbclient sends only the code. JupyterLab adds the cell's id and metadata."""
        session, cell = self.client.kc.session, new_code_cell(source)
        session.metadata = metadata
        self.client.nb.cells.append(cell)
        self.client.execute_cell(cell, len(self.client.nb.cells) - 1)
        session.metadata = {}
        return printed(cell.outputs)


@pytest.fixture(scope="module", params=os.environ.get("SVMLIB_LECTURES", "one_hour").split())
def talk(request):
    lecture = nbformat.reads(as_bytes(build("Talk", plans()[request.param].pieces)), 4)
    if any(cell.metadata.get("lesson") == "13" for cell in lecture.cells):
        try:
            load_divorce()
        except OSError:
            pytest.skip("divorce.csv was not found; name its folder in SVMLIB_DATA")
    stored = {cell.id: printed(cell.get("outputs", [])) for cell in lecture.cells}
    client = NotebookClient(lecture, timeout=180, store_widget_state=False)
    with client.setup_kernel(cwd=request.config.rootpath):
        talk = Talk(client)
        talk.stored = stored
        talk.run(WATCH)
        for place, cell in enumerate(talk.cells):
            client.execute_cell(cell, place)
        yield talk


def on_slides(talk):
    return [c for c in talk.cells if c.cell_type == "code" and slide_type(c) != "skip"]


def test_run_all_shows_what_the_lessons_show(talk):
    for cell in on_slides(talk):
        if "nbval-ignore-output" not in tags(cell):  # those print times
            assert printed(cell.outputs) == talk.stored[cell.id], cell.source


def test_every_figure_still_works_at_the_end(talk):
    live = [cell for cell in on_slides(talk) if "Live figure" in talk.stored[cell.id]]
    assert int(talk.run(MOVE)) == len(live) >= 3


@pytest.mark.parametrize("client", ["JupyterLab", "nbclient"])
def test_an_edited_cell_on_an_earlier_slide_has_its_own_lessons_variables(talk, client):
    cells = [cell for cell in on_slides(talk) if "image/png" not in str(cell.outputs)]
    assert len({cell.metadata.lesson for cell in cells}) >= 3
    for cell in reversed(cells):
        sent = {**cell.metadata, "cellId": cell.id} if client == "JupyterLab" else {}
        assert talk.run(f"edit = 1\n{cell.source}", **sent) == talk.stored[cell.id], cell.source
        assert f"lesson {cell.metadata.lesson}." in talk.run(
            "%lesson", cellId=cell.id + "?" + client
        )


def test_an_added_cell_can_name_its_lesson_and_stays_in_it(talk):
    first, last = (on_slides(talk)[end].metadata.lesson for end in (0, -1))
    talk.run(f"%lesson {first:0>2}\nmine = 1", cellId="added")
    assert talk.run(f"%lesson {last}\nprint('mine' in dir())", cellId="another") == "False\n"
    assert talk.run("print(mine)", cellId="added") == "1\n"
    talk.run(f"%lesson {last}")
    assert talk.run("print(mine)", cellId="pasted", lesson=first) == "1\n"
