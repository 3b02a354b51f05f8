"""Builds the tables and sentences that the reports share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from answerkey.amounts import counted
from answerkey.quoting import quote
from answerkey_tools.replay import profile
from answerkey_tools.replay.formats.known import USER_FORMAT
from answerkey_tools.replay.reading.addresses import NO_KEY
from answerkey_tools.replay.simulate import Arrivals
from answerkey_tools.replay.study import LimitResult, Study
from answerkey_tools.replay.units import SECOND, show_duration, show_share, show_time

CLIENTS_IN_BRIEF = 5  # The text and the JSON list this many of the clients that a limit hits.
_PRODUCTS = {"nginx": "nginx", "api_gateway": "API Gateway"}
_KEY_WIDTH = 80


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[object]]
    numbers: Sequence[int]  # indexes of the numeric columns


def conclusions(study: Study) -> Iterator[str]:
    """Yields a sentence for each limit, and for what the search found."""
    for limit in study.limits:
        if study.search and limit.lowest:
            lowest = f"The lowest limit for {study.search.text} is {label(study, limit.lowest)}"
            yield f"{lowest}. It {_effect(study, limit.lowest)}"
        elif study.search:
            yield f"No rate is enough for {study.search.text}, so raise --burst"
        if not (limit.lowest and limit.lowest.rate == limit.rate):
            yield f"{label(study, limit)} {_effect(study, limit)}"


def _effect(study: Study, limit: LimitResult) -> str:
    summary, model, total = limit.summary, limit.model, len(study.times)
    count = summary.delayed + summary.rejected
    if not count:
        return f"hits nobody: none of the {counted(total, 'request')} is {model.verb}"
    action = "rejects" if model.reject else "delays"
    text = f"{action} {count} of {counted(total, 'request')} ({show_share(count, total)})"
    if clients := study.count_clients(model.key):
        text += f", from {summary.clients_hit} of {counted(clients, 'client')}"
    return text if model.reject else f"{text}, by up to {show_duration(summary.waits['max'])}"


def limits_table(study: Study, with_clients: bool) -> Table:
    total, model = len(study.times), study.models[0]
    rows = []
    for limit in study.limits:
        summary = limit.summary
        row: dict[str, object] = {"limit": label(study, limit), "requests": total}
        if model.reject:
            row |= {"rejected": summary.rejected, "share": show_share(summary.rejected, total)}
        else:
            waits = {rank: show_duration(wait) for rank, wait in summary.waits.items()}
            row |= {"delayed": summary.delayed, **waits, "peak queue": summary.peak_queue}
        if with_clients and model.key is not None:
            row["clients hit"] = summary.clients_hit
        numbers = range(1, len(row))
        if not model.reject:
            drains_at = summary.drains_at
            row["drains"] = "never forms" if drains_at is None else show_time(drains_at)
        if study.search:
            lowest = limit.lowest.rate.text if limit.lowest else "none: raise --burst"
            row[f"lowest for {study.search.text}"] = lowest
        rows.append(row)
    return Table("", list(rows[0]), [list(row.values()) for row in rows], numbers)


def hit_tables(study: Study, max_listed: int) -> Iterator[Table]:
    """Yields each limit's hardest-hit clients. The result of --max-clients lists up to 100."""
    for limit in study.tried:
        hit, total = limit.summary.clients_hit, study.count_clients(limit.model.key)
        is_lowest = any(limit is other.lowest for other in study.limits)
        is_bounded = is_lowest and study.search and study.search.clients is not None
        clients = limit.summary.hardest_hit[: 100 if is_bounded else max_listed]
        title = f"{label(study, limit)} hits {hit} of {counted(total, 'client')}"
        title += ":" if len(clients) == hit else ". The hardest hit:"
        rows: list[list[object]] = []
        for client in clients:
            share = show_share(client.hit, client.requests)
            rows.append([_shorten(client.key), client.requests, client.hit, share])
        if rows:
            yield Table(title, ["client", "requests", limit.model.verb, "share"], rows, [1, 2, 3])


def volume(study: Study) -> str:
    total, span = len(study.times), study.times[-1] - study.times[0]
    mean = f", {total * SECOND / span:.3g} a second on average" if span >= SECOND else ""
    during = f"in {show_duration(span)}" if span else "at one time"
    return f"{counted(total, 'request')} {during}{mean}"


def traffic_tables(study: Study) -> Iterator[Table]:
    total, step = len(study.times), study.trace.resolution
    rows: list[list[object]] = [
        [f"{peak.requests}/{window}", show_time(peak.start)]
        for window, peak in profile.find_peaks(study.times, step).items()
    ]
    yield Table(f"{volume(study)}. The peaks:", ["peak", "from"], rows, [0])
    for key, arrivals in keyed_arrivals(study).items():
        clients = profile.profile_clients(arrivals, step)
        rows = []
        for client in clients.busiest:
            share = show_share(client.requests, total)
            rows.append([_shorten(client.key), client.requests, share, *client.peaks.values()])
        title = f"The busiest of {counted(clients.count, 'client')}, by {quote(key)}:"
        headings = ["client", "requests", "share", *(f"peak/{window}" for window in clients.spread)]
        yield Table(title, headings, rows, range(1, 6))
        rows = [[f"peak/{window}", *peaks.values()] for window, peaks in clients.spread.items()]
        yield Table("How the clients' peaks are spread:", ["", *profile.RANKS], rows, range(1, 6))
    if paths := study.trace.paths:
        rows = [[_shorten(path), count, show_share(count, total)] for path, count in paths]
        heading = "requests, at least" if study.trace.paths_short_by else "requests"
        yield Table("The busiest paths:", ["path", heading, "share"], rows, [1, 2])


def keyed_arrivals(study: Study) -> dict[str, Arrivals]:
    """Returns the arrivals by each key for which some request has a value."""
    columns = study.trace.keys.items()
    return {key: study.arrivals[key] for key, column in columns if column.names != [NO_KEY]}


def settings_blocks(study: Study) -> Iterator[tuple[str, list[str]]]:
    for limit in study.tried:
        for product, settings in limit.settings.items():
            lines = settings.sections.get("lines", [])
            if http := settings.sections.get("http"):
                where = "# In the server block, or in each location that is to be limited:"
                lines = ["# In the http block:", *http, where, *settings.sections["location"]]
            notes = [f"# {note}" for note in settings.notes]
            yield f"{_PRODUCTS[product]} for {label(study, limit)}", lines + notes


def facts(study: Study) -> dict[str, str]:
    trace = study.trace
    by_name = {
        "Read": _describe_reading(study),
        "Times": f"{show_time(trace.times[0])} to {show_time(trace.times[-1])}",
        "Lines": ", ".join(f"{kind} {count}" for kind, count in trace.lines.items()),
        "Where": " and ".join(map(str, trace.options.where)),
        "Order": f"sorting moved {counted(trace.rows_moved, 'row')}" if trace.rows_moved else "",
        "Model": _describe_model(study) if study.limits else "",
    }
    return {name: fact for name, fact in by_name.items() if fact}


def _describe_reading(study: Study) -> str:
    parts = []
    for name, time, duration in study.trace.formats:
        less = f" less {quote(duration)}" if duration else ""
        source = f"your {name}" if name.startswith(USER_FORMAT) else f"format {name}"
        parts.append(f"{source}, with the time in {quote(time)}{less}")
    clients = " or ".join(map(quote, client_fields(study)))
    return "; ".join(parts) + (f" and the client in {clients}" if clients else "")


def client_fields(study: Study) -> list[str]:
    return [field for key in keyed_arrivals(study) for field in study.trace.field_uses[key].fields]


def label(study: Study, limit: LimitResult) -> str:
    """Names a limit by its rate, and by whatever else tells it from the others."""
    text = limit.rate.text
    if any(model.burst != limit.model.burst for model in study.models):
        text += f", burst {limit.model.burst}"
    if any(model.key != limit.model.key for model in study.models):
        text += f", by {limit.model.key}"
    return text


def _describe_model(study: Study) -> str:
    sizes = " or ".join(dict.fromkeys(str(model.burst) for model in study.models if model.burst))
    scope = " or ".join(
        "all requests together"
        if key is None
        else f"each {quote(key)} ({counted(study.count_clients(key), 'client')})"
        for key in dict.fromkeys(model.key for model in study.models)
    )
    first = study.models[0]
    limiter = f"{first.kind} of {sizes}" if sizes else first.kind
    return f"a {limiter} that {'rejects' if first.reject else 'queues'}, for {scope}"


def _shorten(key: str) -> str:
    return f"{key[:_KEY_WIDTH]}..." if len(key) > _KEY_WIDTH else key
