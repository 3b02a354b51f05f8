"""MEXanization: Codeforces 1870G."""

from answerkey.algorithms.mexanization import largest_leftovers
from answerkey.messages import N_
from answerkey.problems import Problem
from answerkey.problems.folder import Folder
from answerkey.problems.mexanization.format import FORMAT, SUBTASKS
from answerkey.problems.mexanization.generators import GENERATORS

_FOLDER = Folder(__name__)
PROBLEM = Problem(
    name="mexanization",
    summary=N_(
        "An operation replaces any non-empty part of a multiset by its MEX. "
        "For each prefix, print the largest single number that can be left."
    ),
    source="Codeforces 1870G",
    format=FORMAT,
    samples=_FOLDER.samples(),
    answer=lambda given: largest_leftovers(given.values, given.bounds),
    explain=_FOLDER.explain,
    picture=_FOLDER.picture,
    shapes=GENERATORS,
    time_limit=2,
    memory_limit=512,
    subtasks=SUBTASKS,
    statements=_FOLDER.statements(),
    plan=_FOLDER.plan,
    ladder=_FOLDER.ladder,
)
