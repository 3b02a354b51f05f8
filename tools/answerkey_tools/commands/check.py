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

# These are testlib's codes. A whole set gets the code of the first verdict here that any test has.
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
    parser.add_argument("input_path", metavar="INPUT", help="an input, or a test set")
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
    input_path: str,
    output: str,
    answer: str | None,
    report: Path | None,
    appes: bool,
    strict: bool,
    trust_outputs: bool,
    as_json: bool,
) -> int:
    if [input_path, output, answer].count("-") > 1:
        raise CallError("only one file can be standard input")
    if Path(input_path).is_dir() or input_path.lower().endswith(".zip"):
        if answer is not None:
            raise CallError("a test set holds its own answers: leave ANSWER out")
        return _check_set(problem, Path(input_path), Path(output), strict, trust_outputs, as_json)
    other_files = (Path(name or "").resolve() for name in (input_path, output, answer))
    if report and report.resolve() in other_files:
        raise CallError("REPORT would replace one of the other files")
    judgement = Judgement(Verdict.BAD_TEST, "the check did not finish")
    try:
        # Only a judge gives ANSWER, and its OUTPUT is what a program printed.
        is_saved = output != "-" and Path(output).is_file() and answer is None
        judgement = _check_file(problem, input_path, output, answer, strict or not is_saved)
    except (InputError, OSError) as error:
        judgement = Judgement(Verdict.BAD_TEST, str(error))
        raise
    finally:  # an older report must not stand for this check
        if report:
            _write_report(report, judgement, appes)
    if as_json:
        console.write_json(judgement.to_json())
    else:
        lines = [f"{judgement.verdict.words}: {judgement.detail}"]
        if judgement.input:
            lines.append("That case alone (`--json` has it whole):")
            lines += console.indented(judgement.input)
        if judgement.explain:
            lines.append(f"Why: {judgement.explain}")
        console.write_lines(lines)
    return _EXIT_CODES[judgement.verdict]


def _check_file(
    problem: Problem, input_path: str, output: str, answer: str | None, strict: bool
) -> Judgement:
    problem = problem.with_notice_handler(console.say)
    data = console.read(input_path)
    claimed = None if answer is None else console.read(answer)
    try:
        printed = console.read(output)
    except (OSError, InputError) as error:
        check(problem, data, b"", claimed)  # a bad input or answer still comes first
        return Judgement(Verdict.UNREADABLE_OUTPUT, f"the output cannot be read: {error}")
    return check(problem, data, printed, claimed, strict=strict, file=input_path)


def _write_report(path: Path, judgement: Judgement, as_xml: bool) -> None:
    text = printable(f"{judgement.verdict.words}: {judgement.detail}")
    if as_xml:
        outcome = _TESTLIB_OUTCOMES[_EXIT_CODES[judgement.verdict]]
        text = f'<?xml version="1.0"?><result outcome="{outcome}">{html.escape(text)}</result>'
    path.write_text(f"{text}\n", "utf-8")


def _check_set(
    problem: Problem, source: Path, folder: Path, strict: bool, trusted: bool, as_json: bool
) -> int:
    if source.samefile(folder):
        raise CallError("keep the outputs in their own folder, apart from the set's answers")
    results = {}
    with closing(open_files(source)) as files, closing(open_files(folder)) as output_files:
        test_set = find_tests(problem, files)
        outputs = Outputs(test_set.tests, source, files, folder, output_files)
        with display.progress("Checking", len(test_set.tests)) as advance:
            for test in test_set.tests:
                results[test.input] = outputs.judge(problem, test, strict=strict, trusted=trusted)
                advance(1)
    counts = Counter(judgement.verdict for judgement in results.values())
    if as_json:
        tests = [{"test": name, **judgement.to_json()} for name, judgement in results.items()]
        left_out = skipped.to_json(test_set.skipped) + skipped.to_json(outputs.unused())
        console.write_json(
            {"tests": tests, "counts": counts, "faults": test_set.faults, "skipped": left_out}
        )
    else:
        rows = [(name, result.verdict.words, result.detail) for name, result in results.items()]
        display.table(("test", "verdict", "detail"), rows)
        if commands := [result.explain for result in results.values() if result.explain]:
            why = "Why" if source.is_dir() else "Why, from the unpacked zip"
            console.write_lines([f"{why}: {commands[0]}"])
        summary = f"{counts[Verdict.ACCEPTED]} of {counted(len(results), 'test')} accepted"
        for verdict, count in counts.items():
            if verdict is not Verdict.ACCEPTED:
                summary += f", {count} {verdict.words}"
        console.write_lines([summary])
    skipped.announce(test_set.skipped)
    skipped.announce(outputs.unused())
    for fault in test_set.faults:
        console.say(fault)
    verdicts = {Verdict.BAD_TEST} if test_set.faults else set(counts)
    return next(code for verdict, code in _EXIT_CODES.items() if verdict in verdicts)
