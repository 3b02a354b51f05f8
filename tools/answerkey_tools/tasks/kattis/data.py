"""The tests under `data/`, in their folders, each folder with its settings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.source import text_of
from answerkey_tools.tasks.kattis.settings import KattisSettings, parsed, words
from answerkey_tools.tasks.package import require_known, unsupported
from answerkey_tools.tasks.package_files import PackageFiles, new_test
from answerkey_tools.tasks.package_tools import one_line

LEGACY_KEYS = {"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"}
CURRENT_KEYS = {"max_score", "score_aggregation", "require_pass", "scoring"}
_FOR_VALIDATOR = ("output_validator_args", "output_validator_flags")
_TEST_KEYS = {
    *_FOR_VALIDATOR,
    *("args", "full_feedback", "hint", "description", "desc"),
    *("input_validator_flags", "input_validator_args"),  # these are for the package's authors
    *("input_visualizer_args", "output_visualizer_args"),
}
_SETTINGS = ("test_group.yaml", "testdata.yaml")
_MISNAMED = re.compile(r"\.((in|ans)(\.(gz|xz|bz2|zip|txt))?|yml)$", re.IGNORECASE)
_FOR_AUTHORS = ("data/invalid_", "data/valid_", "data/bad", "data/fuzz", "data/testing_tool")


@dataclass(frozen=True, eq=False)
class DataFolder:
    name: str  # under `data/`
    own: Mapping[str, Any] | None  # its settings, if it has a file of them
    settings: Mapping[str, Any]  # with those that it inherits
    members: "list[DataFolder | Test]"

    @property
    def folders(self) -> "list[DataFolder]":
        return [member for member in self.members if isinstance(member, DataFolder)]

    @property
    def where(self) -> str:
        return f"the settings of {quote(f'data/{self.name}', 200)}"

    def walk(self) -> "Iterator[DataFolder]":
        yield self
        for folder in self.folders:
            yield from folder.walk()

    def tests(self) -> Iterator[Test]:
        for member in self.members:
            yield from member.tests() if isinstance(member, DataFolder) else [member]


def read_data(files: PackageFiles, settings: KattisSettings) -> DataFolder:
    """Its members are `sample`, if that has tests, and `secret`."""
    for name in files.below("data"):
        if _MISNAMED.search(name) and not name.endswith((".in", ".ans")):
            raise InputError(
                f"{quote(name, 200)} would be left out: a package's tests end in `.in` and `.ans`, "
                "and its settings in `.yaml`"
            )
        if name.endswith(".in") and not name.startswith(
            ("data/sample/", "data/secret/", *_FOR_AUTHORS)
        ):
            raise unsupported(f"the test {quote(name, 200)}, outside `sample` and `secret`")
    if not any(name.endswith(".in") for name in files.below("data/secret")):
        raise InputError(
            "it has no secret tests, so any program could pass: put them in `data/secret`. "
            "If the package has a generator, run that first"
        )
    return _Reader(files, settings).folder("data", {})


class _Reader:
    def __init__(self, files: PackageFiles, settings: KattisSettings) -> None:
        self.files, self.settings = files, settings

    def folder(self, path: str, inherited: Mapping[str, Any]) -> DataFolder:
        found = [name for name in _SETTINGS if f"{path}/{name}" in self.files]
        if len(found) > 1:
            raise InputError(f"{quote(path, 200)} has both {' and '.join(found)}: keep one")
        keys = _TEST_KEYS | LEGACY_KEYS | CURRENT_KEYS
        own = self._settings(f"{path}/{found[0]}", keys) if found else None
        settings = {**inherited, **(own or {})}
        members: list[DataFolder | Test] = []
        for child in sorted(self.files.children(path)):
            if self.files.is_folder(child):
                members += self._subfolder(child, settings)
            elif child.endswith(".in"):
                members.append(self._test(child.removesuffix(".in"), settings))
            elif child.endswith(".ans") and f"{child.removesuffix('.ans')}.in" not in self.files:
                raise InputError(f"the answer {quote(child, 200)} has no input")
            elif child.endswith(".yaml") and path != "data" and not self._is_used(child):
                raise InputError(
                    f"{quote(child, 200)} is named like no test, nor like a group's settings"
                )
        return DataFolder(path.partition("/")[2], own, settings, members)

    def _is_used(self, yaml: str) -> bool:
        return (
            yaml.rpartition("/")[2] in _SETTINGS or f"{yaml.removesuffix('.yaml')}.in" in self.files
        )

    def _subfolder(self, path: str, settings: Mapping[str, Any]) -> list[DataFolder]:
        if path.endswith(".files"):
            raise unsupported(f"a test's own files, in {quote(path, 200)}")
        if not f"{path}/".startswith(("data/sample/", "data/secret/")):
            return []
        folder = self.folder(path, settings)
        if not folder.members and folder.own is not None and path.startswith("data/secret"):
            raise InputError(f"the group {quote(path, 200)} has no tests")
        return [folder] if folder.members else []

    def _settings(self, name: str, keys: set[str]) -> dict[str, Any]:
        found = parsed(self.settings.filled(self.files.read(name)), name)
        require_known(found, keys, quote(name, 200))
        if found.get("args"):
            raise unsupported(f"`args` for the programs, in {quote(name, 200)}")
        return found

    def _test(self, stem: str, inherited: Mapping[str, Any]) -> Test:
        files, name = self.files, stem.removeprefix("data/")
        if f"{stem}.ans" not in files:
            raise InputError(
                f"the test {quote(name, 200)} has no answer: add {quote(f'{stem}.ans', 200)}"
            )
        own = self._settings(f"{stem}.yaml", _TEST_KEYS) if f"{stem}.yaml" in files else {}
        settings = {**inherited, **own}
        is_sample = name.startswith("sample/") and settings.get("full_feedback") is not False
        test = new_test(
            name, files.test_file(f"{stem}.in"), files.test_file(f"{stem}.ans"), is_sample=is_sample
        )
        flags = (flag for key in _FOR_VALIDATOR for flag in words(settings.get(key)))
        reason = text_of(files.head(f"{stem}.desc", 999)) if f"{stem}.desc" in files else ""
        return replace(
            test,
            reason=one_line(str(own.get("description", reason))),
            arguments=(*self.settings.validator_flags, *flags),
            shown=test.shown and self._shown(stem, *test.shown),
        )

    def _shown(self, stem: str, data: Path, answer: Path) -> tuple[Path, Path] | None:
        """A sample's own files may be for the judge alone."""
        if self.settings.is_interactive or f"{stem}.interaction" in self.files:
            return None

        def instead(path: Path, *endings: str) -> Path:
            names = (stem + ending for ending in endings if stem + ending in self.files)
            return next((self.files.test_file(name)[0] for name in names), path)

        return instead(data, ".in.statement"), instead(answer, ".ans.statement", ".out")
