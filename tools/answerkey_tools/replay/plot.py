"""Draws arrivals, and each limit's queue and waits, over time. It needs the `plot` extra."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from answerkey import buffers
from answerkey_tools.errors import CallError
from answerkey_tools.replay import arrays
from answerkey_tools.replay.simulate import released_under
from answerkey_tools.replay.units import SECOND, Rate, show_time, unit_for

_BUCKETS = 400
Numbers = NDArray[np.int64]


def plot(times: memoryview, rates: list[Rate], path: Path) -> None:
    figure = Figure(figsize=(9, 7), layout="constrained")
    if (kind := path.suffix[1:].lower() or "png") not in figure.canvas.get_supported_filetypes():
        raise CallError(f"cannot draw a .{kind} file: name it .png, .svg or .pdf")
    arriving, queued, waiting = figure.subplots(3, sharex=True)
    span = max(released_under(times, rate)[-1] for rate in rates) - times[0]
    width = span // _BUCKETS + 1
    if width > SECOND // 2:  # logs often count whole seconds, which uneven buckets would stripe
        width += -width % SECOND
    offsets = np.asarray(times) - times[0]
    edges = np.arange(span // width + 2) * width
    starts = np.searchsorted(offsets, edges)
    time_name, time_unit = unit_for(span // 3)
    axis = edges / time_unit

    arriving.stairs(np.diff(starts) * (SECOND / width), axis, color="0.6", fill=True)
    waits = []
    for number, rate in enumerate(rates):
        colour, scratch = f"C{number}", buffers.int64s(len(times))
        released = released_under(times, rate)
        arrays.fill_queue(times, released, scratch)
        leaving = np.asarray(released) - times[0]
        at_start = starts[:-1] - np.searchsorted(leaving, edges[:-1])
        arriving.axhline(rate.requests * SECOND / rate.window, color=colour, linestyle="--")
        queue = np.fmax(_peaks(np.asarray(scratch), starts), at_start)
        queued.stairs(queue, axis, color=colour, label=rate.text, linewidth=1.5)
        waits.append(_peaks(leaving - offsets, starts))
    wait_name, wait_unit = unit_for(int(np.nanmax(waits)) // 3)
    for number, longest in enumerate(waits):
        waiting.plot(axis[:-1], longest / wait_unit, ".-", color=f"C{number}", markersize=2)

    arriving.set_ylabel("arrivals a second\n(limits dashed)")
    queued.set_ylabel("requests waiting")
    waiting.set_ylabel(f"longest wait, by arrival ({wait_name})")
    waiting.set_xlabel(f"time since {show_time(times[0])} ({time_name})")
    for axes in figure.axes:
        axes.set_ylim(bottom=0)
        axes.grid(color="0.92")
        axes.set_axisbelow(True)
    figure.legend(loc="outside upper center", ncols=min(len(rates), 6), frameon=False)
    figure.savefig(path, format=kind, dpi=100)


def _peaks(values: Numbers, starts: NDArray[np.intp]) -> NDArray[np.float64]:
    """The largest value in each bucket, and NaN for one with no arrivals."""
    peaks, used = np.full(len(starts) - 1, np.nan), np.diff(starts) > 0
    peaks[used] = np.maximum.reduceat(values, starts[:-1][used])
    return peaks
