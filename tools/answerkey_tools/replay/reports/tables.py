"""What the text and the page both show: tables, and sentences on how the trace was read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from answerkey.amounts import counted
from answerkey.quoting import quote
from answerkey_tools.replay import profile
from answerkey_tools.replay.reading.addresses import NO_KEY
from answerkey_tools.replay.settings.product import ProductSettings
from answerkey_tools.replay.simulate import PERCENTILES, Arrivals, Model
from answerkey_tools.replay.study import LimitResult, Study
from answerkey_tools.replay.traces import Trace
from answerkey_tools.replay.units import SECOND, show_duration, show_share, show_time

_PRODUCTS = {"nginx": "nginx", "api_gateway": "API Gateway"}
_KEY_WIDTH = 80


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[object]]
    numbers: Sequence[int]  # the columns that hold them


def conclusions(study: Study) -> Iterator[str]:
    """A sentence for each limit, and for what the search found."""
    for limit in study.limits:
        if study.search and limit.lowest:
            lowest = f"The lowest limit for {study.search.text} is {label(study, limit.lowest)}"
            yield f"{lowest}. It {_effect(study, limit.lowest)}"
        elif study.search:
            yield f"No rate is enough for {study.search.text}, so raise --burst"
        if not (limit.lowest and limit.lowest.rate == limit.rate):
            yield f"{label(study, limit)} {_effect(study, limit)}"


def _effect(study: Study, limit: LimitResult) -> str:
    found, total = limit.summary, len(study.times)
    if not (count := found.delayed + found.rejected):
        return f"hits nobody: none of the {counted(total, 'request')} is {verb(limit.model)}"
    action = "rejects" if limit.model.reject else "delays"
    text = f"{action} {count} of {counted(total, 'request')} ({show_share(count, total)})"
    if clients := len(study.arrivals[limit.model.key].names):
        text += f", from {found.clients_hit} of {counted(clients, 'client')}"
    return text if limit.model.reject else f"{text}, by up to {show_duration(found.waits['max'])}"


def limits(study: Study, with_clients: bool) -> Table:
    requests, rows, model = len(study.times), [], study.models[0]
    queued = ["delayed", *PERCENTILES, "peak queue"]
    headings = ["limit", "requests", *(["rejected", "share"] if model.reject else queued)]
    if with_clients and model.key is not None:
        headings.append("clients hit")
    numbers = range(1, len(headings))
    for limit in study.limits:
        found, row = limit.summary, [label(study, limit), requests]
        if model.reject:
            row += [found.rejected, show_share(found.rejected, requests)]
        else:
            row += [found.delayed, *map(show_duration, found.waits.values()), found.peak_queue]
        if "clients hit" in headings:
            row.append(found.clients_hit)
        if not model.reject:
            row.append("never forms" if found.drains_at is None else show_time(found.drains_at))
        if study.search:
            row.append(limit.lowest.rate.text if limit.lowest else "none: raise --burst")
        rows.append(row)
    if not model.reject:
        headings.append("drains")
    if study.search:
        headings.append(f"lowest for {study.search.text}")
    return Table("", headings, rows, numbers)


def hit(study: Study, most: int) -> Iterator[Table]:
    """For each limit with a key. Of those that a search for clients allows, many more are named."""
    for limit in study.tried:
        found, count = limit.summary, len(study.arrivals[limit.model.key].names)
        is_lowest = any(limit is other.lowest for other in study.limits)
        is_bounded = is_lowest and study.search and study.search.clients is not None
        clients = found.hardest_hit[: 100 if is_bounded else most]
        title = f"{label(study, limit)} hits {found.clients_hit} of {counted(count, 'client')}"
        title += ":" if len(clients) == found.clients_hit else ". The hardest hit:"
        rows: list[list[object]] = [
            [_shortened(one.key), one.requests, one.hit, show_share(one.hit, one.requests)]
            for one in clients
        ]
        if rows:
            yield Table(title, ["client", "requests", verb(limit.model), "share"], rows, [1, 2, 3])


def volume(study: Study) -> str:
    total, span = len(study.times), study.times[-1] - study.times[0]
    mean = f", {total * SECOND / span:.3g} a second on average" if span >= SECOND else ""
    during = f"in {show_duration(span)}" if span else "at one time"
    return f"{counted(total, 'request')} {during}{mean}"


def traffic(study: Study) -> Iterator[Table]:
    total, step = len(study.times), study.trace.resolution
    rows: list[list[object]] = [
        [f"{peak.requests}/{window}", show_time(peak.start)]
        for window, peak in profile.find_peaks(study.times, step).items()
    ]
    yield Table(f"{volume(study)}. The peaks:", ["peak", "from"], rows, [0])
    for key, arrivals in keyed(study).items():
        found = profile.profile_clients(arrivals, step)
        windows = list(found.spread)
        rows = [
            [
                _shortened(one.key),
                one.requests,
                show_share(one.requests, total),
                *one.peaks.values(),
            ]
            for one in found.busiest
        ]
        title = f"The busiest of {counted(found.count, 'client')}, by {quote(key)}:"
        headings = ["client", "requests", "share", *(f"peak/{window}" for window in windows)]
        yield Table(title, headings, rows, range(1, 6))
        rows = [[f"peak/{window}", *found.spread[window].values()] for window in windows]
        yield Table("How the clients' peaks are spread:", ["", *profile.RANKS], rows, range(1, 6))
    if paths := study.trace.paths:
        rows = [[_shortened(path), count, show_share(count, total)] for path, count in paths]
        heading = "requests, at least" if study.trace.paths_short_by else "requests"
        yield Table("The busiest paths:", ["path", heading, "share"], rows, [1, 2])


def keyed(study: Study) -> dict[str, Arrivals]:
    """The keys that tell any clients apart."""
    every = study.arrivals.items()
    return {key: found for key, found in every if key is not None and found.names != [NO_KEY]}


def settings(study: Study) -> Iterator[tuple[str, list[str]]]:
    for limit in study.tried:
        for product, found in limit.settings.items():
            yield f"{_PRODUCTS[product]} for {label(study, limit)}", _settings_lines(found)


def facts(study: Study) -> dict[str, str]:
    times, rows_moved = study.times, study.trace.rows_moved
    found = {
        "Read": _read_as(study.trace),
        "Times": f"{show_time(times[0])} to {show_time(times[-1])}",
        "Lines": ", ".join(f"{kind} {count}" for kind, count in study.trace.lines.items()),
        "Where": " and ".join(map(str, study.trace.options.where)),
        "Order": f"sorting moved {counted(rows_moved, 'row')}" if rows_moved else "",
        "Model": _model(study) if study.limits else "",
    }
    return {name: fact for name, fact in found.items() if fact}


def _read_as(trace: Trace) -> str:
    formats = (
        f"format {form.format}, with the time in {quote(form.time)}"
        + (f" less {quote(form.duration)}" if form.duration else "")
        for form in trace.formats
    )
    clients = " or ".join(map(quote, client_fields(trace)))
    return "; ".join(formats) + (f" and the client in {clients}" if clients else "")


def client_fields(trace: Trace) -> list[str]:
    field_uses = (
        trace.field_uses[key] for key, found in trace.keys.items() if found.names != [NO_KEY]
    )
    return [field for use in field_uses for field in use.fields]


def label(study: Study, limit: LimitResult) -> str:
    """The rate, and whatever else tells this limit from the others."""
    bursts, keys = ({getattr(model, part) for model in study.models} for part in ("burst", "key"))
    burst = f", burst {limit.model.burst}" if len(bursts) > 1 else ""
    key = f", by {limit.model.key}" if len(keys) > 1 else ""
    return limit.rate.text + burst + key


def kind(model: Model) -> str:
    return "token bucket" if model.burst else "sliding window"


def verb(model: Model) -> str:
    return "rejected" if model.reject else "delayed"


def _model(study: Study) -> str:
    model = study.models[0]
    sizes = " or ".join(dict.fromkeys(str(one.burst) for one in study.models if one.burst))
    whom = " or ".join(
        "all requests together"
        if key is None
        else f"each {quote(key)} ({counted(len(study.arrivals[key].names), 'client')})"
        for key in dict.fromkeys(one.key for one in study.models)
    )
    action = "rejects" if model.reject else "queues"
    return f"a {kind(model)}{sizes and f' of {sizes}'} that {action}, for {whom}"


def _settings_lines(found: ProductSettings) -> list[str]:
    lines = found.sections.get("lines", [])
    if http := found.sections.get("http"):
        where = "# In the server block, or in each location that is to be limited:"
        lines = ["# In the http block:", *http, where, *found.sections["location"]]
    return lines + [f"# {note}" for note in found.notes]


def _shortened(key: str) -> str:
    return f"{key[:_KEY_WIDTH]}..." if len(key) > _KEY_WIDTH else key
