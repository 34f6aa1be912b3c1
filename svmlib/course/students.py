"""A list of students, as ids that can name folders."""

import re
from pathlib import Path
from unicodedata import normalize

from ..data.tables import files
from .messages import CourseError

HEADINGS = [  # the best first. A bare "No." is none: those numbers change when someone joins
    r"(sis)?(username|login(id)?)",
    r"(student|user|sisuser)?id(number)?|(student|matriculation)(number|no)",
    r"email(address)?",
    r"(first|last|given|family|full|student|sur|fore)?names?|students?",
]


def read_students(path: Path) -> list[str]:
    """One for each row, from the best of the columns. With no headings, all its cells count."""
    try:
        with files.naming(str(path)):
            if (content := path.read_bytes()).startswith(files.ZIP):
                rows = files.workbook_rows(content, None)[0]
            else:
                text = files.decode(content, None, files.CODE_PAGES)[0] if content else ""
                rows = files.text_rows(text, max(",;\t", key=text.count))
    except (OSError, ValueError) as error:
        raise CourseError(f"the list of students cannot be read. {error}") from None
    top, columns = _headings(rows)
    found: dict[str, tuple[int, str]] = {}
    for row, cells in rows.items():
        if row > top and any(cells):
            student = _as_id(" ".join(c for n, c in enumerate(cells) if n in columns or not top))
            if not 0 < len(student.encode()) <= 200:
                raise CourseError(f"row {row} of {path} has no name or id that can name a folder.")
            if (first := found.setdefault(student.casefold(), (row, student))[0]) != row:
                raise CourseError(
                    f"rows {first} and {row} of {path} are both {student}. Delete one, or if "
                    "they are two people, tell them apart."
                )
    if not found:
        raise CourseError(f"{path} has no students. Put a name or an id on each line.")
    return [student for _, student in found.values()]


def _headings(rows: files.Rows) -> tuple[int, list[int]]:
    """Their row, which a title may stand above, and the columns to take."""
    for pattern in HEADINGS:
        for row, cells in list(rows.items())[:5]:
            words = [re.sub(r"[\W_]", "", cell).casefold() for cell in cells]
            if columns := [n for n, word in enumerate(words) if re.fullmatch(pattern, word)]:
                return row, columns if pattern == HEADINGS[-1] else columns[:1]
    return 0, []


def _as_id(name: str) -> str:
    """Without accents, which file systems spell in two ways, and with _ for what is unsafe."""
    plain = normalize("NFC", re.sub("[\u0300-\u036f]", "", normalize("NFKD", name)))
    return re.sub(r"[^\w.@-]+", "_", plain).strip("_.@-")
