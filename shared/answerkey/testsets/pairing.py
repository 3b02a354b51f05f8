"""Finds the tests among a set's files, and pairs each input with its answer."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from answerkey.errors import InputError, counted, quote
from answerkey.problems import Problem
from answerkey.testsets.files import Files
from answerkey.testsets.naming import Name, answer_name, styles_of
from answerkey.testsets.polygon import missing_tests
from answerkey.text import decode
from answerkey.text.unpack import kind_of, unpacked

_JUNK = re.compile(r"(^|/)(__MACOSX/|\.|Thumbs\.db$|desktop\.ini$)|~$", re.IGNORECASE)
_NOT_TESTS = re.compile(
    r"(^|/)(data/invalid_\w+|submissions|\w+_validators?)/"
    r"|(^|/)(readme|licen[cs]e|makefile|cmakelists|notes|statement)[^/.]*(\.txt)?$"
    r"|\.(c|cc|cpp|cs|h|hpp|go|java|js|kt|pas|py|rb|rs|sh|bat|exe|jar|class|pyc|zip|log|err|bak"
    r"|md|tex|html?|pdf|docx?|png|jpe?g|svg|desc|hint|ya?ml|toml|json|xml|ini|cfg|conf)$",
    re.IGNORECASE,
)
_HEAD = 4096
# How sure we are that a file is an input. Contents give a score from 0 to 1.
_INPUT, _INPUT_AMONG_ANSWERS, _ANSWER = 3, 2, -1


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
    paths = sorted(files.names, key=natural_order)
    roots = _folders_with("problem.xml", paths)
    packages = [root for root in roots if any(p.startswith(f"{root}tests/") for p in paths)]
    skipped = {path: _why_skipped(path, packages) for path in paths}
    found = _Pairing(problem, files, [Name(path) for path in paths if not skipped[path]])
    inputs, strays = found.inputs(), found.strays()
    faults = [f for root in roots for f in missing_tests(files, root, [i.path for i in inputs])]
    if not inputs:
        advice = "name the inputs like `1.in`, `01` or `input1.txt`"
        raise InputError(f"no tests were found: {faults[0] if faults else advice}")
    if strays:
        listed = ", ".join(quote(path, 200) for path in strays[:5]) + ", ..." * (len(strays) > 5)
        faults.append(
            f"no input was found for {counted(len(strays), 'likely answer')} ({listed}): "
            "name each answer like its input, such as `1.out` for `1.in`, or move it away"
        )

    styles = styles_of(found.pairs, kattis=bool(_folders_with("problem.yaml", paths)))
    tests, taken = [], {path.removesuffix(".gz") for path in paths}
    for given in inputs:
        answer = found.pairs[given].path if given in found.pairs else answer_name(given, styles)
        while given not in found.pairs and answer in taken:  # such as `1.in` and `1.in.gz`
            answer = f"{answer if answer.startswith(f'{given.path}.') else given.path}.out"
        taken.add(answer)
        tests.append(Test(given.path, answer, given in found.pairs))
    used = {path for test in tests for path in (test.input, test.answer)}
    skipped |= dict.fromkeys(strays, "it looks like an answer, but has no input")
    reasons = {path: why or "not a test" for path, why in skipped.items() if path not in used}
    return TestSet(tests, reasons, tuple(faults))


def natural_order(name: str) -> list[str | int]:
    return [
        int(part) if i % 2 else part for i, part in enumerate(re.split(r"([0-9]{1,100})", name))
    ]


def _folders_with(base: str, paths: list[str]) -> list[str]:
    return [path.removesuffix(base) for path in paths if f"/{path}".endswith(f"/{base}")]


def _why_skipped(path: str, packages: list[str]) -> str:
    if _JUNK.search(path):
        return "a system, hidden or backup file"
    inside = [path.removeprefix(root) for root in packages if path.startswith(root)]
    outside_tests = inside and not any(re.match(r"\w*tests\d*/", n) for n in inside)
    return "not a test" if outside_tests or _NOT_TESTS.search(path) else ""


def _groups(names: Iterable[Name], key: Callable[[Name], str]) -> Iterable[list[Name]]:
    groups = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return groups.values()


class _Pairing:
    """Scores each file as an input, then groups the names by less and less of their text."""

    def __init__(self, problem: Problem, files: Files, names: list[Name]) -> None:
        self.holds = cache(lambda name: _contents(problem, files, name.path))
        self.bases, self.suffixes = Counter(n.base for n in names), Counter(n.suffix for n in names)
        self.score: dict[Name, float] = {name: self._score_by_name(name) for name in names}
        self.has_marks = any(score > 1 for score in self.score.values())
        self.prose: set[Name] = set()
        # A series is judged as a whole, so one broken or misleading file keeps its role.
        for series in _groups((n for n in names if not self.score[n]), lambda n: n.series):
            held = Counter(map(self.holds, series))
            self.score |= dict.fromkeys(series, held["input"] / len(series))
            self.prose.update(n for n in series if n.is_text and held["other"] == len(series))
        # A folder with a report and no inputs was the `--out` of an earlier run.
        marks = ("answerkey-report.json", ".answerkey-written", ".answerkey-run")
        self.outs = {out for mark in marks for out in _folders_with(mark, files.names)}
        self.outs -= {home for name in names if self.score[name] > 0.5 for home in name.homes()}

        self.pairs: dict[Name, Name] = {}
        self.left = dict.fromkeys(names)
        self._pair(Name.without_suffix, below=0)
        self._pair(Name.without_marks, below=0)
        self._pair(Name.without_marks, below=_INPUT)
        self._pair_by_common_part()
        answered = {name.without_marks() for name in self.pairs}
        self.left = {
            name: None
            for name in self.left
            if self.score[name] == _INPUT
            or (self.outs.isdisjoint(name.homes()) and name.without_marks() not in answered)
        }

    def inputs(self) -> list[Name]:
        given, answers = {n.series for n in self.pairs}, {n.series for n in self.pairs.values()}
        # Where the names give no sign at all, a text file that holds no input is a broken test.
        all_text = all(name.is_text for name, score in self.score.items() if score > 0)
        return [
            name
            for name, score in self.score.items()
            if name in self.pairs
            or (name in self.left and score >= 0 and (name.marks_input or score > 1))
            or (
                name in self.left
                and name.series not in answers
                and (name.series in given or not self.has_marks)
                and (score > 0 or (score == 0 and name.is_text and all_text))
            )
        ]

    def strays(self) -> list[str]:
        """The files that look like answers and have no input."""
        inputs = set(self.inputs())
        return [
            name.path
            for name in self.left
            if name not in inputs
            and (
                self.holds(name) == "numbers"
                # Compilers call their program `a.out`.
                or (name.marks_answer and not name.is_text and name.base != "a.out")
            )
        ]

    def _score_by_name(self, name: Name) -> int:
        # `01` is an input, unless another folder has an `01` too.
        if name.marks_input and not (name.base.isdigit() and self.bases[name.base] > 1):
            return _INPUT_AMONG_ANSWERS if name.in_answers else _INPUT
        if name.marks_answer or (name.in_answers and not name.in_inputs):
            return _ANSWER
        return _INPUT if name.in_inputs and name.is_text else 0

    def _pair(self, key: Callable[[Name], str], below: float) -> None:
        for group in _groups(self.left, key):
            given = max(group, key=self.score.__getitem__)
            if self.score[given] > 0 or (self.score[given] == 0 and given.is_text and not below):
                limit = min(below, self.score[given])
                self._join(given, [name for name in group if self.score[name] < limit])

    def _pair_by_common_part(self) -> None:
        half = min(max((self.score[name] for name in self.left), default=0), 1) / 2
        inputs = {name for name in self.left if self.score[name] > max(half, 0)}
        rest = [name for name in self.left if name not in inputs and name not in self.prose]
        shared = {w for name in rest for w in name.words()} & {w for n in inputs for w in n.words()}
        for group in _groups([*inputs, *rest], lambda name: name.common_part(shared)):
            answers = [name for name in group[1:] if self._may_answer(group[0], name)]
            if group[0] in inputs and len(answers) == 1 and inputs.isdisjoint(group[1:]):
                self._join(group[0], answers)

    def _may_answer(self, given: Name, name: Name) -> bool:
        # `--out` repeats the set's paths, so the answers of an earlier run lie deeper.
        ours = self.outs.intersection(name.homes()) and len(name.folders) > len(given.folders)
        return not ours and name not in self.prose

    def _join(self, given: Name, names: list[Name]) -> None:
        if answers := [name for name in names if self._may_answer(given, name)]:
            usual = answer_name(given, [])
            # Beside an `.ans`, an `.out` is likelier a contestant's than the jury's.
            self.pairs[given] = answer = max(
                answers, key=lambda n: (n.suffix == "ans", self.suffixes[n.suffix], n.path == usual)
            )
            del self.left[given], self.left[answer]


def _contents(problem: Problem, files: Files, path: str) -> str:
    """Whether the file starts like an `input`, or holds `numbers`, `nothing` or `other` text."""
    try:
        # Gzip needs more than `_HEAD` bytes to give that many.
        with unpacked(io.BufferedReader(io.BytesIO(files.head(path, 4 * _HEAD)))) as stream:
            head = stream.read(_HEAD)
    except InputError:
        return "other"
    if kind_of(head):
        return "other"
    text = "".join(decode.pieces(head))
    lines = (row for line in text.splitlines() if (row := re.findall(r"[0-9]+", line)))
    first, count, row, more = (next(lines, []) for _ in range(4))
    opens = len(first) == (len(problem.format.parameters) or 1) and len(count) == 1
    if opens and (count[0] == str(len(row)) or (len(head) == _HEAD and not more)):
        return "input"
    if not text.strip():
        return "nothing"
    return (
        "numbers" if len(re.findall(r"\d", text)) > len(re.findall(r"[^\W\d]", text)) else "other"
    )
