"""A study as JSON. docs/size-a-rate-limit.md lists the fields."""

from dataclasses import asdict

from answerkey_tools.replay import profile
from answerkey_tools.replay.reports import tables
from answerkey_tools.replay.settings.product import ProductSettings
from answerkey_tools.replay.simulate import CLIENTS_IN_BRIEF
from answerkey_tools.replay.study import LimitResult, Study


def document(study: Study) -> dict[str, object]:
    trace, model = study.trace, study.models[0]
    keyed = tables.keyed(study) if not study.limits else {model.key: study.arrivals[model.key]}
    return {
        "rows_moved": trace.rows_moved,
        "trace": {
            "forms": [form._asdict() for form in trace.formats],
            "client_fields": tables.client_fields(trace),
            "first_ns": str(study.times[0]),
            "last_ns": str(study.times[-1]),
            "lines": trace.lines,
            "clients": next((len(found.names) or None for found in keyed.values()), None),
        },
        "model": {"kind": tables.kind(model).replace(" ", "_"), "reject": model.reject},
        "limits": [_limit(study, limit) for limit in study.limits],
        "profile": _profile(study) if trace.options.profile else None,
        "warnings": study.warnings,
    }


def _limit(study: Study, limit: LimitResult) -> dict[str, object]:
    found = _figures(study, limit, CLIENTS_IN_BRIEF)
    if study.search:
        most = CLIENTS_IN_BRIEF if study.search.clients is None else None
        found["lowest"] = limit.lowest and {
            **_figures(study, limit.lowest, most),
            "requests": limit.lowest.rate.requests,
        }
    return found


def _figures(study: Study, limit: LimitResult, most: int | None) -> dict[str, object]:
    found, model = limit.summary, limit.model
    hardest_hit = [
        {"key": client.key, "requests": client.requests, tables.verb(model): client.hit}
        for client in found.hardest_hit[:most]
    ]
    count = len(study.arrivals[model.key].names)
    clients = {"clients": count, "clients_hit": found.clients_hit, "hardest_hit": hardest_hit}
    return {
        "limit": limit.rate.text,
        "window_ns": str(limit.rate.window),
        "burst": model.burst,
        "key": model.key,
        "requests": len(study.times),
        "delayed": found.delayed,
        "rejected": found.rejected,
        "wait_ns": {name: str(wait) for name, wait in found.waits.items()},
        "peak_queue": found.peak_queue,
        "drains_at_ns": None if found.drains_at is None else str(found.drains_at),
        "settings": {product: _settings(one) for product, one in limit.settings.items()} or None,
        **(clients if count else {}),
    }


def _settings(settings: ProductSettings) -> dict[str, list[str]]:
    return {**settings.sections, "notes": settings.notes, "warnings": settings.warnings}


def _profile(study: Study) -> dict[str, object]:
    step = study.trace.resolution
    peaks = profile.find_peaks(study.times, step)
    profile_clients = {
        key: profile.profile_clients(one, step) for key, one in tables.keyed(study).items()
    }
    return {
        "peaks": {w: {"requests": p.requests, "from_ns": str(p.start)} for w, p in peaks.items()},
        "clients": {key: asdict(one) for key, one in profile_clients.items()},
        "paths": [{"path": path, "requests": count} for path, count in study.trace.paths],
        "paths_short_by": study.trace.paths_short_by,
    }
