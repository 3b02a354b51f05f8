"""A plain folder of tests, with a testlib checker and a solution if they lie there."""

import re
from itertools import chain
from pathlib import PurePosixPath
from posixpath import commonpath, dirname

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey.testsets.pairing import pair_by_names
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Checker
from answerkey_tools.judge.scoring import FULL, Group
from answerkey_tools.judge.source import text_of
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.package import (
    MOST_SECONDS,
    Context,
    Package,
    Timing,
    in_group,
    number_in,
    output_limit,
    require_secret_tests,
    unsupported,
)
from answerkey_tools.tasks.package_files import new_test
from answerkey_tools.tasks.package_tools import jury_program, once, remembering
from answerkey_tools.tasks.sources import SourceFiles, contents_of, headers_in, source_of
from answerkey_tools.tasks.testlib import OUTPUT_BYTES, Testlib
from answerkey_tools.tasks.tokens import TokenChecker

SECONDS, MEGABYTES = 2, 512
_MOST_NAMED = 5
_SAMPLE = re.compile(r"(?<![^\W\d_])(sample|example|пример)", re.IGNORECASE)
_SECRET = re.compile("secret|hidden|private", re.IGNORECASE)
_SOLUTIONS = {"solution", "sol"}
_LIKE_A_CHECKER = re.compile("check|chk|validat|compar|judge|verif", re.IGNORECASE)
_CHECKER = re.compile(r"(.*[_-])?(check(er)?|chk)", re.IGNORECASE)


def read(context: Context) -> Package:
    files = context.files
    stems = {name: PurePosixPath(name).stem.lower() for name in files.names}
    if found := [name for name, stem in stems.items() if stem == "interactor"]:
        raise unsupported(f"an interactor, {quote(found[0], 200)}, outside a package")
    tests, skipped = _tests(context)
    sources = [name for name in skipped if _is_source(context, name)]
    solutions = [
        source_of(name, contents_of(files, name), context.languages)
        for name in sources
        if stems[name] in _SOLUTIONS
    ]
    contents = _checker(context, skipped)
    tool = jury_program(context, "checker", *contents) if contents else None
    unused = [quote(name, 200) for name in sources if name not in files.used]
    note = _("These programs in it are not used: {names}.", names=", ".join(unused[:_MOST_NAMED]))
    stated = text_of(files.read(".timelimit")) if ".timelimit" in files else SECONDS
    seconds = number_in(stated, "the time limit in `.timelimit`", MOST_SECONDS, 0.001)

    def checker() -> Checker:
        if not tool:
            return TokenChecker()
        tool.program()
        return remembering(Testlib(tool))

    task = Task(
        name=context.name,
        notes=[note] if unused else [],
        seconds=seconds,
        megabytes=MEGABYTES,
        output_bytes=output_limit(tests, OUTPUT_BYTES) if tool else None,
        groups=[Group(1, FULL)],
        tests=lambda: tests,
        checker=once(checker),
    )
    return Package(
        task=task,
        timing=Timing(seconds),
        has_scoring=False,
        checkers=[tool.name] if tool else [],
        accepted=solutions,
        answers_are_outputs=bool(tool),
    )


def _tests(context: Context) -> tuple[list[Test], list[str]]:
    """The samples come first. The names of all other files come with them."""
    files = context.files
    found = pair_by_names(files.names)
    if lacking := [test for test in found.tests if not test.has_answer]:
        raise InputError(
            f"the test {quote(lacking[0].input, 200)} has no answer: add "
            f"{quote(lacking[0].answer, 200)}, or move the file away if it is no test"
        )
    if found.faults:
        raise InputError(found.faults[0])
    above = commonpath([dirname(test.input) for test in found.tests])  # as in a zip
    tests = [
        new_test(
            test.input,
            files.test_file(test.input, is_typed=True),
            files.test_file(test.answer, is_typed=True),
            is_sample=_is_sample(test.input.removeprefix(above)),
        )
        for test in found.tests
    ]
    require_secret_tests(tests, "a test with `sample` or `example` in its path is a sample")
    tests = [in_group(test, 1) for test in tests]
    return sorted(tests, key=lambda test: test.is_secret), list(found.skipped)


def _is_sample(path: str) -> bool:
    return bool(_SAMPLE.search(path) and not _SECRET.search(path))


def _checker(context: Context, skipped: list[str]) -> tuple[str, SourceFiles] | None:
    """Its name and its files. Its compiled form may lie beside its source."""
    files, languages = context.files, context.languages
    above = commonpath([dirname(name) for name in files.names])
    named = [name for name in skipped if _CHECKER.fullmatch(PurePosixPath(name).stem)]
    sources = [name for name in named if _is_source(context, name)]
    if len(sources) > 1:
        raise InputError(f"it has the checkers {' and '.join(map(quote, sources[:2]))}: keep one")
    if not sources:
        programs = (name for name in skipped if _is_source(context, name.removesuffix(".txt")))
        alike = (name for name in programs if _LIKE_A_CHECKER.search(name.removeprefix(above)))
        if doubtful := next(chain(named, alike), None):
            raise InputError(
                f"{quote(doubtful, 200)} may be a checker. If it is, give its source a name like "
                "`checker.cpp` or `checker.py`; if not, move it away"
            )
        return None
    [name] = sources
    contents, text = contents_of(files, name), text_of(files.read(name))
    for other in files.children(dirname(name)):
        path = PurePosixPath(other)
        if path.suffix == ".py" and re.search(rf"(import|from)\s+{re.escape(path.stem)}\b", text):
            contents |= contents_of(files, other)
    return name, {**headers_in(files, files.names, languages), **contents}


def _is_source(context: Context, name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in context.languages.endings
