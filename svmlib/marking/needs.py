"""Which pieces of a notebook's code another piece needs, going by the names that they set and use.

A piece is a cell, or one statement.
"""

import ast
import builtins
import linecache
import re
import symtable
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from functools import cache
from typing import Any, NamedTuple

FIGURES = {"live", "still", "Playground", "Workbench"}
NOT_PYTHON = (SyntaxError, ValueError, RuntimeError, MemoryError)  # what a parser may raise
CHANGING = {"append", "extend", "insert", "add", "update", "sort", "fill", "fit", "set_params"}
TIMING = re.compile(
    r"^%%(?:time|capture|prun)\b.*|^([ \t]*+(?:\w++ *+= *+)?)%(?:time|prun) ++(?!-)", re.MULTILINE
)
Step = tuple[ast.stmt, str]  # a statement, and what a traceback calls its file


class Names(NamedTuple):
    sets: set[str]  # or changes, as `a[0] = 1` and `a.sort()` do
    afresh: set[str]  # of those, the ones whose earlier values are gone; or "*", after `import *`
    now: set[str]  # it reads these as it runs
    later: set[str]  # and its functions read these when they are called


def needed(sources: Sequence[str], wanted: Collection[int]) -> set[int]:
    """The places of the wanted pieces, and of all that they need, figures aside."""
    pieces = [
        names(s if place in wanted else without_figures(s)) for place, s in enumerate(sources)
    ]

    def setters(word: str, at: int) -> list[int]:
        found = [place for place in range(at) if word in pieces[place].sets]
        if not found and not hasattr(builtins, word):
            return [place for place in range(at) if "*" in pieces[place].afresh]
        # A wanted piece is the learner's own, and may fail before it sets anything.
        starts = [place for place in found if word in pieces[place].afresh and place not in wanted]
        return [place for place in found if place >= max(starts, default=0)]

    seen: set[tuple[int, int, int]] = set()  # a piece, the one that uses it, and the wanted one
    waiting = {(place, place, place) for place in wanted}
    while waiting:
        seen.add(item := waiting.pop())
        (place, user, end), piece = item, pieces[item[0]]
        reads = {(w, place) for w in piece.now} | {(w, p) for w in piece.later for p in (user, end)}
        waiting |= {(setter, at, end) for word, at in reads for setter in setters(word, at)} - seen
    return {place for place, _, _ in seen}


def evaluate(before: Sequence[Step], value: ast.expr, file: str, namespace: dict) -> Any:
    """An expression's value. Of the statements before it, only those that it needs are run."""
    sources = [*(ast.unparse(node) for node, _ in before), ast.unparse(value)]
    for place in sorted(needed(sources, [len(before)]))[:-1]:
        node, its_file = before[place]
        exec(compile(ast.Module([node], []), its_file, "exec"), namespace)
    return eval(compile(ast.Expression(value), file, "eval"), namespace)


def steps(source: str, file: str) -> Iterator[Step]:
    """The code's statements, with one name to each import."""
    code = as_python(source)
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    for node in ast.parse(code, file).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                (single := copy(node)).names = [alias]
                yield single, file
        else:
            yield node, file


@cache
def names(source: str) -> Names:
    try:
        table = symtable.symtable(code := as_python(source), "cell", "exec")
        nodes = list(_run_now(module := ast.parse(code)))
    except NOT_PYTHON:  # such a cell would not run
        return Names(set(), set(), set(), set())
    sets = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    now, inner = _read(table, False), set().union(*map(_read, table.get_children()))
    for node in nodes:
        match node:
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                sets.add(_root(node))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))) if method in CHANGING:
                sets.add(name)
            case ast.AugAssign(target):
                now.add(_root(target))
            case ast.Call() | ast.comprehension() | ast.ClassDef():  # the inner code may run now
                now |= inner
    return Names(sets - {""}, {name for node in module.body for name in _bound(node)}, now, inner)


@cache
def as_python(source: str) -> str:
    """A cell as plain Python, less the magics that only time their code or hide its output."""
    try:
        ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import

        return TransformerManager().transform_cell(TIMING.sub(r"\1", source))
    return source


def body(source: str) -> list[ast.stmt]:
    """The code's statements, or none if it is not plain Python."""
    try:
        return ast.parse(source).body
    except NOT_PYTHON:
        return []


@cache
def without_figures(source: str) -> str:
    """The code less its figures. The helpers and data that stand beside them stay."""
    lines = source.split("\n")
    for node in reversed(body(source)):
        if isinstance(node, ast.FunctionDef):
            calls = [call for call in node.decorator_list if _root(call) in FIGURES]
            if calls:  # the drawing function stays, since another figure may call it
                del lines[calls[0].lineno - 1 : calls[-1].end_lineno]
        elif isinstance(node, ast.Expr) and _root(node.value) in FIGURES:
            del lines[node.lineno - 1 : node.end_lineno]
    return "\n".join(lines).strip()


def statements(source: str) -> list[str]:
    """The code's statements as they were typed, or all of it if it is not Python."""
    try:
        lines = (code := as_python(source)).split("\n")
    except NOT_PYTHON:
        return [source]
    found = []
    for node in body(code):
        decorators = getattr(node, "decorator_list", [])
        above = lines[decorators[0].lineno - 1 : node.lineno - 1] if decorators else []
        found.append("\n".join([*above, str(ast.get_source_segment(code, node))]))
    return found or [source]


def _read(table: symtable.SymbolTable, deep: bool = True) -> set[str]:
    """The notebook's variables that one scope reads."""
    found = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return found.union(*map(_read, table.get_children() if deep else ()))


def _bound(node: ast.stmt) -> list[str]:
    match node:
        case ast.Assign(targets):
            found = [n for target in targets for n in ast.walk(target) if isinstance(n, ast.Name)]
            return [n.id for n in found if isinstance(n.ctx, ast.Store)]
        case ast.Import(aliases):  # `import scipy.linalg` adds to `import scipy.optimize`
            return [alias.asname for alias in aliases if alias.asname]
        case ast.ImportFrom(names=aliases):
            return [alias.asname or alias.name for alias in aliases]
    return [node.name] if isinstance(node, ast.FunctionDef | ast.ClassDef) else []


def _run_now(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _run_now(child)


def _root(node: ast.AST) -> str:
    """The name that `a.b[c](d)` starts from."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
