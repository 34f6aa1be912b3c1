"""Markdown as PDF, through pandoc and Typst. The pages' looks are in pages.typ."""

import json
import re
import shutil
import subprocess
from base64 import b64decode
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from .messages import SAY, CourseError

READER = "markdown-citations-yaml_metadata_block-implicit_figures-auto_identifiers-fancy_lists"
PICTURE = re.compile(r"svm-picture:([\w+-]*):([A-Za-z0-9+/=]*)")


def boxed(function: str, *markdown: str, **arguments: object) -> str:
    """Markdown with a call of a function in pages.typ round it. The arguments stay text."""
    listed = ", ".join(f"{name}: {_literal(value)}" for name, value in arguments.items())
    return "\n\n".join([_typst(f"#{function}({listed})["), *markdown, _typst("]")])


def embedded(base64: str, kind: str = "png") -> str:
    """The address by which a document shows a picture."""
    return f"svm-picture:{kind}:{''.join(base64.split())}"


def as_pdf(style: str, title: str, blocks: Iterable[str]) -> bytes:
    def as_file(picture: re.Match[str]) -> str:
        Path(folder, name := f"{picture.start()}.{picture[1]}").write_bytes(b64decode(picture[2]))
        return name

    opening = _typst(f'#import "pages.typ": *\n#show: {style}.with(title: {_literal(title)})')
    with TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).with_name("pages.typ"), folder)
        markdown = PICTURE.sub(as_file, "\n\n".join([opening, *blocks])).encode()
        typst = _run(folder, markdown, "pandoc", "--from", READER, "--to", "typst")
        return _run(folder, typst, "typst", "compile", "--format", "pdf", "-", "-")


def _typst(code: str) -> str:
    fence = "`" * (code.count("`") + 3)
    return f"{fence}{{=typst}}\n{code}\n{fence}"


def _literal(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"({''.join(_literal(item) + ', ' for item in value)})"
    return json.dumps(value, ensure_ascii=False)


def _run(folder: str, given: bytes, tool: str, *arguments: str) -> bytes:
    if not (program := shutil.which(tool)):
        raise CourseError(f"{tool} was not found. {SAY.pdf_tools()}")
    done = subprocess.run([program, *arguments], input=given, cwd=folder, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise CourseError(f"{tool} could not make the pages:\n{said}\n\n{SAY.pdf_tools()}")
    return done.stdout
