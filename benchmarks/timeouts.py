"""`make timeouts`: no shipped solution's label or points rest on a run near the time limit."""

import sys
from contextlib import closing
from pathlib import Path

from answerkey import problems
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.grade import Grader
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.tests import Test, planned_tests
from answerkey_tools.packages.library import STEPS, solutions_of

MARGIN = 2


def main(names: list[str]) -> int:
    faults = 0
    for problem in map(problems.load, names or problems.names()):
        with closing(Grader(Rules.of(problem))) as grader:
            tests = list(planned_tests(problem, Path(grader.folder)))
            faults += mislabelled(problem, grader, tests)
            for factor in (1 / MARGIN, MARGIN):
                faults += misscored(problem, factor * problem.time_limit, tests)
    print(f"{faults} faults")
    return 1 if faults else 0


def mislabelled(problem: problems.Problem, grader: Grader, tests: list[Test]) -> int:
    solutions, faults = [one for one in solutions_of(problem) if one.label != STEPS], 0
    results = grader.first_failures([solution.source for solution in solutions], tests)
    for solution, (found, test) in zip(solutions, results, strict=True):
        is_wrong = found.verdict != solution.label
        faults += is_wrong
        if is_wrong or found.verdict in {Verdict.ACCEPTED, Verdict.TIME_LIMIT}:
            where = f"on {test.name}" if test else f"in {found.seconds:.2f} s"
            label = f", but is labelled {solution.label}" * is_wrong
            print(f"{problem.name} {found.name}: {found.verdict.words} {where}{label}")
    return faults


def misscored(problem: problems.Problem, seconds: float, tests: list[Test]) -> int:
    solutions, every = solutions_of(problem), set(range(1, len(problem.subtasks) + 1))
    with closing(Grader(Rules.of(problem, seconds))) as grader:
        runs = [grader.subtasks_earned(one.source, tests, every) for one in solutions]
        found = [(one, run.result()) for one, run in zip(solutions, runs, strict=True)]
    faults = [(one, earned) for one, earned in found if earned != one.subtasks]
    for one, earned in faults:
        print(
            f"{problem.name} {one.label}/{one.source.name}: with {seconds:g} s it earns "
            f"{sorted(earned)}, not {sorted(one.subtasks)}"
        )
    return len(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
