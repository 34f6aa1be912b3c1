"""Lists of students, as people keep them."""

import pytest
from openpyxl import Workbook

from svmlib.course.messages import CourseError
from svmlib.course.students import read_students


def ids(folder, text, encoding="utf-8"):
    (folder / "class").write_bytes(text.encode(encoding))
    return read_students(folder / "class")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_on_lines(tmp_path, encoding):
    text = "José  García \r\n\r\nO'Neil, Zoë\r\nAnne-Marie Müller\r\n007"
    assert ids(tmp_path, text, encoding) == [
        "Jose_Garcia",
        "O_Neil_Zoe",
        "Anne-Marie_Muller",
        "007",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No.,First name,Last name,Group\n1,Ana,Lee,A\n2,Bo,Li,B\n,,,", ["Ana_Lee", "Bo_Li"]),
        ("Kernels, autumn;;\nName;Student ID;E-mail\nLee, Ana;0042;a@x.org", ["0042"]),
        ('Student,ID,SIS Login ID\n"Lee, Ana",17,a.lee', ["a.lee"]),
        ("Name\tEmail address\nAna\ta+svm@x.org", ["a_svm@x.org"]),
        ("name\nKaname\n李明\n김민", ["Kaname", "李明", "김민"]),
        ("../../up\n.hidden\n=1+A1\n-rf *\nC:\\a[b]", ["up", "hidden", "1_A1", "rf", "C_a_b"]),
    ],
)
def test_the_id_is_the_best_column_made_safe(tmp_path, text, expected):
    assert ids(tmp_path, text) == expected


def test_a_workbook(tmp_path):
    book = Workbook()
    for row in ["Name", "ID"], ["Ana", 1001], ["Bo", 1002]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert read_students(tmp_path / "class.xlsx") == ["1001", "1002"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("José\nBo\njose\u0301", "rows 1 and 3 "),
        ("Name,ID\nAna,1\nBo,", "row 3 "),
        ("Ana\n..", "row 2 "),
        ("a" * 300, "row 1 "),
        ("Name\n", "no students"),
        ("", "no students"),
        ('Ana\n"Bo', "quotation mark"),
    ],
)
def test_a_doubtful_list_is_refused(tmp_path, text, words):
    with pytest.raises(CourseError, match=words):
        ids(tmp_path, text)
