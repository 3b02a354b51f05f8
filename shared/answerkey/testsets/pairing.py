"""Finds the tests among a set's files, and pairs each input with its answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial

from answerkey.errors import InputError
from answerkey.junk import is_junk
from answerkey.messages import N_, _, ngettext
from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey.testsets.files import Files
from answerkey.testsets.naming import Name, usual_answers
from answerkey.testsets.polygon import missing_tests
from answerkey.text import decode
from answerkey.text.unpack import head, kind_of

_ARCHIVE = re.compile(r"\.(zip|rar|7z|tar|tgz|tar\.(gz|bz2|xz))$", re.IGNORECASE)
_NOT_TESTS = re.compile(
    r"(^|/)(data/invalid_\w+|submissions|\w+_validators?)/"
    r"|(^|/)(readme|licen[cs]e|makefile|cmakelists|notes|statement)[^/.]*(\.txt)?$"
    r"|\.(c|cc|cpp|cs|h|hpp|go|java|js|kt|pas|py|rb|rs|sh|bat|exe|jar|class|pyc|log|err|bak"
    r"|md|tex|html?|pdf|docx?|png|jpe?g|svg|desc|hint|ya?ml|toml|json|xml|ini|cfg|conf)$",
    re.IGNORECASE,
)
_ANSWER_WORD = re.compile(
    r"a|r|o|ok|sol(ution)?s?|keys?|res(ult)?s?|exp(ected)?|reply|replies|correct|right|ответы?"
)
_HEAD = 4096
_MISNAMED = N_("it holds an input, but is not named like one: rename it like `1.in` to use it")
ContentKind = Enum("ContentKind", "INPUT NUMBERS NOTHING OTHER")
Holds = Callable[[Name], ContentKind]


class NoTestsError(InputError):
    """No file of the set is an input."""


@dataclass(frozen=True)
class TestPair:
    input: str
    answer: str
    has_answer: bool

    @property
    def written_as(self) -> str:
        """Our answer is plain text, even where the set's own is gzipped."""
        return self.answer.removesuffix(".gz")


@dataclass(frozen=True)
class TestSet:
    tests: list[TestPair]
    skipped: dict[str, str]  # the reason, by name
    faults: tuple[str, ...] = ()  # what is wrong with the set as a whole


def find_tests(problem: Problem, files: Files) -> TestSet:
    """Where a name does not tell an input from an answer, the file's start does."""
    return _find(
        files.names, partial(_judge_by_series, problem, files), partial(missing_tests, files)
    )


def pair_by_names(names: Iterable[str]) -> TestSet:
    """For a problem whose format is not known, so that only the names can tell."""
    return _find(names, _judge_by_words, lambda _root, _inputs: ())


def _find(
    listed: Iterable[str],
    judge: Callable[[list[Name]], Holds],
    missing: Callable[[str, list[str]], Iterable[str]],
) -> TestSet:
    # 1. Set aside what is never a test.
    paths = dict.fromkeys(sorted(listed, key=natural_order))
    roots = _folders_with(paths, "problem.xml")
    packages = [root for root in roots if any(p.startswith(f"{root}tests/") for p in paths)]
    skipped = {path: _why_skipped(path, packages) for path in paths}
    names = [Name(path) for path in paths if not skipped[path]]

    # 2. Find the inputs, and look for each answer under its usual names.
    holds = judge(names)
    kattis = bool(_folders_with(paths, "problem.yaml"))
    answers, left = usual_answers(_inputs(names, holds), names, kattis=kattis)

    # 3. Pair the rest by their common part. `keys/1` is named like an input, but holds an answer.
    waiting = {name for name, answer in answers.items() if answer not in paths}
    doubtful = {name for name in waiting if name.is_vague and holds(name) is ContentKind.NUMBERS}
    outs = _earlier_outs(paths, answers.keys() - doubtful)
    others = [
        n for n in left if not n.is_plain or holds(n) in (ContentKind.NUMBERS, ContentKind.NOTHING)
    ]
    bases = Counter(name.base for name in waiting)  # `big.txt` is no answer to `small.txt`
    others += [name for name in doubtful if bases[name.base] > 1 or re.search(r"\d", name.path)]
    pairs = _pair(waiting - doubtful, others, outs)
    used = set(pairs.values()) | {name for name in names if name.path.startswith(outs)}
    answers = {n: pairs[n].path if n in pairs else a for n, a in answers.items() if n not in used}

    # 4. A declared test that is missing is a fault. So is a leftover that looks like an answer.
    faults = [f for root in roots for f in missing(root, [n.path for n in answers])]
    if not answers:
        advice = _("name the inputs like `1.in`, `01` or `input1.txt`")
        if archives := [path for path in paths if _ARCHIVE.search(path) and not is_junk(path)]:
            advice = _(
                "unpack the archive {name} first, or {advice}",
                name=quote(archives[0], 200),
                advice=advice,
            )
        raise NoTestsError(_("no tests were found: {why}", why=faults[0] if faults else advice))
    misnamed = [name.path for name in left if name not in used and holds(name) is ContentKind.INPUT]
    skipped |= dict.fromkeys(misnamed, _(_MISNAMED))
    if strays := [n.path for n in left if n not in used and _looks_like_answer(n, holds)]:
        skipped |= dict.fromkeys(strays, _("it looks like an answer, but has no input"))
        listed = ", ".join(quote(path, 200) for path in strays[:5]) + ", ..." * (len(strays) > 5)
        answers_left = ngettext("{count} likely answer", "{count} likely answers", len(strays))
        faults.append(
            _(
                "no input was found for {answers} ({names}): name each answer like its input, "
                "such as `1.out` for `1.in`, or move it away",
                answers=answers_left,
                names=listed,
            )
        )
    tests = [TestPair(name.path, answer, answer in paths) for name, answer in answers.items()]
    tested = {path for test in tests for path in (test.input, test.answer)}
    reasons = {path: why or _("not a test") for path, why in skipped.items() if path not in tested}
    return TestSet(tests, reasons, tuple(faults))


def natural_order(name: str) -> list[str | int]:
    return [
        int(part) if i % 2 else part for i, part in enumerate(re.split(r"([0-9]{1,100})", name))
    ]


def _folders_with(paths: Iterable[str], *bases: str) -> list[str]:
    parts = (path.rpartition("/") for path in paths)
    return [folder + slash for folder, slash, base in parts if base in bases]


def _why_skipped(path: str, packages: list[str]) -> str:
    if is_junk(path):
        return _("a system, hidden or backup file")
    if _ARCHIVE.search(path):
        return _("an archive inside the set is not opened: if it holds tests, unpack it first")
    inside = [path.removeprefix(root) for root in packages if path.startswith(root)]
    outside_tests = inside and not any(re.match(r"\w*tests\d*/", n) for n in inside)
    return _("not a test") if outside_tests or _NOT_TESTS.search(path) else ""


def _inputs(names: list[Name], holds: Holds) -> list[Name]:
    """The files with a usual name; or else the plain text files, or those that hold an input."""
    if usual := [name for name in names if name.marks_input]:
        return usual
    held = [name for name in names if not name.marks_answer and holds(name) is ContentKind.INPUT]
    return held if held and not any(n.is_plain for n in held) else [n for n in names if n.is_plain]


def _earlier_outs(paths: Iterable[str], inputs: set[Name]) -> tuple[str, ...]:
    """A folder with a report and no inputs was the `--out` of an earlier run."""
    runs = _folders_with(paths, "answerkey-report.json", ".answerkey-written", ".answerkey-run")
    return tuple(out for out in runs if out and not any(n.path.startswith(out) for n in inputs))


def _pair(inputs: set[Name], others: list[Name], outs: tuple[str, ...]) -> dict[Name, Name]:
    """Pairs an input with another file if only these two have the same common part."""
    shared = {w for n in inputs for w in n.words} & {w for n in others for w in n.words}
    groups, pairs = defaultdict(list), {}
    for name in [*inputs, *others]:
        groups[name.common_part(shared)].append(name)
    for given, *rest in groups.values():
        # `--out` repeats the set's paths, so the answers of an earlier run lie deeper.
        found = [n for n in rest if not (n.path.startswith(outs) and n.depth > given.depth)]
        if given in inputs and len(found) == 1 and found[0] not in inputs:
            pairs[given] = found[0]
    return pairs


def _looks_like_answer(name: Name, holds: Holds) -> bool:
    named = name.marks_answer and not name.is_text and name.base != "a.out"  # a compiled program
    return named or holds(name) is ContentKind.NUMBERS


def _judge_by_words(names: list[Name]) -> Holds:
    """A word such as `key` marks an answer, unless every test has it."""

    def words_of(name: Name) -> set[str]:
        return set(re.findall(r"[^\W\d_]+", name.key))

    common = set.intersection(*map(words_of, names)) if names else set()
    has_usual = any(name.marks_input for name in names)

    def holds(name: Name) -> ContentKind:
        is_numbered = re.search(r"\d", name.path)
        if name.marks_answer or any(map(_ANSWER_WORD.fullmatch, words_of(name) - common)):
            return ContentKind.NUMBERS if is_numbered or name.depth else ContentKind.NOTHING
        if has_usual and not name.marks_input and name.base.partition(".")[0].isdigit():
            return ContentKind.NUMBERS
        return ContentKind.INPUT if is_numbered or name.marks_input else ContentKind.OTHER

    return holds


def _judge_by_series(problem: Problem, files: Files, names: list[Name]) -> Holds:
    """A series is judged as a whole, so one broken or misleading file changes nothing."""
    paths = defaultdict(list)
    for name in names:
        paths[name.series].append(name.path)

    @cache
    def judge(series: str) -> ContentKind:
        held = Counter(_contents(problem, files, path) for path in paths[series])
        if held[ContentKind.INPUT] > held[ContentKind.NUMBERS]:
            return ContentKind.INPUT
        return next(
            kind
            for kind in (ContentKind.NUMBERS, ContentKind.NOTHING, ContentKind.OTHER)
            if held[kind]
        )

    return lambda name: judge(name.series)


def _contents(problem: Problem, files: Files, path: str) -> ContentKind:
    try:
        # Gzip needs more than `_HEAD` bytes to give that many.
        start = head(files.head(path, 4 * _HEAD), _HEAD)
    except InputError:
        return ContentKind.OTHER
    if kind_of(start):
        return ContentKind.OTHER
    text = "".join(decode.pieces(start))
    lines = (row for line in text.splitlines() if (row := re.findall(r"[0-9]+", line)))
    first, count, row, more = (next(lines, []) for _line in range(4))
    opens = len(first) == (len(problem.format.parameters) or 1) and len(count) == 1
    if opens and (count[0] == str(len(row)) or (len(start) == _HEAD and not more)):
        return ContentKind.INPUT
    if len(re.findall(r"\d", text)) > len(re.findall(r"[^\W\d]", text)):
        return ContentKind.NUMBERS
    return ContentKind.OTHER if text.strip() else ContentKind.NOTHING
