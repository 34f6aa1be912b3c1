"""Fetch a package when it is first imported, wherever that import stands.

Pyodide's own loader sees only the imports in a cell, and compiles every extension module of a
package at once. Here Python loads each one as it would anywhere.
"""

import site
import sys
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

HOME = site.getsitepackages()[0]
IN_PARTS = {"scipy", "sklearn"}  # A lesson uses few of their subpackages.


class Fetcher:
    """An import finder that finds nothing, but has unpacked the package by the time others look."""

    def __init__(self, zips: dict[str, str], read: Callable, link: Callable) -> None:
        self.zips, self.read, self.link = zips, read, link
        self.packed: dict[str, tuple[ZipFile, list[str]]] = {}  # each part that waits, by its name

    def find_spec(self, name: str, *_: Any) -> None:
        if file := self.zips.get(name):
            self._fetch(name, file)
        if name in self.packed:
            archive, paths = self.packed.pop(name)
            archive.extractall(HOME, paths)
            for path in paths:
                if Path(path).match("lib*.so") and ".cpython" not in path:  # as OpenBLAS is
                    self.link(f"{HOME}/{path}")
            sys.path_importer_cache.pop(HOME, None)
            sys.path_importer_cache.pop(f"{HOME}/{name.partition('.')[0]}", None)

    def _fetch(self, name: str, file: str) -> None:
        try:
            archive = ZipFile(BytesIO(self.read(file).to_bytes()))
        except Exception:
            # Not an ImportError, which a library might take for the lack of an optional package.
            raise ConnectionError(
                f"{name} could not be fetched. Check your connection, and run this cell again."
            ) from None
        for path in archive.namelist():
            package, *below = path.split("/")
            part = f"{package}.{below[0]}" if package in IN_PARTS and below[1:] else name
            self.packed.setdefault(part, (archive, []))[1].append(path)
        self.zips = {module: other for module, other in self.zips.items() if other != file}


def install(zips: dict[str, str], read: Callable, link: Callable) -> None:
    sys.meta_path.insert(0, Fetcher(zips, read, link))
