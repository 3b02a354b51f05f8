"""Scoring as in the format 2025-09, and in the drafts that have a key `scoring`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.scoring import (
    ANY_SCORE,
    FULL,
    Group,
    Outcome,
    ScoringLeaf,
    ScoringNode,
    add_up,
    all_or_nothing,
    first_failure,
    last,
    rounded,
)
from answerkey_tools.tasks.kattis.data import CURRENT_KEYS, LEGACY_KEYS, DataFolder
from answerkey_tools.tasks.kattis.settings import mapping, words
from answerkey_tools.tasks.package import (
    Scoring,
    in_group,
    number_in,
    pass_or_fail,
    require_known,
    unsupported,
)

_DRAFT_KEYS = {
    "score": "max_score",
    "aggregation": "score_aggregation",
    "require_pass": "require_pass",
}
_PASS_FAIL = "pass-fail"


def scoring_of(data: DataFolder, *, is_scoring: bool) -> Scoring:
    *samples, secret = data.folders
    groups = [folder for folder in secret.folders if folder.own is not None]
    for folder in data.walk():
        may_score = is_scoring and folder in (secret, *groups)
        if out_of_place := (folder.own or {}).keys() & (
            LEGACY_KEYS if may_score else LEGACY_KEYS | CURRENT_KEYS
        ):
            raise unsupported(f"`{min(out_of_place)}` in {folder.where}, in this kind of package")
    if not is_scoring:
        return pass_or_fail(data.tests())
    if groups and groups != secret.members:
        raise InputError("`data/secret` has groups, and also tests that are in none")
    ignored = [ScoringLeaf(test, scores=ANY_SCORE) for one in samples for test in one.tests()]
    nodes = {"sample": all_or_nothing(ignored, 0)}
    keys = {"max_score": FULL, "score_aggregation": "sum"} | _keys(secret)
    if not groups or keys["score_aggregation"] == _PASS_FAIL:
        whole, most = _group(secret, keys, list(secret.tests()), 1, nodes)
        shown = [Group(1, most)]
    else:
        whole, shown, most = _of_groups(secret, keys, nodes)
    if not most:
        raise InputError("its tests are worth no points")
    return Scoring(ScoringNode([nodes["sample"], whole], last), shown, most)


def _of_groups(
    secret: DataFolder, keys: Mapping[str, Any], nodes: dict[str, ScoringNode]
) -> tuple[ScoringNode, list[Group], float]:
    members, shown, mosts = [], list[Group](), []
    for folder in secret.folders:
        own = {"score_aggregation": _PASS_FAIL} | _keys(folder)
        number = len(shown) + 1 if _max_score(folder, own) else 0
        node, most = _group(folder, own, list(folder.tests()), number, nodes)
        nodes[folder.name] = node
        members.append(node)
        mosts.append(most)
        shown += [Group(number, most, folder.name.removeprefix("secret/"))] if number else []
    is_sum = _aggregation(secret, keys) == "sum"
    most = rounded(sum(mosts) if is_sum else min(mosts))
    if (
        "max_score" in _keys(secret)
        and keys["max_score"] != "unbounded"
        and most > _max_score(secret, keys)
    ):
        raise InputError(f"its groups are worth {most:g} points, more than `secret` allows")
    rule = add_up if is_sum else _least
    return ScoringNode(members, rule, needs=_needs(secret, keys, nodes)), shown, most


def _group(
    folder: DataFolder,
    keys: Mapping[str, Any],
    tests: list[Test],
    number: int,
    nodes: dict[str, ScoringNode],
) -> tuple[ScoringNode, float]:
    """Its node, and the most that it gives."""
    most, needs = _max_score(folder, keys), _needs(folder, keys, nodes)
    tests = [in_group(test, number) for test in tests]
    if (aggregation := _aggregation(folder, keys)) == _PASS_FAIL:
        return all_or_nothing(list(map(ScoringLeaf, tests)), most, number, needs), most
    each = most / len(tests) if aggregation == "sum" else most
    leaves = [ScoringLeaf(test, each, scores=(0, each)) for test in tests]
    node = ScoringNode(leaves, add_up, needs=needs, number=number)
    return node if aggregation == "sum" else replace(node, rule=_least, stops=True), most


def _keys(folder: DataFolder) -> dict[str, Any]:
    own = folder.own or {}
    draft = mapping(own, "scoring", folder.where)
    require_known(draft, set(_DRAFT_KEYS), f"`scoring` in {folder.where}")
    return {**own, **{_DRAFT_KEYS[key]: value for key, value in draft.items()}}


def _max_score(folder: DataFolder, keys: Mapping[str, Any]) -> float:
    if keys.get("max_score", "unbounded") == "unbounded":
        raise unsupported(f"an unbounded score: give `max_score` in {folder.where}")
    return rounded(number_in(keys["max_score"], f"`max_score` in {folder.where}"))


def _aggregation(folder: DataFolder, keys: Mapping[str, Any]) -> str:
    if (aggregation := str(keys["score_aggregation"])) not in {_PASS_FAIL, "sum", "min"}:
        raise unsupported(f"the aggregation {quote(aggregation)} in {folder.where}")
    return aggregation


def _needs(
    folder: DataFolder, keys: Mapping[str, Any], nodes: Mapping[str, ScoringNode]
) -> list[ScoringNode]:
    names = words(keys.get("require_pass"))
    if unknown := [name for name in names if name not in nodes]:
        raise InputError(
            f"`require_pass` in {folder.where} names {quote(unknown[0], 200)}, "
            "which is not `sample` or an earlier group, such as `secret/group1`"
        )
    return [nodes[name] for name in names]


def _least(outcomes: Sequence[Outcome]) -> Outcome:
    return Outcome(first_failure(outcomes), min(one.points for one in outcomes))
