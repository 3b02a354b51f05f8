"""Plays "Find my mistake" with each shipped solution that is not right: hunts.py [PROBLEM...]."""

import statistics
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from answerkey import problems
from answerkey.operations.hunt import Aim, examine
from answerkey.operations.ladder import input_of, steps_of
from answerkey.operations.verdict import Verdict
from answerkey.problems.generators import Draft
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.source import Source
from answerkey_tools.packages.library import solutions_of
from answerkey_tools.tasks.built_in import make_built_in_task
from benchmarks.timing import print_headings, print_row

PATIENCE = 3  # a student stops a program after this many time limits
TRACEABLE = 20  # a student can trace a case of this many values by hand


@dataclass(frozen=True)
class Hunt:
    first: int  # the round in which the solution first failed
    rounds: int
    values: int  # the size of the last failing case


def main(names: list[str]) -> None:
    print_headings(
        "problem",
        "caught",
        "first failure: median round (most)",
        "all rounds",
        "values in the last case",
        f"{TRACEABLE} or fewer",
    )
    for problem in map(problems.load, names or problems.names()):
        faulty = (Verdict.WRONG_ANSWER, Verdict.CRASH)
        sources = [
            solution.source for solution in solutions_of(problem) if solution.label in faulty
        ]
        hunts = dict(zip(sources, play_all(problem, sources), strict=True))
        caught = [hunt for hunt in hunts.values() if hunt]
        columns = zip(*((hunt.first, hunt.rounds, hunt.values) for hunt in caught), strict=True)
        spreads = (f"{statistics.median(column):g} ({max(column)})" for column in columns)
        small = sum(hunt.values <= TRACEABLE for hunt in caught)
        print_row(problem.name, f"{len(caught)} of {len(hunts)}", *spreads, small)
        for source in (source for source, hunt in hunts.items() if not hunt):
            print(f"not caught: {problem.name} {source.name}", file=sys.stderr)


def play_all(problem: problems.Problem, sources: list[Source]) -> list[Hunt | None]:
    ladder = [input_of(problem, step) for step in range(len(steps_of(problem)))]
    with closing(Pool(proved_sandbox())) as pool:
        runs = [pool.start(partial(play, pool, source, problem, ladder)) for source in sources]
        return [run.result() for run in runs]


def play(pool: Pool, source: Source, problem: problems.Problem, ladder: list[Draft]) -> Hunt | None:
    """Plays one hunt as the page does: the inputs that follow a failure replace the queue."""
    task = make_built_in_task(problem, pool.folder, PATIENCE * problem.time_limit)
    program, hunt = pool.program(source, task), None
    queue, rounds = [(Aim.FIND, draft) for draft in ladder], 0
    while queue:
        (aim, draft), rounds = queue.pop(0), rounds + 1
        result, output = pool.run(program, task.limits, problem.format.write(*draft))
        if result.verdict not in {Verdict.ACCEPTED, Verdict.CRASH}:
            output = b""  # a student who had to stop it has nothing to paste
        if finding := examine(problem, draft, aim, output):
            queue, values = [*finding.next], sum(map(len, finding.draft[1]))
            hunt = Hunt(hunt.first if hunt else rounds, rounds, values)
    return hunt and Hunt(hunt.first, rounds, hunt.values)


if __name__ == "__main__":
    main(sys.argv[1:])
