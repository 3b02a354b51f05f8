"""A plain folder of tests, with a testlib checker and a solution if they lie there."""

import re
from pathlib import PurePosixPath

from answerkey.errors import InputError, quote
from answerkey.testsets.pairing import pair_by_names
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Checker
from answerkey_tools.judge.scoring import FULL, Group
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.jury import jury_program, once, remembering
from answerkey_tools.tasks.package import (
    Context,
    Package,
    Timing,
    in_group,
    output_limit,
    require_secret_tests,
    unsupported,
)
from answerkey_tools.tasks.package_files import new_test
from answerkey_tools.tasks.sources import contents_of, headers_in, source_of
from answerkey_tools.tasks.testlib import OUTPUT_BYTES, Testlib
from answerkey_tools.tasks.tokens import Tokens

SECONDS, MEGABYTES = 2, 512
_SAMPLE = re.compile(r"(?<![^\W\d_])(sample|example|пример)", re.IGNORECASE)
_CHECKER = re.compile(r"(.*[_-])?(check(er)?|chk)", re.IGNORECASE)


def read(context: Context) -> Package:
    files = context.files
    stems = {name: PurePosixPath(name).stem.lower() for name in files.names}
    if found := [name for name, stem in stems.items() if stem == "interactor"]:
        raise unsupported(f"an interactor, {quote(found[0], 200)}, outside a package")
    tests, skipped = _tests(context)
    checkers = [name for name in skipped if _CHECKER.fullmatch(stems[name])]
    solutions = [
        name for name in skipped if stems[name] == "solution" and _is_source(context, name)
    ]
    tool = jury_program(context, "checker", *_checker(context, checkers)) if checkers else None

    def checker() -> Checker:
        if not tool:
            return Tokens()
        tool.program()
        return remembering(Testlib(tool))

    task = Task(
        name=context.name,
        seconds=SECONDS,
        megabytes=MEGABYTES,
        output_bytes=output_limit(tests, OUTPUT_BYTES) if tool else None,
        groups=[Group(1, FULL)],
        tests=lambda: tests,
        checker=once(checker),
    )
    return Package(
        task=task,
        timing=Timing(SECONDS),
        has_scoring=False,
        accepted=[source_of(n, contents_of(files, n), context.languages) for n in solutions],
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
    tests = [
        new_test(
            test.input,
            files.test_file(test.input, is_typed=True),
            files.test_file(test.answer, is_typed=True),
            is_sample=bool(_SAMPLE.search(test.input)),
        )
        for test in found.tests
    ]
    require_secret_tests(tests, "a test with `sample` or `example` in its path is a sample")
    tests = [in_group(test, 1) for test in tests]
    return sorted(tests, key=lambda test: test.is_secret), list(found.skipped)


def _checker(context: Context, names: list[str]) -> tuple[str, dict[PurePosixPath, bytes]]:
    """Its name and its files. Its compiled form may lie beside its source."""
    files = context.files
    sources = [name for name in names if _is_source(context, name)]
    if not sources:
        raise InputError(
            f"the checker {quote(names[0], 200)} is no source that answerkey can build"
        )
    if len(sources) > 1:
        raise InputError(f"it has the checkers {' and '.join(map(quote, sources[:2]))}: keep one")
    return sources[0], {
        **headers_in(files, files.names, context.languages),
        **contents_of(files, sources[0]),
    }


def _is_source(context: Context, name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in context.languages.endings
