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
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.source import Source
from answerkey_tools.packages.library import solutions_of
from benchmarks.timing import print_headings, print_row

PATIENCE = 3  # time limits, after which a student says that it never ends
TRACEABLE = 20  # values


@dataclass(frozen=True)
class Hunt:
    first: int  # the round in which it first failed
    rounds: int
    values: int  # in the last failing case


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
        sources = [one.source for one in solutions_of(problem) if one.label in faulty]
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
    rules = Rules.of(problem, PATIENCE * problem.time_limit)
    with closing(Pool()) as pool:
        runs = [pool.start(partial(play, pool, source, rules, ladder)) for source in sources]
        return [run.result() for run in runs]


def play(pool: Pool, source: Source, rules: Rules, ladder: list[Draft]) -> Hunt | None:
    """As the page does: a failure's next inputs replace those that were waiting."""
    program, found = pool.program(source, rules), None
    queue, rounds = [(Aim.FIND, draft) for draft in ladder], 0
    while queue:
        (aim, draft), rounds = queue.pop(0), rounds + 1
        output = pool.output_of(program, rules.limits, rules.problem.format.write(*draft))
        if finding := examine(rules.problem, draft, aim, output):
            queue, values = [*finding.next], sum(map(len, finding.draft[1]))
            found = Hunt(found.first if found else rounds, rounds, values)
    return found and Hunt(found.first, rounds, found.values)


if __name__ == "__main__":
    main(sys.argv[1:])
