"""Scoring by the legacy keys of `testdata.yaml`, as problemtools or as DOMjudge reads them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.scoring import (
    ANY_SCORE,
    FULL,
    Aggregator,
    Group,
    ScoringLeaf,
    ScoringNode,
    all_or_nothing,
    last,
    rounded,
)
from answerkey_tools.tasks.kattis.data import DataFolder
from answerkey_tools.tasks.kattis.graders import default_grader, fold_of, own_grader
from answerkey_tools.tasks.kattis.settings import FormatVersion, KattisSettings, words
from answerkey_tools.tasks.package import Scoring, in_group, number_in, unsupported
from answerkey_tools.tasks.package_tools import JuryProgram


@dataclass(frozen=True)
class LegacyScoring:
    """In DOMjudge, no key is inherited, and `accept_score` is that of a whole group."""

    settings: KattisSettings
    pool: Pool
    grader: JuryProgram | None
    is_domjudges: bool

    def of(self, data: DataFolder) -> Scoring:
        if not self.settings.is_scoring:
            for folder in data.walk():
                if keys := folder.settings.keys() & {"accept_score", "reject_score", "range"}:
                    raise InputError(
                        f"{folder.where} have `{min(keys)}`, but problem.yaml lacks `type: scoring`"
                    )
            tree = all_or_nothing([self._node(data, {data: 1})], FULL, number=1)
            return Scoring(tree, [Group(1, FULL)], FULL)
        most = rounded(self._most(data))
        if not 0 < most < math.inf:
            raise unsupported("scores with no highest value: give `range` in data/testdata.yaml")
        *samples, secret = data.folders
        shown = secret.folders if secret.folders == secret.members else [secret]
        shown = [*([] if self._ignores_sample(data) else samples), *shown]
        worth = {
            one: rounded(min(most, points)) for one in shown if (points := self._most(one)) > 0
        }
        worth = worth or {secret: most}
        numbers = {folder: number for number, folder in enumerate(worth, 1)}
        groups = [Group(numbers[one], worth[one], one.name.rpartition("/")[2]) for one in worth]
        tree = ScoringNode([self._node(data, numbers)], last, scores=(-math.inf, most))
        return Scoring(tree, groups, most)

    def _node(
        self, folder: DataFolder, numbers: Mapping[DataFolder, int], number: int = 0
    ) -> ScoringNode:
        """`number` is that of the shown group that the folder lies in."""
        own = numbers.get(folder, 0) if self.settings.is_scoring else 0
        number = numbers.get(folder, number)
        members = [
            self._node(member, numbers, number)
            if isinstance(member, DataFolder)
            else self._leaf(in_group(member, number), folder)
            for member in folder.members
        ]
        if self._is_all_or_nothing(folder):
            return all_or_nothing(members, self._score(folder, "accept_score"), own)
        if not folder.name and self._ignores_sample(folder) and not self._is_custom(folder):
            rest = ScoringNode(members[-1:], self._rule(folder), scores=self._range(folder))
            return ScoringNode([*members[:-1], rest], last)
        on_reject = self._keys(folder).get("on_reject", "break")
        if on_reject not in ("break", "continue"):
            raise InputError(f"`on_reject` in {folder.where} must be `break` or `continue`")
        # Without points or flags, one failure decides all.
        is_plain = not (self.settings.is_scoring or self._flags(folder) or self._is_custom(folder))
        stops = on_reject == "break" or is_plain
        return ScoringNode(
            members, self._rule(folder), stops, number=own, scores=self._range(folder)
        )

    def _leaf(self, test: Test, folder: DataFolder) -> ScoringLeaf:
        if not self.settings.is_scoring or self._is_all_or_nothing(folder):
            return ScoringLeaf(test)
        accepted, rejected = (self._score(folder, key) for key in ("accept_score", "reject_score"))
        return ScoringLeaf(
            test, accepted, rejected, ANY_SCORE if self._validator_may_score else None
        )

    def _rule(self, folder: DataFolder) -> Aggregator:
        if not self._is_custom(folder):
            return default_grader(self._flags(folder), folder.where)
        if not self.grader:
            raise InputError(f"{folder.where} ask for a grader, and `graders` has none")
        return own_grader(self.pool, self.grader, self._flags(folder))

    def _most(self, folder: DataFolder) -> float:
        """What a perfect program earns, or infinity if that is not known."""
        highest = self._range(folder)[1]
        if self._is_custom(folder):
            return highest
        if self._is_all_or_nothing(folder):
            return self._score(folder, "accept_score")
        is_open = self.settings.validator_must_score or (
            self._validator_may_score and "range" in (folder.own or {}) and highest < math.inf
        )
        of_test = math.inf if is_open else self._score(folder, "accept_score")
        members = folder.members[-1:] if self._ignores_sample(folder) else folder.members
        mosts = [self._most(one) if isinstance(one, DataFolder) else of_test for one in members]
        return min(highest, fold_of(self._flags(folder))(mosts))

    @property
    def _validator_may_score(self) -> bool:
        settings = self.settings
        is_free = self.is_domjudges or settings.version is not FormatVersion.LEGACY
        return settings.validator_must_score or (settings.has_validator and is_free)

    def _keys(self, folder: DataFolder) -> Mapping[str, Any]:
        return folder.own or {} if self.is_domjudges else folder.settings

    def _flags(self, folder: DataFolder) -> tuple[str, ...]:
        return words(self._keys(folder).get("grader_flags"))

    def _score(self, folder: DataFolder, key: str) -> float:
        usual = 1 if key == "accept_score" and not self.is_domjudges else 0
        given = self._keys(folder).get(key, usual)
        return number_in(given, f"`{key}` in {folder.where}", least=-math.inf)

    def _range(self, folder: DataFolder) -> tuple[float, float]:
        if not self.settings.is_scoring:
            return ANY_SCORE
        try:
            least, most = map(float, words(self._keys(folder).get("range", "-inf inf")))
        except ValueError:
            least = most = math.nan
        if not least <= most:
            raise InputError(f"`range` in {folder.where} must be two numbers, such as `0 100`")
        return least, most

    def _is_custom(self, folder: DataFolder) -> bool:
        if (grading := str(self._keys(folder).get("grading", "default"))) not in {
            "default",
            "custom",
        }:
            raise unsupported(f"the grading {quote(grading)} in {folder.where}")
        return grading == "custom"

    def _is_all_or_nothing(self, folder: DataFolder) -> bool:
        return self.is_domjudges and not folder.folders and "accept_score" in self._keys(folder)

    def _ignores_sample(self, folder: DataFolder) -> bool:
        if folder.name:  # the flag means something only at the top, though it is inherited
            return False
        lacks_settings = self.is_domjudges and folder.folders[0].own is None
        return lacks_settings or "ignore_sample" in self._flags(folder)
