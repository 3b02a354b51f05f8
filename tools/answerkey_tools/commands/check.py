"""`answerkey check`, with testlib's order of arguments and its exit codes."""

from contextlib import closing
from pathlib import Path

from answerkey.errors import InputError
from answerkey.operations.check import ACCEPTED, UNREADABLE, WRONG_ANSWER, Verdict, check
from answerkey.problems import Problem
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import find_tests
from answerkey_tools import console
from answerkey_tools.errors import CallError
from answerkey_tools.judge.outputs import BAD_TEST, MISSING, judge

# From the gravest down, which is also how a whole set gets its code.
_EXIT_CODES = {BAD_TEST: 3, WRONG_ANSWER: 1, UNREADABLE: 2, MISSING: 2, ACCEPTED: 0}


def run(problem: Problem, given: str, output: str, answer: str | None, as_json: bool) -> int:
    if [given, output, answer].count("-") > 1:
        raise CallError("only one file can be standard input")
    if Path(given).is_dir() or given.lower().endswith(".zip"):
        if answer is not None:
            raise CallError("a test set holds its own answers: leave ANSWER out")
        return _check_set(problem, Path(given), Path(output), as_json)
    data, claimed = console.read(given), None if answer is None else console.read(answer)
    try:
        printed = console.read(output)
    except (OSError, InputError) as error:
        check(problem, data, b"", claimed)  # a bad input or answer still comes first
        verdict = Verdict(UNREADABLE, f"the output cannot be read: {error}")
    else:
        verdict = check(problem, data, printed, claimed, given)
    if as_json:
        console.write_json(vars(verdict))
    else:
        lines = [f"{_words(verdict)}: {verdict.detail}"]
        if verdict.input:
            lines += ["That case alone (`--json` has it whole):", *console.indented(verdict.input)]
        console.write_lines([*lines, *([f"Why: {verdict.explain}"] if verdict.explain else [])])
    return _EXIT_CODES[verdict.verdict]


def _check_set(problem: Problem, source: Path, folder: Path, as_json: bool) -> int:
    from answerkey_tools import display

    if source.samefile(folder):
        raise CallError("keep the outputs in a folder of their own, or the answers pass for them")
    verdicts = {}
    with closing(open_files(source)) as files, closing(open_files(folder)) as outputs:
        tests = find_tests(problem, files).tests
        prefix = f"{source}/" if source.is_dir() else ""
        with display.progress("Checking", len(tests)) as advance:
            for test, verdict in judge(problem, files, tests, outputs, prefix):
                verdicts[test.input] = verdict
                advance(1)
    if as_json:
        console.write_json({"tests": [{"test": name, **vars(v)} for name, v in verdicts.items()]})
    else:
        rows = [
            (name, _words(v), "" if v.verdict == ACCEPTED else v.detail)
            for name, v in verdicts.items()
        ]
        display.table(("test", "verdict", "detail"), rows)
        why = "Why" if source.is_dir() else "Why, from the unpacked zip"
        commands = [f"{why}: {v.explain}" for v in verdicts.values() if v.explain]
        console.write_lines(commands[:1])
    given = {verdict.verdict for verdict in verdicts.values()}
    return next(code for verdict, code in _EXIT_CODES.items() if verdict in given)


def _words(verdict: Verdict) -> str:
    return verdict.verdict.replace("_", " ")
