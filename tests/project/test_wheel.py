"""The wheel is the whole course: installed far from the checkout, it copies and runs a lesson."""

import os
import site
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import nbformat
import pytest

from svmlib.widgets.base import WIDGET_VIEW
from tests.lessons import HOME, NOTEBOOKS, ROOT, cells


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def install(wheel, home):
    """Make an environment that has the wheel and borrows our dependencies. Return its commands."""
    venv.create(home, symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", vars={"base": str(home)})
    commands = Path(paths["scripts"])
    pip = [sys.executable, "-m", "pip", "--python", home, "install", "--no-index", "--no-deps"]
    run(*pip, wheel, cwd=home)
    # Python does not read the .pth files in a borrowed folder, so the checkout stays out of reach.
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    return commands


def test_the_wheel_holds_the_package_the_notebooks_the_extension_and_nothing_else(wheel):
    sources = [p for p in (ROOT / "svmlib").rglob("*.*") if p.is_file() and p.suffix != ".pyc"]
    expected = {path.relative_to(ROOT).as_posix() for path in sources}
    content = [*NOTEBOOKS, *ROOT.glob("notebooks/checks/**/*.py"), ROOT / "notebooks/outline.toml"]
    content.append(ROOT / "notebooks/editions.json")
    expected |= {f"svmlib/{path.relative_to(ROOT).as_posix()}" for path in content}
    extension = ROOT / "frontend" / "labextension"
    shared = f"svmlib-{wheel.name.split('-')[1]}.data/data/share/jupyter/labextensions/svm-course"
    expected |= {f"{shared}/{p.relative_to(extension).as_posix()}" for p in extension.rglob("*.*")}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_a_lesson_runs_from_an_installed_wheel(wheel, tmp_path):
    home = tmp_path / "environment"
    commands = install(wheel, home)
    run(commands / "svm-course", "--no-launch", cwd=tmp_path)
    copies = [tmp_path / "svm-course" / path.relative_to(HOME) for path in NOTEBOOKS]
    assert [path.read_bytes() for path in copies] == [path.read_bytes() for path in NOTEBOOKS]

    tour = nbformat.read(copies[0], as_version=4)
    tour.cells.append(nbformat.v4.new_code_cell("import svmlib; print(svmlib.__file__)"))
    nbformat.write(tour, copies[0])
    run(commands / "python", "-m", "ipykernel", "install", "--sys-prefix", cwd=tmp_path)
    execute = "from nbclient.cli import main; main()"
    run(commands / "python", "-c", execute, "--inplace", "--timeout=180", copies[0], cwd=tmp_path)

    outputs = [output for cell in cells(copies[0]) for output in cell.get("outputs", ())]
    assert Path(outputs[-1].text.strip()).is_relative_to(home)
    assert any(WIDGET_VIEW in output.get("data", {}) for output in outputs)
