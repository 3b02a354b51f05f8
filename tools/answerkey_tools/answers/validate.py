"""Validates every input of a test set, and finds the bounds that none of them reaches."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from answerkey.errors import InputError
from answerkey.operations.validate import Bound, Validation, Violation, validate
from answerkey.problems import Problem
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import find_tests
from answerkey_tools import display, skipped


@dataclass(frozen=True)
class SetValidation:
    tests: dict[str, Validation]
    bounds: list[Bound]  # only the valid tests count towards these
    faults: tuple[str, ...]
    skipped: dict[str, str]

    @property
    def valid(self) -> bool:
        return not self.faults and all(test.valid for test in self.tests.values())

    @property
    def unreached(self) -> list[str]:
        return [
            f"{bound.limit.name} = {end}"
            for bound in self.bounds
            for end, seen in ((bound.limit.low, bound.least), (bound.limit.high, bound.most))
            if seen != end
        ]

    def to_json(self) -> dict[str, object]:
        return {
            "valid": self.valid,
            "tests": [{"test": name, **test.to_json()} for name, test in self.tests.items()],
            "bounds": [bound.to_json() for bound in self.bounds],
            "unreached": self.unreached,
            "faults": self.faults,
            "skipped": skipped.to_json(self.skipped),
        }


def validate_set(problem: Problem, source: Path) -> SetValidation:
    tests = {}
    with closing(open_files(source)) as files:
        test_set = find_tests(problem, files)
        with display.progress("Validating", len(test_set.tests)) as advance:
            for test in test_set.tests:
                try:
                    tests[test.input] = validate(problem, files.read(test.input))
                except InputError as error:
                    tests[test.input] = Validation(
                        [Violation("unreadable", str(error), 1, None)], []
                    )
                advance(1)
    bounds = []
    for index, limit in enumerate(problem.format.limits()):
        seen = [test.bounds[index] for test in tests.values() if test.valid]
        ends = [end for bound in seen for end in (bound.least, bound.most) if end is not None]
        bounds.append(Bound(limit, min(ends, default=None), max(ends, default=None)))
    return SetValidation(tests, bounds, test_set.faults, test_set.skipped)
