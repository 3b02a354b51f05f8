"""What a package holds, whatever its format."""

from dataclasses import dataclass
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey_tools.judge.tests import Test
from answerkey_tools.packages.library import Solution, solutions_of

# By its path in the package. A test stays on disk, since a whole set may not fit in memory.
Files = dict[str, str | bytes | Path]


@dataclass(frozen=True)
class Contents:
    problem: Problem
    tests: list[Test]  # the samples come first

    @property
    def output_limit(self) -> int:
        """In MB: twice the longest answer, and no less than the usual 8."""
        longest = max(answer_of(test).stat().st_size for test in self.tests)
        return max(8, (2 * longest >> 20) + 1)

    @property
    def judged(self) -> list[Solution]:
        """The solutions that the judge checks, with the right ones first."""
        found = (one for one in solutions_of(self.problem) if _is_judged(one))
        return sorted(found, key=lambda one: one.verdict is not Verdict.ACCEPTED)

    def other_solutions(self) -> Files:
        return {
            f"other_solutions/{one.verdict}/{one.source.name}": one.source.code
            for one in solutions_of(self.problem)
            if not _is_judged(one)
        }

    def is_sample(self, number: int) -> bool:
        return number <= len(self.problem.samples)


def answer_of(test: Test) -> Path:
    return test.path.with_suffix(".ans")


def _is_judged(solution: Solution) -> bool:
    """A Python solution's verdict depends on the judge's interpreter, so its label may not hold."""
    return solution.source.suffix == ".cpp"
