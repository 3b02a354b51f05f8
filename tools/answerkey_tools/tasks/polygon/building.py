"""Builds the inputs and answers that a package lacks, from its generators and main solution."""

import shlex
import shutil
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import wait
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError
from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey.testsets.files import MAX_UNPACKED
from answerkey_tools import display
from answerkey_tools.judge.compiling import CompileError
from answerkey_tools.judge.evaluation import first_error
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Runner
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.disk_cache import cached
from answerkey_tools.tasks.package import PackageContext
from answerkey_tools.tasks.package_tools import (
    TOOL_MEGABYTES,
    TOOL_SECONDS,
    PackageTool,
    tool_limits,
)
from answerkey_tools.tasks.plain_text import TestFile
from answerkey_tools.tasks.polygon.programs import read_solution, read_tool
from answerkey_tools.tasks.polygon.settings import PolygonSettings, TestEntry
from answerkey_tools.tasks.testlib import TestlibInteractor

_MAX_FILE_BYTES = 256 << 20


class TestBuilder:
    """A generated input also gets a new answer, since a generator may differ by compiler."""

    def __init__(
        self, context: PackageContext, settings: PolygonSettings, interactor: PackageTool | None
    ) -> None:
        self.context = context
        self.settings = settings
        self.interactor = interactor
        self.files = context.files
        self.pool = context.pool
        self.folder = context.cache_folder / "built"
        self.to_generate = [entry for entry in settings.tests if entry.input not in self.files]
        self.to_solve = [entry for entry in settings.tests if not self._is_complete(entry)]
        self.total_bytes = 0
        self.total_lock = threading.Lock()

    def build(self) -> list[tuple[TestFile, TestFile]]:
        """Returns the input and the answer of each test. What is built is cached."""
        if self.to_solve:
            generators = self._read_generators()
            main = self._read_main_solution()
            for entry in self.settings.tests:
                if entry.input in self.files:
                    self.files.test_file(entry.input)  # This adds the input to `files.digest`.
            cached(self.folder, self.files.digest, partial(self._build_missing, generators, main))
        return [(self._input(entry), self._answer(entry)) for entry in self.settings.tests]

    def _is_complete(self, entry: TestEntry) -> bool:
        return entry.input in self.files and entry.answer in self.files

    def _input(self, entry: TestEntry) -> TestFile:
        if entry.input in self.files:
            return self.files.test_file(entry.input)
        return self.files.converter.convert(self.folder / f"{entry.number}.in")

    def _answer(self, entry: TestEntry) -> TestFile:
        if self._is_complete(entry):
            return self.files.test_file(entry.answer)
        return self.files.converter.convert(self.folder / f"{entry.number}.ans")

    def _read_generators(self) -> dict[str, PackageTool]:
        by_name = {PurePosixPath(entry.path).stem: entry for entry in self.settings.executables}
        tools = {}
        for entry in self.to_generate:
            command = _split_command(entry)
            name = command[0].removesuffix(".exe") if command else ""
            if name not in by_name:
                cause = f"its generator {quote(name)} is too" if name else "it has no generator"
                raise InputError(f"the test {quote(entry.input, 200)} is missing, and {cause}")
            if name not in tools:
                tools[name] = read_tool(self.context, self.settings, "generator", by_name[name])
        return tools

    def _read_main_solution(self) -> Source:
        main = read_solution(self.context, self.settings.main) if self.settings.main else None
        if not (main and main.language):
            raise InputError(
                f"the answer {quote(self.to_solve[0].answer, 200)} is missing, and there is no "
                "main solution that answerkey can run: download the full package from Polygon"
            )
        return main

    def _build_missing(self, generators: dict[str, PackageTool], main: Source) -> None:
        builds = [tool.build for tool in (*generators.values(), self.interactor) if tool]
        try:
            self._run_all([*builds, partial(self.pool.builder.program, main, TOOL_MEGABYTES)])
        except CompileError as error:
            raise InputError(
                f"its own solution {quote(main.name, 200)} does not compile: "
                f"{first_error(str(error))}"
            ) from None
        # One run of a generator may write several tests.
        by_command = defaultdict[tuple[str, ...], list[TestEntry]](list)
        for entry in self.to_generate:
            by_command[_split_command(entry)].append(entry)
        self._run_all(
            partial(self._generate, generators[name.removesuffix(".exe")], arguments, entries)
            for (name, *arguments), entries in by_command.items()
        )
        inputs = {entry: self._input(entry).path for entry in self.to_solve}
        self._run_all(partial(self._solve, main, entry, path) for entry, path in inputs.items())

    def _run_all(self, jobs: Iterable[Callable[[], object]]) -> None:
        futures = [self.pool.start(job) for job in jobs]
        try:
            with display.progress("Building the tests", len(futures)) as advance:
                for future in futures:
                    future.result()
                    advance(1)
        finally:
            wait([future for future in futures if not future.cancel()])

    def _generate(self, tool: PackageTool, arguments: list[str], entries: list[TestEntry]) -> None:
        limits = replace(tool_limits(), output_bytes=_MAX_FILE_BYTES)
        with self.pool.runner() as runner, runner.new_folder() as folder:
            result = runner.run(replace(tool.with_arguments(*arguments), folder=folder), limits)
            tool.require_clean_exit(result, entries[0].input)
            for entry in entries:
                if entry.from_file:
                    path = folder / PurePosixPath(entry.from_file).name
                else:
                    path = runner.output
                if not (path.is_file() and path.stat().st_size):
                    raise tool.error("it wrote no test", entry.input)
                self._save(path, f"{entry.number}.in")

    def _solve(self, main: Source, entry: TestEntry, input_path: Path) -> None:
        seconds = max(TOOL_SECONDS, 10 * self.settings.seconds)
        limits = replace(
            Limits.with_defaults(seconds, TOOL_MEGABYTES), output_bytes=_MAX_FILE_BYTES
        )
        program = self.pool.builder.program(main, TOOL_MEGABYTES)
        program = replace(program, files=self.settings.files or ("", ""))
        answer = self.folder / f"{entry.number}.ans"
        answer.touch()

        def save_output(runner: Runner, test: Test, output: Path) -> Result:
            self._save(output, answer.name)
            return Result(Verdict.ACCEPTED)

        checker = (
            TestlibInteractor(self.interactor, save_output) if self.interactor else save_output
        )
        test = Test(entry.input, "", input_path, answer)
        result = self.pool.judge(program, limits, test, checker)
        if not result.passed:
            raise InputError(
                f"its own solution {quote(main.name, 200)} gives no answer to "
                f"{quote(entry.input, 200)}: {result.verdict.words} ({result.summary})"
            )

    def _save(self, path: Path, name: str) -> None:
        with self.total_lock:
            self.total_bytes += path.stat().st_size
        if self.total_bytes > MAX_UNPACKED:
            raise InputError(f"its tests are past the limit of {MAX_UNPACKED >> 30} GiB")
        shutil.copyfile(path, self.folder / name)


def _split_command(entry: TestEntry) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(entry.command))
    except ValueError as error:
        raise InputError(f"the command of test {entry.number} cannot be read: {error}") from None
