"""The Python packages of the course in the browser, each as its files by their paths."""

import json
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path
from subprocess import PIPE, STDOUT
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from . import pyodide

ROOT = Path(__file__).resolve().parents[2]
Files = dict[str, bytes]

# What svmlib asks for and a browser has no use for: the server, and the widgets' JavaScript.
LEFT_OUT = {"jupyterlab", "nbformat", "jupyterlab-widgets", "widgetsnbextension"}
NEVER_READ = (".pyc", ".pyx", ".pxd", ".pxi", ".tp", ".h", ".c", ".cpp", ".a", ".map")
SAMPLES = ("scipy/misc/ascent.dat", "scipy/misc/face.dat", "matplotlib/mpl-data/sample_data/")


def build_wheel(folder: Path) -> Path:
    """Build svmlib's wheel into a folder."""
    command = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-t",
        "wheel",
        "-d",
        str(folder.resolve()),
    ]
    built = subprocess.run(command, cwd=ROOT, check=True, stdout=PIPE, stderr=STDOUT, text=True)
    return folder / Path(built.stdout.splitlines()[-1]).name


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def from_pyodide(folder: Path) -> dict[str, Files]:
    entries = pyodide.packages(folder).items()
    found = {name: _lean(unzipped(folder / entry["file_name"])) for name, entry in entries}
    found["scipy"] |= found.pop("openblas")  # which nothing imports by name
    fonts = "matplotlib/fontlist.json"
    found["matplotlib"][fonts] = _font_cache(found["matplotlib"], fonts)
    fixes = "sklearn/utils/fixes.py"
    found["scikit-learn"][fixes] = _without_early_imports(found["scikit-learn"][fixes].decode())
    return found


def _without_early_imports(source: str) -> bytes:
    """Or the first import of scikit-learn would load pandas and half of SciPy, and use neither."""
    searches = ["line_search_wolfe1", "line_search_wolfe2"]
    late = [f"{s} = lambda *a, **k: scipy.optimize._linesearch.{s}(*a, **k)" for s in searches]
    for old, new in {
        "import scipy.stats": "",  # SciPy imports a subpackage at its first use.
        "import pandas as pd": "pd = None",
        f"from scipy.optimize._linesearch import {', '.join(searches)}": "; ".join(late),
    }.items():
        if source.count(old) != 1:
            raise RuntimeError(f"scikit-learn's utils/fixes.py no longer has {old}")
        source = source.replace(old, new)
    return source.encode()


def _font_cache(files: Files, name: str) -> bytes:
    """Pyodide's is marked as a later matplotlib's, so each start would make a new one."""
    cache = json.loads(files[name]) | {"_version": 330}
    for kind in "afmlist", "ttflist":
        cache[kind] = [f for f in cache[kind] if f"matplotlib/mpl-data/{f['fname']}" in files]
    return json.dumps(cache).encode()


def from_here(had: Iterable[str]) -> dict[str, Files]:
    """The rest of what svmlib needs, as installed here, and so in the versions of `make lab`.

    Those that have compiled parts have the same in plain Python beside them.
    """
    found: dict[str, Files] = {}
    waiting = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    browser = {"extra": "", "sys_platform": "emscripten", "python_version": "3.12"}
    while waiting:
        need = Requirement(waiting.pop())
        name = canonicalize_name(need.name)
        if name in {*found, *had, *LEFT_OUT} or (need.marker and not need.marker.evaluate(browser)):
            continue
        installed = distribution(name)
        waiting += installed.requires or []
        paths = [p for p in installed.files or () if p.suffix not in (".so", ".pyd", ".pyc")]
        found[name] = _lean(
            {
                p.as_posix(): p.read_binary()
                for p in paths
                if p.parts[0] != ".." and p.name != "RECORD"
            }
        )
    return found


def ours(wheel: Path) -> dict[str, Files]:
    """svmlib, the notebooks that only an update needs, and what adapts the browser's Python."""
    files = {name: data for name, data in unzipped(wheel).items() if ".data/" not in name}
    notebooks = {name: files.pop(name) for name in list(files) if name.endswith(".ipynb")}
    inside = Path(__file__).with_name("inside").glob("*.py")
    return {
        "svmlib": files,
        "notebooks": notebooks,
        "svm-browser": {f"svm_browser/{path.name}": path.read_bytes() for path in inside},
    }


def _lean(files: Files) -> Files:
    return {
        name: data
        for name, data in files.items()
        if not name.endswith(NEVER_READ)
        and not name.startswith(SAMPLES)
        and "tests" not in name.split("/")[:-1]
    }
