"""Answer a whole test set, and compare with the answers it has."""

from argparse import ArgumentParser
from pathlib import Path

from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey.testsets.report import REPORT_NAME
from answerkey_tools import console, display
from answerkey_tools.answers.testset import answer_set
from answerkey_tools.commands import add_json, add_problem, add_stack


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("source", type=Path, metavar="SET", help="a folder or a zip")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="for the answers and the report"
    )
    add_stack(parser)
    add_json(parser)


def run(problem: Problem, source: Path, out: Path, stack: str | None, as_json: bool) -> int:
    report = answer_set(problem, source, out, stack)
    if as_json:
        console.write_json(report.to_json())
    else:
        rows: list[tuple[object, ...]] = [
            (
                outcome.test.input,
                outcome.status,
                f"{1000 * outcome.seconds:.1f}",
                (outcome.sha256 or "")[:12],
                outcome.error or outcome.test.written_as,
            )
            for outcome in report.outcomes
        ]
        rows += [(name, "skipped", "", "", why) for name, why in report.test_set.skipped.items()]
        display.table(("file", "status", "ms", "sha256", "answer or cause"), rows, right=[2])
        counts = ", ".join(f"{count} {status}" for status, count in report.counts.items() if count)
        console.write_lines(["", f"{counts}; the report is {out / REPORT_NAME}"])
    for outcome in report.outcomes:
        name = quote(outcome.test.input, 200)
        if outcome.warning:
            console.say(f"{name} is past the judge's limits: {outcome.warning}")
        if outcome.notice:
            console.say(f"{name}: {outcome.notice}")
    for fault in report.test_set.faults:
        console.say(fault)
    return 0 if report.passed else 1
