"""Reads the tree of tests under `data/`, with each folder's settings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from posixpath import basename
from typing import Any

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.judge.source import decode_source
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.kattis.settings import KattisSettings
from answerkey_tools.tasks.kattis.yaml_files import parse_words, parse_yaml
from answerkey_tools.tasks.package import require_known_keys, unsupported
from answerkey_tools.tasks.package_files import PackageFiles, make_package_test
from answerkey_tools.tasks.package_tools import one_line

# These two sets are the scoring keys of each version of the format.
LEGACY_KEYS = {"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"}
CURRENT_KEYS = {"max_score", "score_aggregation", "require_pass", "scoring"}
_VALIDATOR_KEYS = ("output_validator_args", "output_validator_flags")
_TEST_KEYS = {
    *_VALIDATOR_KEYS,
    *("args", "full_feedback", "hint", "description", "desc"),
    *("input_validator_flags", "input_validator_args"),  # Only the package's authors use these.
    *("input_visualizer_args", "output_visualizer_args"),
}
_FOLDER_KEYS = _TEST_KEYS | LEGACY_KEYS | CURRENT_KEYS
_SETTINGS_FILES = ("test_group.yaml", "testdata.yaml")
_MISNAMED = re.compile(r"\.((in|ans)(\.(gz|xz|bz2|zip|txt))?|yml)$", re.IGNORECASE)
_TEST_FOLDERS = ("data/sample/", "data/secret/")
_IGNORED_PREFIXES = ("data/invalid_", "data/valid_", "data/bad", "data/fuzz", "data/testing_tool")


@dataclass(frozen=True, eq=False)
class DataFolder:
    name: str  # The name is relative to `data/`, so it is empty for `data/` itself.
    own_settings: Mapping[str, Any] | None  # None means that the folder has no settings file.
    settings: Mapping[str, Any]  # These include the inherited settings.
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
    """Returns `data/`, whose members are `sample`, if that has tests, and then `secret`."""
    for name in files.files_under("data"):
        if _MISNAMED.search(name) and not name.endswith((".in", ".ans")):
            raise InputError(
                f"{quote(name, 200)} would be left out: a package's tests end in `.in` and `.ans`, "
                "and its settings in `.yaml`"
            )
        if name.endswith(".in") and not name.startswith(_TEST_FOLDERS + _IGNORED_PREFIXES):
            raise unsupported(f"the test {quote(name, 200)}, outside `sample` and `secret`")
    if not any(name.endswith(".in") for name in files.files_under("data/secret")):
        raise InputError(
            "it has no secret tests, so any program could pass: put them in `data/secret`. "
            "If the package has a generator, run that first"
        )
    return _DataReader(files, settings).read_folder("data", {})


@dataclass(frozen=True)
class _DataReader:
    files: PackageFiles
    problem: KattisSettings

    def read_folder(self, path: str, inherited: Mapping[str, Any]) -> DataFolder:
        names = [name for name in _SETTINGS_FILES if f"{path}/{name}" in self.files]
        if len(names) > 1:
            raise InputError(f"{quote(path, 200)} has both {' and '.join(names)}: keep one")
        own_settings = self._read_settings(f"{path}/{names[0]}", _FOLDER_KEYS) if names else None
        settings = {**inherited, **(own_settings or {})}
        members: list[DataFolder | Test] = []
        for child in sorted(self.files.children(path)):
            if self.files.is_folder(child):
                if subfolder := self._read_subfolder(child, settings):
                    members.append(subfolder)
            elif child.endswith(".in"):
                members.append(self._read_test(child.removesuffix(".in"), settings))
            elif child.endswith(".ans") and f"{child.removesuffix('.ans')}.in" not in self.files:
                raise InputError(f"the answer {quote(child, 200)} has no input")
            elif child.endswith(".yaml") and path != "data" and not self._is_settings_file(child):
                raise InputError(
                    f"{quote(child, 200)} is named like no test, nor like a group's settings"
                )
        return DataFolder(path.partition("/")[2], own_settings, settings, members)

    def _is_settings_file(self, name: str) -> bool:
        return basename(name) in _SETTINGS_FILES or f"{name.removesuffix('.yaml')}.in" in self.files

    def _read_subfolder(self, path: str, inherited: Mapping[str, Any]) -> DataFolder | None:
        """Returns None for a folder that has no tests to run."""
        if path.endswith(".files"):
            raise unsupported(f"a test's own files, in {quote(path, 200)}")
        if not f"{path}/".startswith(_TEST_FOLDERS):
            return None
        folder = self.read_folder(path, inherited)
        if folder.members:
            return folder
        if folder.own_settings is not None and path.startswith("data/secret"):
            raise InputError(f"the group {quote(path, 200)} has no tests")
        return None

    def _read_settings(self, name: str, known_keys: set[str]) -> dict[str, Any]:
        settings = parse_yaml(self.problem.expand_constants(self.files.read(name)), name)
        require_known_keys(settings, known_keys, quote(name, 200))
        if settings.get("args"):
            raise unsupported(f"`args` for the programs, in {quote(name, 200)}")
        return settings

    def _read_test(self, stem: str, inherited: Mapping[str, Any]) -> Test:
        files = self.files
        name = stem.removeprefix("data/")
        if f"{stem}.ans" not in files:
            raise InputError(
                f"the test {quote(name, 200)} has no answer: add {quote(f'{stem}.ans', 200)}"
            )
        yaml_name = f"{stem}.yaml"
        own_settings = self._read_settings(yaml_name, _TEST_KEYS) if yaml_name in files else {}
        settings = {**inherited, **own_settings}
        is_sample = name.startswith("sample/") and settings.get("full_feedback") is not False
        test = make_package_test(
            name, files.test_file(f"{stem}.in"), files.test_file(f"{stem}.ans"), is_sample=is_sample
        )
        flags = (flag for key in _VALIDATOR_KEYS for flag in parse_words(settings.get(key)))
        description = (
            decode_source(files.head(f"{stem}.desc", 999)) if f"{stem}.desc" in files else ""
        )
        return replace(
            test,
            reason=one_line(str(own_settings.get("description", description))),
            arguments=(*self.problem.validator_flags, *flags),
            sample_files=self._statement_files(stem, test) if is_sample else None,
        )

    def _statement_files(self, stem: str, sample: Test) -> tuple[Path, Path] | None:
        """Returns a sample as the statement shows it, which may differ from what the judge uses."""
        if self.problem.is_interactive or f"{stem}.interaction" in self.files:
            return None

        def find(*endings: str) -> Path | None:
            for ending in endings:
                if stem + ending in self.files:
                    return self.files.test_file(stem + ending).path
            return None

        shown_input = find(".in.statement") or sample.input
        return shown_input, find(".ans.statement", ".out") or sample.answer
