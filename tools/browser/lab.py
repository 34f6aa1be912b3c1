"""Real JupyterLab in the system's Chromium, for tests, benchmarks and screenshots.

    with jupyter_lab(folder) as lab, lab.open("playground.ipynb", dark=True) as notebook:
        notebook.run_all()
        notebook.page.locator(".svm-live").screenshot(path="figure.png")
        assert notebook.evaluate("len(playground.X)") == 249

Whatever a learner would do is done with real keys, mouse and menus; scripts only look.
The server listens on a free loopback port, under a base URL, and keeps its settings in a
temporary folder. Autosave is off, so a notebook changes on disk only through `Notebook.save`.
"""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

PATIENCE = 120  # seconds; only a failure waits this long
# The first is Chromium without its own interface, and opens a page with a third less work.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"
CLOSE_ALL = """async () => {
  if (document.fullscreenElement) await document.exitFullscreen();
  for (const widget of [...jupyterapp.shell.widgets("main")]) {
    await widget.sessionContext?.shutdown();
    if (widget.context) widget.dispose();
  }
}"""


def find_chromium() -> str | None:
    """The browser named by SVMLIB_CHROMIUM, or else the first one on the PATH."""
    names = [chosen] if (chosen := os.environ.get("SVMLIB_CHROMIUM")) else CHROMIUMS
    return next(filter(None, map(shutil.which, names)), None)


def write_notebook(path: Path, *cells: str) -> None:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(notebook, path)


@dataclass
class Notebook:
    """An open notebook. `page` is its Playwright page, `errors` the page's uncaught exceptions."""

    page: Page
    errors: list[str] = field(default_factory=list)

    def note_error(self, text: str) -> None:
        if "Failed to initialize model" not in text:  # a busy page, from which figures recover
            self.errors.append(text)

    def menu(self, *path: str) -> None:
        """Choose from the menu bar with the mouse, as in `menu("Run", "Run All Cells")`."""
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(path[0], exact=True).click()
        for label in path[1:]:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(label, exact=True).click()

    def cell(self, index: int) -> Locator:
        return self.page.locator(".jp-Notebook:visible .jp-Cell").nth(index)

    @property
    def cells(self) -> list[dict[str, Any]]:
        """The cells as they would be saved now."""
        return self.page.evaluate(f"{PANEL}.content.model.toJSON().cells")

    def type_into(self, index: int, source: str) -> None:
        """Click in a code cell, and replace its text."""
        self.cell(index).locator(".cm-content").click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(source)

    def run_all(self, errors: bool = False) -> None:
        """Run every cell, and wait for the widgets. Without `errors`, a traceback is a failure."""
        self.menu("Run", "Run All Cells")
        self.wait_for_cells(errors)

    def run_cell(self, index: int, source: str | None = None) -> None:
        """Run one cell in the same way, with new source if that is given."""
        if source is None:
            self.cell(index).locator(".jp-InputPrompt").click()
        else:
            self.type_into(index, source)
        self.page.keyboard.press("Control+Enter")
        self.wait_for_cells()

    def wait_for_cells(self, errors: bool = False) -> None:
        self.page.wait_for_timeout(200)  # JupyterLab holds a key back, in case more of them follow
        self.page.locator(".svm-running").wait_for(state="detached")
        self.evaluate("None")
        self.page.wait_for_function(
            f"[...{PANEL}.content.model.cells].every(cell => cell.executionState != 'running')"
        )
        self.settle()
        failures = self.page.evaluate(
            f"""{PANEL}.content.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(output => output.output_type == "error")
                .map(output => `${{output.ename}}: ${{output.evalue}}`)"""
        )
        if failures and not errors:
            raise RuntimeError(f"A cell failed with {failures[0]}")

    def settle(self) -> None:
        """Wait until the kernel has answered all that was sent to it, and the page shows that."""
        self.evaluate("None")
        self.page.wait_for_function(
            """[...document.querySelectorAll(".jp-OutputArea-output")].every(
                 output => !/^Loading widget/.test(output.textContent)
               ) && [...document.querySelectorAll(".svm-live img")].every(img => img.complete)"""
        )
        self.evaluate("None")
        self.page.evaluate("new Promise(r => requestAnimationFrame(() => setTimeout(r, 50)))")

    def evaluate(self, expression: str, *, after: str = "") -> Any:
        """The value of a Python expression in the notebook's kernel, `after` some statements.

        A value whose repr is a literal comes back as itself, any other as its repr.
        """
        reply = self.page.evaluate(
            f"""async ([code, value]) => {{
              const request = {{code, user_expressions: {{value}}, store_history: false}};
              const late = new Promise((_, fail) =>
                setTimeout(fail, {PATIENCE * 1000}, new Error("The kernel did not answer.")));
              return (await Promise.race([{KERNEL}.requestExecute(request).done, late])).content;
            }}""",
            [after, f"repr(({expression}))"],
        )
        result = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        if result["status"] != "ok":
            raise RuntimeError(f"{result.get('ename')}: {result.get('evalue')}")
        text = ast.literal_eval(result["data"]["text/plain"])
        try:
            return ast.literal_eval(text)
        except (ValueError, SyntaxError):
            return text

    @property
    def figures(self) -> Locator:
        """The live figures, in the order of the page."""
        return self.page.locator(".svm-live")

    def save(self) -> None:
        self.page.keyboard.press("Control+s")
        self.page.get_by_text("Saving completed").wait_for()
        if self.page.locator(".jp-Dialog").count():
            raise RuntimeError("Saving opened a dialog.")

    def restart_kernel(self) -> None:
        self.menu("Kernel", "Restart Kernel…")
        self.page.locator(".jp-Dialog").get_by_text("Restart", exact=True).click()
        self.page.wait_for_function(f"{KERNEL}?.status != 'idle'")
        self.wait_for_kernel()

    def switch_theme(self, name: str) -> None:
        self.menu("Settings", "Theme", name)
        self.page.locator(f'body[data-jp-theme-name="{name}"]').wait_for(state="attached")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(
            f"{KERNEL}?.connectionStatus == 'connected' && {PANEL}.context.isReady"
        )
        self.page.evaluate(f"async () => {{ await jupyterapp.restored; await {KERNEL}.info }}")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.evaluate("None")


@dataclass
class Lab:
    """A running JupyterLab, serving `folder`."""

    folder: Path
    url: str
    token: str
    browser: Browser
    home: Path  # the server's own files
    spare: list[Notebook] = field(default_factory=list)  # windows with no notebook in them

    def write(self, name: str, *cells: str) -> str:
        """Write a notebook of code cells into the folder, and return its name."""
        write_notebook(self.folder / name, *cells)
        return name

    @contextmanager
    def open(
        self,
        name: str,
        *,
        viewport: tuple[int, int] = (1280, 900),
        side_bar: bool = False,
        new_window: bool = False,
        **settings: Any,
    ) -> Iterator[Notebook]:
        """Open a notebook with a new kernel, and close both afterwards.

        Loading JupyterLab takes seconds, so the window serves again if nothing failed in it. With
        `new_window`, or any of the settings of `_load`, it is the notebook's own.
        """
        shared = not (new_window or settings)
        is_used = shared and bool(self.spare)
        notebook = self.spare.pop() if is_used else self._load(name, viewport, **settings)
        page, key = notebook.page, {"Authorization": f"token {self.token}"}
        try:
            if is_used:
                page.set_viewport_size({"width": viewport[0], "height": viewport[1]})
                notebook.errors.clear()
                notebook.menu("File", "Open from Path…")
                page.locator(".jp-Dialog input").fill(name)
                page.keyboard.press("Enter")
            notebook.wait_for_kernel()
            files = page.locator("#filebrowser")
            if not settings.get("notebook_7") and files.is_visible() != side_bar:
                page.keyboard.press("Control+b")
                files.wait_for(state="visible" if side_bar else "hidden")
            yield notebook
            if shared:
                page.evaluate(CLOSE_ALL)
                self.spare.append(notebook)
        finally:
            for session in page.request.get(f"{self.url}api/sessions", headers=key).json():
                if session["path"] == name:
                    page.request.delete(f"{self.url}api/sessions/{session['id']}", headers=key)
            if notebook not in self.spare:
                page.context.close()

    def _load(
        self,
        name: str,
        viewport: tuple[int, int],
        dark: bool = False,
        touch: bool = False,
        pixel_ratio: float = 1,
        notebook_7: bool = False,
    ) -> Notebook:
        """With `notebook_7`, the page is Jupyter Notebook's, which the same server offers."""
        context = self.browser.new_context(
            viewport={"width": viewport[0], "height": viewport[1]},
            has_touch=touch,
            device_scale_factor=pixel_ratio,
        )
        theme = {"theme": "JupyterLab Dark" if dark else "JupyterLab Light"}
        _write_settings(self.home, {"apputils-extension/themes": theme})
        context.set_default_timeout(PATIENCE * 1000)
        notebook = Notebook(context.new_page())
        notebook.page.on("pageerror", lambda error: notebook.note_error(str(error)))
        route = "notebooks" if notebook_7 else f"lab/workspaces/{secrets.token_hex(4)}/tree"
        notebook.page.goto(f"{self.url}{route}/{quote(name)}?token={self.token}")
        return notebook


@contextmanager
def jupyter_lab(
    folder: str | Path, *, environment: dict[str, str] | None = None, module: str = "jupyterlab"
) -> Iterator[Lab]:
    """Start JupyterLab on a folder, with a browser. `environment` adds to the kernels' own."""
    chromium = find_chromium()
    if chromium is None:
        raise RuntimeError("Chromium was not found. Install it, or name it in SVMLIB_CHROMIUM.")
    folder, token = Path(folder).resolve(), secrets.token_hex(16)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        serve(folder, Path(home), token, environment or {}, module) as url,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS) as browser,
    ):
        yield Lab(folder, url, token, browser, Path(home))


@contextmanager
def serve(
    folder: Path, home: Path, token: str, environment: dict[str, str], module: str = "jupyterlab"
) -> Iterator[str]:
    """Run the Jupyter server with all of its own files under `home`, and give its address."""
    _write_settings(home, SETTINGS)
    private = {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_TOKEN": token,
    }
    options = [
        "--no-browser",
        "--allow-root",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.port=0",
        "--ServerApp.base_url=/user/student/",  # as on a hub
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
        f"--FileCheckpoints.checkpoint_dir={home / 'checkpoints'}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", module, *options],
            env=os.environ | private | environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while (url := _address(home / "runtime")) is None:
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield url
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _write_settings(home: Path, plugins: dict[str, Any]) -> None:
    for plugin, settings in plugins.items():
        path = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))


def _address(runtime: Path) -> str | None:
    """The server's address, once it has written that down."""
    try:
        return json.loads(next(runtime.glob("jpserver-*.json")).read_text())["url"]
    except (StopIteration, json.JSONDecodeError):
        return None
