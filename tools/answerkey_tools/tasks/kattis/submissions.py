"""A package's own solutions, under `submissions/`, with what `submissions.yaml` says of them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from answerkey_tools.judge.source import Source
from answerkey_tools.tasks.kattis.settings import parsed, words
from answerkey_tools.tasks.package import Context
from answerkey_tools.tasks.sources import contents_of, source_of

_SETTINGS = "submissions/submissions.yaml"
_NEVER_TIME_OUT = {"accepted", "wrong_answer", "run_time_error"}


@dataclass(frozen=True)
class Submission:
    name: str  # under `submissions/`
    settings: Mapping[str, Any]

    @property
    def label(self) -> str:
        return self.name.partition("/")[0]

    @property
    def bounds_time_limit(self) -> bool:
        """In the format 2025-09, one that may not time out does, even if it is wrong."""
        if (use := self.settings.get("use_for_time_limit", True)) is not True:
            return bool(use == "lower")
        if "permitted" in self.settings:
            return "TLE" not in words(self.settings["permitted"])
        return self.label in _NEVER_TIME_OUT

    def source(self, context: Context) -> Source:
        contents = contents_of(context.files, f"submissions/{self.name}")
        entry = PurePosixPath(str(self.settings.get("entrypoint", ""))).stem
        source = source_of(self.name, contents, context.languages, entry)
        return (
            replace(source, language=None) if self.settings.get("language") == "python2" else source
        )


def submissions_in(context: Context) -> Iterator[Submission]:
    files = context.files
    given = parsed(files.read(_SETTINGS), _SETTINGS) if _SETTINGS in files else {}
    for label in files.children("submissions"):
        for path in files.children(label):
            name, settings = path.removeprefix("submissions/"), dict[str, Any]()
            for pattern, own in given.items():
                if isinstance(own, dict) and _matches(str(pattern), name):
                    settings |= own
            yield Submission(name, settings)


def _matches(pattern: str, name: str) -> bool:
    """A pattern has `*` and `{one,other}`, and may name a folder above the submission."""

    def translated(found: re.Match[str]) -> str:
        if found[1] is not None:
            return f"(?:{'|'.join(map(regex_of, found[1].split(',')))})"
        return "[^/]*" if found[0][0] == "*" else re.escape(found[0])

    def regex_of(text: str) -> str:
        return re.sub(r"\{([^{}]*)\}|\*+|.", translated, text)

    return bool(re.fullmatch(f"{regex_of(pattern.rstrip('/'))}(/.*)?", name))
