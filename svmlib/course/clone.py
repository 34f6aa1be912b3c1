"""The copy that `make lab` works in, and work that was done in the clone's own notebooks/."""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..files import create, write
from ..notebook import Unreadable, as_bytes, parse, read
from ..outline import HOME, entries
from .merge import merge
from .messages import SAY
from .originals import git

COPY = HOME.parent / "svm-course"  # git ignores it


def adopt(backups: Path) -> Iterator[str]:
    """Bring such work to the copy, once. Nothing in the clone is changed."""
    lessons = {entry.file for entry in entries()}
    changed = _listed("diff", "--name-only", "--relative", "HEAD") & lessons
    work = {name: [(HOME / name).read_bytes()] for name in changed if (HOME / name).is_file()}
    # `git pull` stops for changed notebooks, and says to stash them.
    for name in _listed("diff", "--name-only", "--relative", "stash^", "stash") & lessons:
        work.setdefault(name, []).append(git("show", f"stash:./{name}") or b"")
    if not COPY.exists():
        for name in _listed("ls-files", "--others", "--exclude=.*", "--exclude=__pycache__"):
            if name not in lessons and (HOME / name).is_file():
                create(COPY / name, (HOME / name).read_bytes())  # scenes, tables, lectures

    for name, versions in sorted(work.items()):
        for content in versions:
            receipt = COPY / "backups" / f"clone-{sha256(content).hexdigest()[:8]}" / name
            if not receipt.exists():
                with suppress(Unreadable):  # git's marks of a conflict: the stash has it whole
                    yield _bring(Path(name), content, backups, receipt)
                write(receipt, content)
    if changed:
        yield SAY.clean_the_clone(len(changed), HOME, COPY)


def _bring(name: Path, content: bytes, backups: Path, receipt: Path) -> str:
    notebook, news = parse(content), f"  {name}: your work is brought from the clone."
    if not create(COPY / name, content):
        merged = merge(notebook, read(COPY / name), name)
        create(backups / name, (COPY / name).read_bytes())
        write(COPY / name, as_bytes(merged.notebook), overwrite=True)
        if merged.conflicts:
            news += f" Cells that you changed in both places are in {receipt}"
    return news


def _listed(command: str, *options: str) -> set[str]:
    return set(os.fsdecode(git(command, "-z", *options, "--") or b"").split("\0")) - {""}
