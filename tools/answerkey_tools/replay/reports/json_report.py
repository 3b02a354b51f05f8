"""Makes a study's JSON. docs/size-a-rate-limit.md lists the fields."""

from dataclasses import asdict

from answerkey_tools.replay import profile
from answerkey_tools.replay.reports import tables
from answerkey_tools.replay.study import LimitResult, Study


def to_json(study: Study) -> dict[str, object]:
    trace, model = study.trace, study.models[0]
    keyed = [study.arrivals[model.key]] if study.limits else tables.keyed_arrivals(study).values()
    return {
        "rows_moved": trace.rows_moved,
        "trace": {
            "forms": [file_format._asdict() for file_format in trace.formats],
            "client_fields": tables.client_fields(study),
            "first_ns": str(study.times[0]),
            "last_ns": str(study.times[-1]),
            "lines": trace.lines,
            "clients": next((len(arrivals.names) or None for arrivals in keyed), None),
        },
        "model": {"kind": model.kind.replace(" ", "_"), "reject": model.reject},
        "limits": [_limit(study, limit) for limit in study.limits],
        "profile": _profile(study) if trace.options.profile else None,
        "warnings": study.warnings,
    }


def _limit(study: Study, limit: LimitResult) -> dict[str, object]:
    figures = _figures(study, limit, tables.CLIENTS_IN_BRIEF)
    if study.search and limit.lowest:
        max_listed = tables.CLIENTS_IN_BRIEF if study.search.clients is None else None
        lowest = _figures(study, limit.lowest, max_listed)
        figures["lowest"] = lowest | {"requests": limit.lowest.rate.requests}
    elif study.search:
        figures["lowest"] = None
    return figures


def _figures(study: Study, limit: LimitResult, max_listed: int | None) -> dict[str, object]:
    summary, model = limit.summary, limit.model
    settings = {
        name: {**product.sections, "notes": product.notes, "warnings": product.warnings}
        for name, product in limit.settings.items()
    }
    figures: dict[str, object] = {
        "limit": limit.rate.text,
        "window_ns": str(limit.rate.window),
        "burst": model.burst,
        "key": model.key,
        "requests": len(study.times),
        "delayed": summary.delayed,
        "rejected": summary.rejected,
        "wait_ns": {name: str(wait) for name, wait in summary.waits.items()},
        "peak_queue": summary.peak_queue,
        "drains_at_ns": None if summary.drains_at is None else str(summary.drains_at),
        "settings": settings or None,
    }
    if clients := study.count_clients(model.key):
        hardest = [
            {"key": client.key, "requests": client.requests, model.verb: client.hit}
            for client in summary.hardest_hit[:max_listed]
        ]
        figures |= {"clients": clients, "clients_hit": summary.clients_hit, "hardest_hit": hardest}
    return figures


def _profile(study: Study) -> dict[str, object]:
    step = study.trace.resolution
    return {
        "peaks": {
            window: {"requests": peak.requests, "from_ns": str(peak.start)}
            for window, peak in profile.find_peaks(study.times, step).items()
        },
        "clients": {
            key: asdict(profile.profile_clients(arrivals, step))
            for key, arrivals in tables.keyed_arrivals(study).items()
        },
        "paths": [{"path": path, "requests": count} for path, count in study.trace.paths],
        "paths_short_by": study.trace.paths_short_by,
    }
