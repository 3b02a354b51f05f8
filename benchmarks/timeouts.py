"""`make timeouts`: whether each shipped solution gets its label under the judge's time limit."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from answerkey import problems
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.grade import Grader
from answerkey_tools.judge.tests import planned_tests
from answerkey_tools.packages.library import solutions_of


def main() -> int:
    mislabelled = 0
    for problem in map(problems.load, problems.names()):
        solutions = solutions_of(problem)
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Grader(problem.time_limit, problem.memory_limit)) as grader,
        ):
            tests = list(planned_tests(problem, Path(folder)))
            results = grader.first_failures([solution.source for solution in solutions], tests)
            for solution, (found, test) in zip(solutions, results, strict=True):
                is_as_labelled = found.verdict is solution.verdict
                mislabelled += not is_as_labelled
                if solution.verdict in {Verdict.ACCEPTED, Verdict.TIME_LIMIT} or not is_as_labelled:
                    where = f"on {test.name}" if test else f"in {found.seconds:.2f} s"
                    label = "" if is_as_labelled else f", but is labelled {solution.verdict.words}"
                    print(f"{problem.name} {found.name}: {found.verdict.words} {where}{label}")
    return 1 if mislabelled else 0


if __name__ == "__main__":
    sys.exit(main())
