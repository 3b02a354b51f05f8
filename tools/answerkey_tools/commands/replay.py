"""Show how long a trace's requests would have waited under rate limits."""

import os
import stat
from argparse import ArgumentParser
from pathlib import Path

from answerkey.errors import counted
from answerkey_tools import console, display
from answerkey_tools.commands import add_json
from answerkey_tools.replay import simulate, units
from answerkey_tools.replay.simulate import PERCENTILES, Summary
from answerkey_tools.replay.traces import read_trace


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


def run(
    trace: str | None,
    limit: list[str],
    unit: str | None,
    column: str | None,
    max_wait: str | None,
    plot: str | None,
    as_json: bool,
) -> int:
    # --limit takes every word after it, which may include the trace.
    if trace is None and len(limit) > 1 and (limit[-1] == "-" or Path(limit[-1]).exists()):
        trace = limit.pop()
    rates = list(map(units.parse_rate, limit))
    longest = None if max_wait is None else units.parse_duration(max_wait)
    if plot is not None:
        console.require("matplotlib", extra="plot")
    console.warn_if_uncompiled()
    times, moved = simulate.sort_trace(
        _read(trace or "-", column, units.UNITS[unit] if unit else 0)
    )
    results = []
    with display.progress("Replaying", len(rates)) as advance:
        for rate in rates:
            lowest = (
                None if longest is None else simulate.fewest_requests(times, rate.window, longest)
            )
            results.append((rate, simulate.summarise(times, rate), lowest))
            advance(1)
    if plot is not None:
        from answerkey_tools.replay import plot as plotting

        plotting.plot(times, rates, Path(plot))
    if as_json:
        documents = [_document(len(times), *result) for result in results]
        console.write_json({"rows_moved": moved, "limits": documents})
        return 0
    headings = ["limit", "requests", "delayed", *PERCENTILES, "peak queue", "drains"]
    headings += [] if max_wait is None else [f"lowest for {max_wait}"]
    display.table(headings, [_row(len(times), *result) for result in results], right=range(1, 8))
    if moved:
        console.write_lines([f"The trace was out of order: sorting moved {counted(moved, 'row')}."])
    return 0


def _read(trace: str, column: str | None, unit: int) -> memoryview:
    with console.opened(trace) as file:
        facts, done = os.fstat(file.fileno()), 0
        size = facts.st_size if stat.S_ISREG(facts.st_mode) else None
        with display.progress("Reading MiB", size and size >> 20) as advance:

            def on_block() -> None:
                nonlocal done
                now = file.tell() >> 20 if size else done + 1
                advance(now - done)
                done = now

            return read_trace(file, column, unit, on_block)


def _document(requests: int, rate: units.Rate, found: Summary, lowest: int | None) -> object:
    return {
        "limit": rate.text,
        "window_ns": str(rate.window),
        "requests": requests,
        "delayed": found.delayed,
        "wait_ns": {name: str(wait) for name, wait in found.waits.items()},
        "peak_queue": found.peak_queue,
        "drains_at_ns": None if found.drains is None else str(found.drains),
        **({"lowest": {"requests": lowest, "limit": f"{lowest}/{rate.per}"}} if lowest else {}),
    }


def _row(requests: int, rate: units.Rate, found: Summary, lowest: int | None) -> list[object]:
    waits = map(units.show_duration, found.waits.values())
    drains = "never forms" if found.drains is None else units.show_time(found.drains)
    row = [rate.text, requests, found.delayed, *waits, found.peak_queue, drains]
    return [*row, f"{lowest}/{rate.per}"] if lowest else row
