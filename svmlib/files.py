"""The one way in which the course writes a file."""

import os
import shutil
from itertools import count
from pathlib import Path
from uuid import uuid4

_OR_ELSE = "Choose another name, or add overwrite=True."


def write(path: Path, content: bytes, *, overwrite: bool = False) -> None:
    """Write a file in one step: however this ends, the path never holds a part of it.

    Without `overwrite`, anything that has this name stays, and FileExistsError is raised.
    """
    if not overwrite and os.path.lexists(path):
        raise FileExistsError(f"{str(path)!r} is there already. {_OR_ELSE}")
    path = Path(os.path.realpath(path))  # a link stays a link
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(f"{str(path)!r} is read-only.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        draft.unlink(missing_ok=True)


def create(path: Path, content: bytes) -> bool:
    """Write a new file. If anything is there already, leave it and return False."""
    if is_new := not os.path.lexists(path):
        write(path, content)
    return is_new


def free_name(wish: Path) -> Path:
    """The path itself, or if that is taken the first of NAME-2, NAME-3, … that is not."""
    paths = (wish.with_stem(f"{wish.stem}-{n}") if n > 1 else wish for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))
