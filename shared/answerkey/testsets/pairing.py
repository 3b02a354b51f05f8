"""Finds the tests among a set's files, and pairs each input with its answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial

from answerkey.errors import InputError
from answerkey.junk import is_junk
from answerkey.messages import N_, _, ngettext
from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey.testsets.files import Files
from answerkey.testsets.naming import FileName, find_usual_answers
from answerkey.testsets.polygon import missing_tests
from answerkey.text import decode
from answerkey.text.unpack import describe_non_text, head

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
_HEAD_BYTES = 4096  # a file is classified by this much of its start
_MISNAMED = N_("it holds an input, but is not named like one: rename it like `1.in` to use it")
ContentKind = Enum("ContentKind", "INPUT NUMBERS NOTHING OTHER")
Classifier = Callable[[FileName], ContentKind]


class NoTestsError(InputError):
    """No file of the set is an input."""


@dataclass(frozen=True)
class TestPair:
    input: str
    answer: str
    has_answer: bool

    @property
    def written_as(self) -> str:
        """The name under which our answer is saved. It is plain even if the set's is gzipped."""
        return self.answer.removesuffix(".gz")


@dataclass(frozen=True)
class TestSet:
    tests: list[TestPair]
    skipped: dict[str, str]  # maps each skipped file to the reason
    faults: tuple[str, ...] = ()  # what is wrong with the set as a whole


def find_tests(problem: Problem, files: Files) -> TestSet:
    """Pairs files by their names, and by their first lines where a name is ambiguous."""
    return _find(
        files.names, partial(_content_classifier, problem, files), partial(missing_tests, files)
    )


def pair_by_names(names: Iterable[str]) -> TestSet:
    """Pairs files by their names alone, for a problem whose format is not known."""
    return _find(names, _name_classifier, lambda _root, _inputs: ())


def _find(
    all_paths: Iterable[str],
    make_classifier: Callable[[list[FileName]], Classifier],
    find_missing: Callable[[str, list[str]], Iterable[str]],
) -> TestSet:
    # 1. Set aside what is never a test.
    paths = dict.fromkeys(sorted(all_paths, key=natural_order))
    roots = _folders_with(paths, "problem.xml")
    packages = [root for root in roots if any(path.startswith(f"{root}tests/") for path in paths)]
    skipped = {path: _why_skipped(path, packages) for path in paths}
    names = [FileName(path) for path in paths if not skipped[path]]

    # 2. Find the inputs, and look for each answer under its usual names.
    classify = make_classifier(names)
    kattis = bool(_folders_with(paths, "problem.yaml"))
    answers, leftovers = find_usual_answers(_find_inputs(names, classify), names, kattis=kattis)

    # 3. Pair the rest by the common parts of their names.
    answers, leftovers = _pair_leftovers(answers, leftovers, paths, classify)

    # 4. A declared test that is missing is a fault. So is a leftover that looks like an answer.
    inputs = [name.path for name in answers]
    faults = [fault for root in roots for fault in find_missing(root, inputs)]
    if not answers:
        why = faults[0] if faults else _naming_advice(paths)
        raise NoTestsError(_("no tests were found: {why}", why=why))
    misnamed = [name.path for name in leftovers if classify(name) is ContentKind.INPUT]
    skipped |= dict.fromkeys(misnamed, _(_MISNAMED))
    if orphans := [name.path for name in leftovers if _looks_like_answer(name, classify)]:
        skipped |= dict.fromkeys(orphans, _("it looks like an answer, but has no input"))
        faults.append(_describe_orphans(orphans))
    tests = [TestPair(name.path, answer, answer in paths) for name, answer in answers.items()]
    tested = {path for test in tests for path in (test.input, test.answer)}
    reasons = {path: why or _("not a test") for path, why in skipped.items() if path not in tested}
    return TestSet(tests, reasons, tuple(faults))


def _pair_leftovers(
    answers: dict[FileName, str],
    leftovers: list[FileName],
    paths: Collection[str],
    classify: Classifier,
) -> tuple[dict[FileName, str], list[FileName]]:
    """Finds answers for the inputs that lack one. Returns the new answers and leftovers."""
    unanswered = {name for name, answer in answers.items() if answer not in paths}
    # A file such as `keys/1` is named like an input, but holds an answer.
    false_inputs = {
        name for name in unanswered if name.is_ambiguous and classify(name) is ContentKind.NUMBERS
    }
    out_folders = _earlier_out_folders(paths, answers.keys() - false_inputs)
    answer_kinds = (ContentKind.NUMBERS, ContentKind.NOTHING)
    candidates = [name for name in leftovers if not name.is_plain or classify(name) in answer_kinds]
    # `big.txt` is no answer to `small.txt`, so a false input needs a namesake or a number.
    bases = Counter(name.base for name in unanswered)
    candidates += [
        name for name in false_inputs if bases[name.base] > 1 or re.search(r"\d", name.path)
    ]
    pairs = _pair_by_common_part(unanswered - false_inputs, candidates, out_folders)
    used = set(pairs.values())
    used.update(name for name in [*answers, *leftovers] if name.path.startswith(out_folders))
    answers = answers | {name: answer.path for name, answer in pairs.items()}
    return (
        {name: answer for name, answer in answers.items() if name not in used},
        [name for name in leftovers if name not in used],
    )


def _naming_advice(paths: Iterable[str]) -> str:
    advice = _("name the inputs like `1.in`, `01` or `input1.txt`")
    if archives := [path for path in paths if _ARCHIVE.search(path) and not is_junk(path)]:
        name = quote(archives[0], 200)
        return _("unpack the archive {name} first, or {advice}", name=name, advice=advice)
    return advice


def _describe_orphans(paths: list[str]) -> str:
    names = ", ".join(quote(path, 200) for path in paths[:5])
    if len(paths) > 5:
        names += ", ..."
    return _(
        "no input was found for {answers} ({names}): name each answer like its input, "
        "such as `1.out` for `1.in`, or move it away",
        answers=ngettext("{count} likely answer", "{count} likely answers", len(paths)),
        names=names,
    )


def natural_order(name: str) -> list[str | int]:
    parts = re.split(r"([0-9]{1,100})", name)
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _folders_with(paths: Iterable[str], *bases: str) -> list[str]:
    parts = (path.rpartition("/") for path in paths)
    return [folder + slash for folder, slash, base in parts if base in bases]


def _why_skipped(path: str, packages: list[str]) -> str:
    if is_junk(path):
        return _("a system, hidden or backup file")
    if _ARCHIVE.search(path):
        return _("an archive inside the set is not opened: if it holds tests, unpack it first")
    inside = [path.removeprefix(root) for root in packages if path.startswith(root)]
    outside_tests = inside and not any(re.match(r"\w*tests\d*/", inner) for inner in inside)
    return _("not a test") if outside_tests or _NOT_TESTS.search(path) else ""


def _find_inputs(names: list[FileName], classify: Classifier) -> list[FileName]:
    """Returns the files named like inputs, or else plain text files or those holding an input."""
    if named_inputs := [name for name in names if name.suggests_input]:
        return named_inputs
    by_content = [
        name for name in names if not name.suggests_answer and classify(name) is ContentKind.INPUT
    ]
    if by_content and not any(name.is_plain for name in by_content):
        return by_content
    return [name for name in names if name.is_plain]


def _earlier_out_folders(paths: Iterable[str], inputs: set[FileName]) -> tuple[str, ...]:
    """Finds the `--out` folders of earlier runs, which have a report and no inputs."""
    folders = _folders_with(paths, "answerkey-report.json", ".answerkey-written", ".answerkey-run")
    return tuple(
        folder
        for folder in folders
        if folder and not any(name.path.startswith(folder) for name in inputs)
    )


def _pair_by_common_part(
    inputs: set[FileName], candidates: list[FileName], out_folders: tuple[str, ...]
) -> dict[FileName, FileName]:
    """Pairs an input with a candidate if only these two have the same common part."""
    input_words = {word for name in inputs for word in name.words}
    shared = input_words & {word for name in candidates for word in name.words}
    groups = defaultdict(list)
    for name in [*inputs, *candidates]:
        groups[name.common_part(shared)].append(name)
    pairs = {}
    for first, *rest in groups.values():
        # `--out` repeats the set's paths, so the answers of an earlier run lie deeper.
        matches = [
            name
            for name in rest
            if not (name.path.startswith(out_folders) and name.depth > first.depth)
        ]
        if first in inputs and len(matches) == 1 and matches[0] not in inputs:
            pairs[first] = matches[0]
    return pairs


def _looks_like_answer(name: FileName, classify: Classifier) -> bool:
    # `a.out` is a compiled program.
    is_named_so = name.suggests_answer and not name.is_text and name.base != "a.out"
    return is_named_so or classify(name) is ContentKind.NUMBERS


def _name_classifier(names: list[FileName]) -> Classifier:
    """Classifies by names. A word such as `key` marks an answer, unless every file has it."""

    def words_of(name: FileName) -> set[str]:
        return set(re.findall(r"[^\W\d_]+", name.key))

    common = set.intersection(*map(words_of, names)) if names else set()
    has_named_inputs = any(name.suggests_input for name in names)

    def classify(name: FileName) -> ContentKind:
        is_numbered = re.search(r"\d", name.path)
        if name.suggests_answer or any(map(_ANSWER_WORD.fullmatch, words_of(name) - common)):
            return ContentKind.NUMBERS if is_numbered or name.depth else ContentKind.NOTHING
        if has_named_inputs and not name.suggests_input and name.base.partition(".")[0].isdigit():
            return ContentKind.NUMBERS
        return ContentKind.INPUT if is_numbered or name.suggests_input else ContentKind.OTHER

    return classify


def _content_classifier(problem: Problem, files: Files, names: list[FileName]) -> Classifier:
    """Classifies each series of names as a whole, so that one odd file changes nothing."""
    paths = defaultdict(list)
    for name in names:
        paths[name.series].append(name.path)

    @cache
    def classify_series(series: str) -> ContentKind:
        counts = Counter(_classify_file(problem, files, path) for path in paths[series])
        if counts[ContentKind.INPUT] > counts[ContentKind.NUMBERS]:
            return ContentKind.INPUT
        kinds = (ContentKind.NUMBERS, ContentKind.NOTHING, ContentKind.OTHER)
        return next(kind for kind in kinds if counts[kind])

    return lambda name: classify_series(name.series)


def _classify_file(problem: Problem, files: Files, path: str) -> ContentKind:
    try:
        # Gzip needs more than `_HEAD_BYTES` bytes to give that many.
        start = head(files.head(path, 4 * _HEAD_BYTES), _HEAD_BYTES)
    except InputError:
        return ContentKind.OTHER
    if describe_non_text(start):
        return ContentKind.OTHER
    text = "".join(decode.pieces(start))
    lines = (row for line in text.splitlines() if (row := re.findall(r"[0-9]+", line)))
    first, count, row, next_line = (next(lines, []) for _line in range(4))
    starts_like_input = len(first) == (len(problem.format.parameters) or 1) and len(count) == 1
    is_row_cut_off = len(start) == _HEAD_BYTES and not next_line
    if starts_like_input and (count[0] == str(len(row)) or is_row_cut_off):
        return ContentKind.INPUT
    if len(re.findall(r"\d", text)) > len(re.findall(r"[^\W\d]", text)):
        return ContentKind.NUMBERS
    return ContentKind.OTHER if text.strip() else ContentKind.NOTHING
