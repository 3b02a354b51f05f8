"""The points of a Polygon package's tests and groups."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.scoring import (
    ANY_SCORE,
    Group,
    ScoringLeaf,
    ScoringNode,
    add_up,
    all_or_nothing,
    rounded,
)
from answerkey_tools.tasks.package import Scoring, in_group
from answerkey_tools.tasks.polygon.settings import GroupEntry, TestEntry

Members = Sequence[tuple[TestEntry, Test]]


def scoring_of(tests: Members, declared: Sequence[GroupEntry]) -> Scoring | None:
    """None if nothing has points. Tests in no declared group each earn their own."""
    members = defaultdict[str, list[tuple[TestEntry, Test]]](list)
    for entry, test in tests:
        members[entry.group].append((entry, test))
    entries = {name: GroupEntry(name, 0, False, ()) for name in members}
    entries |= {entry.name: entry for entry in declared}
    worth = {name: _points(entry, members[name]) for name, entry in entries.items()}
    numbers = {name: at for at, name in enumerate(filter(worth.__getitem__, entries), 1)}
    if not numbers:
        return None
    nodes: dict[str, ScoringNode] = {}
    for name in _in_order_of_needs(entries):
        needs = [nodes[needed] for needed in entries[name].needs]
        nodes[name] = _node(entries[name], members[name], numbers.get(name, 0), needs)
    groups = [Group(number, worth[name], name) for name, number in numbers.items()]
    tree = ScoringNode([nodes[name] for name in entries], add_up)
    return Scoring(tree, groups, rounded(sum(worth.values())))


def _points(group: GroupEntry, members: Members) -> float:
    """Points may stand both on a group and on its tests, and count once."""
    of_tests = sum(entry.points for entry, _test in members)
    if group.points and not members:
        raise InputError(f"the group {quote(group.name)} has points, and no tests")
    return rounded(
        group.points or of_tests if group.is_all_or_nothing else of_tests or group.points
    )


def _node(
    group: GroupEntry, members: Members, number: int, needs: list[ScoringNode]
) -> ScoringNode:
    most, of_tests = _points(group, members), any(entry.points for entry, _test in members)
    leaves = []
    for entry, test in members:
        points = entry.points if of_tests else most / len(members)
        leaves.append(
            ScoringLeaf(in_group(test, number), points, scores=_scores(group, most, points))
        )
    if group.is_all_or_nothing or not most:
        return all_or_nothing(leaves, most, number, needs)
    return ScoringNode(leaves, add_up, needs=needs, number=number)


def _scores(group: GroupEntry, most: float, of_test: float) -> tuple[float, float] | None:
    """Those that the checker may give a test. What a part of one earns in a whole is not known."""
    if not most:
        return ANY_SCORE
    return None if group.is_all_or_nothing else (0, of_test)


def _in_order_of_needs(entries: Mapping[str, GroupEntry]) -> list[str]:
    for entry in entries.values():
        if unknown := set(entry.needs) - entries.keys():
            raise InputError(
                f"the group {quote(entry.name)} depends on {quote(min(unknown))}, which is missing"
            )
    try:
        return list(TopologicalSorter({n: one.needs for n, one in entries.items()}).static_order())
    except CycleError as error:
        raise InputError(f"the group {quote(error.args[1][0])} depends on itself") from None
