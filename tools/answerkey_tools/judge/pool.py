"""One runner for each core, so that our own runs never wait for the processor."""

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
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Checker, Interactor, by_tokens
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.trial import judge
from answerkey_tools.scratch import scratch_folder

T = TypeVar("T")
_USUAL_FILES = "input.txt", "output.txt"


class Pool:
    """Its methods may be called from any thread. No program sees the `hidden` paths."""

    def __init__(
        self,
        sandbox: Backend | None,
        hidden: Iterable[Path] = (),
        *,
        cores: int | None = None,
    ) -> None:
        self.sandbox, self.cores = sandbox, cores or _count_cores()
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

    def built(self, source: Source, task: Task) -> Program:
        source = task.adapt(source)
        program = self.builder.program(source, task.megabytes)
        if task.sanitize and source.language and source.language.sanitize:
            checked = self.builder.program(source, task.megabytes, sanitize=True)
            return replace(program, sanitized=checked)
        return program

    def program(self, source: Source, task: Task) -> Program:
        """It is built, and has the files of input and output that it needs."""
        program = self.built(source, task)
        files = task.files or (_USUAL_FILES if self._needs_files(source, task) else ("", ""))
        checked = program.sanitized and replace(program.sanitized, files=files)
        return replace(program, files=files, sanitized=checked)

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
        with self.runner(alone=alone) as runner, _blaming_the_machine(program):
            return judge(runner, program, limits, test, checker)

    def judge_data(self, program: Program, limits: Limits, data: bytes, answer: bytes) -> Result:
        """On an input that is in no file, as a built-in problem's tests are judged."""
        with self.runner() as runner, _blaming_the_machine(program):
            test = Test("", "", runner.folder / "data", runner.folder / "answer")
            test.input.write_bytes(data)
            test.answer.write_bytes(answer)
            return judge(runner, program, limits, test, by_tokens)

    def _needs_files(self, source: Source, task: Task) -> bool:
        """It gets `input.txt` and `output.txt` if it names a text file and fails without them.

        Some judges have no such files, so a program may take them to mean that it runs at home.
        """
        if task.is_interactive or not source.names_a_text_file:
            return False
        key, limits = (source.digest, task), task.limits_for(source.language)
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.needs_files:
                program = replace(self.built(source, task), sanitized=None)
                if task.sample:
                    result = self.judge_data(program, limits, *task.sample)
                else:
                    result = self.judge(program, limits, task.tests()[0], task.checker())
                self.needs_files[key] = not result.passed
        return self.needs_files[key]

    @contextmanager
    def runner(self, *, alone: bool = False) -> Iterator[Runner]:
        """While one is held `alone`, no other runs anything."""
        with self.turn:  # or two that each want them all could each hold some
            taken = [self.idle.get() for _ in range(self.cores if alone else 1)]
        try:
            yield taken[0]
        finally:
            for runner in taken:
                self.idle.put(runner)


@contextmanager
def _blaming_the_machine(program: Program) -> Iterator[None]:
    """For our own files, as on a full disk. The user's own command is not being graded."""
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
        return threads.submit(copy_context().run, work)  # the context has the spoken language
    except RuntimeError as error:
        raise CallError(f"{error}: see `ulimit -u` and `ulimit -v`") from None


def _count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
