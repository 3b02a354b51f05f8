"""Run a solution on generated inputs, and shrink the first that it fails."""

from argparse import ArgumentParser
from itertools import count
from pathlib import Path

from answerkey.operations.explain import explain
from answerkey.operations.generate import generate
from answerkey.problems import Problem
from answerkey_tools import console, display
from answerkey_tools.commands import add_problem, positive
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_file
from answerkey_tools.judge.runner import Command
from answerkey_tools.judge.stress import plan, shrink_failure, try_solution


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s PROBLEM [options] -- COMMAND..."
    parser.set_defaults(command=[])
    add_problem(parser)
    add, whole, seconds = parser.add_argument, positive(int), positive(float)
    add("--rounds", type=whole, default=200, metavar="N", help="small inputs; default: 200")
    add("--seed", type=int, default=1, metavar="S", help="default: 1")
    add("--save", metavar="FILE", help="default: a new stress-PROBLEM-N.in")
    add("--time-limit", type=seconds, default=5, metavar="SECONDS", help="default: 5")
    add("--max-size", type=whole, metavar="N", help="values in an input; default: the judge's")
    add("--shrink-time", type=seconds, default=60, metavar="SECONDS", help="default: 60")


def run(
    problem: Problem,
    command: list[str],
    rounds: int,
    seed: int,
    save: str | None,
    time_limit: float,
    max_size: int | None,
    shrink_time: float,
) -> int:
    if not command:
        raise CallError("give the solution's command after `--`")
    if save and Path(save).is_dir():
        raise CallError(f"{save} is a folder: give --save a file's name")
    solution, inputs = Command(command, time_limit), plan(problem, rounds, max_size)
    with display.progress("Testing", len(inputs)) as advance:
        for turn, (shape, size) in enumerate(inputs, seed):
            draft = generate(problem, shape, turn, size)
            if failure := try_solution(problem, solution, problem.format.write(*draft)):
                break
            advance(1)
        else:
            failure = None
    if failure is None:
        console.write_lines([f"passed all {len(inputs)} inputs"])
        return 0

    origin = f"answerkey generate {problem.name} --shape {shape} --size {size} --seed {turn}"
    console.write_lines([f"{failure.kind} on `{origin}`"])
    names = (Path(f"stress-{problem.name}-{number}.in") for number in count(1))
    path = Path(save) if save else next(name for name in names if not name.exists())
    write_file(path, problem.format.write(*draft))  # kept even if shrinking is interrupted
    data, failure, minimal = shrink_failure(problem, solution, draft, failure, shrink_time)
    write_file(path, data)
    shrunk = "Shrunk" if minimal else f"Shrunk for {shrink_time:g} s, so perhaps not fully,"
    lines = [f"{shrunk} and saved as {path}:", *console.indented(data.decode())]
    lines.append(f"{failure.kind}: {failure.detail}".removesuffix(": "))
    if (difference := failure.difference) and difference.expected:
        lines += ["", *explain(problem, data, difference.case, difference.position).account()]
    console.write_lines(lines)
    return 1
