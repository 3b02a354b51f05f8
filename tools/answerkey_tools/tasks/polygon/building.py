"""Builds the inputs and answers that a package lacks, from its generators and main solution."""

import shlex
import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError
from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey.testsets.files import MAX_UNPACKED
from answerkey_tools import display
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.evaluation import first_error
from answerkey_tools.judge.limits import Limits
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.runner import Runner
from answerkey_tools.judge.source import Source
from answerkey_tools.tasks.disk_cache import kept
from answerkey_tools.tasks.package import Context
from answerkey_tools.tasks.package_tools import MEGABYTES, SECONDS, JuryProgram, limits_of_jury
from answerkey_tools.tasks.polygon.programs import solution_of, tool_of
from answerkey_tools.tasks.polygon.settings import PolygonSettings, TestEntry
from answerkey_tools.tasks.testlib import TestlibInteractor

_LARGEST_FILE = 256 << 20
Found = tuple[Path, str]  # a file and its digest


class TestBuilder:
    """An answer is built anew with its input, since a generator may differ by compiler."""

    def __init__(
        self, context: Context, settings: PolygonSettings, interactor: JuryProgram | None
    ) -> None:
        self.context, self.settings, self.interactor = context, settings, interactor
        self.files, self.pool, self.folder = context.files, context.pool, context.folder / "built"
        self.no_input = [one for one in settings.tests if one.input not in self.files]
        self.no_answer = [
            one
            for one in settings.tests
            if not (one.input in self.files and one.answer in self.files)
        ]
        self.size = 0

    def build(self) -> list[tuple[Found, Found]]:
        """The input and the answer of each test. They are built once, and kept."""
        if self.no_answer:
            generators, main = self._generators(), self._main()
            for entry in self.settings.tests:  # the digest must cover the stored inputs
                self._stored(entry.input)
            kept(self.folder, self.files.digest, partial(self._make, generators, main))
        return [(self._input(entry), self._answer(entry)) for entry in self.settings.tests]

    def _stored(self, name: str) -> Found | None:
        return self.files.test_file(name) if name in self.files else None

    def _input(self, entry: TestEntry) -> Found:
        return self._stored(entry.input) or self.files.plain.of(self.folder / f"{entry.number}.in")

    def _answer(self, entry: TestEntry) -> Found:
        stored = entry.input in self.files and self._stored(entry.answer)
        return stored or self.files.plain.of(self.folder / f"{entry.number}.ans")

    def _generators(self) -> dict[str, JuryProgram]:
        by_name = {PurePosixPath(one.path).stem: one for one in self.settings.executables}
        found = {}
        for entry in self.no_input:
            name = next(iter(_words(entry)), "").removesuffix(".exe")
            if name not in by_name:
                lacks = f"its generator {quote(name)} is too" if name else "it has no generator"
                raise InputError(f"the test {quote(entry.input, 200)} is missing, and {lacks}")
            if name not in found:
                found[name] = tool_of(self.context, self.settings, "generator", by_name[name])
        return found

    def _main(self) -> Source:
        main = self.settings.main and solution_of(self.context, self.settings.main)
        if not (main and main.language):
            raise InputError(
                f"the answer {quote(self.no_answer[0].answer, 200)} is missing, and there is no "
                "main solution that answerkey can run: download the full package from Polygon"
            )
        return main

    def _make(self, generators: dict[str, JuryProgram], main: Source) -> None:
        by_command = defaultdict[tuple[str, ...], list[TestEntry]](list)
        for entry in self.no_input:
            by_command[_words(entry)].append(entry)
        tools = filter(None, [*generators.values(), self.interactor])
        try:
            self._do(
                [
                    *(tool.program for tool in tools),
                    partial(self.pool.builder.program, main, MEGABYTES),
                ]
            )
        except CompileError as error:
            raise InputError(
                f"its own solution {quote(main.name, 200)} does not compile: "
                f"{first_error(str(error))}"
            ) from None
        self._do(
            [
                partial(self._generate, generators[name.removesuffix(".exe")], words, entries)
                for (name, *words), entries in by_command.items()
            ]
        )
        self._do([partial(self._solve, main, one, self._input(one)[0]) for one in self.no_answer])

    def _do(self, work: Sequence[Callable[[], object]]) -> None:
        started = list(map(self.pool.start, work))
        try:
            with display.progress("Building the tests", len(started)) as advance:
                for future in started:
                    future.result()
                    advance(1)
        finally:
            wait([future for future in started if not future.cancel()])

    def _generate(self, tool: JuryProgram, words: list[str], entries: list[TestEntry]) -> None:
        limits = replace(limits_of_jury(), output_bytes=_LARGEST_FILE)
        with self.pool.runner() as runner, runner.new_folder() as folder:
            ended = runner.run(replace(tool.called(*words), folder=folder), limits)
            tool.require_ended(ended, entries[0].input)
            for entry in entries:
                made = (
                    folder / PurePosixPath(entry.from_file).name
                    if entry.from_file
                    else runner.output
                )
                if not (made.is_file() and made.stat().st_size):
                    raise tool.error("it wrote no test", entry.input)
                self._keep(made, f"{entry.number}.in")

    def _solve(self, main: Source, entry: TestEntry, data: Path) -> None:
        seconds = max(SECONDS, 10 * self.settings.seconds)
        limits = replace(Limits.of_judge(seconds, MEGABYTES), output_bytes=_LARGEST_FILE)
        program = self.pool.builder.program(main, MEGABYTES)
        program = replace(program, files=self.settings.files or ("", ""))
        (answer := self.folder / f"{entry.number}.ans").touch()

        def keep_output(runner: Runner, test: Test, output: Path) -> Result:
            self._keep(output, answer.name)
            return Result(Verdict.ACCEPTED)

        checker = (
            TestlibInteractor(self.interactor, keep_output) if self.interactor else keep_output
        )
        result = self.pool.judge(program, limits, Test(entry.input, "", data, answer), checker)
        if not result.passed:
            raise InputError(
                f"its own solution {quote(main.name, 200)} gives no answer to "
                f"{quote(entry.input, 200)}: {result.verdict.words} ({result.summary})"
            )

    def _keep(self, path: Path, name: str) -> None:
        self.size += path.stat().st_size
        if self.size > MAX_UNPACKED:
            raise InputError(f"its tests are past the limit of {MAX_UNPACKED >> 30} GiB")
        shutil.copyfile(path, self.folder / name)


def _words(entry: TestEntry) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(entry.command))
    except ValueError as error:
        raise InputError(f"the command of test {entry.number} cannot be read: {error}") from None
