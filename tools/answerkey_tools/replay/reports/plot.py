"""Draws arrivals, and what each limit does to them, over time. It needs the `plot` extra."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from answerkey import buffers
from answerkey_tools.errors import CallError
from answerkey_tools.replay import arrays
from answerkey_tools.replay.reports.tables import label
from answerkey_tools.replay.simulate import release_times
from answerkey_tools.replay.study import Study
from answerkey_tools.replay.units import SECOND, show_time, unit_for

_BINS = 400
Int64Array = NDArray[np.int64]


@dataclass(frozen=True)
class _Bins:
    """There are `count` bins of `width` nanoseconds from `first`. `axis` has the drawn edges."""

    first: int
    width: int
    count: int
    axis: NDArray[np.float64]

    def bin_of(self, times: memoryview | Int64Array) -> Int64Array:
        bins: Int64Array = np.asarray(times) - self.first
        bins //= self.width
        return bins

    def counts(self, times: memoryview | Int64Array) -> Int64Array:
        return np.bincount(self.bin_of(times), minlength=self.count)

    def peaks(self, times: memoryview, values: memoryview) -> NDArray[np.float64]:
        """Returns the largest value in each bin, or NaN for a bin with no arrivals."""
        peaks = np.full(self.count, -1)
        np.maximum.at(peaks, self.bin_of(times), np.asarray(values))
        return np.where(peaks < 0, np.nan, peaks)


def draw_plot(study: Study, path: Path) -> None:
    times, model = study.times, study.models[0]
    figure = Figure(figsize=(9, 5 if model.reject else 7), layout="constrained")
    suffix = path.suffix[1:].lower() or "png"
    if suffix not in figure.canvas.get_supported_filetypes():
        raise CallError(f"cannot draw a .{suffix} file: name it .png, .svg or .pdf")
    arriving, *panels = figure.subplots(2 if model.reject else 3, sharex=True)
    span = max(times[-1], *(limit.summary.drains_at or 0 for limit in study.limits)) - times[0]
    width = span // _BINS + 1
    if width > SECOND // 2:  # Logs often count whole seconds, which uneven bins would stripe.
        width += -width % SECOND
    name, unit = unit_for(span // 3)
    count = span // width + 1
    bins = _Bins(times[0], width, count, np.arange(count + 1.0) * width / unit)

    arriving.stairs(bins.counts(times) * (SECOND / width), bins.axis, color="0.6", fill=True)
    if model.key is None:  # A limit for each client cannot be compared with all the arrivals.
        for number, rate in enumerate(limit.rate for limit in study.limits):
            arriving.axhline(rate.requests * SECOND / rate.window, color=f"C{number}", ls="--")
    scope = "limits dashed" if model.key is None else "all clients"
    arriving.set_ylabel(f"arrivals a second\n({scope})")
    draw_panels = _draw_rejections if model.reject else _draw_queues
    draw_panels(study, bins, panels)
    panels[-1].set_xlabel(f"time since {show_time(times[0])} ({name})")
    for axes in figure.axes:
        axes.set_ylim(bottom=0)
        axes.grid(color="0.92")
        axes.set_axisbelow(True)
    title = model.kind
    if model.burst and len(study.models) == 1:
        title += f" of {model.burst}"
    if model.key is not None:
        title += ", for each client"
    columns = min(len(study.limits), 6)
    figure.legend(loc="outside upper center", ncols=columns, frameon=False, title=title)
    figure.savefig(path, format=suffix, dpi=100)


def _draw_rejections(study: Study, bins: _Bins, panels: list[Axes]) -> None:
    [axes] = panels
    for number, limit in enumerate(study.limits):
        rejected = study.bin_hits(limit, bins.first, bins.width, bins.count)
        per_second = np.asarray(rejected) * (SECOND / bins.width)
        axes.stairs(per_second, bins.axis, color=f"C{number}", label=label(study, limit), lw=1.5)
    axes.set_ylabel("rejections a second")


def _draw_queues(study: Study, bins: _Bins, panels: list[Axes]) -> None:
    queued, waiting = panels
    times = study.times
    name, unit = unit_for(max(limit.summary.waits["max"] for limit in study.limits) // 3)
    scratch = buffers.int64s(len(times))
    for number, limit in enumerate(study.limits):
        colour = f"C{number}"
        arrivals = study.arrivals[limit.model.key]
        released = release_times(arrivals, limit.rate, limit.model)
        arrays.fill_waits(arrivals.grouped, released, scratch)
        longest = bins.peaks(arrivals.grouped, scratch) / unit
        waiting.plot(bins.axis[:-1], longest, ".-", color=colour, markersize=2)
        np.asarray(released).sort()
        arrays.fill_queue(times, released, scratch)
        growth = bins.counts(times) - bins.counts(released)
        queue = np.fmax(bins.peaks(times, scratch), np.cumsum(growth) - growth)
        queued.stairs(queue, bins.axis, color=colour, label=label(study, limit), lw=1.5)
    queued.set_ylabel("requests waiting")
    waiting.set_ylabel(f"longest wait, by arrival ({name})")
