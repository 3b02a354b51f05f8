"""Judges a folder of a contestant's outputs against a test set."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from answerkey.errors import InputError, quote
from answerkey.operations.check import Judgement, check
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.testsets.files import Files
from answerkey.testsets.pairing import Test


def check_outputs(
    problem: Problem, files: Files, tests: list[Test], outputs: Files, prefix: str
) -> Iterator[tuple[Test, Judgement]]:
    """`prefix` turns a test's name into a path for the `explain` command."""
    present = set(outputs.names)
    claims = Counter(name for test in tests for name in _output_names(test))
    for test in tests:
        name = next((n for n in _output_names(test) if n in present and claims[n] == 1), None)
        if name is None:
            shared = next((n for n in _output_names(test) if n in present), None)
            hint = f", and {quote(shared, 200)} fits more than one test" if shared else ""
            yield (
                test,
                Judgement(
                    Verdict.MISSING_OUTPUT, f"there is no {quote(test.written_as, 200)}{hint}"
                ),
            )
            continue
        try:
            output = outputs.read(name)
        except InputError as error:
            yield test, Judgement(Verdict.UNREADABLE_OUTPUT, str(error))
            continue
        try:
            claimed = files.read(test.answer) if test.has_answer else None
            data, path = files.read(test.input), prefix + test.input
            # The faulty cases of a whole set could be gigabytes.
            found = check(problem, data, output, claimed, file=path, largest_case=0)
        except InputError as error:
            found = Judgement(Verdict.BAD_TEST, str(error))
        yield test, found


def _output_names(test: Test) -> list[str]:
    """An output ends in `.out` or is named like the answer, and may lack the set's folders."""
    given = PurePosixPath(test.input)
    names = [
        given.with_suffix(".out"),
        PurePosixPath(f"{given}.out"),
        PurePosixPath(test.written_as),
    ]
    tails = ("/".join(name.parts[start:]) for name in names for start in range(len(name.parts)))
    return list(dict.fromkeys(tails))
