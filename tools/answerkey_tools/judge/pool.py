"""Keeps one runner for each core, so that our own runs never wait for the processor."""

import os
import queue
import tempfile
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
from answerkey_tools.judge.checkers import Checker, Interactor, check_tokens
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.judge.single_run import judge
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test
from answerkey_tools.scratch import scratch_folder

T = TypeVar("T")
_USUAL_FILES = "input.txt", "output.txt"


class Pool:
    """Builds and runs programs for any thread. No program can read the `hidden` paths."""

    def __init__(
        self, sandbox: Backend | None, hidden: Iterable[Path] = (), *, cores: int | None = None
    ) -> None:
        self.sandbox = sandbox
        self.cores = cores or _count_cores()
        self.idle = queue.SimpleQueue[Runner]()
        self.checkout_lock = threading.Lock()
        self.unfinished: set[Future[Any]] = set()
        self.locks: dict[object, threading.Lock] = {}
        self.needs_files: dict[tuple[str, Task], bool] = {}
        self.resources = ExitStack()
        self.folder = self.resources.enter_context(scratch_folder())
        self.builder = Builder(self.folder, [self.folder, *map(Path.resolve, hidden)], self.run)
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
        """The number of cores that each piece of unfinished work may use."""
        return max(1, self.cores // max(1, len(self.unfinished)))

    def start(self, work: Callable[[], T]) -> Future[T]:
        future = _submit(self.threads, work)
        self.unfinished.add(future)
        future.add_done_callback(self.unfinished.discard)
        return future

    def run_in_parallel(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        futures = [_submit(self.helpers, job) for job in jobs[1:]]
        return [jobs[0](), *(future.result() for future in futures)]

    def build(self, source: Source, task: Task) -> Program:
        source = task.adapt(source)
        program = self.builder.program(source, task.megabytes)
        if task.sanitize and source.language and source.language.sanitize:
            sanitized = self.builder.program(source, task.megabytes, sanitize=True)
            return replace(program, sanitized=sanitized)
        return program

    def program(self, source: Source, task: Task) -> Program:
        """Builds a program, and gives it the input and output files that it needs."""
        program = self.build(source, task)
        if task.files:
            files = task.files
        elif self._needs_files(source, task):
            files = _USUAL_FILES
        else:
            return program
        sanitized = replace(program.sanitized, files=files) if program.sanitized else None
        return replace(program, files=files, sanitized=sanitized)

    def run(self, program: Program, limits: Limits, data: bytes = b"") -> tuple[Result, bytes]:
        with self.runner() as runner:
            result = runner.run(program, limits, data)
            return result, runner.output.read_bytes()

    def judge(
        self,
        program: Program,
        limits: Limits,
        test: Test,
        checker: Checker | Interactor,
        *,
        alone: bool = False,
    ) -> Result:
        with self.runner(alone=alone) as runner, _os_errors_as_not_graded(program):
            return judge(runner, program, limits, test, checker)

    def judge_data(self, program: Program, limits: Limits, data: bytes, answer: bytes) -> Result:
        """Judges a program on an input in memory, with the checker of the built-in problems."""
        with self.runner() as runner, _os_errors_as_not_graded(program):
            test = Test("", "", runner.folder / "data", runner.folder / "answer")
            test.input.write_bytes(data)
            test.answer.write_bytes(answer)
            return judge(runner, program, limits, test, check_tokens)

    def _needs_files(self, source: Source, task: Task) -> bool:
        """Tells whether a program names a text file, and fails with the standard streams alone.

        Only such a program gets `input.txt` and `output.txt`. Some judges have no such files, so a
        program that finds them may assume that it runs on its author's machine.
        """
        if task.is_interactive or not source.names_a_text_file:
            return False
        key = source.digest, task
        limits = task.limits_for(source.language)
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.needs_files:
                program = replace(self.build(source, task), sanitized=None)
                if task.sample:
                    result = self.judge_data(program, limits, *task.sample)
                else:
                    result = self.judge(program, limits, task.tests()[0], task.checker())
                self.needs_files[key] = not result.passed
        return self.needs_files[key]

    @contextmanager
    def runner(self, *, alone: bool = False) -> Iterator[Runner]:
        """Lends an idle runner. With `alone`, every other runner is kept idle meanwhile."""
        with self.checkout_lock:  # Two threads that want every runner could otherwise deadlock.
            taken = [self.idle.get() for _ in range(self.cores if alone else 1)]
        try:
            yield taken[0]
        finally:
            for runner in taken:
                self.idle.put(runner)


@contextmanager
def _os_errors_as_not_graded(program: Program) -> Iterator[None]:
    """Turns an OSError, as from a full disk, into NotGradedError.

    A program without a policy is the user's own command, and is not being graded.
    """
    try:
        yield
    except OSError as error:
        if not program.policy:
            raise
        raise NotGradedError(
            f"{error.filename or tempfile.gettempdir()}: {error.strerror}"
        ) from None


def _submit(threads: ThreadPoolExecutor, work: Callable[[], T]) -> Future[T]:
    try:
        return threads.submit(copy_context().run, work)  # The context holds the messages' language.
    except RuntimeError as error:
        raise CallError(f"{error}: see `ulimit -u` and `ulimit -v`") from None


def _count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
