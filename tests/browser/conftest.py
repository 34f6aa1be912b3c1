import os
from shutil import rmtree, which

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService

from tests.lessons import ROOT
from tools.browser.lab import PATIENCE, find_chromium, jupyter_lab

from . import forking_lab

expect.set_options(timeout=1000 * PATIENCE)


def require(program, reason):
    """Skip without the program, unless SVMLIB_REQUIRE_BROWSER=1 makes that a failure."""
    if program is None:
        (pytest.fail if os.environ.get("SVMLIB_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)
    return program


@pytest.fixture(scope="session")
def chromium():
    require(find_chromium(), "Chromium was not found. Install it, or name it in SVMLIB_CHROMIUM.")


@pytest.fixture
def firefox():
    """Selenium's Firefox. Playwright can drive only a build of its own."""
    program = require(which("firefox-esr") or which("firefox"), "Firefox is not on the PATH.")
    driver = require(which("geckodriver"), "geckodriver is not on the PATH.")
    options = FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with Firefox(options, FirefoxService(driver)) as browser:
        browser.set_window_size(1400, 1600)
        yield browser


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    """Playwright allows only one browser at a time, so it closes before the site's tests begin."""
    folder, path = tmp_path_factory.mktemp("lab"), {"PYTHONPATH": str(ROOT)}
    with jupyter_lab(folder, environment=path, module=forking_lab.__name__) as running:
        yield running


@pytest.fixture(scope="module")
def lab(server):
    """JupyterLab on an empty folder, `lab.folder`."""
    for path in server.folder.iterdir():
        rmtree(path) if path.is_dir() else path.unlink()
    return server
