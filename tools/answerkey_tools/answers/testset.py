"""Answers a test set into a folder, and writes its report."""

import signal
from contextlib import closing
from pathlib import Path

from answerkey.problems import Problem
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import find_tests
from answerkey.testsets.report import Report
from answerkey_tools import console
from answerkey_tools.answers.folder import AnswerFolder
from answerkey_tools.answers.local import answer_locally


def answer_set(problem: Problem, source: Path, out: Path, stack: str | None) -> Report:
    signal.signal(signal.SIGINT, _interrupt)
    with closing(open_files(source)) as files:
        test_set = find_tests(problem, files)
        folder = AnswerFolder(out, source)
        if stack is None:
            outcomes = answer_locally(problem, source, test_set.tests, folder)
        else:
            console.require("answerkey_tools.client.stack", extra="aws")
            from answerkey_tools.answers.remote import answer_remotely

            outcomes = answer_remotely(problem, files, test_set.tests, folder, stack)
    report = Report(problem.name, test_set, outcomes)
    folder.finish(report)
    return report


def _interrupt(*_: object) -> None:
    """The first Ctrl-C lets the command clean up. A second one ends it at once."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    raise KeyboardInterrupt
