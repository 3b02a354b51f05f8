"""Turns a source file into a program that the runner can start."""

import re
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path, PurePath

from answerkey.operations.verdict import Verdict
from answerkey.text import decode
from answerkey_tools.errors import CallError
from answerkey_tools.judge.java import names_in
from answerkey_tools.judge.runner import Limits, Program, Runner
from answerkey_tools.judge.sandbox import Sandbox

_COMPILER_LIMITS = Limits(seconds=60, wall_seconds=180, memory_bytes=2 << 30, tasks=256)
_JVM_BYTES = 128 << 20
_PYTHON_HOME = Path(sys.base_prefix).resolve()
_SANITIZE = "-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
_DECLARES_CODING = re.compile(r"(.*\n)?[ \t]*#.*coding[:=]")
_EXECUTABLE_STARTS = (b"\x7fELF", b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


class CompileError(Exception):
    """Its text is what the compiler said."""


class NotGradedError(CallError):
    """The solution cannot be read, or its compiler is missing, so nothing is known about it."""


@dataclass(frozen=True)
class Source:
    name: str
    code: bytes
    headers: tuple[tuple[str, bytes], ...] = ()  # the files beside it that it may include
    fault: str = ""  # why it could not be read

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def is_program(self) -> bool:
        return self.suffix in LANGUAGES or self.code.startswith(_EXECUTABLE_STARTS)


class Build:
    """Compiles one source in `folder`. Compilers run in the sandbox too: `#include` reads files."""

    def __init__(
        self, runner: Runner, sandbox: Sandbox, megabytes: float, *, sanitize: bool = False
    ) -> None:
        self.runner, self.sandbox, self.megabytes, self.sanitize = (
            runner,
            sandbox,
            megabytes,
            sanitize,
        )
        self.folder, self.binary = sandbox.folder, str(sandbox.folder / "solution")

    def program(self, source: Source) -> Program:
        if source.fault:
            raise NotGradedError(source.fault)
        if not source.is_program:
            raise CompileError(
                f"it is not an executable, and does not end in {' '.join(LANGUAGES)}"
            )
        if source.suffix not in LANGUAGES:
            Path(self.binary).write_bytes(source.code)
            Path(self.binary).chmod(0o700)
            return Program([self.binary], replace(self.sandbox, tools=(_PYTHON_HOME,)))
        self.stem = PurePath(source.name).stem
        for name, code in source.headers:
            (self.folder / name).write_bytes(code)
        # Compilers refuse UTF-16, and some refuse a comment in a Windows code page.
        text = "".join(decode.pieces(source.code)).removeprefix("\ufeff")
        return LANGUAGES[source.suffix](self, text)

    def c(self, text: str) -> Program:
        return self._native(text, "solution.c", "gcc", "-std=gnu17")

    def cpp(self, text: str) -> Program:
        return self._native(text, "solution.cpp", "g++", "-std=gnu++20")

    def _native(self, text: str, name: str, compiler: str, standard: str) -> Program:
        options = [standard, "-O2", "-DONLINE_JUDGE", *(_SANITIZE.split() if self.sanitize else [])]
        sandbox = self._compile(
            _find(compiler), *options, self._save(name, text), "-o", self.binary, "-lm"
        )
        return Program([self.binary], sandbox)

    def rust(self, text: str) -> Program:
        options = ["--edition=2021", "-O", *(["-Cdebug-assertions"] if self.sanitize else [])]
        self._compile(_rustc(), *options, self._save("solution.rs", text), "-o", self.binary)
        return Program([self.binary], self.sandbox)

    def python(self, text: str) -> Program:
        python, path = (
            Path(sys.executable).resolve(),
            self._save("solution.py", text, keep_bytes=bool(_DECLARES_CODING.match(text))),
        )
        sandbox = self._compile(python, "-IS", "-m", "py_compile", path)
        # As on a judge, it gets the standard library alone. That also starts much sooner.
        venv.create(self.folder / "python", symlinks=True)
        python = self.folder / "python/bin/python"
        return Program([str(python), "-I", *(["-Xdev"] if self.sanitize else []), path], sandbox)

    def java(self, text: str) -> Program:
        javac = _find("javac")
        file, mains = names_in(text, self.stem)
        path = self._save(f"{file}.java", text)
        options = [
            "-J-XX:+UseSerialGC",
            "-J-XX:TieredStopAtLevel=1",
            "-proc:none",
            "-encoding",
            "UTF-8",
        ]
        sandbox = self._compile(javac, *options, "-d", str(self.folder), path)
        if not mains:
            raise CompileError("no class has a main method")
        if len(mains) > 1:
            names = " and ".join(mains)
            raise CompileError(f"{names} each have a main method; make the one to run public")
        heap = int(self.megabytes)  # a small young generation leaves room for one large array
        options = [f"-Xmx{heap}m", f"-Xmn{max(heap // 16, 1)}m", f"-Xss{min(heap, 1024)}m"]
        options += ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-ea" if self.sanitize else "-da"]
        return Program(
            [str(javac.with_name("java")), *options, "-cp", str(self.folder), *mains],
            sandbox,
            _JVM_BYTES,
        )

    def _save(self, name: str, text: str, *, keep_bytes: bool = False) -> str:
        """A byte that is not UTF-8 becomes the letter that it is in Latin-1, unless it is kept."""
        text = (
            text
            if keep_bytes
            else text.translate({0xDC00 + byte: byte for byte in range(128, 256)})
        )
        (self.folder / name).write_text(text, "utf-8", "surrogateescape")
        return str(self.folder / name)

    def _compile(self, compiler: Path, *options: str) -> Sandbox:
        """Returns a sandbox that shows the compiler's own folder, where its libraries are."""
        sandbox = replace(self.sandbox, tools=(compiler.parents[1],))
        result = self.runner.run(
            Program([str(compiler), *options], replace(sandbox, writable=True)), _COMPILER_LIMITS
        )
        if result.verdict is not Verdict.ACCEPTED:
            said = result.errors.strip()
            raise CompileError(said or f"the compiler stopped: {result.detail or result.cause}")
        return sandbox


LANGUAGES: dict[str, Callable[[Build, str], Program]] = {
    ".c": Build.c,
    **dict.fromkeys([".cpp", ".cc", ".cxx", ".c++"], Build.cpp),
    ".py": Build.python,
    ".java": Build.java,
    ".rs": Build.rust,
}


def is_source(path: Path) -> bool:
    """Whether writing to this path would destroy a solution."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.suffix.lower() == ".zip" or Source(path.name, file.read(4)).is_program


def _find(compiler: str) -> Path:
    if not (found := shutil.which(compiler)):
        raise NotGradedError(f"{compiler} is not installed on this machine")
    path = Path(found).resolve()
    if path.name == "ccache":  # it needs the home folder, so the compiler behind it is used
        return Path(shutil.which(compiler, path="/usr/bin") or found).resolve()
    return path


@cache
def _rustc() -> Path:
    """rustup's `rustc` only starts the real one, which it finds through the home folder."""
    _find("rustc")
    found = subprocess.run(
        ["rustc", "--print=sysroot"], capture_output=True, text=True, check=False
    )
    if found.returncode:
        raise NotGradedError("rustc has no toolchain on this machine")
    return Path(found.stdout.strip(), "bin", "rustc")
