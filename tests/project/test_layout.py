"""Imports point one way, as docs/architecture.md draws them."""

import pytest

from tests.lessons import ROOT

from .imports import imports

LAYERS = ["kernels", "solver", "svm", "files", "texts", "notebook", "data", "labels", "colours"]
LAYERS += ["plot", "widgets", "workbench", "outline", "marking", "course"]
DRAWING = {"matplotlib", "contourpy", "PIL", "IPython", "ipywidgets", "anywidget", "traitlets"}


def imported(*patterns):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert paths
    return {(path.name, *name.split(".")[:2]) for path in paths for name in imports(path)}


def test_every_part_of_the_library_has_its_place():
    modules = {path.relative_to(ROOT / "svmlib") for path in ROOT.glob("svmlib/**/*.py")}
    assert {path.parts[0].removesuffix(".py") for path in modules} == {"__init__", *LAYERS}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    found = imported(f"svmlib/{layer}/**/*.py", f"svmlib/{layer}.py")
    assert [use for use in found if use[1] == "svmlib" and use[-1] not in allowed] == []


def test_the_mathematics_imports_no_plotting_or_widget_library():
    found = imported(*(f"svmlib/{layer}/**/*.py" for layer in LAYERS[:3]))
    assert [use for use in found if use[1] in DRAWING] == []


@pytest.mark.parametrize("folder", ["svmlib", "tools", "benchmarks"])
def test_nothing_else_imports_the_tests(folder):
    assert [use for use in imported(f"{folder}/**/*.py") if use[1] == "tests"] == []


@pytest.mark.parametrize(("folders", "budget"), [(LAYERS[:3], 2500), (["."], 12_000)])
def test_the_mathematics_and_the_package_keep_to_their_budgets(folders, budget):
    paths = [path for folder in folders for path in (ROOT / "svmlib" / folder).rglob("*.py")]
    assert 0 < sum(len(path.read_text("utf-8").splitlines()) for path in paths) <= budget
