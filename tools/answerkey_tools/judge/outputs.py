"""Judges a folder of a contestant's outputs against a test set."""

from collections import Counter
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError, quote
from answerkey.operations.check import Judgement, check
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.testsets.files import Files
from answerkey.testsets.pairing import Test
from answerkey_tools import console


class Outputs:
    """`source` and `folder` are the paths of the set's `files` and of the `outputs`."""

    def __init__(
        self, tests: list[Test], source: Path, files: Files, folder: Path, outputs: Files
    ) -> None:
        self.source, self.files, self.folder, self.outputs = source, files, folder, outputs
        self.present = set(outputs.names)
        claims = Counter(name for test in tests for name in _output_names(test))
        self.names = {
            test: next((n for n in self._candidates(test) if claims[n] == 1), None)
            for test in tests
        }

    def unused(self) -> dict[str, str]:
        names = sorted(self.present - set(self.names.values()))
        return dict.fromkeys(names, "among the outputs, but no test's output")

    def judge(self, problem: Problem, test: Test, *, strict: bool) -> Judgement:
        if (name := self.names[test]) is None:
            shared = self._candidates(test)
            hint = f", and {quote(shared[0], 200)} fits more than one test" if shared else ""
            missing = quote(test.written_as, 200)
            return Judgement(Verdict.MISSING_OUTPUT, f"there is no {missing}{hint}")
        try:
            output = self.outputs.read(name)
        except InputError as error:
            return Judgement(Verdict.UNREADABLE_OUTPUT, str(error))
        problem = problem.telling(lambda notice: console.say(f"{quote(test.input, 200)}: {notice}"))
        path = f"{self.source}/{test.input}" if self.source.is_dir() else test.input
        try:
            claimed = self.files.read(test.answer) if test.has_answer else None
            data = self.files.read(test.input)
            # The faulty cases of a whole set could be gigabytes.
            found = check(problem, data, output, claimed, strict=strict, file=path, largest_case=0)
        except InputError as error:
            return Judgement(Verdict.BAD_TEST, str(error))
        if found.verdict is Verdict.ACCEPTED and self._may_be_the_answer(test, name):
            cause = f"{quote(name, 200)} looks like the set's own answer"
            return Judgement(Verdict.MISSING_OUTPUT, f"{cause}: keep outputs apart from the set")
        return found

    def _candidates(self, test: Test) -> list[str]:
        return [name for name in _output_names(test) if name in self.present]

    def _may_be_the_answer(self, test: Test, name: str) -> bool:
        """Whether it is the answer's very file, or has its name in a copy of the set."""
        if not test.has_answer:
            return False
        in_a_copy = not self.present.isdisjoint(_tails(PurePosixPath(test.input)))
        is_same = (self.folder / name).resolve() == (self.source / test.answer).resolve()
        return is_same or (in_a_copy and name in _tails(PurePosixPath(test.written_as)))


def _output_names(test: Test) -> list[str]:
    """An output ends in `.out` or is named like the answer, and may lack the set's folders."""
    given = PurePosixPath(test.input)
    names = given.with_suffix(".out"), PurePosixPath(f"{given}.out"), PurePosixPath(test.written_as)
    return list(dict.fromkeys(tail for name in names for tail in _tails(name)))


def _tails(path: PurePosixPath) -> list[str]:
    return ["/".join(path.parts[start:]) for start in range(len(path.parts))]
