"""Builds and runs a package's own tools: checkers, interactors, graders and generators.

The tools are other people's code, so they run in the sandbox, under limits.
"""

import hashlib
import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import TypeVar

from answerkey.quoting import quote
from answerkey_tools.files import write_file
from answerkey_tools.judge.checkers import Checker
from answerkey_tools.judge.compiling import COMPILER_LIMITS, CompileError
from answerkey_tools.judge.errors import JudgeError
from answerkey_tools.judge.evaluation import first_error
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program, Runner
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.testcase import Test
from answerkey_tools.judge.toolchain import PYTHON_HOME
from answerkey_tools.tasks.package import PackageContext, unsupported
from answerkey_tools.tasks.sources import SourceFiles, make_source

T = TypeVar("T")
# These limits apply to each run of a tool, unless the package asks for others.
TOOL_SECONDS = 30
TOOL_MEGABYTES = 2048
_SCRIPTS = {PurePosixPath("build"), PurePosixPath("run")}
_NON_PROGRAM_SUFFIXES = {"", ".md", ".txt", ".yaml", ".exe", ".bin", ".out", ".o", ".class"}
_MAX_MESSAGE_LENGTH = 1000


def tool_limits(seconds: float = TOOL_SECONDS, megabytes: float = TOOL_MEGABYTES) -> Limits:
    return replace(Limits.with_defaults(seconds, megabytes), wall_seconds=seconds)


@dataclass(frozen=True)
class PackageTool:
    name: str
    label: str  # Messages name the tool by this, such as "the checker `check.cpp`".
    build: Callable[[], Program]  # Only the first call compiles.

    def with_arguments(self, *arguments: object, exit_codes: Iterable[int] = (0,)) -> Program:
        """Returns the built program. An exit code outside `exit_codes` counts as a crash."""
        program = self.build()
        command = [*program.command, *map(str, arguments)]
        return replace(program, command=command, exit_codes=frozenset(exit_codes))

    def require_clean_exit(self, result: Result, test_name: str = "") -> None:
        if not result.passed:
            raise self.error(f"{result.verdict.words}, {result.summary}", test_name)

    def error(self, cause: str, test_name: str = "") -> JudgeError:
        where = f" on the test {quote(test_name, 200)}" if test_name else ""
        return JudgeError(f"{self.label} failed{where}: {cause}")


def is_program(context: PackageContext, name: str) -> bool:
    """A file in an unknown language counts as a program, so that it is refused and not ignored."""
    if context.files.is_folder(name):
        return True
    return PurePosixPath(name).suffix not in {*context.languages.headers, *_NON_PROGRAM_SUFFIXES}


def make_tool(context: PackageContext, role: str, name: str, contents: SourceFiles) -> PackageTool:
    label = f"the {role} {quote(name, 200)}"
    if _SCRIPTS & contents.keys():
        return PackageTool(name, label, once(lambda: _build_script(context.pool, label, contents)))
    entry_stem = PurePosixPath(name).stem if name in context.files else ""
    source = make_source(name, contents, context.languages, entry_stem)
    if not source.language:
        raise unsupported(f"the language of {label}")
    if source.language is context.languages.preferred:  # --prefer is for the students' programs.
        ending = source.language.endings[0]
        default = next(other for other in context.languages.table if ending in other.endings)
        source = replace(source, language=default)
    return PackageTool(name, label, once(lambda: _compile(context.pool, label, source)))


def once(make: Callable[[], T]) -> Callable[[], T]:
    """Works like `functools.cache`, but a second thread waits for the first thread's result."""
    lock = threading.Lock()
    results: list[T] = []

    def get() -> T:
        with lock:
            if not results:
                results.append(make())
        return results[0]

    return get


def memoize_checker(checker: Checker) -> Checker:
    """Checks each distinct output of a test once, since students print the same few outputs."""
    outcomes: dict[object, Result | JudgeError] = {}

    def check(runner: Runner, test: Test, output: Path) -> Result:
        with output.open("rb") as file:
            key = test.key, hashlib.file_digest(file, "sha256").digest()
        if key not in outcomes:
            try:
                outcomes[key] = checker(runner, test, output)
            except JudgeError as error:
                outcomes[key] = error
        outcome = outcomes[key]
        if isinstance(outcome, JudgeError):
            raise outcome
        return outcome

    return check


def one_line(message: str) -> str:
    return " ".join(message.split())[:_MAX_MESSAGE_LENGTH]


def _compile(pool: Pool, label: str, source: Source) -> Program:
    try:
        return pool.builder.program(source, TOOL_MEGABYTES)
    except CompileError as error:
        message = re.sub(r"^solution\.\w+:", "line ", first_error(str(error)))
        advice = ". Put testlib.h beside it" if "testlib.h: No such file" in message else ""
        raise JudgeError(f"{label} does not compile: {message}{advice}") from None


def _build_script(pool: Pool, label: str, contents: SourceFiles) -> Program:
    """Builds a tool in Kattis's form: a program `run`, which a script `build` may create."""
    folder = pool.builder.new_folder()
    for path, data in contents.items():
        write_file(folder / path, data.replace(b"\r\n", b"\n") if path in _SCRIPTS else data)
    # The sandbox lets no program change a file's mode, so scripts get a `chmod` that does nothing.
    stubs = pool.builder.new_folder()
    write_file(stubs / "bin/chmod", b"#!/bin/sh\n")
    _make_executable(folder)
    _make_executable(stubs)
    policy = Policy(folder, (stubs, PYTHON_HOME), hidden=pool.builder.hidden)
    shell = ["/bin/sh", "-c", 'exec "$0" "$@"']  # A shell can run a script that has no `#!`.
    if (folder / "build").exists():
        build = Program([*shell, "./build"], replace(policy, writable=True), folder=folder)
        result, _output = pool.run(build, COMPILER_LIMITS)
        if not result.passed:
            raise JudgeError(f"{label} does not build: {result.summary}")
        _make_executable(folder)
    return Program([*shell, str(folder / "run")], policy)


def _make_executable(folder: Path) -> None:
    for path in folder.rglob("*"):
        if not path.is_symlink():
            path.chmod(0o700)
