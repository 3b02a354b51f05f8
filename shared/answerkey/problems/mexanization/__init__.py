"""MEXanization: Codeforces 1870G."""

from answerkey.algorithms.mexanization import largest_leftovers
from answerkey.problems import Problem, explanation_in
from answerkey.problems.mexanization.format import FORMAT
from answerkey.problems.mexanization.generators import GENERATORS
from answerkey.problems.mexanization.statement import STATEMENTS
from answerkey.problems.plan import PlannedTest


def _plan() -> list[PlannedTest]:
    from answerkey.problems.mexanization.plan import PLAN  # solving starts without it

    return PLAN


PROBLEM = Problem(
    name="mexanization",
    summary=(
        "An operation replaces any non-empty part of a multiset by its MEX. "
        "For each prefix, print the largest single number that can be left."
    ),
    source="Codeforces 1870G",
    format=FORMAT,
    samples=(
        (
            "4\n8\n179 57 2 0 2 3 2 3\n1\n0\n3\n1 0 3\n8\n1 0 1 2 4 3 0 2\n",
            "179 2 3 3 3 4 4 5\n1\n1 2 2\n1 2 2 3 3 5 5 5\n",
        ),
    ),
    answer=lambda given: largest_leftovers(given.values, given.bounds),
    explain=explanation_in(__name__),
    shapes=GENERATORS,
    time_limit=2,
    memory_limit=512,
    statements=STATEMENTS,
    plan=_plan,
)
