"""Finds the tests among a set's files, and what the set calls their answers."""

import re
from collections import Counter
from dataclasses import dataclass

from answerkey.errors import InputError

_JUNK = re.compile(r"(^|/)(__MACOSX/|\.|Thumbs\.db$|desktop\.ini$)|~$", re.IGNORECASE)
_NOT_TESTS = re.compile(r"(^|/)(data/invalid_\w+|submissions|\w+_validators?)/")
_NOTES = re.compile(
    r"(^|/)(readme|licen[cs]e|makefile|cmakelists|notes|statement)[^/]*$", re.IGNORECASE
)
_ANSWER_FOLDERS = {"in": "out", "input": "output", "inputs": "outputs"}
_ANSWER_LIKE = re.compile(
    r"(^|/)(out|outputs?|answers?)/|(^|[/._-])(out|output|ans|answer)(?![a-z])[^/]*$", re.IGNORECASE
)

# For each form of an input's file name, the names that its answer may have. The first is the
# default, for a set that has no answers to go by.
_SUFFIXES = ("out", "ans", "a", "ok", "sol", "res", "expected")
_NAMINGS = {
    r"(.+)\.in": [rf"\1.{suffix}" for suffix in _SUFFIXES],
    r"(.+)\.IN": [rf"\1.{suffix.upper()}" for suffix in _SUFFIXES],
    r"(.*\d)\.dat": [r"\1.ans", r"\1.out"],
    r"(.+)\.in\.(txt|\d+[a-z]?)": [r"\1.out.\2", r"\1.ans.\2"],
    r"(|.*[\d_.-])input([\d_.-]*(?:\.txt)?)": [r"\1output\2", r"\1answer\2"],
    r"(|.*[\d_.-])Input([\d_.-]*(?:\.txt)?)": [r"\1Output\2", r"\1Answer\2"],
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


@dataclass(frozen=True)
class Layout:
    tests: list[Test]
    skipped: dict[str, str]  # the reason, by name


def recognise(names: list[str]) -> Layout:
    names = sorted(names, key=natural_order)
    packages = [n.removesuffix("problem.xml") for n in names if f"/{n}".endswith("/problem.xml")]
    skipped = {name: reason for name in names if (reason := _why_skipped(name, packages))}
    files = [name for name in names if name not in skipped]
    options = _options(files, loose=False) or _options(files, loose=True)
    if not options:
        raise InputError("no tests were found: name the inputs like `1.in`, `01` or `input1.txt`")

    # Each option has a style: which naming it is, and whether it moves to another folder.
    present = set(files)
    habits = Counter(
        style for found in options.values() for style, name in found if name in present
    )
    if any(f"/{name}".endswith("/problem.yaml") for name in names):
        habits[r"\1.ans", False] += 1
    tests: dict[str, Test] = {}
    for name, found in options.items():
        _, answer = max(found, key=lambda option: (option[1] in present, habits[option[0]]))
        if answer in tests:  # two inputs, such as `1.in` and `1.in.gz`, must not share one
            answer = f"{name}.out"
        tests[answer] = Test(name, answer, answer in present)
    skipped |= {name: "not a test" for name in files if name not in options and name not in tests}
    return Layout(list(tests.values()), {name: skipped[name] for name in names if name in skipped})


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


Options = list[tuple[tuple[str, bool], str]]


def _options(files: list[str], *, loose: bool) -> dict[str, Options]:
    found = {name: options for name in files if (options := _answer_names(name, loose=loose))}
    answers = {answer for options in found.values() for _, answer in options}
    return {name: options for name, options in found.items() if name not in answers}


def _answer_names(name: str, *, loose: bool) -> Options:
    *folders, base = name.removesuffix(".gz").split("/")
    moved = [*folders[:-1], *(_ANSWER_FOLDERS.get(folder, folder) for folder in folders[-1:])]
    places = [moved, folders] if moved != folders else [folders]
    match = next(filter(None, (re.fullmatch(pattern, base) for pattern in _NAMINGS)), None)
    if match:
        namings = _NAMINGS[match.re.pattern]
    elif (loose or moved != folders) and not _NOTES.search(name) and not _ANSWER_LIKE.search(name):
        match, namings = re.fullmatch(_LOOSE, base), [rf"\1.{suffix}" for suffix in _SUFFIXES]
    if not match:
        return []
    options = [
        ((naming, place != folders), "/".join([*place, match.expand(naming)]))
        for place in places
        for naming in namings
    ]
    same_name = (("same", True), "/".join([*moved, base]))
    if moved != folders:  # `in/01.txt` goes with `out/01.txt`
        options.insert(0 if match.re.pattern == _LOOSE else len(options), same_name)
    return options
