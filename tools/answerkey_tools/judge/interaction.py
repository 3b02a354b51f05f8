"""Runs a program and an interactor, each with its output piped to the other."""

import os
import select
import sys
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Interactor
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.mistakes import advice_on_interaction
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner

_PIPE_BYTES, _LOOK_SECONDS = 1 << 20, 0.025


def interact(
    runner: Runner, program: Program, limits: Limits, test: Test, interactor: Interactor
) -> Result:
    result, busy = _talk(runner, program, limits, test, interactor)
    has_waited = result.verdict is Verdict.TIME_LIMIT and result.seconds <= limits.seconds
    if has_waited and busy > limits.wall_seconds / 4:  # the wait may have been for the interactor
        longer = replace(limits, wall_seconds=limits.wall_seconds + interactor.limits.seconds)
        result, busy = _talk(runner, program, longer, test, interactor)
    if result.passed:
        return replace(result, errors="")
    runner.require_room()
    return replace(result, advice=advice_on_interaction(result, limits.seconds))


def _talk(
    runner: Runner, program: Program, limits: Limits, test: Test, interactor: Interactor
) -> tuple[Result, float]:
    """The result, and the seconds for which the interactor computed or was ready to.

    As in Kattis's own judge, a rejection that comes before the program's end decides. Otherwise a
    failure of the program comes before the interactor's verdict.
    """
    partner = runner.partner
    patience = limits.wall_seconds + limits.waiting_seconds + interactor.limits.wall_seconds
    with ExitStack() as stack:
        folder = stack.enter_context(runner.new_folder())
        questions, replies = (
            stack.enter_context(closing(_Pipe(stack.enter_context(runner.new_folder()) / "pipe")))
            for _pipe in range(2)
        )
        stack.callback(partner.abandon)
        stack.callback(runner.abandon)
        jury = interactor.program(test, folder)
        partner.start(
            jury,
            replace(interactor.limits, wall_seconds=patience),
            pipes=(questions.path, replies.path),
        )
        runner.start(program, limits, pipes=(replies.path, questions.path))
        while not (ready := select.select([partner, runner], [], [], _LOOK_SECONDS)[0]):
            if replies.is_closed_by_its_writer:  # a program may read to the end before it answers
                replies.end()
        if partner in ready:
            ended = partner.finish()
            replies.end()
            checked = interactor.verdict(partner, test, folder, ended)
            if not checked.passed:
                return runner.abandon().judged(checked), ended.seconds + ended.waited
            ran = runner.finish()
        else:
            ran = runner.finish()
            questions.end()
            ended = _drained(partner, replies, interactor.limits.wall_seconds)
            checked = interactor.verdict(partner, test, folder, ended)
    return ran.judged(checked) if ran.passed else ran, ended.seconds + ended.waited


def _drained(partner: Runner, replies: "_Pipe", seconds: float) -> Result:
    """The interactor's end. What it still writes is read, so that it cannot block on that."""
    while ready := select.select([partner.fileno(), replies.reader], [], [], seconds)[0]:
        if partner.fileno() in ready:
            return partner.finish()
        os.read(replies.reader, _PIPE_BYTES)
    stopped = partner.abandon()
    return replace(stopped, verdict=Verdict.TIME_LIMIT, detail="it goes on after the program's end")


class _Pipe:
    """We hold both ends. So neither program gets SIGPIPE, or sees the other's end before we do."""

    def __init__(self, path: Path) -> None:
        os.mkfifo(path)
        self.path, self.reader = path, os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.writer = path.open("wb")
        if sys.platform == "linux":
            import fcntl  # `package` must still start on Windows

            with suppress(OSError):  # the user's quota for large pipes may be spent
                fcntl.fcntl(self.writer, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    @property
    def is_closed_by_its_writer(self) -> bool:
        """The writer's supervisor leaves this file."""
        return self.path.with_suffix(".closed").exists()

    def end(self) -> None:
        """Lets the reader see the end of its input."""
        self.writer.close()

    def close(self) -> None:
        self.end()
        os.close(self.reader)
