"""Step through slide shows with real keys, picture each slide, and fail on one that has a fault.

python -m tools.slides [NOTEBOOK ...] [--out FOLDER]
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from .browser.lab import Lab, jupyter_lab
from .browser.show import OpenShow

ROOT = Path(__file__).parent.parent
SHOWS = ["[0-9]*.ipynb", "playground.ipynb", "lectures/*.ipynb"]
SCREENS = [(1280, 720), (1920, 1080)]


def present(lab: Lab, name: str, screens: list[tuple[int, int]], out: Path | None) -> Iterator[str]:
    """Yield each fault of a notebook's slides."""
    with lab.open(name, viewport=screens[0]) as notebook:
        for width, height in screens:
            notebook.page.set_viewport_size({"width": width, "height": height})
            show = OpenShow(notebook)
            notebook.page.wait_for_timeout(300)
            notebook.settle()
            show.press("Home")
            for slide in range(1, show.slides + 1):
                while show.holds_back and show.slide == slide:
                    show.press("ArrowRight")
                faults = show.faults() if show.slide == slide else ["it was skipped"]
                yield from (f"{name}, slide {slide} at {width}: {fault}" for fault in faults)
                if out:
                    notebook.page.screenshot(path=out / f"{width}" / f"{slide:03}.png")
                show.press("ArrowRight")
            show.press("Escape")  # A window cannot be resized while it fills the screen.
            notebook.page.wait_for_function("!document.fullscreenElement")
        yield from (f"{name}: {error}" for error in notebook.errors)


def contact_sheets(pictures: list[Path], out: Path) -> None:
    """Twelve slides to a picture, to look through quickly."""
    for start in range(0, len(pictures), 12):
        sheet = Image.new("RGB", (3 * 646, 4 * 366), "grey")
        for place, path in enumerate(pictures[start : start + 12]):
            with Image.open(path) as slide:
                corner = 3 + 646 * (place % 3), 3 + 366 * (place // 3)
                sheet.paste(slide.resize((640, 360)), corner)
        sheet.save(out / f"sheet-{start + 1:03}.png")


def main() -> int:
    parser = argparse.ArgumentParser(description="Check and picture the slides.")
    parser.add_argument("notebooks", nargs="*", type=Path, help="by default, all that present")
    parser.add_argument("--out", type=Path, default=ROOT / "slides", help="for the pictures")
    parser.add_argument("--small", action="store_true", help="only at 1280 × 720")
    options = parser.parse_args()
    every = [path for kind in SHOWS for path in sorted((ROOT / "notebooks").glob(kind))]
    faults = 0
    with tempfile.TemporaryDirectory() as folder, jupyter_lab(folder) as lab:
        for path in options.notebooks or every:
            shutil.copy(path, folder)
            out = options.out / path.stem
            for old in [*out.glob("sheet-*.png"), *out.glob("*/[0-9][0-9][0-9].png")]:
                old.unlink()
            for fault in present(lab, path.name, SCREENS[: 1 if options.small else 2], out):
                faults += 1
                print(fault, flush=True)
            pictures = sorted(out.glob("1280/*.png"))
            contact_sheets(pictures, out)
            print(f"{path.name}: {len(pictures)} slides, pictured in {out}", flush=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
