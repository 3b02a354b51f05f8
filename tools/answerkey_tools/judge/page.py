"""A class's grades as one HTML file, with no scripts and nothing from elsewhere."""

import html
from collections.abc import Iterator

from answerkey.errors import counted, printable
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.grade import Grades, Submission

_MARKS = {
    Verdict.ACCEPTED: "✓",
    Verdict.WRONG_ANSWER: "W",
    Verdict.UNREADABLE_OUTPUT: "U",
    Verdict.TIME_LIMIT: "T",
    Verdict.MEMORY_LIMIT: "M",
    Verdict.OUTPUT_LIMIT: "O",
    Verdict.CRASH: "C",
}
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { margin: 2rem auto; padding: 0 1rem; max-width: 100rem }
.wide { overflow-x: auto }
table { border-collapse: collapse }
th, td { padding: .2rem .6rem; text-align: left; border-bottom: 1px solid #8884 }
.wide th, .wide td { white-space: nowrap }
.number { text-align: right; font-variant-numeric: tabular-nums }
.mark { padding: .2rem 0; min-width: 1.35rem; text-align: center; font-size: .75rem }
.accepted { background: #2da44e33 }
.wrong_answer, .unreadable_output { background: #e5484d55 }
.time_limit, .memory_limit, .output_limit { background: #f5a62366 }
.crash, .compile_error { background: #8e4ec655 }
a { color: inherit }
pre { white-space: pre-wrap; overflow-wrap: anywhere }
:target { outline: 2px solid #0969da }
</style>"""


def to_html(grades: Grades) -> bytes:
    return "\n".join(_lines(grades)).encode()


def _lines(grades: Grades) -> Iterator[str]:
    accepted = sum(one.verdict is Verdict.ACCEPTED for one in grades.submissions)
    yield _HEAD
    yield f"<title>Grades: {_text(grades.problem)}</title><h1>Grades: {_text(grades.problem)}</h1>"
    yield f"<p>{accepted} of {counted(len(grades.submissions), 'submission')} accepted, on"
    yield f"{counted(len(grades.tests), 'test')} with {grades.time_limit:g} s"
    yield f"and {grades.memory_limit:g} MB.</p>"
    yield '<div class="wide"><table><tr><th>submission<th>verdict<th>passed<th>seconds<th>MiB'
    for number, test in enumerate(grades.tests, 1):
        yield f'<th class="mark"><a href="#test-{number}" title="{_text(test.name)}">{number}</a>'
    for row, one in enumerate(grades.submissions):
        yield from _grid_row(row, one, len(grades.tests))
    key = (f'<span class="{v}">&nbsp;{mark}&nbsp;</span> {v.words}' for v, mark in _MARKS.items())
    yield f"</table></div><p>{' &emsp; '.join(key)}</p>"
    for row, one in enumerate(grades.submissions):
        yield from _failures(row, one, grades)
    yield "<h2>Tests</h2><ol>"
    for number, test in enumerate(grades.tests, 1):
        yield f'<li id="test-{number}"><code>{_text(test.name)}</code> {_text(test.reason)}'
    yield "</ol>"
    yield from _skipped("Files of the set that were not used", grades.skipped_in_set)
    yield from _skipped("Files that were not graded", grades.skipped)


def _skipped(heading: str, reasons: dict[str, str]) -> Iterator[str]:
    yield f"<h2>{heading}</h2>" * bool(reasons)
    yield from (f"<p><code>{_text(name)}</code> {_text(why)}</p>" for name, why in reasons.items())


def _grid_row(row: int, one: Submission, total: int) -> Iterator[str]:
    words = one.verdict.words
    link = words if one.verdict is Verdict.ACCEPTED else f'<a href="#of-{row}">{words}</a>'
    yield f'<tr><th scope="row">{_text(one.name)}<td class="{one.verdict}">{link}'
    for figure in (f"{one.passed}/{total}", f"{one.seconds:.2f}", f"{one.memory_mib:.0f}"):
        yield f'<td class="number">{figure}'
    for index, result in enumerate(one.results):
        mark = _MARKS[result.verdict]
        link = (
            mark
            if result.verdict is Verdict.ACCEPTED
            else f'<a href="#of-{row}-{index}">{mark}</a>'
        )
        title = f"{result.verdict.words}, {result.seconds:.2f} s"
        yield f'<td class="mark {result.verdict}" title="{title}">{link}'


def _failures(row: int, one: Submission, grades: Grades) -> Iterator[str]:
    if one.verdict is Verdict.ACCEPTED:
        return
    yield f'<h2 id="of-{row}">{_text(one.name)}</h2>'
    if one.compile_error:
        yield "<pre>" + "\n".join(map(_text, str(one.compile_error).splitlines()[:60])) + "</pre>"
        return
    yield "<table><tr><th>test<th>verdict<th>what happened<th>what the test is for"
    for index, (test, result) in enumerate(zip(grades.tests, one.results, strict=True)):
        if result.verdict is not Verdict.ACCEPTED:
            yield f'<tr id="of-{row}-{index}"><td>{index + 1}. {_text(test.name)}'
            yield f'<td class="{result.verdict}">{result.verdict.words}'
            yield f"<td>{_text(result.summary)}<td>{_text(test.reason)}"
    yield "</table>"


def _text(text: str) -> str:
    return html.escape(printable(text))
