"""Judge an output. Exit 0 accepted, 1 wrong answer, 2 unreadable, 3 bad input or call."""

import html
from argparse import ArgumentParser
from collections import Counter
from contextlib import closing
from pathlib import Path

from answerkey.amounts import counted
from answerkey.errors import InputError
from answerkey.operations.check import Judgement, check
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.quoting import printable
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import find_tests
from answerkey_tools import console, display, skipped
from answerkey_tools.answers.outputs import Outputs
from answerkey_tools.commands import add_json, add_problem
from answerkey_tools.errors import CallError

# testlib's codes. A whole set gets the code of the first verdict here that any test has.
_EXIT_CODES = {
    Verdict.BAD_TEST: 3,
    Verdict.WRONG_ANSWER: 1,
    Verdict.UNREADABLE_OUTPUT: 2,
    Verdict.MISSING_OUTPUT: 2,
    Verdict.ACCEPTED: 0,
}
_TESTLIB_OUTCOMES = ("accepted", "wrong-answer", "presentation-error", "fail")  # by exit code


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("given", metavar="INPUT", help="an input, or a test set")
    parser.add_argument("output", metavar="OUTPUT", help="its output, or a folder of outputs")
    parser.add_argument("answer", nargs="?", metavar="ANSWER", help="must agree with answerkey's")
    parser.add_argument(
        "report", nargs="?", type=Path, metavar="REPORT", help="also write the verdict here"
    )
    parser.add_argument("-appes", action="store_true", help="write REPORT as testlib's XML")
    parser.add_argument(
        "--strict",
        action="store_true",
        help="as a judge does, take OUTPUT byte for byte; a pipe or an ANSWER implies it",
    )
    parser.add_argument(
        "--trust-outputs",
        action="store_true",
        help="the outputs were written over the answers in a copy of the set",
    )
    add_json(parser)


def run(
    problem: Problem,
    given: str,
    output: str,
    answer: str | None,
    report: Path | None,
    appes: bool,
    strict: bool,
    trust_outputs: bool,
    as_json: bool,
) -> int:
    if [given, output, answer].count("-") > 1:
        raise CallError("only one file can be standard input")
    if Path(given).is_dir() or given.lower().endswith(".zip"):
        if answer is not None:
            raise CallError("a test set holds its own answers: leave ANSWER out")
        return _check_set(problem, Path(given), Path(output), strict, trust_outputs, as_json)
    if report and report.resolve() in {
        Path(name or "").resolve() for name in (given, output, answer)
    }:
        raise CallError("REPORT would replace one of the other files")
    found = Judgement(Verdict.BAD_TEST, "the check did not finish")
    try:
        # Only a judge gives ANSWER, and its OUTPUT is what a program printed.
        is_saved = output != "-" and Path(output).is_file() and answer is None
        found = _check_file(problem, given, output, answer, strict or not is_saved)
    except (InputError, OSError) as error:
        found = Judgement(Verdict.BAD_TEST, str(error))
        raise
    finally:  # an older report must not stand for this check
        if report:
            _write_report(report, found, appes)
    if as_json:
        console.write_json(found.to_json())
    else:
        lines = [f"{found.verdict.words}: {found.detail}"]
        if found.input:
            lines += ["That case alone (`--json` has it whole):", *console.indented(found.input)]
        console.write_lines([*lines, *([f"Why: {found.explain}"] if found.explain else [])])
    return _EXIT_CODES[found.verdict]


def _check_file(
    problem: Problem, given: str, output: str, answer: str | None, strict: bool
) -> Judgement:
    problem = problem.with_notice_handler(console.say)
    data, claimed = console.read(given), None if answer is None else console.read(answer)
    try:
        printed = console.read(output)
    except (OSError, InputError) as error:
        check(problem, data, b"", claimed)  # a bad input or answer still comes first
        return Judgement(Verdict.UNREADABLE_OUTPUT, f"the output cannot be read: {error}")
    return check(problem, data, printed, claimed, strict=strict, file=given)


def _write_report(path: Path, found: Judgement, as_xml: bool) -> None:
    text = printable(f"{found.verdict.words}: {found.detail}")
    if as_xml:
        outcome = _TESTLIB_OUTCOMES[_EXIT_CODES[found.verdict]]
        text = f'<?xml version="1.0"?><result outcome="{outcome}">{html.escape(text)}</result>'
    path.write_text(f"{text}\n", "utf-8")


def _check_set(
    problem: Problem, source: Path, folder: Path, strict: bool, trusted: bool, as_json: bool
) -> int:
    if source.samefile(folder):
        raise CallError("keep the outputs in their own folder, apart from the set's answers")
    judged = {}
    with closing(open_files(source)) as files, closing(open_files(folder)) as printed:
        found = find_tests(problem, files)
        outputs = Outputs(found.tests, source, files, folder, printed)
        with display.progress("Checking", len(found.tests)) as advance:
            for test in found.tests:
                judged[test.input] = outputs.judge(problem, test, strict=strict, trusted=trusted)
                advance(1)
    counts = Counter(judgement.verdict for judgement in judged.values())
    if as_json:
        tests = [{"test": name, **judgement.to_json()} for name, judgement in judged.items()]
        left_out = skipped.to_json(found.skipped) + skipped.to_json(outputs.unused())
        document = {"tests": tests, "counts": counts, "faults": found.faults, "skipped": left_out}
        console.write_json(document)
    else:
        rows = [(name, one.verdict.words, one.detail) for name, one in judged.items()]
        display.table(("test", "verdict", "detail"), rows)
        why = "Why" if source.is_dir() else "Why, from the unpacked zip"
        console.write_lines([f"{why}: {j.explain}" for j in judged.values() if j.explain][:1])
        others = (
            f", {count} {v.words}" for v, count in counts.items() if v is not Verdict.ACCEPTED
        )
        total = f"{counts[Verdict.ACCEPTED]} of {counted(len(judged), 'test')} accepted"
        console.write_lines([total + "".join(others)])
    skipped.announce(found.skipped)
    skipped.announce(outputs.unused())
    for fault in found.faults:
        console.say(fault)
    verdicts = {Verdict.BAD_TEST} if found.faults else set(counts)
    return next(code for verdict, code in _EXIT_CODES.items() if verdict in verdicts)
