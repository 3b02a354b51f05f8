"""Reads a plain folder of tests, which may also hold a testlib checker and a solution."""

import re
from pathlib import PurePosixPath
from posixpath import commonpath, dirname

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey.testsets.pairing import pair_by_names
from answerkey_tools.judge.checkers import Checker
from answerkey_tools.judge.scoring import DEFAULT_POINTS, Group
from answerkey_tools.judge.source import decode_source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.package import (
    MAX_SECONDS,
    Package,
    PackageContext,
    TimeLimitRule,
    output_limit,
    parse_number,
    unsupported,
    with_group,
)
from answerkey_tools.tasks.package_files import make_package_test
from answerkey_tools.tasks.package_tools import PackageTool, make_tool, memoize_checker, once
from answerkey_tools.tasks.sources import make_source, read_headers, read_program
from answerkey_tools.tasks.testlib import MIN_OUTPUT_LIMIT, TestlibChecker
from answerkey_tools.tasks.tokens import TokenChecker

_DEFAULT_SECONDS = 2
_DEFAULT_MEGABYTES = 512
_MAX_NAMES_IN_NOTE = 5
_SAMPLE = re.compile(r"(?<![^\W\d_])(sample|example|пример)", re.IGNORECASE)
_SECRET = re.compile("secret|hidden|private", re.IGNORECASE)
_SOLUTION_STEMS = {"solution", "sol"}
_LIKE_A_CHECKER = re.compile("check|chk|validat|compar|judge|verif", re.IGNORECASE)
_CHECKER = re.compile(r"(.*[_-])?(check(er)?|chk)", re.IGNORECASE)


def read(context: PackageContext) -> Package:
    files = context.files
    stems = {name: PurePosixPath(name).stem.lower() for name in files.names}
    if interactors := [name for name, stem in stems.items() if stem == "interactor"]:
        raise unsupported(f"an interactor, {quote(interactors[0], 200)}, outside a package")
    tests, other_files = _read_tests(context)
    sources = [name for name in other_files if _is_source(context, name)]
    solutions = [
        make_source(name, read_program(files, name), context.languages)
        for name in sources
        if stems[name] in _SOLUTION_STEMS
    ]
    tool = _find_checker(context, other_files)
    unused = [quote(name, 200) for name in sources if name not in files.used]
    names = ", ".join(unused[:_MAX_NAMES_IN_NOTE])
    note = _("These programs in it are not used: {names}.", names=names)
    stated = decode_source(files.read(".timelimit")) if ".timelimit" in files else _DEFAULT_SECONDS
    seconds = parse_number(stated, "the time limit in `.timelimit`", MAX_SECONDS, 0.001)

    def build_checker() -> Checker:
        if not tool:
            return TokenChecker()
        tool.build()
        return memoize_checker(TestlibChecker(tool))

    task = Task(
        name=context.name,
        notes=[note] if unused else [],
        seconds=seconds,
        megabytes=_DEFAULT_MEGABYTES,
        output_bytes=output_limit(tests, MIN_OUTPUT_LIMIT) if tool else None,
        groups=[Group(1, DEFAULT_POINTS)],
        tests=lambda: tests,
        checker=once(build_checker),
    )
    return Package(
        task=task,
        time_rule=TimeLimitRule(seconds),
        has_scoring=False,
        checkers=[tool.name] if tool else [],
        accepted=solutions,
        answers_are_outputs=bool(tool),
    )


def _read_tests(context: PackageContext) -> tuple[list[Test], list[str]]:
    """Returns the tests, with the samples first, and the names of all other files."""
    files = context.files
    test_set = pair_by_names(files.names)
    if unanswered := [test for test in test_set.tests if not test.has_answer]:
        raise InputError(
            f"the test {quote(unanswered[0].input, 200)} has no answer: add "
            f"{quote(unanswered[0].answer, 200)}, or move the file away if it is no test"
        )
    if test_set.faults:
        raise InputError(test_set.faults[0])
    # A folder that holds every test, such as a zip's "Example problem", makes none a sample.
    common_folder = commonpath([dirname(test.input) for test in test_set.tests])
    tests = [
        make_package_test(
            test.input,
            files.test_file(test.input, is_handwritten=True),
            files.test_file(test.answer, is_handwritten=True),
            is_sample=_is_sample(test.input.removeprefix(common_folder)),
        )
        for test in test_set.tests
    ]
    if not any(test.is_secret for test in tests):
        raise InputError(
            "it has no secret tests, so any program could pass: "
            "a test with `sample` or `example` in its path is a sample"
        )
    tests = [with_group(test, 1) for test in tests]
    return sorted(tests, key=lambda test: test.is_secret), list(test_set.skipped)


def _is_sample(path: str) -> bool:
    return bool(_SAMPLE.search(path) and not _SECRET.search(path))


def _find_checker(context: PackageContext, names: list[str]) -> PackageTool | None:
    """Finds the checker's source. Without one, a file that may be a checker is an error."""
    files = context.files
    candidates = [name for name in names if _CHECKER.fullmatch(PurePosixPath(name).stem)]
    sources = [name for name in candidates if _is_source(context, name)]
    if len(sources) > 1:
        raise InputError(f"it has the checkers {' and '.join(map(quote, sources[:2]))}: keep one")
    if sources:
        return _read_checker(context, sources[0])
    common_folder = commonpath([dirname(name) for name in files.names])
    for name in names:
        is_program = _is_source(context, name.removesuffix(".txt"))
        if is_program and _LIKE_A_CHECKER.search(name.removeprefix(common_folder)):
            candidates.append(name)
    if candidates:
        raise InputError(
            f"{quote(candidates[0], 200)} may be a checker. If it is, give its source a name like "
            "`checker.cpp` or `checker.py`; if not, move it away"
        )
    return None


def _read_checker(context: PackageContext, name: str) -> PackageTool:
    """Reads a checker with the Python modules beside it that it imports, and all the headers."""
    files = context.files
    contents = read_program(files, name)
    code = decode_source(files.read(name))
    for sibling in files.children(dirname(name)):
        path = PurePosixPath(sibling)
        if path.suffix == ".py" and re.search(rf"(import|from)\s+{re.escape(path.stem)}\b", code):
            contents |= read_program(files, sibling)
    headers = read_headers(files, files.names, context.languages)
    return make_tool(context, "checker", name, {**headers, **contents})


def _is_source(context: PackageContext, name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in context.languages.endings
