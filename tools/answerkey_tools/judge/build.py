"""Turns a source into a program that the runner can start.

Compilers run in the sandbox too, since `#include` reads files.
"""

import errno
import re
import shutil
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.languages import Language, Values, command
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.runner import Limits, Program, Runner
from answerkey_tools.judge.sandbox import OUT, Sandbox
from answerkey_tools.judge.source import Need, Source, text_of
from answerkey_tools.judge.tools import NotGradedError, tool_of

_COMPILER_LIMITS = Limits(seconds=60, wall_seconds=180, memory_bytes=2 << 30, tasks=256)
_PYTHON_HOME = Path(sys.base_prefix).resolve()
_EXTRAS = Path(__file__).with_name("extras")
_WORTH_PRECOMPILING = 4  # sources; it takes as long as three of them save
_LARGEST_JAVA_STACK = 1024  # MB
_BAD_PATHS = {errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EILSEQ}


class CompileError(Exception):
    """Its text is what the compiler said."""

    @property
    def summary(self) -> str:
        lines = str(self).splitlines()
        errors = (line for line in lines if re.search("[Ee]rror|Fatal|undefined reference", line))
        return next(errors, lines[0]).strip()[:300]


@dataclass(frozen=True)
class _Built:
    run: str
    values: Values
    sandbox: Sandbox
    runtime_mb: int = 0

    def program(self, megabytes: int) -> Program:
        limits = {"megabytes": [megabytes], "stack": [min(megabytes, _LARGEST_JAVA_STACK)]}
        return Program(
            command(self.run, {**self.values, **limits}), self.sandbox, self.runtime_mb << 20
        )


class Builder:
    """Builds in `folder`, and each solution once, however many threads ask for it."""

    def __init__(self, folder: Path, hidden: Iterable[Path] = ()) -> None:
        self.folder, self.hidden = folder, tuple(hidden)
        self.built: dict[tuple[str, bool], _Built | CompileError] = {}
        self.needs_files: dict[tuple[str, Rules], bool] = {}
        self.locks: dict[object, threading.Lock] = {}
        self.with_common = Counter[Language]()
        self.precompiled: dict[Language, Path] = {}

    def expect(self, sources: Iterable[Source]) -> None:
        """A header that enough of these start with will be compiled once for them all."""
        distinct = {source.digest: source for source in sources}.values()
        self.with_common.update(
            s.language for s in distinct if s.language and _starts_with_common(s)
        )

    def program(self, source: Source, rules: Rules, runner: Runner) -> Program:
        """It gets `input.txt` and `output.txt` if it names a text file and fails without them.

        Some judges have no such files, and a program may take one as a sign that it is at home.
        """
        if source.fault:
            raise NotGradedError(source.fault)
        program = self._built(source, runner, sanitize=False).program(rules.megabytes)
        key = source.digest, rules
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.needs_files:
                self.needs_files[key] = _names_a_text_file(source) and not _passes_sample(
                    program, rules, runner
                )
        program = replace(program, has_files=self.needs_files[key])
        if rules.sanitize and source.language and source.language.sanitize:
            checked = self._built(source, runner, sanitize=True).program(rules.megabytes)
            return replace(program, sanitized=replace(checked, has_files=program.has_files))
        return program

    def _built(self, source: Source, runner: Runner, *, sanitize: bool) -> _Built:
        key = source.digest, sanitize
        with self.locks.setdefault(key, threading.Lock()):
            if key not in self.built:
                try:
                    self.built[key] = self._build(source, runner, sanitize)
                except CompileError as error:
                    self.built[key] = error
        if isinstance(built := self.built[key], CompileError):
            raise built
        return built

    def _build(self, source: Source, runner: Runner, sanitize: bool) -> _Built:
        if not (source.language or source.code):
            raise CompileError("it is not a source in a known language, or an executable")
        if not (language := source.language):
            sandbox = Sandbox(self._new_folder(), (_PYTHON_HOME,), hidden=self.hidden)
            binary = sandbox.folder / "solution"
            binary.write_bytes(source.code)
            binary.chmod(0o700)
            return _Built("{binary}", {"binary": [binary]}, sandbox)
        sandbox, values = self._prepared(language, sanitize)
        needs = _written(source, sandbox.folder)
        own = next(iter(needs))
        places = (source.folder / "own", *(part.path for part in source.parts))
        folders = dict.fromkeys(sandbox.folder / f for place in places for f in place.parents)
        values |= {
            "source": [own],
            "sources": [own],
            "folders": [*folders],
            "class": [*source.classes],
        }
        compiling, given = sandbox, values
        if not sanitize and (common := self._common(source, runner)):
            compiling = replace(sandbox, reads=(*sandbox.reads, common))
            given = values | {"folders": [*folders, common]}
        try:
            _compile(language.build, given, compiling, runner)
        except CompileError as error:
            _compile_again(error, language, needs, values, sandbox, runner)
        if language.classes:
            _require_one_main(source.classes)
        return _Built(language.run, values, sandbox, language.runtime_mb)

    def _prepared(
        self, language: Language, sanitize: bool
    ) -> tuple[Sandbox, dict[str, list[object]]]:
        """A new folder to build in, and what the language's commands may name there."""
        tool, folder = tool_of(language), self._new_folder()
        reads = (path for glob in language.reads for path in Path("/").glob(glob.lstrip("/")))
        variables = tuple(language.environment.items())
        shutil.copytree(_EXTRAS, folder / OUT / "extras")
        values: dict[str, list[object]] = {
            "tool": [tool.path],
            "home": [tool.home],
            "out": [folder / OUT],
            "binary": [folder / OUT / "solution"],
            "extras": [folder / OUT / "extras"],
        }
        flags = (
            language.flags,
            language.macos * (sys.platform == "darwin"),
            language.sanitize * sanitize,
        )
        values["flags"] = [*command(" ".join(flags), values)]
        return Sandbox(folder, (tool.home,), tuple(reads), self.hidden, variables), values

    def _common(self, source: Source, runner: Runner) -> Path | None:
        """A folder to search first, in which the language's common header lies precompiled."""
        language = source.language
        if not (
            language
            and self.with_common[language] >= _WORTH_PRECOMPILING
            and _starts_with_common(source)
        ):
            return None
        with self.locks.setdefault(language, threading.Lock()):
            if language not in self.precompiled:
                sandbox, values = self._prepared(language, sanitize=False)
                header = sandbox.folder / language.common
                header.parent.mkdir(parents=True, exist_ok=True)
                header.write_text(f"#include_next <{language.common}>\n")
                values |= {"source": [header], "binary": [f"{header}.gch"], "folders": []}
                with suppress(CompileError):  # the plain header is then found
                    _compile(language.precompile, values | {"sources": [header]}, sandbox, runner)
                self.precompiled[language] = sandbox.folder
        return self.precompiled[language]

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))


class _Stopped(CompileError):
    """The compiler passed a limit, and would again."""


def _written(source: Source, folder: Path) -> dict[Path, Need]:
    files = source.laid_out()
    try:
        for path, (text, _) in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, "utf-8")
    except OSError as error:
        if error.errno not in _BAD_PATHS:
            raise
        raise CompileError(
            f"its files cannot be saved under their names: {error.strerror}"
        ) from None
    return {folder / path: need for path, (_, need) in files.items()}


def _compile_again(
    error: CompileError,
    language: Language,
    needs: dict[Path, Need],
    values: Values,
    sandbox: Sandbox,
    runner: Runner,
) -> None:
    """With the sources that it names and the flags to retry with, and then with the spare ones."""
    flags = [*values["flags"], *command(language.retry, values)]
    for most in (Need.NAMED, Need.SPARE):
        is_new = most in needs.values() or (most is Need.NAMED and language.retry)
        if is_new and not isinstance(error, _Stopped):
            sources = [path for path, need in needs.items() if need <= most]
            try:
                return _compile(
                    language.build, {**values, "sources": sources, "flags": flags}, sandbox, runner
                )
            except CompileError as again:
                error = again if most is Need.NAMED else error  # a spare's fault may not matter
    raise error


def _compile(template: str, values: Values, sandbox: Sandbox, runner: Runner) -> None:
    if not template:
        return
    compiler = Program(command(template, values), replace(sandbox, writable=True))
    result = runner.run(compiler, _COMPILER_LIMITS)
    if result.verdict is Verdict.CRASH:
        said = f"{sandbox.shortened(result.output)}\n{result.errors}".strip()
        raise CompileError(said or f"the compiler stopped: {result.summary}")
    if result.verdict is not Verdict.ACCEPTED:
        raise _Stopped(f"the compiler stopped: {result.summary}")


def _names_a_text_file(source: Source) -> bool:
    codes = (source.code, *(part.code for part in source.parts))
    return any(b".txt" in code.replace(b"\0", b"").lower() for code in codes)  # in UTF-16 too


def _passes_sample(program: Program, rules: Rules, runner: Runner) -> bool:
    samples = (map(str.encode, sample) for sample in rules.problem.samples[:1])
    results = (runner.judge(program, rules.limits, *sample) for sample in samples)
    return any(result.verdict is Verdict.ACCEPTED for result in results)


def _starts_with_common(source: Source) -> bool:
    """A macro or a pragma before the header could change what it means."""
    if not (source.language and source.language.common):
        return False
    start = (
        rf"(?:\s|//.*|/\*[\s\S]*?\*/)*+#[ \t]*include[ \t]*<{re.escape(source.language.common)}>"
    )
    return bool(re.match(start, text_of(source.code)[:9999]))


def _require_one_main(classes: list[str]) -> None:
    if not classes:
        raise CompileError("no class has a main method")
    if len(classes) > 1:
        names = " and ".join(classes)
        raise CompileError(f"{names} each have a main method; make the one to run public")
