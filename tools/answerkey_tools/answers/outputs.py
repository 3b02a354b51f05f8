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
    """`source` and `folder` are the paths of the set's `files` and of the `outputs`."""

    def __init__(
        self, tests: list[TestPair], source: Path, files: Files, folder: Path, outputs: Files
    ) -> None:
        self.source, self.files, self.folder, self.outputs = source, files, folder, outputs
        self.present = set(outputs.names)
        self.own = set(map(_unzipped, set(files.names) - {test.input for test in tests}))
        claims = Counter(name for test in tests for name in _output_names(test))
        self.names = {
            test: next((n for n in self._candidates(test) if claims[n] == 1), None)
            for test in tests
        }

    def unused(self) -> dict[str, str]:
        names = sorted(self.present - set(self.names.values()))
        return dict.fromkeys(names, "among the outputs, but no test's output")

    def judge(self, problem: Problem, test: TestPair, *, strict: bool, trusted: bool) -> Judgement:
        if (name := self.names[test]) is None:
            shared = self._candidates(test)
            hint = f", and {quote(shared[0], 200)} fits more than one test" if shared else ""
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
            found = check(problem, data, output, claimed, strict=strict, file=path, largest_case=0)
        except InputError as error:
            return Judgement(Verdict.BAD_TEST, str(error))
        if (
            found.verdict is Verdict.ACCEPTED
            and not trusted
            and self._came_with_the_set(test, name)
        ):
            return Judgement(
                Verdict.MISSING_OUTPUT,
                f"{quote(name, 200)} looks like the set's own answer: keep outputs apart from the "
                "set, or give --trust-outputs if your program wrote it",
            )
        return found

    def _candidates(self, test: TestPair) -> list[str]:
        return [name for name in _output_names(test) if name in self.present]

    def _came_with_the_set(self, test: TestPair, name: str) -> bool:
        """Whether it is the answer's very file, or lies by the input as a file of the set does."""
        path, answer = self.folder / name, self.source / test.answer
        if path.exists() and answer.exists() and path.samefile(answer):
            return True
        place = PurePosixPath(self.folder.resolve(), name)
        for own in self.own.intersection(_output_names(test)):
            shared = commonpath([own, test.input])
            own_part, input_part = (PurePosixPath(n).relative_to(shared) for n in (own, test.input))
            if place.parts[-len(own_part.parts) :] == own_part.parts:
                given = _unzipped(str(place.parents[len(own_part.parts) - 1] / input_part))
                if self._exists(given) or self._exists(f"{given}.gz"):
                    return True
        return False

    def _exists(self, path: str) -> bool:
        """The outputs may be in a zip."""
        return Path(path).exists() or path.removeprefix(f"{self.folder.resolve()}/") in self.present


def _unzipped(name: str) -> str:
    return name.removesuffix(".gz")


def _output_names(test: TestPair) -> list[str]:
    """An output ends in `.out` or is named like the answer, and may lack the set's folders."""
    given = PurePosixPath(test.input)
    names = given.with_suffix(".out"), PurePosixPath(f"{given}.out"), PurePosixPath(test.written_as)
    return list(dict.fromkeys(tail for name in names for tail in _tails(name)))


def _tails(path: PurePosixPath) -> list[str]:
    return ["/".join(path.parts[start:]) for start in range(len(path.parts))]
