"""Stop a learner's code that runs on and on, or fills the memory.

A browser's Python has no threads and no signals, so this looks at the clock from `sys.settrace`.
One endless call of compiled code gives it no chance to, unless that call is in STAND_INS.
"""

import itertools
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from opcode import opmap
from time import monotonic
from traceback import walk_stack
from types import FrameType
from typing import Any

if not (IN_BROWSER := sys.platform == "emscripten"):
    import psutil

SECONDS = 10.0
MEMORY = 2**30  # bytes
SLOWER = 5  # an answer may always take this many times as long as our own code did
OFTEN = 0.02  # seconds between two looks at the clock and the memory
LATE = 0.25  # seconds of waiting for a safe place to stop
# `while True: pass` is one jump to itself, which Python 3.11 does not report as a line.
SELF_JUMP = bytes([opmap["JUMP_BACKWARD"], 1])

clock = getattr(time, "thread_time", monotonic)  # in a browser, process_time is always 0


class Stopped(BaseException):
    """Says why, in words that follow "It". It is no Exception, so that few handlers catch it."""


class Limit:
    """The time that one answer has, for all the calls of `run` together."""

    def __init__(self) -> None:
        self.seconds, self.spent, self.reference = SECONDS, 0.0, 0.0
        self.running = False

    def ours(self, work: Callable[..., Any], *inputs: Any) -> Any:
        """Run code of our own, with no limit. Its time shows what is fair on this computer."""
        began, result = clock(), work(*inputs)
        self.reference += clock() - began
        return result

    def hurry(self) -> None:
        """The verdict is known, so the next case gets a second, or more if our code is slow."""
        self.seconds = min(SECONDS, self.spent + max(SECONDS / 10, 4 * SLOWER * self.reference))

    def run(
        self, work: Callable[[], Any], homes: Sequence[dict] = (), fair: Callable[[], Any] = bool
    ) -> Any:
        """Do the work, or raise Stopped.

        `homes` are the learner's namespaces. Before time is called, `fair` may add to `reference`.
        """
        self.homes, self.fair, self.why, self.events, self.memory = homes, fair, "", 0, 0
        self.top, self.last, self.due = sys._getframe(), (clock(), monotonic()), monotonic() + OFTEN
        _swap(STAND_INS, namespaces := [vars(time), vars(itertools), *homes])
        before, self.running = sys.gettrace(), True
        sys.settrace(self.trace)
        try:
            result = work()
        finally:
            self.running = False
            sys.settrace(before)
            _swap([pair[::-1] for pair in STAND_INS], namespaces)
            self.spent += clock() - self.last[0]
        if self.why:
            raise Stopped(self.why)
        if self.events > 100_000:  # the work has ended, so give back what tracing it took
            self.seconds = min(self.seconds + self.events * _cost_of_an_event(), 2 * SECONDS)
        return result

    def trace(self, frame: FrameType, event: str, _: Any) -> Any:
        self.events += 1
        if monotonic() > self.due and frame.f_code.co_name != "__del__":  # which cannot raise
            frame.f_trace = _Resuming(self.trace)
            self.why = self.why or self._excess(frame)
            if self.why and event in ("line", "opcode") and self._can_stop(frame):
                raise Stopped(self.why)
        if event != "call":
            return None  # which leaves the frame's tracing as it is
        if SELF_JUMP in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self.trace

    def _excess(self, frame: FrameType) -> str:
        """Count the time since the last look. A slow import, or a busy computer, counts little."""
        stack = itertools.takewhile(lambda step: step[0] is not self.top, walk_stack(frame))
        names = {caller.f_code.co_name for caller, _ in stack}
        worked, waited = clock() - self.last[0], monotonic() - self.last[1]
        worked = waited if "_sleep" in names else 0 if "_find_and_load" in names else worked
        self.spent += max(worked, waited / 20)
        memory = 0 if IN_BROWSER else psutil.Process().memory_info().rss  # a browser has its limit
        self.memory = self.memory or memory
        if memory > self.memory + MEMORY:
            return f"had filled {MEMORY / 2**30:g} GB of memory, and was stopped"
        if self.spent > self.seconds:
            self.fair()
        self.last, self.due = (clock(), monotonic()), monotonic()
        if self.spent > max(self.seconds, SLOWER * self.reference):
            return f"was still running after {self.spent:.0f} seconds"
        self.due += OFTEN
        return ""

    def _can_stop(self, frame: FrameType) -> bool:
        """Best in the learner's own code, and not while a `with` or a `finally` is tidying up."""
        is_theirs = any(frame.f_globals is home for home in self.homes)
        wait = 4 * LATE if isinstance(sys.exception(), Stopped) else 0 if is_theirs else LATE
        enters_handler = frame.f_code.co_code[frame.f_lasti] == opmap["PUSH_EXC_INFO"]
        return monotonic() >= self.due + wait and not enters_handler


class _Resuming(partial):
    """When a trace function raises, Python ends all tracing, and drops the frame's copy of it.

    That is the moment to start again, or a bare `except` in a loop would be the end of the limit.
    """

    def __del__(self) -> None:
        if sys.gettrace() is None and self.func.__self__.running:  # type: ignore[attr-defined]
            sys.settrace(self.func)
            sys._getframe(1).f_trace = self.func


def _sleep(seconds: float, sleep: Callable[[float], None] = time.sleep) -> None:
    end = monotonic() + seconds
    sleep(min(seconds, OFTEN))
    while (left := end - monotonic()) > 0:
        sleep(min(left, OFTEN))


def _in_python(kind: Any) -> type:
    return type(kind.__name__, (kind,), {"__next__": lambda self: kind.__next__(self)})


# They do the same in steps that can be traced, so that sleep(1000) and sum(count()) can be stopped.
STAND_INS: list[tuple[Any, Any]] = [(time.sleep, _sleep)]
STAND_INS += [(k, _in_python(k)) for k in (itertools.count, itertools.cycle, itertools.repeat)]


def _swap(pairs: Iterable[Sequence[Any]], namespaces: Iterable[dict]) -> None:
    others = {id(old): new for old, new in pairs}
    for names in namespaces:
        names.update({key: others[id(old)] for key, old in names.items() if id(old) in others})


@cache
def _cost_of_an_event() -> float:
    (limit := Limit()).run(lambda: [0 for _ in range(20_000)])
    return limit.spent / limit.events
