"""The `svm-course` command: its arguments, and opening JupyterLab."""

import argparse
import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

from ..marking.problems import Family, families
from ..outline import HOME, OWN, entries
from . import lecture_folder
from .assignments import write_course
from .exams import write_exam
from .homework import write_homework
from .messages import CourseError, plain_name
from .own import start_lesson
from .printing import write_pdf
from .update import copy_notebooks, update

GOES_WITH = {
    "title": ["lecture", "exam", "homework"],
    "lessons": ["exam", "homework"],
    "minutes": ["exam", "homework"],
    "students": ["homework"],
    "homework": ["students"],
    "seed": ["exam"],
}


def launch(folder: Path, notebook: str) -> int:
    """Run JupyterLab with this Python, which is the one that has svmlib."""
    os.chdir(folder)  # nbgrader's panels look here for their configuration
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    command.append(f"--LabApp.default_url=/lab/tree/{quote(notebook)}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    if os.name == "posix":  # Become JupyterLab, so that Ctrl+C and its question work as usual.
        sys.stdout.flush()
        os.execv(sys.executable, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows sends Ctrl+C to both: leave it to Lab
    return subprocess.call(command)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svm-course",
        description="Copy the course to a folder, and open JupyterLab there. "
        "Without --update, your files are never overwritten.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("folder", nargs="?", default="svm-course", metavar="FOLDER", help="default: svm-course")
    add("--no-launch", action="store_true", help="do not open JupyterLab")
    add("--no-solutions", action="store_true", help="leave the solutions out")

    job = parser.add_argument_group("one job at a time").add_mutually_exclusive_group().add_argument
    job("--update", action="store_true", help="bring the newest lessons, and keep all your work")
    parts = "make lectures/NAME.ipynb from parts like 4 (a lesson) and 6:square,recap (sections)"
    job("--lecture", nargs="+", metavar=("NAME", "PART"), help=parts)
    job("--pdf", nargs="+", metavar="WHICH", help="write lectures as slides, lessons as handouts")
    job("--new-lesson", metavar="NAME", help="start your own NAME.ipynb and checks/NAME.py")
    job("--homework", metavar="NAME", help="write handouts/, with other numbers for each student")
    job("--exam", metavar="NAME", help="write exams/NAME/paper.pdf and key.pdf")
    job("--nbgrader", action="store_true", help="write the exercises as an nbgrader course")

    add = parser.add_argument_group("for those jobs").add_argument
    add("--students", type=Path, metavar="FILE", help="one name or id a line, or a spreadsheet")
    add("--title", help="the title of the lecture, the homework or the exam")
    add("--lessons", nargs="+", metavar="TOPIC", help="what to ask about, as 1-7 11; default: 1-14")
    add("--minutes", type=int, metavar="N", help="how long it should take; default: 90")
    add("--seed", type=int, metavar="N", help="make the same exam again")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    parser = make_parser()
    options = parser.parse_args(arguments)
    folder = Path(options.folder).expanduser().resolve()
    if folder.is_file():
        parser.error(f"{folder} is a file. Name a folder, new or old.")
    for option, jobs in GOES_WITH.items():
        if getattr(options, option) is not None and all(getattr(options, j) is None for j in jobs):
            parser.error(f"--{option} goes with --{' or --'.join(jobs)}.")
    if options.nbgrader and options.no_solutions:
        parser.error("--nbgrader needs no --no-solutions: nbgrader takes them out for students.")
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ.get("PATH", "")
    try:
        os.environ[OWN] = str(folder)
        first = _work(folder, options)
    except CourseError as error:
        parser.exit(2, f"svm-course: {error}\n")
    except OSError as error:
        if options.update:
            parser.error(f"{error}. Nothing is lost: mend that, and run the update again.")
        parser.error(f"cannot copy to {folder}: {error.strerror or error}. Try another folder.")
    except KeyboardInterrupt:
        parser.exit(130, "\nStopped. Nothing is lost: run the same command again to finish.\n")
    finally:
        del os.environ[OWN]
    return launch(folder, first) if first and not options.no_launch else 0


def _work(folder: Path, options: argparse.Namespace) -> str | None:
    """Do the job and say so. Give the notebook to open, if there is one."""
    if options.nbgrader:
        print(write_course(folder))
    elif options.homework is not None:
        from .students import read_students  # pandas is slow to import

        name, students = plain_name(options.homework), read_students(options.students.expanduser())
        given = {option: getattr(options, option) for option in ("title", "lessons", "minutes")}
        print(write_homework(folder, name, students, _families(options.lessons), given))
    elif options.exam is not None:
        home = folder / "exams" / plain_name(options.exam)
        title = options.title or options.exam.replace("_", " ").capitalize()
        print(write_exam(home, title, _families(options.lessons), options.minutes, options.seed))
    elif options.pdf:
        lecture_folder.rebuild(folder)
        _say(f"Wrote {write_pdf(folder, name)}" for name in options.pdf)
    else:
        return _bring_lessons(folder, options)
    return None


def _bring_lessons(folder: Path, options: argparse.Namespace) -> str:
    solutions, first = not options.no_solutions, entries()[0].file
    if options.lecture:
        name, *parts = options.lecture
        lecture, replaced = lecture_folder.add(folder, name, options.title, parts, solutions)
        if replaced:
            print(f"Replaced {lecture.name}, which nobody had edited.")
        first = lecture.relative_to(folder).as_posix()
    elif options.new_lesson is not None:
        first = start_lesson(folder, options.new_lesson)
    is_own = bool(options.lecture or options.new_lesson)
    if options.update:
        _say(update(folder, solutions))
    elif folder != HOME:
        print(copy_notebooks(folder, solutions, brief=is_own), end="")
    _say(lecture_folder.rebuild(folder))
    if is_own:
        print(f"Your {'lecture' if options.lecture else 'lesson'} is {folder / first}")
    return first


def _families(topics: Sequence[str] | None) -> list[Family]:
    try:
        return families(topics and " ".join(topics).replace(",", " ").split())
    except ValueError as error:
        raise CourseError(str(error)) from None


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, flush=True)
