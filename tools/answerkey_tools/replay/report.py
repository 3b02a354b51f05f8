"""Replays a trace under each limit, and prints the figures."""

import os
import stat
from pathlib import Path

from answerkey.errors import counted
from answerkey_tools import console, display
from answerkey_tools.replay import simulate, units
from answerkey_tools.replay.simulate import PERCENTILES, Summary
from answerkey_tools.replay.traces import read_trace


def replay(
    trace: str,
    limits: list[str],
    unit: str | None,
    column: str | None,
    max_wait: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    rates = list(map(units.parse_rate, limits))
    longest = None if max_wait is None else units.parse_duration(max_wait)
    if plot is not None:
        console.require("matplotlib", extra="plot")
    console.warn_if_uncompiled()
    times, moved = simulate.sort_trace(_read(trace, column, units.UNITS[unit] if unit else 0))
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
        return
    headings = ["limit", "requests", "delayed", *PERCENTILES, "peak queue", "drains"]
    headings += [] if max_wait is None else [f"lowest for {max_wait}"]
    display.table(headings, [_row(len(times), *result) for result in results], right=range(1, 8))
    if moved:
        console.write_lines([f"The trace was out of order: sorting moved {counted(moved, 'row')}."])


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
