"""How the results of tests become points: a tree, in which each node folds its members."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.errors import JudgeError
from answerkey_tools.judge.results import Result

FULL = 100  # the points of a problem that has no scale of its own
ANY_SCORE = -math.inf, math.inf
_DIGITS = 6  # of points, after the decimal sign


@dataclass(frozen=True)
class Group:
    """A part of the points that is shown by itself, such as a subtask."""

    number: int
    points: float
    name: str = ""  # in its package
    limits: str = ""  # of a built-in problem's subtask, in words


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    points: float = 0

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.ACCEPTED


Aggregator = Callable[[Sequence[Outcome]], Outcome]


@dataclass(frozen=True)
class ScoringLeaf:
    test: Test
    points: float = 0  # if it is passed, and the checker gives no score
    points_if_failed: float = 0
    scores: tuple[float, float] | None = None  # the range of the checker's, if it may give any

    def outcome(self, result: Result) -> Outcome:
        if not result.passed:
            return Outcome(result.verdict, self.points_if_failed)
        if result.score is None:
            return Outcome(result.verdict, self.points)
        points = rounded(result.score * self.points if result.is_share else result.score)
        least, most = self.scores or (self.points, self.points)
        if not rounded(least) <= points <= rounded(most) or (
            result.is_share and not self.scores and result.score != 1
        ):
            allowed = f"it is worth {most:g}" if self.scores else "it is pass or fail"
            raise JudgeError(
                f"the checker gave the test {self.test.name} the score {result.score:g}, "
                f"but {allowed}"
            )
        return Outcome(result.verdict, points)


@dataclass(frozen=True, eq=False)
class ScoringNode:
    members: Sequence["ScoringNode | ScoringLeaf"]
    rule: Aggregator
    stops: bool = False  # at the first member that fails
    needs: Sequence["ScoringNode"] = ()  # it is run only if all of these are passed
    number: int = 0  # of its group, if it is shown
    scores: tuple[float, float] = ANY_SCORE  # the range that its package promises

    def tests(self) -> Iterator[Test]:
        for member in self.members:
            yield from member.tests() if isinstance(member, ScoringNode) else [member.test]


@dataclass
class Tally:
    """It asks only for the results that the points depend on, in order.

    `result_of` also gets the tests that will be asked for next if this one is passed.
    """

    result_of: Callable[[Test, Iterable[Test]], Result]
    outcomes: dict[ScoringNode, Outcome] = field(default_factory=dict)

    @property
    def earned(self) -> dict[int, float]:
        """The points of each shown group whose tests were reached, by its number."""
        shown = (node for node in self.outcomes if node.number and not self._lacking(node))
        return {node.number: rounded(self.outcomes[node].points) for node in shown}

    def outcome(self, node: ScoringNode) -> Outcome:
        if node not in self.outcomes:
            failed = self._lacking(node)
            self.outcomes[node] = Outcome(failed.verdict) if failed else self._folded(node)
        return self.outcomes[node]

    def _lacking(self, node: ScoringNode) -> Outcome | None:
        return next((one for one in map(self.outcome, node.needs) if not one.passed), None)

    def _folded(self, node: ScoringNode) -> Outcome:
        outcomes = []
        for at, member in enumerate(node.members):
            if isinstance(member, ScoringNode):
                outcomes.append(self.outcome(member))
            else:
                outcomes.append(member.outcome(self.result_of(member.test, _after(node, at))))
            if node.stops and not outcomes[-1].passed:
                break
        found = node.rule(outcomes) if outcomes else Outcome(Verdict.ACCEPTED)
        least, most = node.scores
        if rounded(found.points) > rounded(most) or (found.passed and found.points < least):
            raise JudgeError(
                f"a group's score of {found.points:g} is outside its range, {least:g} to {most:g}"
            )
        return found


def rounded(points: float) -> float:
    """Whole points are an `int`, so that they are written without a decimal sign."""
    if math.isinf(points):
        return points
    points = round(points, _DIGITS)
    return int(points) if points == int(points) else points


def first_failure(outcomes: Sequence[Outcome]) -> Verdict:
    return next((one.verdict for one in outcomes if not one.passed), Verdict.ACCEPTED)


def add_up(outcomes: Sequence[Outcome]) -> Outcome:
    return Outcome(first_failure(outcomes), math.fsum(one.points for one in outcomes))


def last(outcomes: Sequence[Outcome]) -> Outcome:
    """The earlier members are run only for the feedback, as samples may be."""
    return outcomes[-1]


def all_or_nothing(
    members: Sequence[ScoringNode | ScoringLeaf],
    points: float,
    number: int = 0,
    needs: Sequence[ScoringNode] = (),
) -> ScoringNode:
    def rule(outcomes: Sequence[Outcome]) -> Outcome:
        verdict = first_failure(outcomes)
        return Outcome(verdict, points if verdict is Verdict.ACCEPTED else 0)

    return ScoringNode(members, rule, stops=True, needs=needs, number=number)


def by_subtasks(groups: Sequence[Group], tests: Sequence[Test]) -> ScoringNode:
    """A group gives its points only if every test that counts for it is passed."""
    subtasks = [
        all_or_nothing(
            [ScoringLeaf(t) for t in tests if one.number in t.groups], one.points, one.number
        )
        for one in groups
    ]
    return (
        ScoringNode(subtasks, add_up)
        if groups
        else all_or_nothing(list(map(ScoringLeaf, tests)), 0)
    )


def by_each_test(groups: Sequence[Group], tests: Sequence[Test]) -> ScoringNode:
    """The one group's points are shared equally among the tests."""
    [group] = groups
    leaves = [ScoringLeaf(test, group.points / len(tests)) for test in tests]
    return ScoringNode(leaves, add_up, number=group.number)


def _after(node: ScoringNode, at: int) -> Iterator[Test]:
    for index in range(at + 1, len(node.members)):
        if isinstance(member := node.members[index], ScoringLeaf):
            yield member.test
