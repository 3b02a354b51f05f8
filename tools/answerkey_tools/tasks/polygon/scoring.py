"""Builds the scoring tree from the points of a Polygon package's tests and groups."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.scoring import (
    ANY_SCORE,
    Group,
    ScoringLeaf,
    ScoringNode,
    add_up,
    all_or_nothing,
    rounded,
)
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.package import Scoring, with_group
from answerkey_tools.tasks.polygon.settings import GroupEntry, TestEntry

Members = Sequence[tuple[TestEntry, Test]]


def read_scoring(tests: Members, declared: Sequence[GroupEntry]) -> Scoring | None:
    """Returns None if nothing has points. A test in no declared group earns its own points."""
    members = defaultdict[str, list[tuple[TestEntry, Test]]](list)
    for entry, test in tests:
        members[entry.group].append((entry, test))
    entries = {name: GroupEntry(name, 0, False, ()) for name in members}
    entries |= {entry.name: entry for entry in declared}
    points = {name: _group_points(entry, members[name]) for name, entry in entries.items()}
    scored = [name for name in entries if points[name]]
    if not scored:
        return None
    numbers = {name: number for number, name in enumerate(scored, 1)}
    nodes: dict[str, ScoringNode] = {}
    for name in _sort_by_dependencies(entries):
        needs = [nodes[dependency] for dependency in entries[name].dependencies]
        nodes[name] = _group_node(entries[name], members[name], numbers.get(name, 0), needs)
    groups = [Group(numbers[name], points[name], name) for name in scored]
    tree = ScoringNode([nodes[name] for name in entries], add_up)
    return Scoring(tree, groups, rounded(sum(points.values())))


def _group_points(group: GroupEntry, members: Members) -> float:
    """Points may be stated both on a group and on its tests, and then count once."""
    if group.points and not members:
        raise InputError(f"the group {quote(group.name)} has points, and no tests")
    test_points = sum(entry.points for entry, _test in members)
    if group.is_all_or_nothing:
        return rounded(group.points or test_points)
    return rounded(test_points or group.points)


def _group_node(
    group: GroupEntry, members: Members, number: int, needs: list[ScoringNode]
) -> ScoringNode:
    total = _group_points(group, members)
    tests_have_points = any(entry.points for entry, _test in members)
    leaves = []
    for entry, test in members:
        points = entry.points if tests_have_points else total / len(members)
        score_range = _score_range(group, total, points)
        leaves.append(ScoringLeaf(with_group(test, number), points, score_range=score_range))
    if group.is_all_or_nothing or not total:
        return all_or_nothing(leaves, total, number, needs)
    return ScoringNode(leaves, add_up, needs=needs, number=number)


def _score_range(group: GroupEntry, total: float, points: float) -> tuple[float, float] | None:
    """Returns the scores that the checker may give a test that is worth `points`.

    An all-or-nothing group allows no partial score, since Polygon's rule for that is not known.
    """
    if not total:
        return ANY_SCORE
    return None if group.is_all_or_nothing else (0, points)


def _sort_by_dependencies(entries: Mapping[str, GroupEntry]) -> list[str]:
    graph = {name: entry.dependencies for name, entry in entries.items()}
    for name, dependencies in graph.items():
        if unknown := set(dependencies) - graph.keys():
            raise InputError(
                f"the group {quote(name)} depends on {quote(min(unknown))}, which is missing"
            )
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        cycle = error.args[1]
        raise InputError(f"the group {quote(cycle[0])} depends on itself") from None
