"""Runs a compiler, tries again where that may help, and tells whose fault a failure is."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.languages import Language, Values, command
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.source import FileRole

COMPILER_LIMITS = replace(Limits.of_judge(60, 2048), tasks=256, written_bytes=2 << 30)
OUT = ".out"  # in a program's folder, for all that is not its source
# What a compiler says when the machine fails it, whatever the source.
_MACHINES_FAULT = re.compile(
    "Killed signal terminated|[Nn]o space left on device|[Dd]isk quota exceeded"
    "|[Cc]annot allocate memory|[Rr]esource temporarily unavailable|[Tt]oo many open files"
)

RunProgram = Callable[[Program, Limits], tuple[Result, bytes]]


class CompileError(Exception):
    """Its text is what the compiler said."""


class _Stopped(CompileError):
    """The compiler passed a limit, and would again."""


@dataclass(frozen=True)
class Compiler:
    language: Language
    policy: Policy
    run: RunProgram

    def compile(self, template: str, values: Values) -> None:
        if not template:
            return
        program = Program(command(template, values), replace(self.policy, writable=True))
        result, _output = self.run(program, COMPILER_LIMITS)
        if result.verdict is Verdict.CRASH:
            said = f"{self.policy.strip_paths(result.output)}\n{result.errors}".strip()
            if fault := _MACHINES_FAULT.search(said):
                raise NotGradedError(_("the machine failed the compiler: {error}", error=fault[0]))
            raise CompileError(said or f"the compiler stopped: {result.summary}")
        if not result.passed:
            raise _Stopped(f"the compiler stopped: {result.summary}")
        for path in (self.policy.folder / OUT).iterdir():
            path.chmod(0o700)  # the sandbox lets no linker do this

    def try_again(self, error: CompileError, roles: dict[Path, FileRole], values: Values) -> None:
        """With the sources that it names and the flags to retry with, and then with spare ones."""
        flags = [*values["flags"], *command(self.language.retry, values)]
        for most in (FileRole.MAIN, FileRole.REFERENCED, FileRole.UNREFERENCED):
            sources = [path for path, role in roles.items() if role <= most]
            is_new = most in roles.values() or (most is FileRole.REFERENCED and self.language.retry)
            if is_new and not isinstance(error, _Stopped):
                try:
                    if most is FileRole.MAIN:
                        return self._remedy(error, values)
                    return self._build({**values, "sources": sources, "flags": flags})
                except CompileError as again:
                    error = (
                        again if most is FileRole.REFERENCED else error
                    )  # a spare's fault may not matter
        raise error

    def _build(self, values: Values) -> None:
        try:
            self.compile(self.language.build, values)
        except CompileError as error:
            self._remedy(error, values)

    def _remedy(self, error: CompileError, values: Values) -> None:
        """If the flags for this error do not help, it stands."""
        for pattern, flags in self.language.remedies.items():
            if re.search(pattern, str(error)):
                more = [*values["flags"], *command(flags, values)]
                try:
                    return self.compile(self.language.build, {**values, "flags": more})
                except CompileError:
                    continue
        raise error
