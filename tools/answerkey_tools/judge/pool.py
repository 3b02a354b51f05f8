"""One runner for each core, so that no run waits for the processor."""

import os
import queue
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TypeVar

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.build import Builder
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.runner import Limits, Program, Result, Runner
from answerkey_tools.judge.source import Source

T = TypeVar("T")


class Pool:
    """Its methods may be called from any thread. No program sees the `hidden` paths."""

    def __init__(self, hidden: Iterable[Path] = ()) -> None:
        has_affinity = hasattr(os, "sched_getaffinity")
        self.cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
        self.idle, self.turn = queue.SimpleQueue[Runner](), threading.Lock()
        self.resources = ExitStack()
        self.folder = Path(
            self.resources.enter_context(tempfile.TemporaryDirectory(prefix="answerkey-"))
        )
        self.builder = Builder(self.folder, hidden)
        self.threads = ThreadPoolExecutor(self.cores)
        self.resources.callback(self.threads.shutdown)
        for _ in range(self.cores):
            self.idle.put(self.resources.enter_context(closing(Runner())))

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        self.resources.close()

    def start(self, work: Callable[[], T]) -> Future[T]:
        return self.threads.submit(work)

    def program(self, source: Source, rules: Rules) -> Program:
        with self._runners(1) as runner:
            return self.builder.program(source, rules, runner)

    def judge(
        self, program: Program, limits: Limits, data: bytes, answer: bytes, *, alone: bool = False
    ) -> Result:
        with self._runners(self.cores if alone else 1) as runner:
            return runner.judge(program, limits, data, answer)

    def output_of(self, program: Program, limits: Limits, data: bytes) -> bytes:
        """What a person who ran it would have: nothing, if it had to be stopped."""
        with self._runners(1) as runner:
            is_ended = runner.run(program, limits, data).verdict in {
                Verdict.ACCEPTED,
                Verdict.CRASH,
            }
            return runner.streams[1].read_bytes() if is_ended else b""

    @contextmanager
    def _runners(self, count: int) -> Iterator[Runner]:
        with self.turn:  # or two that each want them all could each hold some
            taken = [self.idle.get() for _ in range(count)]
        try:
            yield taken[0]
        finally:
            for runner in taken:
                self.idle.put(runner)
