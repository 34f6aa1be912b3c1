"""The course in the browser: its start beside JupyterLite's plain recipe, and its sliders beside
those of `make lab`. The host is on loopback and compresses nothing.
"""

import json
import shutil
import tempfile
import time
from hashlib import sha256
from pathlib import Path

from playwright.sync_api import BrowserContext, Locator

from svmlib.outline import entries
from tools.browser.lab import Notebook, jupyter_lab
from tools.browser.lite import Host, browser, host, open_notebook
from tools.lite import build, jupyterlite, packages, pyodide
from tools.lite.archives import zipped

from .browser import ONE_THREAD, WATCH, _race
from .report import Row

TOUR = entries()[0].file
SLIDERS = [  # what is moved, in which notebook, and how it is found
    ("the playground", TOUR, ".svm-live:has(.svm-plane)"),
    ("a live figure", "06_gaussian_kernel.ipynb", ".svm-live:has(img.svm-picture)"),
]


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        if not build(work / "ours"):
            return []
        _build_plainly(work / "plain", work / "ours" / "files", work)
        course = shutil.copytree(work / "ours" / "files", work / "course")
        with jupyter_lab(course, environment=ONE_THREAD) as lab, host(work / "ours") as site:
            chromium = lab.browser.browser_type
            with host(work / "plain") as plain, browser(work / "profile-1", chromium) as context:
                theirs = _visit(context, plain, press=True)
            with browser(work / "profile-2", chromium) as context:
                first = _visit(context, site)
            with browser(work / "profile-2", chromium) as context:
                rows = _start_rows(first, _visit(context, site), theirs)
                for what, path, figure in SLIDERS:
                    here = open_notebook(context, site, path)
                    _wait_for_the_run(here, figure)
                    with lab.open(path, new_window=True) as there:
                        there.run_all()
                        figures = (one.page.locator(figure).first for one in (here, there))
                        rows.append(_step_row(what, *figures))
        return rows


def _visit(context: BrowserContext, site: Host, press: bool = False) -> dict[str, float]:
    """Follow a link to the tour: the seconds to three moments, and the megabytes to the last."""
    site.sent.clear()
    start = time.perf_counter()
    notebook = open_notebook(context, site, TOUR)
    times = {"readable": time.perf_counter() - start}
    if press:
        notebook.page.get_by_role("button", name="Run the lesson").click()
    # The plain kernel's canvas may never report a frame, so its time ends when the canvas is made.
    canvas = ".svm-canvas" if press else '.svm-canvas[aria-busy="false"]'
    notebook.page.locator(canvas).wait_for(state="attached")
    times["drawn"] = time.perf_counter() - start
    notebook.page.wait_for_function(
        "[...jupyterapp.shell.currentWidget.model.cells].every(c => c.executionState != 'running')"
    )
    times["done"] = time.perf_counter() - start
    notebook.page.close()
    return times | {"MB": sum(size for _, size in site.sent) / 1e6}


def _wait_for_the_run(notebook: Notebook, figure: str) -> None:
    notebook.page.locator(figure).first.wait_for(state="attached")
    notebook.wait_for_cells()


def _start_rows(first: dict, second: dict, plain: dict) -> list[Row]:
    def seconds(work: str, ours: dict, key: str, target: str = "") -> Row:
        share = ours[key] / plain[key]
        times = f"{ours[key]:.1f} s", f"{plain[key]:.1f} s"
        return Row(work, *times, f"{share:.2f} of the time", target, share <= 0.5)

    sizes = f"{first['MB']:.0f} MB", f"{plain['MB']:.0f} MB"
    return [
        seconds("Lesson 0 can be read", first, "readable"),
        seconds("Its playground is drawn", first, "drawn", "half the time"),
        seconds("All of it has run", first, "done"),
        Row("Fetched by then", *sizes, "", "75 MB", first["MB"] <= 75),
        Row("Second visit: its playground is drawn", f"{second['drawn']:.1f} s", "", "", "", True),
        Row("Second visit: fetched", f"{second['MB']:.2f} MB", "", "", "nothing", not second["MB"]),
    ]


def _step_row(what: str, here: Locator, there: Locator) -> Row:
    for figure in here, there:
        figure.evaluate(WATCH)
    ours, lab = _race(here, there, 20)
    times = f"{ours:.0f} ms", f"{lab:.0f} ms in `make lab`"
    result = f"{ours / lab:.1f} times as long"
    return Row(f"A slider step of {what}", *times, result, "twice as long", ours <= 2 * lab)


def _build_plainly(folder: Path, course: Path, work: Path) -> None:
    """JupyterLite's kernel and Pyodide as they come, with svmlib and its needs in the lock file."""
    kernel = {
        "pyodideUrl": "./static/pyodide/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": ["comm"]},
    }
    config = {"exposeAppInBrowser": True, "litePluginSettings": {jupyterlite.KERNEL_PLUGIN: kernel}}
    jupyterlite.run(folder, course, packages.ROOT / "frontend" / "labextension", config)
    source = pyodide.find(wanted=[*pyodide.WANTED, "jedi", "micropip", "ssl"])
    static = shutil.copytree(source, folder / "static" / "pyodide")
    lock = json.loads((static / pyodide.LOCK).read_bytes())
    added = packages.from_here(pyodide.packages(source))
    needs = [*added, *pyodide.WANTED]
    added["svmlib"] = packages.unzipped(packages.build_wheel(work))
    for name, files in added.items():
        path = static / f"{name.replace('-', '_')}-0-py3-none-any.whl"
        path.write_bytes(content := zipped(files))
        lock["packages"][name] = lock["packages"]["six"] | {
            "name": name,
            "file_name": path.name,
            "sha256": sha256(content).hexdigest(),
            "imports": [name.replace("-", "_")],
            "depends": needs if name == "svmlib" else [],
        }
    (static / pyodide.LOCK).write_text(json.dumps(lock))
