"""Settings for every test, the notebooks that nbval runs included."""

import os

import pytest

pytest_plugins = ["tests.notebooks.plugin"]

os.environ["SVMLIB_OFFLINE"] = "1"  # no test reaches for the network
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # small matrices: more threads only wait
os.environ.setdefault("OMP_NUM_THREADS", "1")

# Each worker takes a whole file at a time. With the long ones first, the workers end together.
LONGEST_FIRST = (
    "tests/browser",  # together, since they share a server
    "tests/site",
    "tests/course",
    "tests/workbench",
    "tests/promises",
    "tests/marking",
    "tests/project",
    "tests/notebooks",
    "tests/svm",
    "notebooks",
    "",
)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [*map(item.nodeid.startswith, LONGEST_FIRST)].index(True))

    # The stored case study shows the full run, so comparing with it needs the questionnaire.
    if case_study := [item for item in items if item.path.name == "13_case_study.ipynb"]:
        from svmlib import load_divorce

        try:
            load_divorce()
        except OSError:
            reason = "divorce.csv was not found; name its folder in SVMLIB_DATA"
            for item in case_study:
                item.add_marker(pytest.mark.skip(reason=reason))
