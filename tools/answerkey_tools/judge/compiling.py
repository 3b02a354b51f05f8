"""Runs a compiler, tries again where that may help, and tells whose fault a failure is."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.languages import Language, Values, expand_command
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.source import FileRole

COMPILER_LIMITS = replace(Limits.with_defaults(60, 2048), tasks=256, written_bytes=2 << 30)
OUT = ".out"  # the subfolder of a build that holds everything but the sources
# A compiler prints these when the machine fails it, whatever the source is.
_MACHINES_FAULT = re.compile(
    "Killed signal terminated|[Nn]o space left on device|[Dd]isk quota exceeded"
    "|[Cc]annot allocate memory|[Rr]esource temporarily unavailable|[Tt]oo many open files"
)

RunProgram = Callable[[Program, Limits], tuple[Result, bytes]]


class CompileError(Exception):
    """The source does not compile. The message is what the compiler printed."""


class _CompilerLimitError(CompileError):
    """The compiler exceeded a limit, and a retry would exceed it again."""


@dataclass(frozen=True)
class Compiler:
    language: Language
    policy: Policy
    run: RunProgram

    def compile(self, template: str, values: Values) -> None:
        if not template:
            return
        program = Program(expand_command(template, values), replace(self.policy, writable=True))
        result, _output = self.run(program, COMPILER_LIMITS)
        if result.verdict is Verdict.CRASH:
            message = f"{self.policy.strip_paths(result.output)}\n{result.errors}".strip()
            if fault := _MACHINES_FAULT.search(message):
                raise NotGradedError(_("the machine failed the compiler: {error}", error=fault[0]))
            raise CompileError(message or f"the compiler stopped: {result.summary}")
        if not result.passed:
            raise _CompilerLimitError(f"the compiler stopped: {result.summary}")
        for path in (self.policy.folder / OUT).iterdir():
            path.chmod(0o700)  # The sandbox does not let a linker set the mode.

    def retry(self, error: CompileError, roles: dict[Path, FileRole], values: Values) -> None:
        """Retries a failed build with remedies, then with referenced files, then with the rest."""
        if isinstance(error, _CompilerLimitError):
            raise error
        with suppress(CompileError):
            return self._try_remedies(error, values)
        if FileRole.REFERENCED in roles.values() or self.language.retry:
            try:
                return self._rebuild(FileRole.REFERENCED, roles, values)
            except CompileError as later_error:
                error = later_error
        if FileRole.UNREFERENCED in roles.values() and not isinstance(error, _CompilerLimitError):
            with suppress(CompileError):  # This error may be in a file that is not the program's.
                return self._rebuild(FileRole.UNREFERENCED, roles, values)
        raise error

    def _rebuild(self, last_role: FileRole, roles: dict[Path, FileRole], values: Values) -> None:
        """Builds with the language's `retry` flags, and with the files up to `last_role`."""
        sources = [path for path, role in roles.items() if role <= last_role]
        flags = [*values["flags"], *expand_command(self.language.retry, values)]
        values = {**values, "sources": sources, "flags": flags}
        try:
            self.compile(self.language.build, values)
        except CompileError as error:
            self._try_remedies(error, values)

    def _try_remedies(self, error: CompileError, values: Values) -> None:
        """Builds with the flags of each remedy that matches `error`. Raises it if none helps."""
        for pattern, remedy in self.language.remedies.items():
            if re.search(pattern, str(error)):
                flags = [*values["flags"], *expand_command(remedy, values)]
                with suppress(CompileError):
                    return self.compile(self.language.build, {**values, "flags": flags})
        raise error
