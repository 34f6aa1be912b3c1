"""What the command says: when a job is done, and when it cannot go on."""

import re
from typing import Any

from ..texts import TEXTS

SAY: Any = TEXTS.get_template("command.txt").module


class CourseError(Exception):
    """Something that the user can mend. The message says how."""


def plain_name(name: str) -> str:
    """A name that the user chose, if it is safe as a file's."""
    if not re.fullmatch(r"\w[\w .-]{0,100}", name):
        raise CourseError(f"{name!r} cannot name a file. Use letters, digits, spaces, - and _.")
    return name
