"""A lecture as slides, and a lesson as a handout, in PDF."""

import os
import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from pathlib import Path

from .. import notebook
from ..files import write
from ..notebook import Cell, code, is_live, prose_and_folds, relink, slide_type, tags
from .excerpts import find_lesson
from .messages import CourseError
from .originals import unanswered
from .pdf import as_pdf, boxed, embedded

PICTURE = re.compile(r"!\[([^\[\]]*)\]\(([^()\s]+)\)")


def write_pdf(folder: Path, name: str) -> Path:
    """The name is a lecture's, in the folder's lectures/, or else a lesson's."""
    path = folder / "lectures" / f"{Path(name).name.removesuffix('.ipynb')}.ipynb"
    if path.is_file():
        try:
            cells = notebook.read(path)["cells"]
        except notebook.Unreadable as reason:
            raise CourseError(f"{path} {reason}.") from None
        pdf = as_pdf("slides", notebook.title(cells), slides(cells, path.parent))
    else:
        try:
            path = find_lesson(name)
        except CourseError as error:
            lectures = "".join(f"\n  {p.stem}" for p in sorted(path.parent.glob("*.ipynb")))
            raise CourseError(f"{error}\nor the name of a lecture:{lectures}") from None
        cells = unanswered(path, solutions=False)["cells"]
        pdf = as_pdf("sheet", notebook.title(cells), handout(cells, folder))
    write(target := folder / "pdf" / f"{path.stem}.pdf", pdf, overwrite=True)
    return target


def slides(cells: Sequence[Cell], home: Path) -> Iterator[str]:
    """A page for each press of the show, so that a figure still waits for the prediction."""
    cells, shown = [c for c in cells if slide_type(c) not in ("notes", "skip")], list[str]()
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        shown = [] if slide_type(cell) in ("slide", "subslide") else shown
        shown += _blocks(cell, home, "figure-on-slide")
        if not following or slide_type(following) in ("slide", "subslide", "fragment"):
            yield boxed("slide", *shown)


def handout(cells: Sequence[Cell], home: Path) -> Iterator[str]:
    """The folds are at the end, where they answer no prediction before it is made."""
    notes: list[str] = []
    for cell in (c for c in cells if not {"question", "uses-answers", "next"} & set(tags(c))):
        yield from _blocks(cell, home, "picture")
        folds = prose_and_folds(cell)[1] if cell["cell_type"] == "markdown" else []
        numbered = [*enumerate(folds, len(notes) + 1)]
        yield " ".join(f"*{name}:* note {n}." for n, (name, _) in numbered)
        for n, (name, text) in numbered:
            notes.append(boxed("fold", f"**{n}. {name}**", _on_paper(text, cell, home)))
    yield from [boxed("pagebreak-before", "## Notes"), *notes] if notes else ()


def _blocks(cell: Cell, home: Path, picture: str) -> Iterator[str]:
    if cell["cell_type"] == "markdown":
        yield _on_paper(prose_and_folds(cell)[0], cell, home)
    elif code(cell) and not cell["metadata"].get("jupyter", {}).get("source_hidden"):
        yield f"~~~~~~python\n{cell['source']}\n~~~~~~"
    for output in () if "exercise" in tags(cell) else cell.get("outputs", ()):
        data = {kind: "".join(value) for kind, value in output.get("data", {}).items()}
        words = data.get("text/plain", "".join(output.get("text", "")))
        if "image/png" in data:
            yield boxed(picture, file=embedded(data["image/png"]))
        elif text := data.get("text/latex", data.get("text/markdown")):
            yield f"${text}$" if text.startswith("$\\displaystyle") else text
        elif words and not is_live(output):
            yield boxed("printed", words=words.rstrip())


def _on_paper(text: str, cell: Cell, home: Path) -> str:
    """Links go. So does a picture on the web, but not one that was pasted in, or is in a file."""

    def kept(found: re.Match[str]) -> str:
        pasted = cell.get("attachments", {}).get(found[2].removeprefix("attachment:"), {})
        for kind, content in pasted.items():
            return f"![]({embedded(''.join(content), kind.partition('/')[2])})"
        if not os.path.isfile(file := home / found[2]):
            return found[1]
        return f"![]({embedded(b64encode(file.read_bytes()).decode(), file.suffix[1:].lower())})"

    return relink(PICTURE.sub(kept, text), Path("here.ipynb"), lambda _: None)
