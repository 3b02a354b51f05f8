"""Finds a language's compiler or interpreter on this machine."""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.judge import installed
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.languages import Language

PYTHON_HOME = Path(sys.base_prefix).resolve()


@dataclass(frozen=True)
class Toolchain:
    path: Path
    version: str
    runtime: Path | None = None  # the program that runs what it builds

    @property
    def home(self) -> Path:
        """Its own folder, where its libraries are."""
        return self.path.parent.parent

    @property
    def programs(self) -> list[Path]:
        return [self.path, self.runtime] if self.runtime else [self.path]


@cache
def toolchain_of(language: Language) -> Toolchain:
    name = language.tool.replace("{python}", sys.executable)
    if not (found := installed.path_of(name, language.places)):
        raise _not_installed(name)
    path = Path(found).resolve()
    if path.name == "ccache":  # it needs the home folder, so the compiler behind it is used
        path = Path(shutil.which(name, path="/usr/bin") or found).resolve()
    if (twin := path.with_name(Path(name).name)).resolve() == path:
        path = twin  # `clang++` is `clang`, but acts by the name that it is called
    if language.home:
        path = Path(_ask(found, language.home), "bin", Path(name).name)
    for pattern in language.finds.values():
        if not installed.newest(pattern, path.parent):
            raise _not_installed(f"{name} ({pattern})")
    runtime = None
    if language.runtime:
        if not (found := shutil.which(language.runtime)):
            raise _not_installed(language.runtime)
        runtime = Path(found).resolve()
    return Toolchain(path, _ask(str(path), language.version) if language.version else "", runtime)


@cache
def standard_of(language: Language) -> list[str]:
    """The option for the first of its standards that the compiler takes, if any."""
    for option in language.standards:
        with suppress(NotGradedError):
            _ask(str(toolchain_of(language).path), f"{option} -E -x c++ -")
            return [option]
    return []


def too_new(language: Language, sign: str) -> NotGradedError:
    return NotGradedError(
        _(
            "it seems to need a newer {language} than {tool} has on this machine: {sign}",
            language=language.name,
            tool=Path(language.tool).name,
            sign=quote(" ".join(sign.split()), 100),
        )
    )


def _not_installed(tool: str) -> NotGradedError:
    return NotGradedError(_("{tool} is not installed on this machine", tool=tool))


def _ask(tool: str, options: str) -> str:
    """A stub with no compiler behind it, as macOS has for Java, fails here."""
    words = [tool, *shlex.split(options)]
    try:
        done = subprocess.run(words, input=b"", capture_output=True, timeout=120, check=True)
    except (OSError, subprocess.SubprocessError):
        asked = f"{Path(tool).name} {options}"
        raise NotGradedError(_("`{command}` fails on this machine", command=asked)) from None
    return os.fsdecode(done.stdout or done.stderr).strip()
