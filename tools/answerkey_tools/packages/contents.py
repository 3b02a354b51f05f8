"""What a package holds, whatever its format."""

from dataclasses import dataclass
from pathlib import Path

from answerkey.problems import Problem
from answerkey.text.format import Format
from answerkey_tools.judge.cases import Test
from answerkey_tools.packages.library import STEPS, Solution, solutions_of
from answerkey_tools.statements.page import Page

# By its path in the package. A test stays on disk, since a whole set may not fit in memory.
FileContents = dict[str, str | bytes | Path]


@dataclass(frozen=True)
class PackageContents:
    problem: Problem
    pages: list[Page]
    tests: list[Test]  # the samples come first
    scoring: bool

    @property
    def samples(self) -> list[Test]:
        return self.tests[: len(self.problem.samples)]

    @property
    def output_limit(self) -> int:
        """In MB: twice the longest answer, and no less than the usual 8."""
        longest = max(test.answer.stat().st_size for test in self.tests)
        return max(8, (2 * longest >> 20) + 1)

    @property
    def judged(self) -> list[Solution]:
        """The solutions that the judge checks, with the right ones first."""
        found = filter(self._is_judged, solutions_of(self.problem))
        return sorted(found, key=lambda one: not one.is_right)

    def other_solutions(self) -> FileContents:
        return {
            f"other_solutions/{one.label}/{one.source.name}": one.source.code
            for one in solutions_of(self.problem)
            if not self._is_judged(one)
        }

    def of_subtask(self, number: int) -> list[Test]:
        return [test for test in self.tests if number in test.groups]

    def _is_judged(self, solution: Solution) -> bool:
        """A Python solution's verdict depends on the judge's interpreter."""
        return solution.source.suffix == ".cpp" and (self.scoring or solution.label != STEPS)


def group_formats(problem: Problem, scoring: bool) -> list[Format]:
    """The judge's format, which is group 0's, and then that of each subtask that is scored."""
    subtasks = problem.subtasks if scoring else ()
    return [problem.format, *(subtask.narrow(problem.format) for subtask in subtasks)]
