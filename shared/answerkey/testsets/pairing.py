"""Finds the tests among a set's files, and what the set calls their answers."""

import re
from collections import Counter
from dataclasses import dataclass

from answerkey.errors import InputError
from answerkey.problems import Problem
from answerkey.testsets.files import Files

_JUNK = re.compile(r"(^|/)(__MACOSX/|\.|Thumbs\.db$|desktop\.ini$)|~$", re.IGNORECASE)
_NOT_TESTS = re.compile(r"(^|/)(data/invalid_\w+|submissions|\w+_validators?)/")
_NOTES = re.compile(
    r"(^|/)(readme|licen[cs]e|makefile|cmakelists|notes|statement)[^/]*$", re.IGNORECASE
)
_ANSWER_FOLDERS = {
    "in": ["out", "ans"],
    "input": ["output", "answer"],
    "inputs": ["outputs", "answers"],
}
_ANSWER_LIKE = re.compile(
    r"(^|/)(out|outputs?|answers?)/|(^|[/._-])(out|output|ans|answer)(?![a-z])[^/]*$", re.IGNORECASE
)

# For each form of an input's file name, the names that its answer may have. The first is the
# default, for a set that has no answers to go by.
_SUFFIXES = ("out", "ans", "a", "ok", "sol", "res", "expected")
_NAMINGS = {
    r"(.+)\.(inp?)": [*(rf"\1.{suffix}" for suffix in _SUFFIXES), r"\1.\2.out"],
    r"(.*\d)\.dat": [r"\1.ans", r"\1.out"],
    r"(.+)\.in\.(txt|\d+[a-z]?)": [r"\1.out.\2", r"\1.ans.\2"],
    r"(|.*[\d_.-])input([\d_.-]*|(?:[\d_.-].*)?\.txt)": [r"\1output\2", r"\1answer\2"],
    r"(|.*[\d_-])in([\d_-]*\.txt)": [r"\1out\2", r"\1ans\2"],
    r"(\d+)": [r"\1.a", r"\1.ans", r"\1.out"],
}
# Any text file may be a test, but only in a folder of inputs or where nothing else is one.
_LOOSE = r"([^.]+|.+(?=\.txt$))(\.txt)?"


@dataclass(frozen=True)
class Test:
    input: str
    answer: str
    has_answer: bool

    @property
    def written_as(self) -> str:
        """Our answer is plain text, even where the set's own is gzipped."""
        return self.answer.removesuffix(".gz")


@dataclass(frozen=True)
class TestSet:
    tests: list[Test]
    skipped: dict[str, str]  # the reason, by name
    faults: tuple[str, ...] = ()  # what is wrong with the set as a whole


def find_tests(problem: Problem, files: Files) -> TestSet:
    return _by_name(files.names)


def _by_name(names: list[str]) -> TestSet:
    names = sorted(names, key=natural_order)
    roots = [n.removesuffix("problem.xml") for n in names if f"/{n}".endswith("/problem.xml")]
    packages = [root for root in roots if any(n.startswith(f"{root}tests/") for n in names)]
    skipped = {name: reason for name in names if (reason := _why_skipped(name, packages))}
    files = [name for name in names if name not in skipped]
    options = _options(files, loose=False) or _options(files, loose=True)
    if not options:
        raise InputError("no tests were found: name the inputs like `1.in`, `01` or `input1.txt`")

    # Each option has a style: which naming it is, and in which folder.
    by_key = {_key(name): name for name in reversed(files)}
    present = set(files)
    habits = Counter(
        style for found in options.values() for style, name in found if _key(name) in by_key
    )
    if any(f"/{name}".endswith("/problem.yaml") for name in names):
        habits[r"\1.ans", ""] += 1
    tests: dict[str, Test] = {}
    for name, found in options.items():
        there = [option for option in found if _key(option[1]) in by_key]
        # Beside an `.ans`, an `.out` is likelier a contestant's than the jury's.
        _, answer = max(
            there or found, key=lambda o: (bool(there) and o[0][0] == r"\1.ans", habits[o[0]])
        )
        answer = answer if answer in present else by_key.get(_key(answer), answer)
        if answer in tests:  # two inputs, such as `1.in` and `1.in.gz`, must not share one
            answer = f"{name}.out"
        tests[answer] = Test(name, answer, answer in present)
    skipped |= {name: "not a test" for name in files if name not in options and name not in tests}
    return TestSet(list(tests.values()), {name: skipped[name] for name in names if name in skipped})


def natural_order(name: str) -> list[str | int]:
    return [
        int(part) if i % 2 else part for i, part in enumerate(re.split(r"([0-9]{1,100})", name))
    ]


def _why_skipped(name: str, packages: list[str]) -> str | None:
    if _JUNK.search(name):
        return "a system, hidden or backup file"
    inside = [name.removeprefix(root) for root in packages if name.startswith(root)]
    if _NOT_TESTS.search(name) or (
        inside and not any(re.match(r"\w*tests\d*/", n) for n in inside)
    ):
        return "not a test"
    return None


def _key(name: str) -> str:
    return name.casefold().removesuffix(".gz")


Options = list[tuple[tuple[str, str], str]]


def _options(files: list[str], *, loose: bool) -> dict[str, Options]:
    found = {name: options for name in files if (options := _answer_names(name, loose=loose))}
    answers = {_key(answer) for options in found.values() for _, answer in options}
    return {name: options for name, options in found.items() if _key(name) not in answers}


def _answer_names(name: str, *, loose: bool) -> Options:
    *folders, base = name.removesuffix(".gz").split("/")
    elsewhere = {
        other: [*folders[:depth], other, *folders[depth + 1 :]]
        for depth, folder in enumerate(folders)
        for other in _ANSWER_FOLDERS.get(folder.lower(), [])
    }
    match = next(filter(None, (re.fullmatch(form, base, re.IGNORECASE) for form in _NAMINGS)), None)
    if match:
        namings = _NAMINGS[match.re.pattern]
    elif (loose or elsewhere) and not _NOTES.search(name) and not _ANSWER_LIKE.search(name):
        match, namings = re.fullmatch(_LOOSE, base), [rf"\1.{suffix}" for suffix in _SUFFIXES]
    if not match:
        return []
    cased = str.upper if base.isupper() else str
    options = [
        ((naming, style), "/".join([*place, cased(match.expand(naming))]))
        for style, place in {**elsewhere, "": folders}.items()
        for naming in namings
    ]
    # `in/01.txt` goes with `out/01.txt`.
    same = [(("same", style), "/".join([*place, base])) for style, place in elsewhere.items()]
    return same + options if match.re.pattern == _LOOSE else options + same
