"""Makes a key's results match its newest upload.

An event only says where to look. A consumer that writes must look again afterwards, and stops only
when the results match the upload. So the last writer leaves the key right. If that writer is killed
first, its message comes back and the next consumer repairs the key. A duplicate delivery may have
deleted that message, so a write that could be undone also sends a recheck: a delayed message, which
arrives after any such kill.

A link's job is solved once, however often its upload address is used: the first event claims it.
"""

import json
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from botocore.exceptions import ClientError

from answerkey.aws import keys
from answerkey.aws.capacity import Capacity
from answerkey.aws.errors import document, document_of
from answerkey.aws.telemetry import log_outcome
from answerkey.errors import InputError
from answerkey.messages import _, for_programmers, use_language
from answerkey.testsets.report import Report
from answerkey.version import VERSION
from uploads import messages
from uploads.answers import Answer, answer_upload
from uploads.events import Upload, recheck_message
from uploads.store import Record, State, Store, lost_race

FORMAT = 1
_MAX_ROUNDS = 6
_LARGEST_REPORT = 300_000  # in bytes; a larger report is kept only in the zip of answers
# In place of a larger report, a record names at most this many tests and skipped files.
_MAX_NOTABLE, _MAX_SKIPPED = 100, 1000
_GAVE_UP_STATUS = 503


class ContendedError(Exception):
    """The key kept changing. A later delivery of the message tries again."""


def solve(store: Store, capacity: Capacity) -> None:
    def is_done(state: State) -> bool:
        should_retry = _gave_up(state.record) and not store.upload.is_recheck
        return _is_settled(state, store.upload) and not should_retry

    _reconcile(store, partial(_publish_answer, capacity=capacity), is_done)


def give_up(store: Store) -> None:
    """Records that the retries ran out, unless the key has its result or a newer upload."""

    def is_done(state: State) -> bool:
        return _is_settled(state, store.upload) or _has_newer_upload(state, store.upload)

    _reconcile(store, _publish_fault, is_done)


def _has_newer_upload(state: State, upload: Upload) -> bool:
    """A newer upload has its own message and attempts, unless it only repeats a link's upload."""
    if upload.is_from_link:
        return False
    if upload.version not in {None, "null"} and state.source.version:
        return state.source.version != upload.version
    return upload.etag not in {"", state.source.etag}


def _reconcile(
    store: Store, publish: Callable[[Store, State], None], is_done: Callable[[State], bool]
) -> None:
    if not keys.is_legal(store.record_key):
        log_outcome("Unrecordable", key=store.key, cause="the record's key would pass 1,024 bytes")
        return
    for _round in range(_MAX_ROUNDS):
        try:
            if store.upload.is_from_link and not store.claim():
                return
            state = store.observe()
            if is_done(state):
                return
            with use_language(keys.language_of(store.key)):
                publish(store, state)
        except ClientError as error:
            if not lost_race(error):
                raise
    raise ContendedError


def _is_settled(state: State, upload: Upload) -> bool:
    """Whether the record names the answer that is there, and describes the right upload."""
    record, source = state.record, state.source
    if upload.is_recheck and source.deleted:
        # Someone may be emptying the bucket, so only a stray answer is a reason to write.
        return state.answer_sha256 in {None, record.get("answer_sha256")}
    if not record or record.get("answer_sha256") != state.answer_sha256:
        return False
    if upload.is_from_link:
        return True
    if source.version is None:  # all that is known of the upload is its event
        return record.get("source_etag") == source.etag or record.get("source_version") is None
    is_same_content = record.get("source_etag") == source.etag
    return is_same_content and record.get("source_version") == source.version


def _gave_up(record: Record) -> bool:
    return bool(record.get("error", {}).get("status") == _GAVE_UP_STATUS)


def _publish_answer(store: Store, state: State, capacity: Capacity) -> None:
    started = time.perf_counter()
    with ExitStack() as files:
        try:
            answer, error = answer_upload(store, state.source, files, capacity), None
        except InputError as refusal:
            answer, error = None, document_of(refusal)
        _publish(store, state, answer, error, time.perf_counter() - started)


def _publish_fault(store: Store, state: State) -> None:
    detail = _("repeated attempts ended in a fault, a timeout or a lack of memory")
    detail += for_programmers(
        ": see the batch function's log, then redrive the dead-letter queue or upload again"
    )
    _publish(store, state, None, document(_GAVE_UP_STATUS, "gave_up", detail), 0)


def _publish(
    store: Store, state: State, answer: Answer | None, error: Record | None, seconds: float
) -> None:
    source = state.source
    record: Record = {
        "format": FORMAT,
        "status": "solved" if answer else "failed",
        "source_key": store.key,
        "source_etag": source.etag,
        "source_version": source.version,
        "answer_key": store.answer_key if answer else None,
        "answer_sha256": answer.sha256 if answer else None,
        "seconds": round(seconds, 6),
        "release": VERSION,
    }
    if error:
        record["error"] = error
    if answer and answer.report:
        record |= {"tests": answer.report.counts, "faults": answer.report.test_set.faults}
        report = answer.report.to_json()
        if len(json.dumps(report)) <= _LARGEST_REPORT:
            record["report"] = report
        else:
            record |= _summarize(answer.report)
    if answer and answer.warning:
        record["warning"] = answer.warning
    if answer and answer.notice:
        record["notice"] = answer.notice
    # Unless this is a first answer, the answer's key may end up as a slower consumer saw it: empty,
    # or with the same bytes. That consumer's conditional write would then succeed, so a recheck is
    # needed. A link needs no recheck, because it is served only the answer that its record names.
    is_first_answer = answer and not state.answer_etag
    if not is_first_answer and not store.upload.is_from_link:
        messages.send_later(recheck_message(store.bucket, store.key, source.etag, source.version))
    store.publish(state, record, answer.file if answer else None)
    log_outcome("Solved" if answer else "Failed", key=store.key, bytes=source.size, seconds=seconds)


def _summarize(report: Report) -> Record:
    """Lists the failed tests, then the tests with a warning or notice, and the skipped files."""
    notable = [
        outcome for outcome in report.outcomes if outcome.error or outcome.warning or outcome.notice
    ]
    listed = sorted(notable, key=lambda outcome: not outcome.error)[:_MAX_NOTABLE]
    return {
        "notable": [outcome.to_json() for outcome in listed],
        "notable_count": len(notable),
        "warnings": sum(1 for outcome in notable if outcome.warning),
        "skipped_files": _list_skipped(report.test_set.skipped),
    }


def _list_skipped(skipped: dict[str, str]) -> list[Record]:
    """Puts the rarest reasons first, so that many hidden files cannot crowd out one inner zip."""
    counts = Counter(skipped.values())
    names = sorted(skipped, key=lambda name: counts[skipped[name]])
    return [{"name": name, "reason": skipped[name]} for name in names[:_MAX_SKIPPED]]
