"""Answers a test set on every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from functools import partial
from pathlib import Path

from answerkey import problems
from answerkey.errors import InputError
from answerkey.operations.solve import solve
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import TestPair
from answerkey.testsets.report import Status, TestOutcome, answer_test
from answerkey_tools import console, display
from answerkey_tools.answers.folder import AnswerFolder

_answer_in_worker: Callable[[TestPair], TestOutcome]  # set in each worker


def answer_locally(
    problem: problems.Problem, source: Path, tests: list[TestPair], folder: AnswerFolder
) -> list[TestOutcome]:
    console.warn_if_uncompiled()
    run_pool = partial(_run_pool, problem.name, source, folder)
    outcomes: dict[str, TestOutcome] = {}
    with display.progress("Solving", len(tests)) as advance:
        pending = tests
        while pending:
            for outcome in run_pool(pending):
                outcomes[outcome.test.input] = outcome
                advance(1)
            pending = [test for test in pending if test.input not in outcomes]
            if pending:  # a killed worker broke the pool: the first suspect runs alone
                suspect = pending.pop(0)
                outcomes[suspect.input] = next(run_pool([suspect]), _out_of_memory(suspect))
                advance(1)
    return [outcomes[test.input] for test in tests]


def _run_pool(
    problem_name: str, source: Path, folder: AnswerFolder, tests: list[TestPair]
) -> Iterator[TestOutcome]:
    """Yields the outcomes that finish. If a worker is killed, the other tests yield nothing."""
    workers = min(len(tests), os.cpu_count() or 1)
    context = multiprocessing.get_context("spawn")  # forking beside the bar's thread is unsafe
    pool = ProcessPoolExecutor(workers, context, _start_worker, (problem_name, source, folder))
    try:
        for future in as_completed([pool.submit(_run, test) for test in tests]):
            if not isinstance(future.exception(), BrokenExecutor):
                yield future.result()
    except BrokenExecutor:
        return
    except (KeyboardInterrupt, GeneratorExit):
        for worker in multiprocessing.active_children():
            worker.kill()
            worker.join()
        folder.remove_drafts()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(problem_name: str, source: Path, folder: AnswerFolder) -> None:
    global _answer_in_worker  # noqa: PLW0603
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    threading.Thread(target=_end_with_parent, daemon=True).start()
    problem = problems.load(problem_name)
    _answer_in_worker = partial(
        answer_test,
        open_files(source),
        solve=partial(solve, problem),
        save=folder.save,
        problem=problem,
    )


def _end_with_parent() -> None:
    """Exits when the parent does, or the workers of a killed command would wait forever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(test: TestPair) -> TestOutcome:
    try:
        return _answer_in_worker(test)
    except MemoryError:
        return _out_of_memory(test)


def _out_of_memory(test: TestPair) -> TestOutcome:
    cause = InputError("the solver ran out of memory or was killed")
    return TestOutcome(test, Status.FAILED, error=cause)
