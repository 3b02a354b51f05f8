"""A study as text and as JSON."""

from dataclasses import asdict

from answerkey.errors import counted, quote
from answerkey_tools import console, display
from answerkey_tools.replay.simulate import PERCENTILES, Model
from answerkey_tools.replay.study import Limit, Study
from answerkey_tools.replay.units import show_duration, show_share, show_time

_PRODUCTS = {"nginx": "nginx", "api_gateway": "API Gateway"}
_KEY_WIDTH = 80


def document(study: Study) -> dict[str, object]:
    times, model = study.arrivals.times, study.model
    limits = [_limit_document(study, limit) for limit in study.limits]
    for limit, lowest in zip(limits, study.lowest, strict=False):
        limit["lowest"] = lowest and {
            "requests": lowest.rate.requests,
            "limit": lowest.rate.text,
            "settings": _settings_document(lowest),
        }
    return {
        "rows_moved": study.arrivals.moved,
        "trace": {
            "read_as": study.trace.read_as,
            "first_ns": str(times[0]),
            "last_ns": str(times[-1]),
            "lines": study.trace.lines,
            "clients": len(study.arrivals.names) or None,
        },
        "model": {"kind": _kind(model).replace(" ", "_"), **asdict(model)},
        "limits": limits,
        "warnings": study.warnings,
    }


def _limit_document(study: Study, limit: Limit) -> dict[str, object]:
    found = limit.summary
    hardest = [
        {"key": client.key, "requests": client.requests, _hit(study.model): client.hit}
        for client in found.hardest
    ]
    clients = {"clients_hit": found.clients_hit, "hardest_hit": hardest}
    return {
        "limit": limit.rate.text,
        "window_ns": str(limit.rate.window),
        "requests": len(study.arrivals.times),
        "delayed": found.delayed,
        "rejected": found.rejected,
        "wait_ns": {name: str(wait) for name, wait in found.waits.items()},
        "peak_queue": found.peak_queue,
        "drains_at_ns": None if found.drains is None else str(found.drains),
        "settings": _settings_document(limit),
        **(clients if study.arrivals.names else {}),
    }


def _settings_document(limit: Limit) -> object:
    return {product: asdict(settings) for product, settings in limit.settings.items()} or None


def show(study: Study) -> None:
    _show_limits(study)
    console.write_lines(["", *_trace_lines(study), *_model_lines(study)])
    for limit in study.limits:
        _show_clients(study, limit)
    by_rate = {limit.rate.text: limit for limit in study.limits + study.lowest if limit}
    for text, limit in by_rate.items():
        for product, settings in limit.settings.items():
            lines = [f"  {line}" for line in settings.lines + [f"# {n}" for n in settings.notes]]
            console.write_lines(["", f"{_PRODUCTS[product]} for {text}:", *lines])


def _show_limits(study: Study) -> None:
    requests, rows = len(study.arrivals.times), []
    queued = ["delayed", *PERCENTILES, "peak queue", "drains"]
    headings = ["limit", "requests", *(["rejected", "share"] if study.model.reject else queued)]
    for limit in study.limits:
        found, row = limit.summary, [limit.rate.text, requests]
        if study.model.reject:
            row += [found.rejected, show_share(found.rejected, requests)]
        else:
            row += [found.delayed, *map(show_duration, found.waits.values()), found.peak_queue]
            row.append("never forms" if found.drains is None else show_time(found.drains))
        rows.append(row)
    if study.goal:
        headings.append(f"lowest for {study.goal.text}")
        for row, lowest in zip(rows, study.lowest, strict=True):
            row.append(lowest.rate.text if lowest else "none: raise --burst")
    display.table(headings, rows, right=range(1, 4 if study.model.reject else 8))


def _trace_lines(study: Study) -> list[str]:
    times, moved = study.arrivals.times, study.arrivals.moved
    kinds = ", ".join(f"{kind} {count}" for kind, count in study.trace.lines.items())
    return [
        f"Read:   {study.trace.read_as}",
        f"Times:  {show_time(times[0])} to {show_time(times[-1])}",
        f"Lines:  {kinds}",
        *[f"The trace was out of order: sorting moved {counted(moved, 'row')}."] * (moved > 0),
    ]


def _model_lines(study: Study) -> list[str]:
    model, whom = study.model, "all requests together"
    if model.key is not None:
        whom = f"each {quote(model.key)} ({counted(len(study.arrivals.names), 'client')})"
    size, action = (
        f" of {model.burst}" if model.burst else "",
        "rejects" if model.reject else "queues",
    )
    line = f"Model:  a {_kind(model)}{size} that {action}, for {whom}"
    advice = "nginx and API Gateway have no sliding window: for their settings, add --burst N."
    return [line] if model.burst else [line, advice]


def _show_clients(study: Study, limit: Limit) -> None:
    if not (found := limit.summary).hardest:
        return
    hit = counted(found.clients_hit, "client")
    console.write_lines(["", f"{limit.rate.text} hits {hit}. The hardest hit:"])
    rows = [
        [_shorten(client.key), client.requests, client.hit, show_share(client.hit, client.requests)]
        for client in found.hardest
    ]
    display.table(["client", "requests", _hit(study.model), "share"], rows, right=range(1, 4))


def _shorten(key: str) -> str:
    return f"{key[:_KEY_WIDTH]}..." if len(key) > _KEY_WIDTH else key or "(empty)"


def _kind(model: Model) -> str:
    return "token bucket" if model.burst else "sliding window"


def _hit(model: Model) -> str:
    return "rejected" if model.reject else "delayed"
