"""Finds a package's own solutions under `submissions/`, with their settings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from answerkey_tools.judge.source import Source
from answerkey_tools.tasks.kattis.yaml_files import parse_words, read_yaml
from answerkey_tools.tasks.package import PackageContext
from answerkey_tools.tasks.sources import make_source, read_program

_SETTINGS_FILE = "submissions/submissions.yaml"
_NEVER_TIME_OUT = {"accepted", "wrong_answer", "run_time_error"}


@dataclass(frozen=True)
class Submission:
    name: str  # The name is relative to `submissions/`.
    settings: Mapping[str, Any]

    @property
    def label(self) -> str:
        return self.name.partition("/")[0]

    @property
    def bounds_time_limit(self) -> bool:
        """In the format 2025-09, any submission that must not time out bounds the limit."""
        use = self.settings.get("use_for_time_limit", True)
        if use is not True:
            return bool(use == "lower")
        if "permitted" in self.settings:
            return "TLE" not in parse_words(self.settings["permitted"])
        return self.label in _NEVER_TIME_OUT

    def read_source(self, context: PackageContext) -> Source:
        contents = read_program(context.files, f"submissions/{self.name}")
        entry_stem = PurePosixPath(str(self.settings.get("entrypoint", ""))).stem
        source = make_source(self.name, contents, context.languages, entry_stem)
        if self.settings.get("language") == "python2":
            return replace(source, language=None)
        return source


def find_submissions(context: PackageContext) -> Iterator[Submission]:
    files = context.files
    by_pattern = read_yaml(files, _SETTINGS_FILE)
    for label_folder in files.children("submissions"):
        for path in files.children(label_folder):
            name = path.removeprefix("submissions/")
            settings: dict[str, Any] = {}
            for pattern, values in by_pattern.items():
                if isinstance(values, dict) and _matches(str(pattern), name):
                    settings |= values
            yield Submission(name, settings)


def _matches(pattern: str, name: str) -> bool:
    """A pattern may use `*` and `{a,b}`, and may name a folder above the submission."""

    def translate_token(token: re.Match[str]) -> str:
        if token[1] is not None:
            return f"(?:{'|'.join(map(to_regex, token[1].split(',')))})"
        return "[^/]*" if token[0].startswith("*") else re.escape(token[0])

    def to_regex(glob: str) -> str:
        return re.sub(r"\{([^{}]*)\}|\*+|.", translate_token, glob)

    return bool(re.fullmatch(f"{to_regex(pattern.rstrip('/'))}(/.*)?", name))
