"""Builds the scoring tree for the format 2025-09, and for drafts that have a key `scoring`."""

from collections.abc import Mapping, Sequence
from typing import Any

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.scoring import (
    ANY_SCORE,
    DEFAULT_POINTS,
    Group,
    Outcome,
    ScoringLeaf,
    ScoringNode,
    add_up,
    all_or_nothing,
    first_failure,
    last_outcome,
    rounded,
)
from answerkey_tools.tasks.kattis.data import CURRENT_KEYS, LEGACY_KEYS, DataFolder
from answerkey_tools.tasks.kattis.yaml_files import get_mapping, parse_words
from answerkey_tools.tasks.package import (
    Scoring,
    parse_number,
    pass_or_fail,
    require_known_keys,
    unsupported,
    with_group,
)

_DRAFT_KEYS = {
    "score": "max_score",
    "aggregation": "score_aggregation",
    "require_pass": "require_pass",
}
_PASS_FAIL = "pass-fail"


def read_scoring(data: DataFolder, *, is_scoring: bool) -> Scoring:
    *samples, secret = data.folders
    group_folders = [folder for folder in secret.folders if folder.own_settings is not None]
    for folder in data.walk():
        may_score = is_scoring and folder in (secret, *group_folders)
        forbidden = LEGACY_KEYS if may_score else LEGACY_KEYS | CURRENT_KEYS
        if misplaced := forbidden.intersection(folder.own_settings or {}):
            raise unsupported(f"`{min(misplaced)}` in {folder.where}, in this kind of package")
    if not is_scoring:
        return pass_or_fail(data.tests())
    if group_folders and group_folders != secret.members:
        raise InputError("`data/secret` has groups, and also tests that are in none")
    leaves = [
        ScoringLeaf(test, score_range=ANY_SCORE) for folder in samples for test in folder.tests()
    ]
    nodes = {"sample": all_or_nothing(leaves, 0)}  # `require_pass` may name any of these.
    settings = {"max_score": DEFAULT_POINTS, "score_aggregation": "sum"} | _own_settings(secret)
    if not group_folders or settings["score_aggregation"] == _PASS_FAIL:
        total = _max_score(secret, settings)
        secret_node = _group_node(secret, settings, 1, nodes)
        groups = [Group(1, total)]
    else:
        secret_node, groups, total = _read_groups(secret, settings, nodes)
    if not total:
        raise InputError("its tests are worth no points")
    return Scoring(ScoringNode([nodes["sample"], secret_node], last_outcome), groups, total)


def _read_groups(
    secret: DataFolder, settings: Mapping[str, Any], nodes: dict[str, ScoringNode]
) -> tuple[ScoringNode, list[Group], float]:
    """Returns the node of `secret`, the groups that have points, and the highest total score."""
    groups: list[Group] = []
    max_scores = []
    for folder in secret.folders:
        group_settings = {"score_aggregation": _PASS_FAIL} | _own_settings(folder)
        max_score = _max_score(folder, group_settings)
        max_scores.append(max_score)
        number = len(groups) + 1 if max_score else 0
        nodes[folder.name] = _group_node(folder, group_settings, number, nodes)
        if number:
            groups.append(Group(number, max_score, folder.name.removeprefix("secret/")))
    is_sum = _aggregation(secret, settings) == "sum"
    total = rounded(sum(max_scores) if is_sum else min(max_scores))
    is_bounded = _own_settings(secret).get("max_score", "unbounded") != "unbounded"
    if is_bounded and total > _max_score(secret, settings):
        raise InputError(f"its groups are worth {total:g} points, more than `secret` allows")
    members = [nodes[folder.name] for folder in secret.folders]
    needs = _required_nodes(secret, settings, nodes)
    return ScoringNode(members, add_up if is_sum else _take_minimum, needs=needs), groups, total


def _group_node(
    folder: DataFolder, settings: Mapping[str, Any], number: int, nodes: Mapping[str, ScoringNode]
) -> ScoringNode:
    max_score = _max_score(folder, settings)
    needs = _required_nodes(folder, settings, nodes)
    tests = [with_group(test, number) for test in folder.tests()]
    aggregation = _aggregation(folder, settings)
    if aggregation == _PASS_FAIL:
        return all_or_nothing(list(map(ScoringLeaf, tests)), max_score, number, needs)
    test_score = max_score / len(tests) if aggregation == "sum" else max_score
    leaves = [ScoringLeaf(test, test_score, score_range=(0, test_score)) for test in tests]
    if aggregation == "sum":
        return ScoringNode(leaves, add_up, needs=needs, number=number)
    return ScoringNode(leaves, _take_minimum, stops=True, needs=needs, number=number)


def _own_settings(folder: DataFolder) -> dict[str, Any]:
    """Returns the settings in a folder's own file, with a draft's keys under their new names."""
    settings = folder.own_settings or {}
    draft = get_mapping(settings, "scoring", folder.where)
    require_known_keys(draft, set(_DRAFT_KEYS), f"`scoring` in {folder.where}")
    return {**settings, **{_DRAFT_KEYS[key]: value for key, value in draft.items()}}


def _max_score(folder: DataFolder, settings: Mapping[str, Any]) -> float:
    if settings.get("max_score", "unbounded") == "unbounded":
        raise unsupported(f"an unbounded score: give `max_score` in {folder.where}")
    return rounded(parse_number(settings["max_score"], f"`max_score` in {folder.where}"))


def _aggregation(folder: DataFolder, settings: Mapping[str, Any]) -> str:
    aggregation = str(settings["score_aggregation"])
    if aggregation not in {_PASS_FAIL, "sum", "min"}:
        raise unsupported(f"the aggregation {quote(aggregation)} in {folder.where}")
    return aggregation


def _required_nodes(
    folder: DataFolder, settings: Mapping[str, Any], nodes: Mapping[str, ScoringNode]
) -> list[ScoringNode]:
    names = parse_words(settings.get("require_pass"))
    if unknown := [name for name in names if name not in nodes]:
        raise InputError(
            f"`require_pass` in {folder.where} names {quote(unknown[0], 200)}, "
            "which is not `sample` or an earlier group, such as `secret/group1`"
        )
    return [nodes[name] for name in names]


def _take_minimum(outcomes: Sequence[Outcome]) -> Outcome:
    return Outcome(first_failure(outcomes), min(outcome.points for outcome in outcomes))
