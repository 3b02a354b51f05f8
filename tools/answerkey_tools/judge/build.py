"""Turns a source into a program that the runner can start.

Compilers run in the sandbox too, since `#include` reads files.
"""

import errno
import sys
import tempfile
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from answerkey.messages import _
from answerkey_tools.files import write_file
from answerkey_tools.judge import installed
from answerkey_tools.judge.compiling import COMPILER_LIMITS, OUT, CompileError, Compiler, RunProgram
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.headers import Headers, SharedHeaders
from answerkey_tools.judge.languages import Language, Values, command
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.source import FileRole, Source, text_of
from answerkey_tools.judge.toolchain import PYTHON_HOME, standard_of, too_new, toolchain_of

__all__ = ["COMPILER_LIMITS", "Builder", "CompileError"]

_EXTRAS = Path(__file__).with_name("extras")
_LARGEST_JAVA_STACK = 1024  # MB
_BAD_PATHS = {errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EILSEQ}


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

    def __init__(self, folder: Path, hidden: Iterable[Path], run: RunProgram) -> None:
        self.folder, self.hidden, self.run = folder, tuple(hidden), run
        self.built: dict[tuple[str, bool], _Built | CompileError] = {}
        self.locks: dict[object, threading.Lock] = {}
        self.headers = SharedHeaders()
        self.precompiled: dict[tuple[Language, Headers], Path] = {}
        self.caches: dict[Language, Path] = {}
        self.fallen_back: set[str] = set()  # the digests of those that their fallback answers for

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
                    self.built[key] = self._build_or_fall_back(source, sanitize)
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

    def language_of(self, source: Source) -> Language | None:
        """That whose compiler built it, or refused it."""
        if source.language and source.digest in self.fallen_back:
            return source.language.fallback
        return source.language

    def _build_or_fall_back(self, source: Source, sanitize: bool) -> _Built:
        self.fallen_back.discard(source.digest)
        try:
            return self._build(source, sanitize)
        except CompileError as error:
            language = source.language
            if not language or source.code == language.self_test.encode():
                raise
            own = (
                source.code,
                *(p.code for p in source.parts if p.role is not FileRole.UNREFERENCED),
            )
            sign = language.foreign_in(str(error), map(text_of, own))
            if language.fallback:
                return self._fall_back(source, sanitize, None if sign else error)
            raise too_new(language, sign) if sign else error from None

    def _fall_back(self, source: Source, sanitize: bool, first: CompileError | None) -> _Built:
        """If this fails too, the `first` error stands. A program in the dialect has none."""
        assert source.language
        assert source.language.fallback
        dialect = source.language.fallback
        self.fallen_back.add(source.digest)
        try:
            if (
                first and source.language.self_test
            ):  # a broken compiler must not change the language
                self.program(Source.self_test_of(source.language), 0)
            return self._build_or_fall_back(replace(source, language=dialect), sanitize)
        except (CompileError, NotGradedError) as error:
            if first:
                self.fallen_back.discard(source.digest)
                raise first from None
            if isinstance(error, CompileError):
                raise
            cause = _("it is {language}, and {cause}", language=dialect.name, cause=error)
            raise NotGradedError(cause) from None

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
        roles = _written(source, policy.folder)
        own = next(iter(roles))
        places = (source.folder / "own", *(part.path for part in source.parts))
        folders = dict.fromkeys(policy.folder / f for place in places for f in place.parents)
        values |= {
            "source": [own],
            "sources": [path for path, role in roles.items() if role is FileRole.MAIN],
            "folders": [*folders],
            "class": [*source.classes],
        }
        compiling, given = policy, values
        if language.cache:
            cache = self._cache_of(language)
            variables = (*policy.variables, (language.cache, str(cache)))
            compiling = replace(policy, reads=(*policy.reads, cache), variables=variables)
        if not sanitize and (headers := self.headers.of(source)):
            shared = self._precompiled(language, headers)
            compiling = replace(compiling, reads=(*compiling.reads, shared))
            given = values | {"folders": [*folders, shared]}
        compiler = Compiler(language, compiling, self.run)
        try:
            compiler.compile(language.build, given)
        except CompileError as error:
            compiler.try_again(error, roles, values)
        if language.classes:
            _require_one_main(source.classes)
        return _Built(language.run, values, policy, language.runtime_mb, tuple(dict(source.data)))

    def _prepared(
        self, language: Language, sanitize: bool
    ) -> tuple[Policy, dict[str, list[object]]]:
        """A new folder to build in, and what the language's commands may name there."""
        tool, folder = toolchain_of(language), self.new_folder()
        beside = tool.path.parent
        reads, own = list[Path](), list[Path]()
        for glob in language.reads:
            (reads if glob.startswith("/") else own).extend(installed.matches(glob, beside))
        variables = tuple(language.environment.items())
        for path in _EXTRAS.rglob("*.*"):
            write_file(folder / OUT / "extras" / path.relative_to(_EXTRAS), path.read_bytes())
        values: dict[str, list[object]] = {
            **{name: [*installed.newest(glob, beside)] for name, glob in language.finds.items()},
            "tool": [tool.path],
            "home": [tool.home],
            "runtime": [tool.runtime] if tool.runtime else [],
            "out": [folder / OUT],
            "binary": [folder / OUT / "solution"],
            "extras": [folder / OUT / "extras"],
        }
        flags = [*standard_of(language), language.flags]
        if sys.platform == "darwin":
            flags.append(language.macos)
        if sanitize:
            flags.append(language.sanitize)
        values["flags"] = [*command(" ".join(flags), values)]
        # A tool that lies loose among the user's files must not open those up.
        homes = [path.parent.parent for path in tool.programs if path.parent.name == "bin"]
        tools = (*homes, *(path.resolve() for path in own))
        return Policy(folder, tools, (*tool.programs, *reads), self.hidden, variables), values

    def _cache_of(self, language: Language) -> Path:
        """Only the build of the self-test writes to it, so no program can change another's."""
        with self.locks.setdefault(language, threading.Lock()):
            if language not in self.caches:
                policy, values = self._prepared(language, sanitize=False)
                cache, source = policy.folder / "cache", policy.folder / f"sum{language.endings[0]}"
                cache.mkdir()
                source.write_text(language.self_test, "utf-8")
                values |= {"source": [source], "sources": [source], "folders": []}
                variables = (*policy.variables, (language.cache, str(cache)))
                filling = replace(policy, reads=(*policy.reads, cache), variables=variables)
                Compiler(language, filling, self.run).compile(language.build, values)
                self.caches[language] = cache
        return self.caches[language]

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
                    compiler = Compiler(language, policy, self.run)
                    compiler.compile(language.precompile, values | {"sources": [header]})
                except (CompileError, NotGradedError):  # the plain headers need less room
                    Path(f"{header}.gch").unlink(missing_ok=True)
                self.precompiled[key] = policy.folder
        return self.precompiled[key]

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))


def _written(source: Source, folder: Path) -> dict[Path, FileRole]:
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
    return {folder / path: role for path, (_text, role) in files.items()}


def _require_one_main(classes: list[str]) -> None:
    if not classes:
        raise CompileError("no class has a main method")
    if len(classes) > 1:
        names = " and ".join(classes)
        raise CompileError(f"{names} each have a main method; make the one to run public")
