"""Finds a language's compiler or interpreter on this machine."""

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from answerkey.messages import _
from answerkey_tools.errors import CallError
from answerkey_tools.judge.languages import Language

PYTHON_HOME = Path(sys.base_prefix).resolve()


class NotGradedError(CallError):
    """Something that may be the machine's fault kept a program from being judged."""


class JudgeError(NotGradedError):
    """A package's own program, such as its checker, failed."""


class UnfitError(NotGradedError):
    """The problem takes no program of this kind."""


@dataclass(frozen=True)
class Tool:
    path: Path
    version: str

    @property
    def home(self) -> Path:
        """Its own folder, where its libraries are."""
        return self.path.parent.parent


@cache
def tool_of(language: Language) -> Tool:
    name = language.tool.replace("{python}", sys.executable)
    if not (found := shutil.which(name)):
        raise NotGradedError(_("{tool} is not installed on this machine", tool=name))
    path = Path(found).resolve()
    if path.name == "ccache":  # it needs the home folder, so the compiler behind it is used
        path = Path(shutil.which(name, path="/usr/bin") or found).resolve()
    if (twin := path.with_name(Path(name).name)).resolve() == path:
        path = twin  # `clang++` is `clang`, but acts by the name that it is called
    if language.home:
        path = Path(_ask(found, language.home), "bin", Path(name).name)
    return Tool(path, _ask(str(path), language.version) if language.version else "")


def _ask(tool: str, options: str) -> str:
    """A stub with no compiler behind it, as macOS has for Java, fails here."""
    words = [tool, *shlex.split(options)]
    try:
        done = subprocess.run(words, input=b"", capture_output=True, timeout=120, check=True)
    except (OSError, subprocess.SubprocessError):
        asked = f"{Path(tool).name} {options}"
        raise NotGradedError(_("`{command}` fails on this machine", command=asked)) from None
    return os.fsdecode(done.stdout or done.stderr).strip()
