"""Turns the results of tests into points, by a tree whose nodes combine their members' outcomes."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.errors import JudgeError
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.testcase import Test

DEFAULT_POINTS = 100  # the points of a problem that has no scale of its own
ANY_SCORE = -math.inf, math.inf
_DECIMAL_PLACES = 6


@dataclass(frozen=True)
class Group:
    """A part of the points that is shown by itself, such as a subtask."""

    number: int
    points: float
    name: str = ""  # the group's name in its package
    limits: str = ""  # the limits of a built-in problem's subtask, in words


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
    points: float = 0  # the points for a pass, if the checker gives no score
    points_if_failed: float = 0
    # This is the range of the checker's scores, or None if the checker may not give any.
    score_range: tuple[float, float] | None = None

    def outcome(self, result: Result) -> Outcome:
        if not result.passed:
            return Outcome(result.verdict, self.points_if_failed)
        if result.score is None:
            return Outcome(result.verdict, self.points)
        points = rounded(result.score * self.points if result.is_share else result.score)
        lowest, highest = self.score_range or (self.points, self.points)
        is_in_range = rounded(lowest) <= points <= rounded(highest)
        is_partial = result.is_share and result.score != 1
        if not is_in_range or (is_partial and not self.score_range):
            allowed = f"it is worth {highest:g}" if self.score_range else "it is pass or fail"
            raise JudgeError(
                f"the checker gave the test {self.test.name} the score {result.score:g}, "
                f"but {allowed}"
            )
        return Outcome(result.verdict, points)


@dataclass(frozen=True, eq=False)
class ScoringNode:
    members: Sequence["ScoringNode | ScoringLeaf"]
    rule: Aggregator
    stops: bool = False  # The members after the first failure are skipped.
    needs: Sequence["ScoringNode"] = ()  # The node is run only if all of these nodes pass.
    number: int = 0  # the number of the node's group, or 0 if the node is not shown
    score_range: tuple[float, float] = ANY_SCORE  # the range of points that the package promises

    def tests(self) -> Iterator[Test]:
        for member in self.members:
            yield from member.tests() if isinstance(member, ScoringNode) else [member.test]


@dataclass
class Tally:
    """Scores a tree, and asks only for the results that the points depend on, in order.

    `result_of` gets a test, and the tests that will be asked for next if that test passes.
    """

    result_of: Callable[[Test, Iterable[Test]], Result]
    outcomes: dict[ScoringNode, Outcome] = field(default_factory=dict)

    @property
    def earned(self) -> dict[int, float]:
        """The points of each shown group whose tests were reached, by its number."""
        shown = (node for node in self.outcomes if node.number and not self._failed_need(node))
        return {node.number: rounded(self.outcomes[node].points) for node in shown}

    def outcome(self, node: ScoringNode) -> Outcome:
        if node not in self.outcomes:
            failed = self._failed_need(node)
            self.outcomes[node] = Outcome(failed.verdict) if failed else self._aggregate(node)
        return self.outcomes[node]

    def _failed_need(self, node: ScoringNode) -> Outcome | None:
        outcomes = map(self.outcome, node.needs)
        return next((outcome for outcome in outcomes if not outcome.passed), None)

    def _aggregate(self, node: ScoringNode) -> Outcome:
        outcomes = []
        for index, member in enumerate(node.members):
            if isinstance(member, ScoringNode):
                outcomes.append(self.outcome(member))
            else:
                result = self.result_of(member.test, _tests_after(node, index))
                outcomes.append(member.outcome(result))
            if node.stops and not outcomes[-1].passed:
                break
        total = node.rule(outcomes) if outcomes else Outcome(Verdict.ACCEPTED)
        low, high = node.score_range
        if rounded(total.points) > rounded(high) or (total.passed and total.points < low):
            raise JudgeError(
                f"a group's score of {total.points:g} is outside its range, {low:g} to {high:g}"
            )
        return total


def rounded(points: float) -> float:
    """Rounds points. Whole points become an `int`, so that they print without a decimal point."""
    if math.isinf(points):
        return points
    points = round(points, _DECIMAL_PLACES)
    return int(points) if points == int(points) else points


def first_failure(outcomes: Sequence[Outcome]) -> Verdict:
    return next((outcome.verdict for outcome in outcomes if not outcome.passed), Verdict.ACCEPTED)


def add_up(outcomes: Sequence[Outcome]) -> Outcome:
    return Outcome(first_failure(outcomes), math.fsum(outcome.points for outcome in outcomes))


def last_outcome(outcomes: Sequence[Outcome]) -> Outcome:
    """Counts only the last member. The earlier ones, such as samples, are run for feedback."""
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
    """Builds a tree in which a group gives its points only if all of its tests pass."""
    if not groups:
        return all_or_nothing(list(map(ScoringLeaf, tests)), 0)
    subtasks = []
    for group in groups:
        leaves = [ScoringLeaf(test) for test in tests if group.number in test.groups]
        subtasks.append(all_or_nothing(leaves, group.points, group.number))
    return ScoringNode(subtasks, add_up)


def by_each_test(groups: Sequence[Group], tests: Sequence[Test]) -> ScoringNode:
    """Builds a tree in which the tests share the only group's points equally."""
    [group] = groups
    leaves = [ScoringLeaf(test, group.points / len(tests)) for test in tests]
    return ScoringNode(leaves, add_up, number=group.number)


def _tests_after(node: ScoringNode, position: int) -> Iterator[Test]:
    for index in range(position + 1, len(node.members)):
        member = node.members[index]
        if isinstance(member, ScoringLeaf):
            yield member.test
