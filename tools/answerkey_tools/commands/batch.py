"""`answerkey batch`."""

from contextlib import closing
from pathlib import Path
from typing import Any

from answerkey.problems import Problem
from answerkey.testsets.files import open_files
from answerkey.testsets.pairing import find_tests
from answerkey.testsets.report import REPORT, report
from answerkey_tools import console, display
from answerkey_tools.answers.folder import AnswerFolder


def run(problem: Problem, source: str, out: str, stack: str | None, as_json: bool) -> int:
    with closing(open_files(Path(source))) as files:
        layout = find_tests(problem, files)
        folder = AnswerFolder(Path(out), Path(source))
        if stack is None:
            from answerkey_tools.answers.local import run_locally

            outcomes = run_locally(problem, Path(source), layout.tests, folder)
        else:
            console.require("boto3", extra="aws")
            from answerkey_tools.answers.remote import run_remotely

            outcomes = run_remotely(problem, files, layout.tests, folder, stack)
    summary = report(problem.name, layout, outcomes)
    folder.finish(summary)
    if as_json:
        console.write_json(summary)
    else:
        _show(summary, folder.root / REPORT)
    return 1 if summary["counts"]["failed"] or summary["counts"]["disagreed"] else 0


def _show(summary: dict[str, Any], saved_as: Path) -> None:
    rows = [
        (
            test["input"],
            test["status"],
            f"{1000 * test['seconds']:.1f}",
            (test["sha256"] or "")[:12],
            test["error"]["detail"] if test["error"] else test["answer"],
        )
        for test in summary["tests"]
    ]
    rows += [(file["name"], "skipped", "", "", file["reason"]) for file in summary["skipped"]]
    display.table(("file", "status", "ms", "sha256", "answer or cause"), rows, right=[2])
    counts = ", ".join(f"{count} {status}" for status, count in summary["counts"].items() if count)
    console.write_lines(["", f"{counts}; the report is {saved_as}"])
