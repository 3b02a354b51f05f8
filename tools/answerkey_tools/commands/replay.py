"""Show how long a trace's requests would have waited under rate limits."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from answerkey_tools.commands import add_json


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("trace", nargs="?", metavar="TRACE", help="timestamps, a table or a log; - for a pipe")
    rates = "such as 100/min or 5/2s"
    add("--limit", required=True, nargs="+", action="extend", metavar="RATE", help=rates)
    add("--unit", choices=["s", "ms", "us", "ns"], help="what bare numbers count")
    add("--column", metavar="C", help="a name, or a number from 1")
    add("--max-wait", metavar="TIME", help="also find the lowest rate that waits no longer")
    add("--plot", metavar="FILE", help="draw a .png, .svg or .pdf")
    add_json(parser)


def run(trace: str | None, limit: list[str], **options: Any) -> int:
    from answerkey_tools.replay.report import replay

    # --limit takes every word after it, which may include the trace.
    if trace is None and len(limit) > 1 and (limit[-1] == "-" or Path(limit[-1]).exists()):
        trace = limit.pop()
    replay(trace or "-", limit, **options)
    return 0
