"""Show what rate limits would have done to a trace's requests."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from answerkey.errors import quote
from answerkey_tools import console
from answerkey_tools.commands import add_json
from answerkey_tools.replay import report, units
from answerkey_tools.replay.simulate import HIGHEST, Model
from answerkey_tools.replay.study import parse_goal, study
from answerkey_tools.replay.traces import Options, read_traces


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("traces", nargs="*", metavar="TRACE", help="timestamps, a table or a log; - for a pipe")
    add("--plot", metavar="FILE", help="draw a .png, .svg or .pdf")
    add_json(parser)

    add = parser.add_argument_group("the limiter").add_argument
    rates = "such as 100/min or 5/2s"
    add("--limit", required=True, nargs="+", action="extend", metavar="RATE", help=rates)
    add("--burst", type=_burst, metavar="N", help="a token bucket of N, not a sliding window")
    add("--reject", action="store_true", help="drop the requests that would wait")
    add("--key", metavar="FIELD", help="limit each client apart; in an access log, ip")
    add("--max-wait", metavar="TIME", help="also find the lowest rate that waits no longer")
    add("--max-rejected", metavar="SHARE", help="or that rejects no more, such as 0.1%%")

    add = parser.add_argument_group("reading").add_argument
    add("--column", metavar="FIELD", help="the time: a name, a dotted path or a number from 1")
    add("--unit", choices=["s", "ms", "us", "ns"], help="what bare numbers count")
    rows = "keep only these rows"
    add("--where", type=_condition, action="append", default=[], metavar="FIELD=VALUE", help=rows)
    add("--skip-bad-lines", action="store_true", help="count lines with no time, and go on")


def run(
    *,
    traces: list[str],
    plot: str | None,
    as_json: bool,
    limit: list[str],
    burst: int | None,
    reject: bool,
    key: str | None,
    max_wait: str | None,
    max_rejected: str | None,
    column: str | None,
    unit: str | None,
    where: list[tuple[str, str]],
    skip_bad_lines: bool,
) -> int:
    # --limit takes every word after it, which may include traces.
    named = [word for word in limit[1:] if _is_trace(word)]
    rates = [
        units.parse_rate(word) for word in limit[:1] + [w for w in limit[1:] if w not in named]
    ]
    model = Model(burst, reject, key)
    goal = parse_goal(model, max_wait, max_rejected)
    if plot is not None:
        console.require("matplotlib", extra="plot")
    console.warn_if_uncompiled()
    options = Options(column, units.UNITS[unit] if unit else 0, key, tuple(where), skip_bad_lines)
    found = study(read_traces(traces + named or ["-"], options), rates, model, goal)
    if plot is not None:
        from answerkey_tools.replay import plot as plotting

        plotting.plot(found, Path(plot))
    if as_json:
        console.write_json(report.document(found))
    else:
        report.show(found)
    for warning in found.warnings:
        console.say(f"warning: {warning}")
    return 0


def _is_trace(word: str) -> bool:
    """A missing file counts too, unless it starts as a rate does, so that the error names it."""
    return not units.is_rate(word) and (Path(word).exists() or not word.lstrip()[:1].isdigit())


def _burst(text: str) -> int:
    if not (text.isdecimal() and len(text) < 20 and 1 <= int(text) <= HIGHEST):
        raise ArgumentTypeError("give a capacity from 1 to 10^15, which is nginx's burst + 1")
    return int(text)


def _condition(text: str) -> tuple[str, str]:
    field, equals, value = text.partition("=")
    if not (field and equals):
        raise ArgumentTypeError(f"{quote(text)} is not like metric_name=http_reqs")
    return field, value
