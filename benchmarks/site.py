"""A full build of the website with no frame in the cache, its size, and its pages' weight."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from tools.site.build import ROOT
from tools.site.running import LIVE
from tools.site.visit import visiting

from .report import Row


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site")
        command = [
            sys.executable,
            "-m",
            "tools.site",
            f"--output={site}",
            f"--cache={folder}/cache",
        ]
        began = perf_counter()
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        seconds = perf_counter() - began
        built = Row("A full build", f"{seconds:.0f} s", "", "", "10 minutes", seconds < 600)
        return [built, *sizes(site)]


def sizes(site: Path) -> list[Row]:
    files = {path: path.stat().st_size / 1e6 for path in site.rglob("*") if path.is_file()}
    own = [path for path in files if site / LIVE not in path.parents]
    total = sum(files[path] for path in own)
    live = sum(files.values()) - total
    figures, frames = (len([*site.rglob(name)]) for name in ("base.webp", "*-*/[0-9]*.webp"))
    urls = [path.relative_to(site).as_posix() for path in own if path.suffix == ".html"]
    with visiting(site) as visit:
        weights = {url: visit.weigh(url) / 1e3 for url in urls}
    heaviest, median = max(urls, key=weights.__getitem__), statistics.median(weights.values())
    most, drawn = weights[heaviest], f"{frames:,} frames of {figures} figures"
    return [
        Row("The pages", f"{total:.0f} MB", "", drawn, "100 MB", total < 100),
        Row("The course in the browser", f"{live:.0f} MB", "", "on the host", "", live > 0),
        Row("The heaviest page", f"{most:.0f} kB", "", heaviest, "1 MB", most < 1000),
        Row("The median page", f"{median:.0f} kB", "", f"of {len(urls)} pages", "", True),
    ]
