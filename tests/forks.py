"""New processes that have the scientific libraries loaded, and nothing of ours.

Importing those libraries takes longer than running most lessons. So on Linux one process imports
them, and the others are forks of it. Firefox's test and the wheel's start ordinary kernels.
"""

import gc
import multiprocessing
import os
import runpy
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_client.launcher import launch_kernel as launch_ordinary_kernel

FORKING = sys.platform == "linux"
LOADED = """
    ipykernel.kernelapp nbclient pandas sympy scipy.stats matplotlib.figure
    matplotlib.backends.backend_agg sklearn.datasets sklearn.model_selection sklearn.svm
""".split()  # noqa: SIM905
CONTEXT = multiprocessing.get_context("forkserver" if FORKING else "spawn")
if FORKING:
    CONTEXT.set_forkserver_preload(LOADED)


def call(function, *arguments):
    """What the function returns, or raises, in a process of its own."""
    with ProcessPoolExecutor(1, CONTEXT, initializer=gc.freeze) as pool:
        return pool.submit(function, *arguments).result()


def command(folder, module, *arguments):
    """As `python -m MODULE ARGUMENTS` in that folder: its exit status, and all that it printed."""
    with TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        given = module, [*map(str, arguments)], dict(os.environ), folder, log
        (process := CONTEXT.Process(target=_be_a_command, args=given)).start()
        try:
            process.join()
        finally:
            process.kill()  # if the test has run out of time
        return process.exitcode, log.read_text("utf-8")


def launch_kernel(words, **options):
    """Takes the place of jupyter_client's function of this name."""
    if FORKING and words[:3] == [sys.executable, "-m", "ipykernel_launcher"]:
        return ForkedKernel(words[3:], options["env"], options.get("cwd") or os.getcwd())
    return launch_ordinary_kernel(words, **options)


class ForkedKernel:
    """As much of subprocess.Popen as jupyter_client uses."""

    stdin = stdout = stderr = None

    def __init__(self, arguments, environment, folder):
        detached, tell = CONTEXT.Pipe(duplex=False)
        given = arguments, dict(environment), folder, tell
        self.process = CONTEXT.Process(target=_be_a_kernel, args=given, daemon=True)
        self.process.start()
        tell.close()
        self.pid = detached.recv()  # Signals go to its process group, which must not be ours.

    def poll(self):
        return self.process.exitcode

    def wait(self):
        self.process.join()
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.process.kill()


def _settle(environment, folder, log):
    gc.freeze()  # or each collection would walk through the libraries, and so copy their pages
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    with open(log, "w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)


def _be_a_command(module, arguments, environment, folder, log):
    _settle(environment, folder, log)
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


def _be_a_kernel(arguments, environment, folder, tell):
    from ipykernel.kernelapp import launch_new_instance

    os.setsid()
    tell.send(os.getpid())
    multiprocessing.current_process().daemon = False  # so that joblib may start workers
    _settle(environment | {"JPY_PARENT_PID": str(os.getppid())}, folder, os.devnull)
    launch_new_instance(arguments)
