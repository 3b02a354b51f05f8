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
from answerkey_tools.judge.compiling import OUT, CompileError, Compiler, RunProgram
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.headers import Headers, SharedHeaders
from answerkey_tools.judge.languages import Language, Values, expand_command
from answerkey_tools.judge.runner import Program
from answerkey_tools.judge.sandbox.policy import Policy
from answerkey_tools.judge.source import FileRole, Source, decode_source
from answerkey_tools.judge.toolchain import PYTHON_HOME, standard_flags, too_new_error, toolchain_of

_EXTRAS = Path(__file__).with_name("extras")
_LARGEST_JAVA_STACK = 1024  # MB
_BAD_PATH_ERRORS = {errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EILSEQ}


@dataclass(frozen=True)
class _Build:
    """A finished build, which can be run under any memory limit."""

    run_template: str
    values: Values
    policy: Policy
    runtime_mb: int = 0
    data: tuple[PurePosixPath, ...] = ()

    def program(self, megabytes: int) -> Program:
        limits = {"megabytes": [megabytes], "stack": [min(megabytes, _LARGEST_JAVA_STACK)]}
        command = expand_command(self.run_template, {**self.values, **limits})
        return Program(command, self.policy, self.runtime_mb << 20, data=self.data)


class Builder:
    """Builds each source once, in `folder`, however many threads ask for it."""

    def __init__(self, folder: Path, hidden: Iterable[Path], run: RunProgram) -> None:
        self.folder = folder
        self.hidden = tuple(hidden)
        self.run = run
        self.builds: dict[tuple[str, bool], _Build | CompileError] = {}
        self.locks: dict[object, threading.Lock] = {}
        self.headers = SharedHeaders()
        self.precompiled: dict[tuple[Language, Headers], Path] = {}
        self.caches: dict[Language, Path] = {}
        self.fallback_digests: set[str] = set()  # sources that are judged in a fallback language

    def expect(self, sources: Iterable[Source]) -> None:
        """Announces sources, so that the headers that many start with are compiled only once."""
        self.headers.expect(sources)

    def in_building_order(self, sources: Iterable[Source]) -> list[Source]:
        """Sorts sources so that each set of shared headers is compiled early, and few wait."""
        ranks: dict[Source, int] = {}
        seen: set[Headers] = set()
        for source in sources:
            headers = self.headers.find(source)
            if not headers:
                ranks[source] = 1
            elif headers in seen:
                ranks[source] = 2  # This build waits for the headers.
            else:
                ranks[source] = 0  # This build compiles the headers.
                seen.add(headers)
        return sorted(ranks, key=ranks.__getitem__)

    def program(self, source: Source, megabytes: int, *, sanitize: bool = False) -> Program:
        key = source.digest, sanitize
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.builds:
                try:
                    self.builds[key] = self._build_or_fall_back(source, sanitize)
                except CompileError as error:
                    self.builds[key] = error
                except OSError as error:
                    raise NotGradedError(f"{self.folder.parent}: {error.strerror}") from None
            build = self.builds[key]
        if isinstance(build, CompileError):
            raise build
        return build.program(megabytes)

    def forget(self, source: Source) -> None:
        """Drops a source's builds, so that it is built again when it is next asked for."""
        for key in ((source.digest, False), (source.digest, True)):
            with self.locks.setdefault(key, threading.Lock()):
                self.builds.pop(key, None)

    def language_of(self, source: Source) -> Language | None:
        """Returns the language whose compiler built or refused the source, perhaps a fallback."""
        if source.language and source.digest in self.fallback_digests:
            return source.language.fallback
        return source.language

    def _build_or_fall_back(self, source: Source, sanitize: bool) -> _Build:
        self.fallback_digests.discard(source.digest)
        try:
            return self._build(source, sanitize)
        except CompileError as error:
            language = source.language
            if not language or source.code == language.self_test.encode():
                raise
            codes = [part.code for part in source.parts if part.role is not FileRole.UNREFERENCED]
            sign = language.find_foreign_sign(str(error), map(decode_source, [source.code, *codes]))
            if language.fallback:
                return self._fall_back(source, sanitize, None if sign else error)
            raise too_new_error(language, sign) if sign else error from None

    def _fall_back(
        self, source: Source, sanitize: bool, first_error: CompileError | None
    ) -> _Build:
        """Builds a source in its fallback language, and raises `first_error` if that fails too.

        `first_error` is None for a source that shows signs of being in the fallback language.
        """
        assert source.language
        assert source.language.fallback
        fallback = source.language.fallback
        self.fallback_digests.add(source.digest)
        try:
            # A broken compiler must not change the language.
            if first_error and source.language.self_test:
                self.program(Source.self_test_of(source.language), 0)
            return self._build_or_fall_back(replace(source, language=fallback), sanitize)
        except (CompileError, NotGradedError) as error:
            if first_error:
                self.fallback_digests.discard(source.digest)
                raise first_error from None
            if isinstance(error, CompileError):
                raise
            cause = _("it is {language}, and {cause}", language=fallback.name, cause=error)
            raise NotGradedError(cause) from None

    def _build(self, source: Source, sanitize: bool) -> _Build:
        language = source.language
        if not (language or source.code):
            raise CompileError("it is not a source in a known language, or an executable")
        if not language:
            policy = Policy(self.new_folder(), (PYTHON_HOME,), hidden=self.hidden)
            binary = policy.folder / "solution"
            binary.write_bytes(source.code)
            binary.chmod(0o700)
            return _Build("{binary}", {"binary": [binary]}, policy)
        policy, values = self._prepare(language, sanitize)
        roles = _write_sources(source, policy.folder)
        main_file = next(iter(roles))
        # `folders` has each folder that holds a file, and each folder above those.
        paths = (source.folder / main_file.name, *(part.path for part in source.parts))
        folders = dict.fromkeys(policy.folder / parent for path in paths for parent in path.parents)
        values |= {
            "source": [main_file],
            "sources": [path for path, role in roles.items() if role is FileRole.MAIN],
            "folders": [*folders],
            "class": [*source.classes],
        }
        build_policy = policy
        if language.cache:
            build_policy = _with_cache(policy, language, self._fill_cache(language))
        first_values = values  # A retry does without the precompiled headers.
        if not sanitize and (headers := self.headers.find(source)):
            precompiled = self._precompile(language, headers)
            build_policy = replace(build_policy, reads=(*build_policy.reads, precompiled))
            first_values = values | {"folders": [*folders, precompiled]}
        compiler = Compiler(language, build_policy, self.run)
        try:
            compiler.compile(language.build, first_values)
        except CompileError as error:
            compiler.retry(error, roles, values)
        if language.classes:
            _require_one_main(source.classes)
        return _Build(language.run, values, policy, language.runtime_mb, tuple(dict(source.data)))

    def _prepare(
        self, language: Language, sanitize: bool
    ) -> tuple[Policy, dict[str, list[object]]]:
        """Makes a build folder. Returns its policy, and the values of the placeholders."""
        tool = toolchain_of(language)
        folder = self.new_folder()
        tool_folder = tool.path.parent
        system_reads: list[Path] = []
        tool_reads: list[Path] = []
        for glob in language.reads:
            reads = system_reads if glob.startswith("/") else tool_reads
            reads.extend(installed.find_paths(glob, tool_folder))
        variables = tuple(language.environment.items())
        for path in _EXTRAS.rglob("*.*"):
            write_file(folder / OUT / "extras" / path.relative_to(_EXTRAS), path.read_bytes())
        values: dict[str, list[object]] = {
            name: [*installed.find_newest(glob, tool_folder)]
            for name, glob in language.finds.items()
        }
        values |= {
            "tool": [tool.path],
            "home": [tool.home],
            "runtime": [tool.runtime] if tool.runtime else [],
            "out": [folder / OUT],
            "binary": [folder / OUT / "solution"],
            "extras": [folder / OUT / "extras"],
        }
        flags = [*standard_flags(language), language.flags]
        if sys.platform == "darwin":
            flags.append(language.macos)
        if sanitize:
            flags.append(language.sanitize)
        values["flags"] = [*expand_command(" ".join(flags), values)]
        # Only a tool in a `bin` gets the folder above it. Any other may lie among private files.
        homes = [path.parent.parent for path in tool.programs if path.parent.name == "bin"]
        tools = (*homes, *(path.resolve() for path in tool_reads))
        policy = Policy(folder, tools, (*tool.programs, *system_reads), self.hidden, variables)
        return policy, values

    def _fill_cache(self, language: Language) -> Path:
        """Returns the compiler's cache, which the self-test fills and no program may change."""
        with self.locks.setdefault(language, threading.Lock()):
            if language not in self.caches:
                policy, values = self._prepare(language, sanitize=False)
                cache = policy.folder / "cache"
                cache.mkdir()
                source = policy.folder / f"sum{language.endings[0]}"
                source.write_text(language.self_test, "utf-8")
                values |= {"source": [source], "sources": [source], "folders": []}
                compiler = Compiler(language, _with_cache(policy, language, cache), self.run)
                compiler.compile(language.build, values)
                self.caches[language] = cache
        return self.caches[language]

    def _precompile(self, language: Language, headers: Headers) -> Path:
        """Returns an include folder in which the first header is all the headers, precompiled."""
        key = language, headers
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.precompiled:
                policy, values = self._prepare(language, sanitize=False)
                header = policy.folder / headers[0]
                header.parent.mkdir(exist_ok=True)
                header.write_text("".join(f"#include_next <{name}>\n" for name in headers))
                values |= {"source": [header], "binary": [f"{header}.gch"], "folders": []}
                try:
                    compiler = Compiler(language, policy, self.run)
                    compiler.compile(language.precompile, values | {"sources": [header]})
                except (CompileError, NotGradedError):  # The plain headers serve instead.
                    Path(f"{header}.gch").unlink(missing_ok=True)
                self.precompiled[key] = policy.folder
        return self.precompiled[key]

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))


def _with_cache(policy: Policy, language: Language, cache: Path) -> Policy:
    variables = (*policy.variables, (language.cache, str(cache)))
    return replace(policy, reads=(*policy.reads, cache), variables=variables)


def _write_sources(source: Source, folder: Path) -> dict[Path, FileRole]:
    """Writes a source's files to `folder`, and returns their roles, with the main file first."""
    files = source.files_to_build()
    try:
        for path, data in source.data:
            write_file(folder / path, data)
        for path, (text, _role) in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
    except OSError as error:
        if error.errno not in _BAD_PATH_ERRORS:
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
