"""Renders a study as one self-contained page, with no script."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from answerkey_tools import templates
from answerkey_tools.replay.reports import tables
from answerkey_tools.replay.study import CLIENTS_ON_PAGE, Study
from answerkey_tools.replay.units import HOUR, SECOND, show_duration, show_time

_MAX_BINS = 240
_WIDTHS = [SECOND * seconds for seconds in (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600)]


class Chart(NamedTuple):
    title: str
    hit: list[int]  # in each bin


def render_page(study: Study, files: list[str]) -> str:
    times = study.times
    min_width = (times[-1] - times[0]) // _MAX_BINS + 1
    whole_hours = min_width + -min_width % HOUR
    width = next((width for width in _WIDTHS if width >= min_width), whole_hours)
    first = times[0] - times[0] % width
    edges = range(first, times[-1] + width + 1, width)
    arriving = [end - start for start, end in pairwise(bisect_left(times, edge) for edge in edges)]
    charts = []
    for limit in study.tried:
        bins = study.bin_hits(limit, first, width, len(arriving))
        title = f"{tables.label(study, limit)}: {sum(bins)} {limit.model.verb}"
        charts.append(Chart(title, bins.tolist()))
    return templates.render(
        "replay.html",
        files=files,
        conclusions=list(tables.conclusions(study)) or [tables.volume(study)],
        warnings=study.warnings,
        facts=tables.facts(study),
        limits=tables.limits_table(study, with_clients=True) if study.limits else None,
        hit=list(tables.hit_tables(study, CLIENTS_ON_PAGE)),
        traffic=list(tables.traffic_tables(study)),
        settings=list(tables.settings_blocks(study)),
        arriving=arriving,
        charts=charts or [Chart("All requests", [])],
        width=show_duration(width),
        ends=(show_time(edges[0]), show_time(edges[-1])),
    )
