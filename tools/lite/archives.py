"""Write the folder that a browser's Python starts from: Pyodide, and a zip for each package.

Most of a plain start goes into compiling Python, so that is done here, once, by Pyodide itself
under Node. The zips are kept in a cache, by the digest of what went into them.
"""

import json
import shutil
import subprocess
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pooch

from svmlib.files import write

from . import pyodide
from .packages import ROOT, Files, unzipped

CACHE = pooch.os_cache("svmlib") / "lite"
STDLIB = "python_stdlib"
WITH_SOURCE = {"svmlib", "svm-browser"}  # The library is there to be read.
# Nearly every notebook imports these, so the page fetches them unasked, in this order.
EAGER = """svm-browser pyodide-kernel ipykernel ipython traitlets sqlite3 pygments prompt-toolkit
    wcwidth stack-data executing asttokens pure-eval six decorator comm svmlib lazy-loader numpy
    ipywidgets anywidget psygnal typing-extensions matplotlib pillow packaging pyparsing cycler
    python-dateutil kiwisolver contourpy scipy scikit-learn joblib threadpoolctl
    jinja2 markupsafe"""


def write_python(folder: Path, source: Path, packages: dict[str, Files]) -> None:
    """`source` is Pyodide's folder. index.json tells which zip an import needs."""
    folder.mkdir(parents=True)
    zips = _compiled(source, packages | {STDLIB: unzipped(source / f"{STDLIB}.zip")})
    for name, path in zips.items():
        shutil.copyfile(path, folder / f"{name}.zip")
    runtime = [name for name in pyodide.RUNTIME if name not in ("pyodide.js", f"{STDLIB}.zip")]
    for name in runtime:
        shutil.copyfile(source / name, folder / name)
    lock = json.loads((source / pyodide.LOCK).read_bytes())
    (folder / pyodide.LOCK).write_text(json.dumps(lock | {"packages": {}}))  # we do the loading

    imports = {"svmlib.course": "notebooks.zip"}
    for name, files in packages.items():
        modules = {
            path.split("/")[0].split(".")[0] for path in files if path.endswith((".py", ".so"))
        }
        imports |= dict.fromkeys(sorted(modules), f"{name}.zip")
    eager = [*runtime, *(f"{name}.zip" for name in [STDLIB, *EAGER.split()])]
    sizes = {name: (folder / name).stat().st_size for name in eager}
    (folder / "index.json").write_text(json.dumps({"imports": imports, "eager": sizes}))


def zipped(files: Files) -> bytes:
    """With no dates in it, so that a package that has not changed is not fetched again."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return buffer.getvalue()


def _compiled(source: Path, packages: dict[str, Files]) -> dict[str, Path]:
    zips = {name: CACHE / f"{name}-{_digest(files)}.zip" for name, files in packages.items()}
    if not (missing := [name for name, path in zips.items() if not path.exists()]):
        return zips
    with TemporaryDirectory() as work:
        jobs = []
        for name in missing:
            Path(work, name).mkdir()
            for path, data in packages[name].items():
                if path.endswith(".py"):
                    Path(work, name, path).parent.mkdir(parents=True, exist_ok=True)
                    Path(work, name, path).write_bytes(data)
            home = "/lib/python312.zip" if name == STDLIB else "/lib/python3.12/site-packages"
            jobs.append([name, home, name not in WITH_SOURCE])
        script = ROOT / "frontend" / "lite" / "node" / "compile.js"
        subprocess.run(["node", script, source, work, json.dumps(jobs)], check=True)
        for name in missing:
            files = dict(packages[name])
            for made in Path(work, name).rglob("*.pyc"):
                path = made.relative_to(Path(work, name)).as_posix()
                files[path] = made.read_bytes()
                files.pop(path.removesuffix("c"), None)  # but for one in a __pycache__
            write(zips[name], zipped(files), overwrite=True)
    return zips


def _digest(files: Files) -> str:
    digest = sha256(pyodide.VERSION.encode())
    for name, data in sorted(files.items()):
        digest.update(name.encode() + sha256(data).digest())
    return digest.hexdigest()[:16]
