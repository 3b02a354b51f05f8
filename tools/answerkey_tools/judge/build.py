"""Turns a source into a program that the runner can start.

Compilers run in the sandbox too, since `#include` reads files.
"""

import errno
import re
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey_tools.files import write_file
from answerkey_tools.judge.headers import Headers, SharedHeaders
from answerkey_tools.judge.languages import Language, Values, command
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.source import Need, Source
from answerkey_tools.judge.tools import PYTHON_HOME, NotGradedError, tool_of

COMPILER_LIMITS = replace(Limits.of_judge(60, 2048), tasks=256, written_bytes=2 << 30)
_OUT = ".out"  # in a program's folder, for all that is not its source
_EXTRAS = Path(__file__).with_name("extras")
_LARGEST_JAVA_STACK = 1024  # MB
_BAD_PATHS = {errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EILSEQ}
# What a compiler says when the machine fails it, whatever the source.
_MACHINES_FAULT = re.compile(
    "Killed signal terminated|No space left on device|Disk quota exceeded"
    "|Cannot allocate memory|Resource temporarily unavailable|Too many open files"
)

Run = Callable[[Program, Limits], tuple[Result, bytes]]


class CompileError(Exception):
    """Its text is what the compiler said."""


@dataclass(frozen=True)
class _Built:
    run: str
    values: Values
    policy: Policy
    runtime_mb: int = 0
    data: tuple[PurePosixPath, ...] = ()

    def program(self, megabytes: int) -> Program:
        limits = {"megabytes": [megabytes], "stack": [min(megabytes, _LARGEST_JAVA_STACK)]}
        words = command(self.run, {**self.values, **limits})
        return Program(words, self.policy, self.runtime_mb << 20, data=self.data)


class Builder:
    """Builds in `folder`, and each solution once, however many threads ask for it."""

    def __init__(self, folder: Path, hidden: Iterable[Path], run: Run) -> None:
        self.folder, self.hidden, self.run = folder, tuple(hidden), run
        self.built: dict[tuple[str, bool], _Built | CompileError] = {}
        self.locks: dict[object, threading.Lock] = {}
        self.headers = SharedHeaders()
        self.precompiled: dict[tuple[Language, Headers], Path] = {}

    def expect(self, sources: Iterable[Source]) -> None:
        """Headers that enough of these start with will be compiled once for them all."""
        self.headers.expect(sources)

    def in_building_order(self, sources: Iterable[Source]) -> list[Source]:
        """One source starts on each set of shared headers. The rest, which wait for it, go last."""
        ranks, seen = dict[Source, int](), set[Headers]()
        for source in sources:
            headers = self.headers.of(source)
            ranks[source] = 2 if headers in seen else 0 if headers else 1
            seen |= {headers} - {()}
        return sorted(ranks, key=ranks.__getitem__)

    def program(self, source: Source, megabytes: int, *, sanitize: bool = False) -> Program:
        key = source.digest, sanitize
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.built:
                try:
                    self.built[key] = self._build(source, sanitize)
                except CompileError as error:
                    self.built[key] = error
                except OSError as error:
                    raise NotGradedError(f"{self.folder.parent}: {error.strerror}") from None
            built = self.built[key]
        if isinstance(built, CompileError):
            raise built
        return built.program(megabytes)

    def forget(self, source: Source) -> None:
        """It will be built again when it is next asked for."""
        for key in ((source.digest, False), (source.digest, True)):
            with self.locks.setdefault(key, threading.Lock()):
                self.built.pop(key, None)

    def _build(self, source: Source, sanitize: bool) -> _Built:
        if not (source.language or source.code):
            raise CompileError("it is not a source in a known language, or an executable")
        if not (language := source.language):
            policy = Policy(self.new_folder(), (PYTHON_HOME,), hidden=self.hidden)
            binary = policy.folder / "solution"
            binary.write_bytes(source.code)
            binary.chmod(0o700)
            return _Built("{binary}", {"binary": [binary]}, policy)
        policy, values = self._prepared(language, sanitize)
        needs = _written(source, policy.folder)
        own = next(iter(needs))
        places = (source.folder / "own", *(part.path for part in source.parts))
        folders = dict.fromkeys(policy.folder / f for place in places for f in place.parents)
        values |= {
            "source": [own],
            "sources": [path for path, need in needs.items() if need is Need.MAIN],
            "folders": [*folders],
            "class": [*source.classes],
        }
        compiling, given = policy, values
        if not sanitize and (headers := self.headers.of(source)):
            shared = self._precompiled(language, headers)
            compiling = replace(policy, reads=(*policy.reads, shared))
            given = values | {"folders": [*folders, shared]}
        try:
            _compile(language.build, given, compiling, self.run)
        except CompileError as error:
            _compile_again(error, language, needs, values, policy, self.run)
        if language.classes:
            _require_one_main(source.classes)
        return _Built(language.run, values, policy, language.runtime_mb, tuple(dict(source.data)))

    def _prepared(
        self, language: Language, sanitize: bool
    ) -> tuple[Policy, dict[str, list[object]]]:
        """A new folder to build in, and what the language's commands may name there."""
        tool, folder = tool_of(language), self.new_folder()
        reads = (path for glob in language.reads for path in Path("/").glob(glob.lstrip("/")))
        variables = tuple(language.environment.items())
        for path in _EXTRAS.rglob("*.*"):
            write_file(folder / _OUT / "extras" / path.relative_to(_EXTRAS), path.read_bytes())
        values: dict[str, list[object]] = {
            "tool": [tool.path],
            "home": [tool.home],
            "out": [folder / _OUT],
            "binary": [folder / _OUT / "solution"],
            "extras": [folder / _OUT / "extras"],
        }
        flags = (
            language.flags,
            language.macos * (sys.platform == "darwin"),
            language.sanitize * sanitize,
        )
        values["flags"] = [*command(" ".join(flags), values)]
        # A tool that lies loose among the user's files must not open those up.
        homes = (tool.home,) if tool.path.parent.name == "bin" else ()
        return Policy(folder, homes, (tool.path, *reads), self.hidden, variables), values

    def _precompiled(self, language: Language, headers: Headers) -> Path:
        """A folder to search first. In it, the first header stands for them all, compiled."""
        key = language, headers
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.precompiled:
                policy, values = self._prepared(language, sanitize=False)
                header = policy.folder / headers[0]
                header.parent.mkdir(exist_ok=True)
                header.write_text("".join(f"#include_next <{name}>\n" for name in headers))
                values |= {"source": [header], "binary": [f"{header}.gch"], "folders": []}
                try:
                    _compile(language.precompile, values | {"sources": [header]}, policy, self.run)
                except (CompileError, NotGradedError):  # the plain headers need less room
                    Path(f"{header}.gch").unlink(missing_ok=True)
                self.precompiled[key] = policy.folder
        return self.precompiled[key]

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))


class _Stopped(CompileError):
    """The compiler passed a limit, and would again."""


def _written(source: Source, folder: Path) -> dict[Path, Need]:
    files = source.laid_out()
    try:
        for path, data in source.data:
            write_file(folder / path, data)
        for path, (text, _need) in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
    except OSError as error:
        if error.errno not in _BAD_PATHS:
            raise
        raise CompileError(
            f"its files cannot be saved under their names: {error.strerror}"
        ) from None
    return {folder / path: need for path, (_text, need) in files.items()}


def _compile_again(
    error: CompileError,
    language: Language,
    needs: dict[Path, Need],
    values: Values,
    policy: Policy,
    run: Run,
) -> None:
    """With the sources that it names and the flags to retry with, and then with the spare ones."""
    flags = [*values["flags"], *command(language.retry, values)]
    for most in (Need.NAMED, Need.SPARE):
        is_new = most in needs.values() or (most is Need.NAMED and language.retry)
        if is_new and not isinstance(error, _Stopped):
            sources = [path for path, need in needs.items() if need <= most]
            try:
                return _compile(
                    language.build, {**values, "sources": sources, "flags": flags}, policy, run
                )
            except CompileError as again:
                error = again if most is Need.NAMED else error  # a spare's fault may not matter
    raise error


def _compile(template: str, values: Values, policy: Policy, run: Run) -> None:
    if not template:
        return
    compiler = Program(command(template, values), replace(policy, writable=True))
    result, _output = run(compiler, COMPILER_LIMITS)
    if result.verdict is Verdict.CRASH:
        said = f"{policy.shortened(result.output)}\n{result.errors}".strip()
        if fault := _MACHINES_FAULT.search(said):
            raise NotGradedError(_("the machine failed the compiler: {error}", error=fault[0]))
        raise CompileError(said or f"the compiler stopped: {result.summary}")
    if not result.passed:
        raise _Stopped(f"the compiler stopped: {result.summary}")
    for path in (policy.folder / _OUT).iterdir():
        path.chmod(0o700)  # the sandbox lets no linker do this


def _require_one_main(classes: list[str]) -> None:
    if not classes:
        raise CompileError("no class has a main method")
    if len(classes) > 1:
        names = " and ".join(classes)
        raise CompileError(f"{names} each have a main method; make the one to run public")
