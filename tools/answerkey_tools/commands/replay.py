"""Show a trace's traffic, and whom rate limits would have hit."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from ipaddress import ip_network
from pathlib import Path
from typing import Any

from answerkey.quoting import quote
from answerkey_tools import console
from answerkey_tools.commands import add_json
from answerkey_tools.errors import CallError
from answerkey_tools.files import write_named
from answerkey_tools.replay import units
from answerkey_tools.replay.formats import ALIASES, FORMATS
from answerkey_tools.replay.reading.addresses import PRIVATE_NETWORKS, Network
from answerkey_tools.replay.reading.conditions import parse_where
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.reports import text
from answerkey_tools.replay.reports.json_report import to_json
from answerkey_tools.replay.simulate import MAX_SETTING, Model
from answerkey_tools.replay.study import parse_search, run_study
from answerkey_tools.replay.traces import read_traces


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("traces", nargs="*", metavar="TRACE", help="timestamps, a table or a log; - for a pipe")
    add("--html", metavar="FILE", help="also write a report that needs no other file")
    add("--plot", metavar="FILE", help="draw a .png, .svg or .pdf")
    add_json(parser)

    add = parser.add_argument_group("the limiter; with none, the traffic's profile").add_argument
    rates = "such as 100/min or 5/2s"
    add("--limit", default=[], nargs="+", action="extend", metavar="RATE", help=rates)
    bucket = "a token bucket, not a sliding window"
    add("--burst", type=_parse_bursts, action="extend", default=[], metavar="N[,N...]", help=bucket)
    add("--reject", action="store_true", help="drop the requests that would wait")
    keys = "limit each client apart, as by ip"
    add("--key", type=_split, action="extend", default=[], metavar="FIELD[,FIELD]", help=keys)
    add("--max-wait", metavar="TIME", help="find the lowest rate that waits no longer")
    add("--max-rejected", metavar="SHARE", help="or that rejects no more, such as 0.1%%")
    add("--max-clients", metavar="N|SHARE", help="or that hits no more clients, and name them")

    add = parser.add_argument_group("reading").add_argument
    pasted = "nginx's log_format or Apache's LogFormat, as the configuration has it"
    add("--log-format", action="append", default=[], metavar="TEXT", help=pasted)
    names = f"one of {', '.join(FORMATS)}; without it, the first that fits"
    add("--format", dest="format_name", type=_parse_format, metavar="NAME", help=names)
    add("--column", metavar="FIELD", help="the time: a name, a dotted path or a number from 1")
    add("--unit", choices=["s", "ms", "us", "ns"], help="what bare numbers count")
    add("--zone", type=_parse_zone, help="that of times with none, like Europe/Berlin or +02:00")
    add("--duration", metavar="FIELD", help="seconds to subtract from the time, or none")
    rows = "keep only these requests: FIELD=VALUE, or != for not, or ~ or !~ a regular expression"
    add("--where", action="append", default=[], metavar="CONDITION", help=rows)
    proxies = "the networks of your own proxies; private ones are trusted too, unless it is none"
    add("--proxy", type=_parse_networks, action="extend", metavar="CIDR,...", help=proxies)
    add("--skip-bad-lines", action="store_true", help="count the lines that do not fit, and go on")

    add = parser.add_argument_group("answers, for when the command stops and asks").add_argument
    add("--repeats", choices=["drop", "keep"], help="for requests that are given twice")
    add("--count", metavar="FIELD", help="how many requests each row stands for")
    add("--request-id", metavar="FIELD", help="lines with the same one are one request")
    add("--each-line", action="store_true", help="each line is one request, whatever it holds")
    add("--as-logged", action="store_true", help="take the times as exact, however coarse or odd")


def run(
    *,
    traces: list[str],
    html: str | None,
    plot: str | None,
    as_json: bool,
    limit: list[str],
    burst: list[int],
    reject: bool,
    key: list[str],
    max_wait: str | None,
    max_rejected: str | None,
    max_clients: str | None,
    format_name: str | None,
    log_format: list[str],
    unit: str | None,
    where: list[str],
    proxy: list[Network] | None,
    **reading: Any,  # These options go into `Options` unchanged.
) -> int:
    # --limit takes every word after it, which may include traces.
    late_traces = [word for word in limit[1:] if _is_trace(word)]
    rate_words = limit[:1] + [word for word in limit[1:] if word not in late_traces]
    rates = [units.parse_rate(word) for word in rate_words]
    paths = traces + late_traces or ["-"]
    search = parse_search(reject, max_wait, max_rejected, max_clients)
    if not (rates or search) and (burst or reject or plot is not None):
        raise CallError("--burst, --reject and --plot need a limit: add --limit, such as 100/min")
    if any(out and os.path.realpath(out) in map(os.path.realpath, paths) for out in (html, plot)):
        raise CallError("the report would replace the trace: give it another name")
    if plot is not None:
        console.require("matplotlib", extra="plot")
    console.warn_if_uncompiled()
    if format_name and log_format:
        raise CallError("give either --format or --log-format")
    options = Options(
        format=format_name,
        log_formats=tuple(log_format),
        unit=units.UNITS[unit] if unit else 0,
        keys=("ip",) if max_clients is not None and not key else tuple(dict.fromkeys(key)),
        where=parse_where(where),
        proxies=None if proxy is None else tuple(proxy),
        **reading,
        profile=html is not None or not (rates or search),
    )
    trace = read_traces(paths, options)
    keys = trace.options.keys or (None,)
    sizes = dict.fromkeys(burst) or (None,)
    models = [Model(size, reject, name) for name in keys for size in sizes]
    study = run_study(trace, rates, models, search)
    if plot is not None:
        from answerkey_tools.replay.reports.plot import draw_plot

        draw_plot(study, Path(plot))
    if html is not None:
        from answerkey_tools.replay.reports.page import render_page

        names = ["standard input" if path == "-" else Path(path).name for path in paths]
        write_named(Path(html), render_page(study, names).encode())
    if as_json:
        console.write_json(to_json(study))
    else:
        text.show(study)
    for warning in study.warnings:
        console.say(f"warning: {warning}")
    return 0


def _is_trace(word: str) -> bool:
    """A missing file counts too, so that the error names it, unless it starts with a digit."""
    return not units.is_rate(word) and (Path(word).exists() or not word.lstrip()[:1].isdigit())


def _parse_bursts(argument: str) -> list[int]:
    sizes = [size.strip() for size in argument.split(",")]
    for size in sizes:
        if not (size.isdecimal() and len(size) < 20 and 1 <= int(size) <= MAX_SETTING):
            raise ArgumentTypeError("give a capacity from 1 to 10^15, which is nginx's burst + 1")
    return list(map(int, sizes))


def _split(argument: str) -> list[str]:
    return argument.split(",")


def _parse_format(argument: str) -> str:
    name = ALIASES.get(argument.lower(), argument.lower())
    if name not in FORMATS:
        raise ArgumentTypeError(f"{quote(argument)} is none of {', '.join(FORMATS)}")
    return name


def _parse_zone(argument: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    with suppress(ValueError):
        return datetime.strptime(argument.upper().removeprefix("UTC") or "Z", "%z").tzinfo or UTC
    try:
        return ZoneInfo(argument)
    except (KeyError, ValueError, OSError):
        raise ArgumentTypeError(f"{quote(argument)} is not like Europe/Berlin or +02:00") from None


def _parse_networks(argument: str) -> list[Network]:
    if argument in {"none", "private"}:
        return [*PRIVATE_NETWORKS] if argument == "private" else []
    try:
        return [ip_network(part.strip(), strict=False) for part in argument.split(",")]
    except ValueError:
        raise ArgumentTypeError(f"{quote(argument)} is not like 10.0.0.0/8,192.0.2.7") from None
