"""Answers a test set through a deployed stack."""

import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from typing import TypeVar

from answerkey.errors import InputError
from answerkey.problems import Problem
from answerkey.testsets.files import Files
from answerkey.testsets.pairing import TestPair
from answerkey.testsets.report import TestOutcome, answer_test
from answerkey_tools import console, display
from answerkey_tools.answers.folder import AnswerFolder
from answerkey_tools.client.stack import CONNECTIONS, connect
from answerkey_tools.client.uploads import UploadRun
from answerkey_tools.files import write_file

# This file holds the name of an unfinished run, so that the same command can resume the run.
_RUN_FILE = ".answerkey-run"
T = TypeVar("T")


def answer_remotely(
    problem: Problem, files: Files, tests: list[TestPair], folder: AnswerFolder, stack: str
) -> list[TestOutcome]:
    run_file = folder.root / _RUN_FILE
    with connect(stack) as remote:
        if not run_file.exists():
            write_file(run_file, uuid.uuid4().hex.encode())
        run = UploadRun(remote, problem.name, run_file.read_text().strip())
        if run.sent:
            console.say(f"resuming a run with {len(run.sent)} uploads done")

        def send(test: TestPair) -> None:
            with suppress(InputError):  # the second pass meets the error again, and reports it
                run.send(files.read(test.input))

        _for_each("Uploading", tests, send, run)
        outcomes = _for_each(
            "Solving",
            tests,
            lambda test: answer_test(files, test, run.solve, folder.save, problem),
            run,
        )
    run_file.unlink()
    return outcomes


def _for_each(
    label: str, tests: list[TestPair], work: Callable[[TestPair], T], run: UploadRun
) -> list[T]:
    with ThreadPoolExecutor(CONNECTIONS) as pool, display.progress(label, len(tests)) as advance:
        try:
            futures = [pool.submit(work, test) for test in tests]
            for future in as_completed(futures):
                future.result()
                advance(1)
        except BaseException:
            run.stopped.set()
            pool.shutdown(cancel_futures=True)
            raise
    return [future.result() for future in futures]
