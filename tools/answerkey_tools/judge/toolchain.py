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
    runtime: Path | None = None  # the program that runs what the tool builds

    @property
    def home(self) -> Path:
        """The tool's installation folder, which holds its libraries."""
        return self.path.parent.parent

    @property
    def programs(self) -> list[Path]:
        return [self.path, self.runtime] if self.runtime else [self.path]


@cache
def toolchain_of(language: Language) -> Toolchain:
    name = language.tool.replace("{python}", sys.executable)
    tool = installed.find_tool(name, language.places)
    if not tool:
        raise _not_installed_error(name)
    path = Path(tool).resolve()
    if path.name == "ccache":  # ccache needs the home folder, so the real compiler is used.
        path = Path(shutil.which(name, path="/usr/bin") or tool).resolve()
    alias = path.with_name(Path(name).name)
    if alias.resolve() == path:
        path = alias  # `clang++` is a link to `clang`, which acts by the name that it is called.
    if language.home:
        path = Path(_run_tool(tool, language.home), "bin", Path(name).name)
    for pattern in language.finds.values():
        if not installed.find_newest(pattern, path.parent):
            raise _not_installed_error(f"{name} ({pattern})")
    runtime = None
    if language.runtime:
        runtime_on_path = shutil.which(language.runtime)
        if not runtime_on_path:
            raise _not_installed_error(language.runtime)
        runtime = Path(runtime_on_path).resolve()
    version = _run_tool(str(path), language.version) if language.version else ""
    return Toolchain(path, version, runtime)


@cache
def standard_flags(language: Language) -> list[str]:
    """Returns the first of the language's `standards` that the compiler accepts, as a list."""
    for option in language.standards:
        with suppress(NotGradedError):
            _run_tool(str(toolchain_of(language).path), f"{option} -E -x c++ -")
            return [option]
    return []


def too_new_error(language: Language, sign: str) -> NotGradedError:
    return NotGradedError(
        _(
            "it seems to need a newer {language} than {tool} has on this machine: {sign}",
            language=language.name,
            tool=Path(language.tool).name,
            sign=quote(" ".join(sign.split()), 100),
        )
    )


def _not_installed_error(tool: str) -> NotGradedError:
    return NotGradedError(_("{tool} is not installed on this machine", tool=tool))


def _run_tool(tool: str, options: str) -> str:
    """Returns what a tool prints. A stub with no compiler, as macOS has for Java, fails here."""
    argv = [tool, *shlex.split(options)]
    try:
        process = subprocess.run(argv, input=b"", capture_output=True, timeout=120, check=True)
    except (OSError, subprocess.SubprocessError):
        command = f"{Path(tool).name} {options}"
        raise NotGradedError(_("`{command}` fails on this machine", command=command)) from None
    return os.fsdecode(process.stdout or process.stderr).strip()
