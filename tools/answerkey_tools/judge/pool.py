"""One runner for each core, so that our own runs never wait for the processor."""

import os
import queue
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from answerkey_tools.errors import CallError
from answerkey_tools.judge.build import Builder
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Checker, Task
from answerkey_tools.scratch import scratch_folder

T = TypeVar("T")


class Pool:
    """Its methods may be called from any thread. No program sees the `hidden` paths."""

    def __init__(
        self,
        sandbox: Backend | None,
        hidden: Iterable[Path] = (),
        *,
        sanitize: bool = False,
        cores: int | None = None,
    ) -> None:
        self.sandbox, self.sanitize, self.cores = sandbox, sanitize, cores or _count_cores()
        self.idle, self.turn = queue.SimpleQueue[Runner](), threading.Lock()
        self.unfinished: set[Future[Any]] = set()
        self.locks: dict[object, threading.Lock] = {}
        self.needs_files: dict[tuple[str, Task], bool] = {}
        self.resources = ExitStack()
        self.folder = self.resources.enter_context(scratch_folder())
        self.builder = Builder(self.folder, [self.folder, *(p.resolve() for p in hidden)], self.run)
        # Work on `threads` may wait for work on `helpers`, and never the other way round.
        self.helpers = self.resources.enter_context(ThreadPoolExecutor(self.cores))
        self.threads = self.resources.enter_context(ThreadPoolExecutor(self.cores))
        for _ in range(self.cores):
            self.idle.put(self.resources.enter_context(closing(Runner(self.folder, sandbox))))

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        self.resources.close()

    @property
    def sandbox_name(self) -> str:
        return self.sandbox.name if self.sandbox else "none"

    @property
    def cores_each(self) -> int:
        """How many cores each piece of unfinished work may use."""
        return max(1, self.cores // max(1, len(self.unfinished)))

    def start(self, work: Callable[[], T]) -> Future[T]:
        future = _submit(self.threads, work)
        self.unfinished.add(future)
        future.add_done_callback(self.unfinished.discard)
        return future

    def at_once(self, work: Sequence[Callable[[], T]]) -> list[T]:
        others = [_submit(self.helpers, one) for one in work[1:]]
        return [work[0](), *(other.result() for other in others)]

    def program(self, source: Source, task: Task) -> Program:
        """It gets `input.txt` and `output.txt` if it names a text file and fails without them.

        Some judges have no such files, so a program may take them to mean that it runs at home.
        """
        program = self.builder.program(source, task.megabytes)
        key = source.digest, task
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.needs_files:
                self.needs_files[key] = source.names_a_text_file and not (
                    task.sample
                    and self.judge(program, task.limits, *task.sample, task.checker).passed
                )
        program = replace(program, has_files=self.needs_files[key])
        if self.sanitize and source.language and source.language.sanitize:
            checked = self.builder.program(source, task.megabytes, sanitize=True)
            return replace(program, sanitized=replace(checked, has_files=program.has_files))
        return program

    def run(self, program: Program, limits: Limits, data: bytes = b"") -> tuple[Result, bytes]:
        with self._runners(1) as runner:
            return runner.run(program, limits, data)

    def judge(
        self,
        program: Program,
        limits: Limits,
        data: bytes,
        answer: bytes,
        checker: Checker,
        *,
        alone: bool = False,
    ) -> Result:
        with self._runners(self.cores if alone else 1) as runner:
            return runner.judge(program, limits, data, answer, checker)

    @contextmanager
    def _runners(self, count: int) -> Iterator[Runner]:
        with self.turn:  # or two that each want them all could each hold some
            taken = [self.idle.get() for _ in range(count)]
        try:
            yield taken[0]
        finally:
            for runner in taken:
                self.idle.put(runner)


def _submit(threads: ThreadPoolExecutor, work: Callable[[], T]) -> Future[T]:
    try:
        return threads.submit(copy_context().run, work)  # the context has the spoken language
    except RuntimeError as error:
        raise CallError(f"{error}: see `ulimit -u` and `ulimit -v`") from None


def _count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
