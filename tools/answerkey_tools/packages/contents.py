"""What a package holds, whatever its format."""

from dataclasses import dataclass
from pathlib import Path

from answerkey.problems import Problem
from answerkey.text.format import Format
from answerkey_tools.judge.testcase import Test
from answerkey_tools.packages.library import STEPS, Solution, solutions_of
from answerkey_tools.statements.page import Page

# Each key is a path in the package. A test stays on disk, since a whole set may not fit in memory.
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
    def secret_tests(self) -> list[Test]:
        return self.tests[len(self.problem.samples) :]

    @property
    def output_limit(self) -> int:
        """The limit is twice the longest answer, in MB, and no less than the usual 8."""
        longest = max(test.answer.stat().st_size for test in self.tests)
        return max(8, (2 * longest >> 20) + 1)

    @property
    def judged_solutions(self) -> list[Solution]:
        """The solutions that the judge checks, with the right ones first."""
        solutions = filter(self._is_judged, solutions_of(self.problem))
        return sorted(solutions, key=lambda solution: not solution.is_right)

    def other_solution_files(self) -> FileContents:
        return {
            f"other_solutions/{solution.label}/{solution.source.name}": solution.source.code
            for solution in solutions_of(self.problem)
            if not self._is_judged(solution)
        }

    def subtask_tests(self, number: int) -> list[Test]:
        return [test for test in self.tests if number in test.groups]

    def _is_judged(self, solution: Solution) -> bool:
        """Leaves out Python solutions, whose verdicts depend on the judge's interpreter."""
        return solution.source.suffix == ".cpp" and (self.scoring or solution.label != STEPS)


def group_formats(problem: Problem, scoring: bool) -> list[Format]:
    """Returns each group's format: the judge's for group 0, and then each scored subtask's."""
    subtasks = problem.subtasks if scoring else ()
    return [problem.format, *(subtask.narrow(problem.format) for subtask in subtasks)]
