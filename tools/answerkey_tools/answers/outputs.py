"""Judges a folder of a contestant's outputs against a test set."""

from collections import Counter
from pathlib import Path, PurePosixPath
from posixpath import commonpath

from answerkey.errors import InputError
from answerkey.operations.check import Judgement, check
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey.testsets.files import Files
from answerkey.testsets.pairing import TestPair
from answerkey_tools import console


class Outputs:
    """Matches each test to its output. `files` lists `source`, and `outputs` lists `folder`."""

    def __init__(
        self, tests: list[TestPair], source: Path, files: Files, folder: Path, outputs: Files
    ) -> None:
        self.source = source
        self.files = files
        self.folder = folder
        self.outputs = outputs
        self.present = set(outputs.names)
        self.non_inputs = set(map(_without_gz, set(files.names) - {test.input for test in tests}))
        # A name that fits several tests is the output of none of them.
        tests_by_name = Counter(name for test in tests for name in _output_names(test))
        self.names = {
            test: next((name for name in self._candidates(test) if tests_by_name[name] == 1), None)
            for test in tests
        }

    def unused(self) -> dict[str, str]:
        names = sorted(self.present - set(self.names.values()))
        return dict.fromkeys(names, "among the outputs, but no test's output")

    def judge(self, problem: Problem, test: TestPair, *, strict: bool, trusted: bool) -> Judgement:
        if (name := self.names[test]) is None:
            ambiguous = self._candidates(test)
            hint = f", and {quote(ambiguous[0], 200)} fits more than one test" if ambiguous else ""
            missing = quote(test.written_as, 200)
            return Judgement(Verdict.MISSING_OUTPUT, f"there is no {missing}{hint}")
        try:
            output = self.outputs.read(name)
        except InputError as error:
            return Judgement(Verdict.UNREADABLE_OUTPUT, str(error))
        problem = problem.with_notice_handler(
            lambda notice: console.say(f"{quote(test.input, 200)}: {notice}")
        )
        path = f"{self.source}/{test.input}" if self.source.is_dir() else test.input
        try:
            claimed = self.files.read(test.answer) if test.has_answer else None
            data = self.files.read(test.input)
            # The faulty cases of a whole set could be gigabytes.
            result = check(problem, data, output, claimed, strict=strict, file=path, largest_case=0)
        except InputError as error:
            return Judgement(Verdict.BAD_TEST, str(error))
        if (
            result.verdict is Verdict.ACCEPTED
            and not trusted
            and self._came_with_the_set(test, name)
        ):
            return Judgement(
                Verdict.MISSING_OUTPUT,
                f"{quote(name, 200)} looks like the set's own answer: keep outputs apart from the "
                "set, or give --trust-outputs if your program wrote it",
            )
        return result

    def _candidates(self, test: TestPair) -> list[str]:
        return [name for name in _output_names(test) if name in self.present]

    def _came_with_the_set(self, test: TestPair, name: str) -> bool:
        """Whether the output is the set's own answer file, or its twin in a copy of the set."""
        path, answer = self.folder / name, self.source / test.answer
        if path.exists() and answer.exists() and path.samefile(answer):
            return True
        output_path = PurePosixPath(self.folder.resolve(), name)
        for set_file in self.non_inputs.intersection(_output_names(test)):
            # In a copy of the set, the input lies where it does relative to this file of the set.
            common_folder = commonpath([set_file, test.input])
            file_parts = PurePosixPath(set_file).relative_to(common_folder).parts
            relative_input = PurePosixPath(test.input).relative_to(common_folder)
            if output_path.parts[-len(file_parts) :] == file_parts:
                copy_root = output_path.parents[len(file_parts) - 1]
                input_copy = _without_gz(str(copy_root / relative_input))
                if self._exists(input_copy) or self._exists(f"{input_copy}.gz"):
                    return True
        return False

    def _exists(self, path: str) -> bool:
        """Looks on disk, and among the outputs too, because they may be in a zip."""
        return Path(path).exists() or path.removeprefix(f"{self.folder.resolve()}/") in self.present


def _without_gz(name: str) -> str:
    return name.removesuffix(".gz")


def _output_names(test: TestPair) -> list[str]:
    """An output ends in `.out` or is named like the answer, and may lack the set's folders."""
    path = PurePosixPath(test.input)
    names = path.with_suffix(".out"), PurePosixPath(f"{path}.out"), PurePosixPath(test.written_as)
    return list(dict.fromkeys(tail for name in names for tail in _tails(name)))


def _tails(path: PurePosixPath) -> list[str]:
    return ["/".join(path.parts[start:]) for start in range(len(path.parts))]
