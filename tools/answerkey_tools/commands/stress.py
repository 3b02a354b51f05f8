"""Run a solution on generated inputs, and shrink the first that it fails."""

import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

from answerkey.amounts import counted
from answerkey.operations.explain import explain
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey_tools import console
from answerkey_tools.commands import add_problem, positive
from answerkey_tools.commands.judging import add_building
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_named
from answerkey_tools.hand_ins.submissions import is_source, read_source
from answerkey_tools.judge.compiling import CompileError
from answerkey_tools.judge.languages import load
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.probe import NoSandboxError, proved_sandbox
from answerkey_tools.judge.results import Result, main_error_line, sanitizer_report
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.sandbox.backend import Backend
from answerkey_tools.judge.self_test import require_working
from answerkey_tools.judge.submitted_names import file_renamer
from answerkey_tools.tasks.built_in import make_built_in_task
from answerkey_tools.tasks.stress import StressResult, StressTester, Trial

_COMMAND_SECONDS = 5  # the default time limit of a solution that is given as a command


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s PROBLEM [options] (SOURCE_FILE | -- COMMAND...)"
    parser.set_defaults(command=[])
    add_problem(parser)
    add = parser.add_argument
    whole, seconds = positive(int), positive(float)
    add("source", nargs="?", type=Path, metavar="SOURCE_FILE", help=" ".join(load().endings))
    add_building(parser)
    add("--rounds", type=whole, default=200, metavar="N", help="small inputs; default: 200")
    add("--seed", type=int, default=1, metavar="S", help="default: 1")
    add("--save", type=Path, metavar="FILE", help="default: a new stress-PROBLEM-N.in")
    add(
        "--time-limit",
        type=seconds,
        metavar="SECONDS",
        help="default: the judge's; 5 for a command",
    )
    add("--max-size", type=whole, metavar="N", help="values in an input; default: the judge's")
    add("--shrink-time", type=seconds, default=60, metavar="SECONDS", help="default: 60")


def run(
    problem: Problem,
    source: Path | None,
    command: list[str],
    sanitize: bool,
    rounds: int,
    seed: int,
    save: Path | None,
    time_limit: float | None,
    max_size: int | None,
    shrink_time: float,
    languages: Path | None = None,
    prefer: str | None = None,
    no_sandbox: bool = False,
) -> int:
    known_languages = load(languages, prefer)
    if (
        len(command) == 1
        and not source
        and Path(command[0]).suffix in known_languages.endings
        and not shutil.which(command[0])
    ):
        source, command = Path(command[0]), []
    if bool(source) == bool(command):
        raise CallError("give the solution's source file, or its command after `--`")
    solution = read_source(source, known_languages) if source else None
    if sanitize and not (solution and solution.language):
        raise CallError("--sanitize needs a source file to compile")
    if save and (save.is_dir() or is_source(save)):
        raise CallError(f"{save} is a folder or a program: give --save another name")
    sandbox = _sandbox_if_any() if solution and not no_sandbox else None
    with closing(Pool(sandbox, cores=1)) as pool:
        task = replace(make_built_in_task(problem, pool.folder, time_limit), sanitize=sanitize)
        program = Program(command)
        seconds = time_limit or _COMMAND_SECONDS
        limits = Limits(wall_seconds=seconds, waiting_seconds=task.limits.waiting_seconds)
        if solution:
            if solution.fault:
                raise CallError(solution.fault)
            require_working(pool, solution.language, task)
            try:
                program = pool.program(solution, task)
            except CompileError as error:
                console.write_lines(
                    ["compile error", *file_renamer(solution)(str(error)).splitlines()]
                )
                return 1
            limits = task.limits
        if sanitize:
            program = program.sanitized or program
            limits = limits.for_sanitizer()
        stress = StressTester(problem, task, pool, program, limits)
        search = stress.search(rounds, seed, max_size)
        if not search.failure:
            console.write_lines(_report_pass(problem, search, sanitize))
            return 0
        names = (Path(f"stress-{problem.name}-{number}.in") for number in count(1))
        console.write_lines([f"{_verdict_text(search.failure.result)} on {search.failure.origin}"])
        path = save or next(name for name in names if not name.exists())
        console.write_lines(_shrink_and_report(stress, search.failure, path, shrink_time))
    return 1


def _sandbox_if_any() -> Backend | None:
    """Returns the sandbox if it works here. The user's own program may run without it."""
    try:
        return proved_sandbox()
    except NoSandboxError as error:
        console.say(f"the program runs with no sandbox: {error.cause}")
        return None


def _report_pass(problem: Problem, search: StressResult, sanitized: bool) -> Iterator[str]:
    seconds = search.slowest.result.seconds
    yield f"passed all {search.count} inputs"
    if search.left_out:
        larger = counted(len(search.left_out), "larger test")
        yield f"--max-size left out the plan's {larger}: {', '.join(search.left_out)}."
        yield "Run without it before you trust this solution."
    yield f"The slowest was {search.slowest.origin}."
    yield f"It took {seconds:.2f} s of processor time; the judge allows {problem.time_limit:g} s."
    if sanitized:
        yield "The sanitizer makes a program slower: run without it to check the time."
    elif seconds > problem.time_limit:
        yield "That is too slow for the judge."


def _shrink_and_report(
    stress: StressTester, failure: Trial, path: Path, seconds: float
) -> Iterator[str]:
    original = failure.data
    write_named(path, original)  # kept even if shrinking is interrupted
    shrunk, finished = stress.shrink(failure, seconds)
    data, result = shrunk.data, shrunk.result
    if result.verdict is Verdict.TIME_LIMIT and data != original:
        original_path = path.with_name(f"{path.stem}.original{path.suffix}")
        write_named(original_path, original)
        yield f"The original input is saved as {original_path}."
    write_named(path, data)
    how = "Shrunk" if finished else f"Shrunk for {seconds:g} s, so perhaps not fully,"
    yield f"Saved as {path}:" if data == original else f"{how} and saved as {path}:"
    yield from console.indented(data.decode())
    yield f"{_verdict_text(result)}: {result.detail}".removesuffix(": ")
    if result.advice:
        yield str(result.advice)
    yield from (f"  {line}" for line in sanitizer_report(result.errors)[1:60])
    if result.verdict is not Verdict.CRASH and result.errors.strip():
        yield f"Its last line on standard error: {main_error_line(result.errors)}"
    if stress.depends_on_earlier_cases(shrunk):
        yield "That case is right when it stands alone, so state is left over from an earlier case."
        yield "Reset every array, counter and flag that a case can change."
    if (difference := result.difference) and difference.expected:
        yield ""
        yield from explain(stress.problem, data, difference.case, difference.position).account()


def _verdict_text(result: Result) -> str:
    words = result.verdict.words
    return f"{words} ({result.cause})" if result.cause else words
