"""load_divorce, against a loopback server and a made-up questionnaire."""

import os
import subprocess
import sys
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread
from types import SimpleNamespace

import numpy as np
import pytest

from svmlib import load_divorce
from svmlib.data import divorce

REAL_FOLDER = os.environ.get("SVMLIB_DATA")
RNG = np.random.default_rng(0)
VALUES = np.column_stack([RNG.integers(0, 5, (170, 54)), RNG.integers(0, 2, 170)])


def questionnaire(separator=";", label="Class", values=VALUES):
    rows = [[*(f"Atr{i}" for i in range(1, 55)), label], *values]
    return "\r\n".join(separator.join(map(str, row)) for row in rows).encode()


FILES = {"/first": questionnaire(";", "Target"), "/second": questionnaire(",")}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        fault, content = self.server.faults.get(self.path), FILES[self.path]
        if callable(fault):
            fault()
        if fault == "missing":
            return self.send_error(404)
        if fault == "silent":
            return self.server.finished.wait()
        if fault == "not http":
            return self.wfile.write(b"hello\r\n")
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(OSError):
            while fault == "trickling" and not self.server.finished.wait(0.05):
                self.wfile.write(b"0")
            spoilt = {"cut short": content[:5000], "altered": content.replace(b"3", b"2")}
            self.wfile.write(spoilt.get(fault, content))

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Stand in for both public copies, so that no test here can reach the network."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults, server.finished = [], {}, Event()
        base = f"http://127.0.0.1:{server.server_port}"
        copies = {base + name: sha256(content).hexdigest() for name, content in FILES.items()}
        monkeypatch.setattr(divorce, "_COPIES", copies)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("SVMLIB_OFFLINE", raising=False)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SVMLIB_DATA", str(tmp_path))
    return tmp_path


def assert_loads():
    X, y = load_divorce()
    np.testing.assert_array_equal(np.column_stack([X, y]), VALUES, strict=True)
    assert (X.columns[0], X.columns[-1], y.name) == ("Atr1", "Atr54", "Class")


def test_downloads_once_and_keeps_the_file(server, folder):
    assert_loads()
    assert_loads()
    assert server.requests == ["/first"]
    assert [path.name for path in folder.iterdir()] == ["divorce.csv"]
    assert (folder / "divorce.csv").read_bytes() == FILES["/first"]


def test_a_file_that_arrives_during_the_download_is_not_replaced(server, folder):
    server.faults["/first"] = lambda: (folder / "divorce.csv").write_text("mine")
    assert_loads()
    assert (folder / "divorce.csv").read_text() == "mine"


def test_uses_the_cache_when_no_folder_is_named(folder, monkeypatch):
    monkeypatch.delenv("SVMLIB_DATA")
    monkeypatch.setattr(divorce, "user_cache_path", lambda name, **_: folder / "cache" / name)
    assert_loads()
    assert (folder / "cache" / "svmlib" / "divorce.csv").is_file()


@pytest.mark.parametrize("fault", ["missing", "altered", "cut short", "not http"])
def test_falls_back_on_the_second_copy(server, folder, fault):
    server.faults["/first"] = fault
    assert_loads()
    assert (folder / "divorce.csv").read_bytes() == FILES["/second"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("missing", "could not be downloaded"),
        ("silent", "could not be downloaded"),
        ("trickling", "could not be downloaded"),
        ("altered", "checksum is wrong"),
        ("cut short", "checksum is wrong"),
    ],
)
def test_a_failed_download_says_what_to_do_and_keeps_nothing(
    server, folder, monkeypatch, fault, cause
):
    if fault in ("silent", "trickling"):
        monkeypatch.setattr(divorce, "_SECONDS", 0.3)
    server.faults = dict.fromkeys(FILES, fault)
    with pytest.raises(FileNotFoundError, match=cause) as caught:
        load_divorce()
    assert "doi.org/10.24432/C53W5P" in str(caught.value)
    assert str(folder / "divorce.csv") in str(caught.value)
    assert not list(folder.iterdir())


def test_offline_forbids_the_download(server, monkeypatch):
    monkeypatch.setenv("SVMLIB_OFFLINE", "1")
    with pytest.raises(FileNotFoundError, match="SVMLIB_OFFLINE"):
        load_divorce()
    assert server.requests == []


def test_a_browser_downloads_nothing_and_finds_an_upload(server, folder, monkeypatch):
    (folder / "course").mkdir()
    monkeypatch.chdir(folder / "course")
    monkeypatch.setattr(divorce, "sys", SimpleNamespace(platform="emscripten"))
    with pytest.raises(FileNotFoundError, match="upload divorce.csv"):
        load_divorce()
    Path("divorce.csv").write_bytes(questionnaire())
    assert_loads()
    assert server.requests == []


def test_nothing_heavy_is_imported_before_it_is_needed():
    code = "import sys; from svmlib import load_csv, load_divorce; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pooch", "requests", "chardet"} & {*loaded}


def test_a_folder_that_cannot_be_written_still_gives_the_data(folder, monkeypatch):
    (folder / "a file").touch()
    monkeypatch.setenv("SVMLIB_DATA", str(folder / "a file" / "data"))
    assert_loads()


@pytest.mark.parametrize(
    "content",
    [questionnaire(), questionnaire(","), b"\xef\xbb\xbf" + questionnaire() + b"\r\n" + b";" * 54],
    ids=["semicolons", "commas", "saved by a spreadsheet"],
)
def test_a_file_put_there_by_hand_needs_no_checksum(server, folder, content):
    (folder / "divorce.csv").write_bytes(content)
    assert_loads()
    assert server.requests == []


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"Rar!\x1a\x07\x00\xcf\x90",
        questionnaire()[:-20],
        questionnaire(values=VALUES[1:]),
        questionnaire(values=VALUES + 1),
    ],
    ids=["empty", "the archive", "cut short", "a row short", "out of range"],
)
def test_another_file_of_that_name_is_refused_and_left_alone(folder, content):
    (folder / "divorce.csv").write_bytes(content)
    with pytest.raises(OSError, match="is not the divorce questionnaire"):
        load_divorce()
    assert (folder / "divorce.csv").read_bytes() == content


@pytest.mark.skipif(
    not (REAL_FOLDER and Path(REAL_FOLDER, "divorce.csv").is_file()),
    reason="SVMLIB_DATA names no folder with divorce.csv",
)
def test_the_real_file_has_the_published_counts(monkeypatch):
    monkeypatch.setenv("SVMLIB_DATA", REAL_FOLDER)
    X, y = load_divorce()
    assert X.shape == (170, 54)
    assert y.value_counts().to_dict() == {0: 86, 1: 84}
