"""`answerkey stress`."""

import time
from itertools import count
from pathlib import Path

from answerkey.operations.explain import explain
from answerkey.operations.generate import generate
from answerkey.problems import Problem
from answerkey.problems.generators import Draft
from answerkey_tools import console, display
from answerkey_tools.answers.folder import write_atomically
from answerkey_tools.errors import CallError
from answerkey_tools.judge.runner import Command
from answerkey_tools.judge.shrink import Shrinker
from answerkey_tools.judge.stress import Failure, plan, try_solution


def run(
    problem: Problem,
    solution: list[str],
    rounds: int,
    seed: int,
    save: str | None,
    time_limit: float,
    max_size: int | None,
    shrink_time: float,
) -> int:
    if save and Path(save).is_dir():
        raise CallError(f"{save} is a folder: give --save a file's name")
    command, inputs = Command(solution, time_limit), plan(problem, rounds, max_size)
    with display.progress("Testing", len(inputs)) as advance:
        for turn, (shape, size) in enumerate(inputs, seed):
            draft = generate(problem, shape, turn, size)
            if failure := try_solution(problem, command, problem.format.write(*draft)):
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
    write_atomically(path, problem.format.write(*draft))  # kept even if shrinking is interrupted
    data, failure, minimal = _shrink(problem, command, draft, failure, shrink_time)
    write_atomically(path, data)
    shrunk = "Shrunk" if minimal else f"Shrunk for {shrink_time:g} s, perhaps not to the least,"
    lines = [f"{shrunk} and saved as {path}:", *console.indented(data.decode())]
    lines.append(f"{failure.kind}: {failure.detail}".removesuffix(": "))
    if (difference := failure.difference) and difference.expected:
        lines += ["", *explain(problem, data, difference.case, difference.position).account()]
    console.write_lines(lines)
    return 1


def _shrink(
    problem: Problem, command: Command, draft: Draft, failure: Failure, seconds: float
) -> tuple[bytes, Failure, bool]:
    deadline = time.monotonic() + seconds
    with display.progress("Shrinking", None) as advance:

        def fails(smaller: Draft) -> bool:
            nonlocal failure
            if time.monotonic() > deadline:
                raise TimeoutError
            advance(1)
            found = try_solution(problem, command, problem.format.write(*smaller))
            if found and found.kind == failure.kind:
                failure = found
            return found is failure

        shrinker = Shrinker(problem.format, draft, fails)
        minimal = shrinker.shrink()
    return problem.format.write(*shrinker.best), failure, minimal
