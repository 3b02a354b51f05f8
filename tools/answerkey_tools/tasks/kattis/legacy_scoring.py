"""Builds the scoring tree from the legacy keys of `testdata.yaml`."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from posixpath import basename
from typing import Any

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.scoring import (
    ANY_SCORE,
    DEFAULT_POINTS,
    Aggregator,
    Group,
    ScoringLeaf,
    ScoringNode,
    all_or_nothing,
    last_outcome,
    rounded,
)
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.kattis.data import DataFolder
from answerkey_tools.tasks.kattis.graders import combine_scores, custom_grader, default_grader
from answerkey_tools.tasks.kattis.settings import FormatVersion, KattisSettings
from answerkey_tools.tasks.kattis.yaml_files import parse_words
from answerkey_tools.tasks.package import Scoring, parse_number, unsupported, with_group
from answerkey_tools.tasks.package_tools import PackageTool


@dataclass(frozen=True)
class LegacyScoringReader:
    """The reader follows problemtools, or DOMjudge if `is_domjudge` is set.

    In DOMjudge no key is inherited, and `accept_score` is the score of a whole group.
    """

    settings: KattisSettings
    pool: Pool
    grader: PackageTool | None
    is_domjudge: bool

    def read(self, data: DataFolder) -> Scoring:
        if not self.settings.is_scoring:
            return self._read_pass_fail(data)
        total = rounded(self._max_score(data))
        if not 0 < total < math.inf:
            raise unsupported("scores with no highest value: give `range` in data/testdata.yaml")
        groups = self._reported_groups(data, total)
        numbers = {folder: group.number for folder, group in groups.items()}
        tree = ScoringNode(
            [self._node(data, numbers)], last_outcome, score_range=(-math.inf, total)
        )
        return Scoring(tree, list(groups.values()), total)

    def _read_pass_fail(self, data: DataFolder) -> Scoring:
        for folder in data.walk():
            if keys := folder.settings.keys() & {"accept_score", "reject_score", "range"}:
                raise InputError(
                    f"{folder.where} have `{min(keys)}`, but problem.yaml lacks `type: scoring`"
                )
        tree = all_or_nothing([self._node(data, {data: 1})], DEFAULT_POINTS, number=1)
        return Scoring(tree, [Group(1, DEFAULT_POINTS)], DEFAULT_POINTS)

    def _reported_groups(self, data: DataFolder, total: float) -> dict[DataFolder, Group]:
        """Chooses the folders whose points the reports show."""
        *samples, secret = data.folders
        folders = secret.folders if secret.folders == secret.members else [secret]
        if not self._ignores_sample(data):
            folders = [*samples, *folders]
        groups: dict[DataFolder, Group] = {}
        for folder in folders:
            points = min(total, self._max_score(folder))
            if points > 0:
                groups[folder] = Group(len(groups) + 1, rounded(points), basename(folder.name))
        return groups or {secret: Group(1, total, secret.name)}

    def _node(
        self, folder: DataFolder, numbers: Mapping[DataFolder, int], parent_number: int = 0
    ) -> ScoringNode:
        """`numbers` numbers the reported groups. A folder inside such a group counts for it."""
        test_number = numbers.get(folder, parent_number)
        node_number = numbers.get(folder, 0) if self.settings.is_scoring else 0
        members = [
            self._node(member, numbers, test_number)
            if isinstance(member, DataFolder)
            else self._leaf(with_group(member, test_number), folder)
            for member in folder.members
        ]
        if self._is_all_or_nothing(folder):
            return all_or_nothing(members, self._score(folder, "accept_score"), node_number)
        if self._ignores_sample(folder) and not self._has_custom_grader(folder):
            secret = ScoringNode(
                members[-1:], self._aggregator(folder), score_range=self._range(folder)
            )
            return ScoringNode([*members[:-1], secret], last_outcome)
        on_reject = self._settings_of(folder).get("on_reject", "break")
        if on_reject not in ("break", "continue"):
            raise InputError(f"`on_reject` in {folder.where} must be `break` or `continue`")
        # Without points, flags or a grader, the first failure decides the result.
        later_tests_matter = (
            self.settings.is_scoring or self._flags(folder) or self._has_custom_grader(folder)
        )
        stops = on_reject == "break" or not later_tests_matter
        return ScoringNode(
            members,
            self._aggregator(folder),
            stops,
            number=node_number,
            score_range=self._range(folder),
        )

    def _leaf(self, test: Test, folder: DataFolder) -> ScoringLeaf:
        if not self.settings.is_scoring or self._is_all_or_nothing(folder):
            return ScoringLeaf(test)
        accept_score = self._score(folder, "accept_score")
        reject_score = self._score(folder, "reject_score")
        score_range = ANY_SCORE if self._validator_may_score else None
        return ScoringLeaf(test, accept_score, reject_score, score_range)

    def _aggregator(self, folder: DataFolder) -> Aggregator:
        if not self._has_custom_grader(folder):
            return default_grader(self._flags(folder), folder.where)
        if not self.grader:
            raise InputError(f"{folder.where} ask for a grader, and `graders` has none")
        return custom_grader(self.pool, self.grader, self._flags(folder))

    def _max_score(self, folder: DataFolder) -> float:
        """Returns what a perfect program earns, or infinity if that is not known."""
        _low, high = self._range(folder)
        if self._has_custom_grader(folder):
            return high
        if self._is_all_or_nothing(folder):
            return self._score(folder, "accept_score")
        has_own_range = "range" in (folder.own_settings or {}) and high < math.inf
        if self.settings.validator_must_score or (self._validator_may_score and has_own_range):
            test_score = math.inf  # The validator gives the scores, so only `range` bounds them.
        else:
            test_score = self._score(folder, "accept_score")
        members = folder.members[-1:] if self._ignores_sample(folder) else folder.members
        scores = [
            self._max_score(member) if isinstance(member, DataFolder) else test_score
            for member in members
        ]
        return min(high, combine_scores(scores, self._flags(folder)))

    @property
    def _validator_may_score(self) -> bool:
        settings = self.settings
        needs_no_flag = self.is_domjudge or settings.version is not FormatVersion.LEGACY
        return settings.validator_must_score or (settings.has_validator and needs_no_flag)

    def _settings_of(self, folder: DataFolder) -> Mapping[str, Any]:
        return (folder.own_settings or {}) if self.is_domjudge else folder.settings

    def _flags(self, folder: DataFolder) -> tuple[str, ...]:
        return parse_words(self._settings_of(folder).get("grader_flags"))

    def _score(self, folder: DataFolder, key: str) -> float:
        default = 1 if key == "accept_score" and not self.is_domjudge else 0
        value = self._settings_of(folder).get(key, default)
        return parse_number(value, f"`{key}` in {folder.where}", minimum=-math.inf)

    def _range(self, folder: DataFolder) -> tuple[float, float]:
        if not self.settings.is_scoring:
            return ANY_SCORE
        try:
            low, high = map(float, parse_words(self._settings_of(folder).get("range", "-inf inf")))
        except ValueError:
            low = high = math.nan
        if not low <= high:
            raise InputError(f"`range` in {folder.where} must be two numbers, such as `0 100`")
        return low, high

    def _has_custom_grader(self, folder: DataFolder) -> bool:
        grading = str(self._settings_of(folder).get("grading", "default"))
        if grading not in {"default", "custom"}:
            raise unsupported(f"the grading {quote(grading)} in {folder.where}")
        return grading == "custom"

    def _is_all_or_nothing(self, folder: DataFolder) -> bool:
        has_score = "accept_score" in self._settings_of(folder)
        return self.is_domjudge and has_score and not folder.folders

    def _ignores_sample(self, folder: DataFolder) -> bool:
        if folder.name:  # The flag is inherited, but it applies only to `data/` itself.
            return False
        lacks_settings = self.is_domjudge and folder.folders[0].own_settings is None
        return lacks_settings or "ignore_sample" in self._flags(folder)
