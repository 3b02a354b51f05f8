"""Runs a program and an interactor, each with its output piped to the other."""

import os
import select
import sys
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.checkers import Interactor
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.mistakes import diagnose_interaction
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.judge.testcase import Test

_PIPE_BYTES = 1 << 20
_POLL_SECONDS = 0.025


def interact(
    runner: Runner, program: Program, limits: Limits, test: Test, interactor: Interactor
) -> Result:
    result, interactor_seconds = _run_together(runner, program, limits, test, interactor)
    is_idle_timeout = result.verdict is Verdict.TIME_LIMIT and result.seconds <= limits.seconds
    # A slow interactor may have caused the wait, so the program gets another run with more time.
    if is_idle_timeout and interactor_seconds > limits.wall_seconds / 4:
        longer = replace(limits, wall_seconds=limits.wall_seconds + interactor.limits.seconds)
        result, _seconds = _run_together(runner, program, longer, test, interactor)
    if result.passed:
        return replace(result, errors="")
    runner.require_disk_space()
    return replace(result, advice=diagnose_interaction(result, limits.seconds))


def _run_together(
    runner: Runner, program: Program, limits: Limits, test: Test, interactor: Interactor
) -> tuple[Result, float]:
    """Returns the result, and the seconds for which the interactor computed or was ready to.

    As in Kattis's own judge, a rejection that comes before the program's end decides. Otherwise a
    failure of the program takes precedence over the interactor's verdict.
    """
    partner = runner.partner
    wall_seconds = limits.wall_seconds + limits.waiting_seconds + interactor.limits.wall_seconds
    with ExitStack() as stack:
        folder = stack.enter_context(runner.new_folder())
        questions, replies = (
            stack.enter_context(closing(_Pipe(stack.enter_context(runner.new_folder()) / "pipe")))
            for _pipe in range(2)
        )
        stack.callback(partner.abandon)
        stack.callback(runner.abandon)
        partner.start(
            interactor.program(test, folder),
            replace(interactor.limits, wall_seconds=wall_seconds),
            pipes=(questions.path, replies.path),
        )
        runner.start(program, limits, pipes=(replies.path, questions.path))
        while not (ready := select.select([partner, runner], [], [], _POLL_SECONDS)[0]):
            if replies.is_closed_by_writer:  # A program may read to the end before it answers.
                replies.send_eof()
        if partner in ready:
            interactor_run = partner.finish()
            replies.send_eof()
            checked = interactor.verdict(partner, test, folder, interactor_run)
            if not checked.passed:
                result = runner.abandon().with_verdict(checked)
                return result, interactor_run.seconds + interactor_run.waited
            program_run = runner.finish()
        else:
            program_run = runner.finish()
            questions.send_eof()
            interactor_run = _wait_for_interactor(partner, replies, interactor.limits.wall_seconds)
            checked = interactor.verdict(partner, test, folder, interactor_run)
    result = program_run.with_verdict(checked) if program_run.passed else program_run
    return result, interactor_run.seconds + interactor_run.waited


def _wait_for_interactor(partner: Runner, replies: "_Pipe", seconds: float) -> Result:
    """Waits for the interactor to end, and reads what it still writes so that it cannot block."""
    while ready := select.select([partner.fileno(), replies.reader], [], [], seconds)[0]:
        if partner.fileno() in ready:
            return partner.finish()
        os.read(replies.reader, _PIPE_BYTES)
    stopped = partner.abandon()
    return replace(stopped, verdict=Verdict.TIME_LIMIT, detail="it goes on after the program's end")


class _Pipe:
    """A named pipe between the two programs, of which the judge also holds both ends.

    So neither program gets SIGPIPE, or learns that the other has ended before the judge does.
    """

    def __init__(self, path: Path) -> None:
        os.mkfifo(path)
        self.path = path
        self.reader = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.writer = path.open("wb")
        if sys.platform == "linux":
            import fcntl  # `package` must still start on Windows.

            with suppress(OSError):  # The user's quota for large pipes may be spent.
                fcntl.fcntl(self.writer, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    @property
    def is_closed_by_writer(self) -> bool:
        """The writer's supervisor creates this file when the writer closes the pipe."""
        return self.path.with_suffix(".closed").exists()

    def send_eof(self) -> None:
        """Lets the reader see the end of its input."""
        self.writer.close()

    def close(self) -> None:
        self.send_eof()
        os.close(self.reader)
