"""A study as one self-contained page, with no script."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from answerkey import buffers
from answerkey_tools import templates
from answerkey_tools.replay import arrays
from answerkey_tools.replay.reports import tables
from answerkey_tools.replay.simulate import release_times
from answerkey_tools.replay.study import CLIENTS_ON_PAGE, Study
from answerkey_tools.replay.units import SECOND, show_duration, show_time

_MOST_BINS = 240
_WIDTHS = [SECOND * seconds for seconds in (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)]


class Chart(NamedTuple):
    title: str
    hit: list[int]  # in each bin


def page(study: Study, files: list[str]) -> str:
    times = study.times
    least = (times[-1] - times[0]) // _MOST_BINS + 1
    width = next((width for width in _WIDTHS if width >= least), least + -least % _WIDTHS[-1])
    first = times[0] - times[0] % width
    edges = range(first, times[-1] + width + 1, width)
    arriving = [end - start for start, end in pairwise(bisect_left(times, at) for at in edges)]
    charts = []
    for limit in study.tried:
        arrivals, bins = study.arrivals[limit.model.key], buffers.int64s(len(arriving))
        released = release_times(arrivals, limit.rate, limit.model)
        arrays.bin_hits(arrivals.grouped, released, first, width, bins)
        title = f"{tables.label(study, limit)}: {sum(bins)} {tables.verb(limit.model)}"
        charts.append(Chart(title, bins.tolist()))
    return templates.render(
        "replay.html",
        files=files,
        conclusions=list(tables.conclusions(study)) or [tables.volume(study)],
        warnings=study.warnings,
        facts=tables.facts(study),
        limits=tables.limits(study, with_clients=True) if study.limits else None,
        hit=list(tables.hit(study, CLIENTS_ON_PAGE)),
        traffic=list(tables.traffic(study)),
        settings=list(tables.settings(study)),
        arriving=arriving,
        charts=charts or [Chart("All requests", [])],
        width=show_duration(width),
        ends=(show_time(edges[0]), show_time(edges[-1])),
    )
