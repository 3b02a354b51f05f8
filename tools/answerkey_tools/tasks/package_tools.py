"""Builds and runs a package's own tools: checkers, interactors, graders and generators.

They are other people's code, so they run in the sandbox, under limits.
"""

import hashlib
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import TypeVar

from answerkey.quoting import quote
from answerkey_tools.files import write_file
from answerkey_tools.judge.build import COMPILER_LIMITS, CompileError
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Checker
from answerkey_tools.judge.errors import JudgeError
from answerkey_tools.judge.evaluation import first_error
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.toolchain import PYTHON_HOME
from answerkey_tools.tasks.package import Context, unsupported
from answerkey_tools.tasks.sources import SourceFiles, source_of

T = TypeVar("T")
SECONDS, MEGABYTES = 30, 2048  # for each run, unless the package asks for others
_SCRIPTS = {PurePosixPath("build"), PurePosixPath("run")}
_NOT_PROGRAMS = {".md", ".txt", ".yaml", ".exe", ".bin", ".out", ".o", ".class"}
_LONGEST_MESSAGE = 1000


def limits_of_jury(seconds: float = SECONDS, megabytes: float = MEGABYTES) -> Limits:
    return replace(Limits.of_judge(seconds, megabytes), wall_seconds=seconds)


@dataclass(frozen=True)
class JuryProgram:
    name: str
    label: str  # its role and its name, for a message
    program: Callable[[], Program]  # the first call builds it

    def called(self, *arguments: object, exit_codes: frozenset[int] = frozenset({0})) -> Program:
        program = self.program()
        command = [*program.command, *map(str, arguments)]
        return replace(program, command=command, exit_codes=exit_codes)

    def require_ended(self, result: Result, test: str = "") -> None:
        if not result.passed:
            raise self.error(f"{result.verdict.words}, {result.summary}", test)

    def error(self, what: str, test: str = "") -> JudgeError:
        where = f" on the test {quote(test, 200)}" if test else ""
        return JudgeError(f"{self.label} failed{where}: {what}")


def is_program(context: Context, name: str) -> bool:
    """One in a language that we lack is, so that it is refused and not passed over."""
    path = PurePosixPath(name)
    is_aside = path.suffix in {*context.languages.headers, *_NOT_PROGRAMS} or not path.suffix
    return context.files.is_folder(name) or not is_aside


def jury_program(context: Context, role: str, name: str, contents: SourceFiles) -> JuryProgram:
    label = f"the {role} {quote(name, 200)}"
    if _SCRIPTS & contents.keys():
        return JuryProgram(name, label, once(lambda: _scripted(context.pool, label, contents)))
    entry = PurePosixPath(name).stem if name in context.files else ""
    source = source_of(name, contents, context.languages, entry)
    if not source.language:
        raise unsupported(f"the language of {label}")
    if source.language is context.languages.preferred:  # that choice is about the class's programs
        first = next(
            one for one in context.languages.table if source.language.endings[0] in one.endings
        )
        source = replace(source, language=first)
    return JuryProgram(name, label, once(lambda: _compiled(context.pool, label, source)))


def once(make: Callable[[], T]) -> Callable[[], T]:
    """Like `functools.cache`, but a second thread waits for the first."""
    lock, made = threading.Lock(), list[T]()

    def get() -> T:
        with lock:
            if not made:
                made.append(make())
        return made[0]

    return get


def remembering(checker: Checker) -> Checker:
    """A class prints the same few outputs, and each is checked once."""
    seen: dict[object, Result | JudgeError] = {}

    def check(runner: Runner, test: Test, output: Path) -> Result:
        with output.open("rb") as file:
            key = test.key, hashlib.file_digest(file, "sha256").digest()
        if key not in seen:
            try:
                seen[key] = checker(runner, test, output)
            except JudgeError as error:
                seen[key] = error
        if isinstance(found := seen[key], JudgeError):
            raise found
        return found

    return check


def one_line(message: str) -> str:
    return " ".join(message.split())[:_LONGEST_MESSAGE]


def _compiled(pool: Pool, label: str, source: Source) -> Program:
    try:
        return pool.builder.program(source, MEGABYTES)
    except CompileError as error:
        said = re.sub(r"^solution\.\w+:", "line ", first_error(str(error)))
        advice = ". Put testlib.h beside it" if "testlib.h: No such file" in said else ""
        raise JudgeError(f"{label} does not compile: {said}{advice}") from None


def _scripted(pool: Pool, label: str, contents: SourceFiles) -> Program:
    """Kattis's form: a script `build`, if there is one, leaves a program `run`."""
    folder, tools = pool.builder.new_folder(), pool.builder.new_folder()
    for path, data in contents.items():
        write_file(folder / path, data.replace(b"\r\n", b"\n") if path in _SCRIPTS else data)
    write_file(tools / "bin/chmod", b"#!/bin/sh\n")  # the sandbox lets no program change a mode
    _make_executable(folder, tools)
    policy = Policy(folder, (tools, PYTHON_HOME), hidden=pool.builder.hidden)
    start = ["/bin/sh", "-c", 'exec "$0" "$@"']  # the shell also runs a script with no `#!`
    if (folder / "build").exists():
        build = Program([*start, "./build"], replace(policy, writable=True), folder=folder)
        if not (result := pool.run(build, COMPILER_LIMITS)[0]).passed:
            raise JudgeError(f"{label} does not build: {result.summary}")
        _make_executable(folder)
    return Program([*start, str(folder / "run")], policy)


def _make_executable(*folders: Path) -> None:
    for path in (path for folder in folders for path in folder.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o700)
