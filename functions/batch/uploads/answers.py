"""Makes the answer to one upload: an input, or a zip of tests."""

import hashlib
import io
import json
import shutil
import tempfile
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import IO, TYPE_CHECKING

from answerkey import problems
from answerkey.aws import keys
from answerkey.aws.capacity import Capacity, Size, measure
from answerkey.aws.errors import TooLargeError
from answerkey.aws.links import LinkCapacity, limit_to_judge_size
from answerkey.errors import InputError
from answerkey.messages import _, for_programmers
from answerkey.operations.limits import with_limit_warnings
from answerkey.operations.solve import solve
from answerkey.quoting import quote
from answerkey.testsets.files import Archive
from answerkey.testsets.pairing import TestPair, find_tests
from answerkey.testsets.report import REPORT_NAME, Report, Status, TestOutcome, answer_test
from answerkey.text.unpack import check_size
from answerkey.zips import zip_writer
from uploads.store import Store, UploadVersion

if TYPE_CHECKING:
    from botocore.response import StreamingBody

MAX_ZIP_WORK = 4 * 10**9  # the smallest function allowed finishes this in time
_PER_BYTE, _PER_NUMBER = 2, 40  # the bytes of memory that a byte and a number of a test need
_USE_BATCH = ", or use `answerkey batch --stack`, which sends each test by itself"


@dataclass(frozen=True)
class Answer:
    file: IO[bytes]
    sha256: str
    report: Report | None = None  # only a zip has a report
    warning: str | None = None  # which of the judge's limits a single input breaks
    notice: str | None = None  # which of its lines were skipped as titles


def answer_upload(
    store: Store, source: UploadVersion, files: ExitStack, capacity: Capacity
) -> Answer:
    """Solves the upload. The answer's file stays open for as long as `files` does."""
    if source.deleted:
        raise InputError(_("the upload was deleted before it was solved: upload it again"))
    if not (folder := keys.problem_of(store.key)):
        raise InputError(f"upload to {keys.INPUTS}PROBLEM/NAME, not beside the problems' folders")
    problem = problems.load(folder)
    if not keys.is_legal(store.answer_key):
        raise InputError("the answer's key would pass S3's 1,024 bytes: use a shorter name")
    check_size(source.size)
    if store.upload.is_from_link:
        problem = limit_to_judge_size(problem)
        capacity = LinkCapacity(capacity.context, "BatchMemorySize", problem)
    if keys.is_zip(store.key):
        return _answer_zip(problem, store.open(source), files, capacity)
    capacity.require(Size(source.size), _PER_BYTE, _PER_NUMBER)
    return _answer_input(problem, store.open(source).read(), capacity)


def _answer_input(problem: problems.Problem, data: bytes, capacity: Capacity) -> Answer:
    capacity.admit(data, per_byte=_PER_BYTE, per_number=_PER_NUMBER)
    problem, warnings = with_limit_warnings(problem)
    notices = list[str]()
    text = solve(problem.with_notice_handler(notices.append), data)
    sha256 = hashlib.sha256(text).hexdigest()
    notice = notices[0] if notices else None
    return Answer(io.BytesIO(text), sha256, warning=warnings[0], notice=notice)


def _answer_zip(
    problem: problems.Problem, body: "StreamingBody", files: ExitStack, capacity: Capacity
) -> Answer:
    # Both zips stay on disk, to leave the memory to the tests. They have no names there, so even a
    # kill leaves nothing behind.
    upload = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    answers = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(body, upload)
    with closing(Archive(upload)) as tests:
        report = _answer_set(problem, tests, answers, capacity)
    answers.seek(0)
    sha256 = hashlib.file_digest(answers, "sha256").hexdigest()
    answers.seek(0)
    return Answer(answers, sha256, report)


def _answer_set(
    problem: problems.Problem, files: Archive, answers: IO[bytes], capacity: Capacity
) -> Report:
    test_set = find_tests(problem, files)
    refusals = _check_capacity(files, test_set.tests, capacity)
    with zip_writer(answers) as add:

        def save(test: TestPair, answer: bytes) -> None:
            add(test.written_as, answer)

        outcomes = []
        slowest = 0.0
        for test in test_set.tests:
            seconds_left = capacity.seconds_left()
            if seconds_left < slowest + capacity.seconds / 10:  # the estimate was too low
                cause = _(
                    "the zip takes longer than the function's {most} seconds: split it",
                    most=round(capacity.seconds),
                )
                raise TooLargeError(cause + for_programmers(_USE_BATCH))
            if test in refusals:
                outcomes.append(TestOutcome(test, Status.FAILED, error=refusals[test]))
            else:
                outcomes.append(answer_test(files, test, partial(solve, problem), save, problem))
            slowest = max(slowest, seconds_left - capacity.seconds_left())
        report = Report(problem.name, test_set, outcomes)
        add(REPORT_NAME, json.dumps(report.to_json(), indent=2).encode())
    if all(outcome.status is Status.FAILED for outcome in outcomes):
        first = outcomes[0]
        raise InputError(
            _(
                "every test failed, {name} with {error}",
                name=quote(first.test.input),
                error=first.error,
            )
        )
    return report


def _check_capacity(
    files: Archive, tests: list[TestPair], capacity: Capacity
) -> dict[TestPair, InputError]:
    """Refuses a zip that is too much work. Returns the tests that need too much memory."""
    limit = int(min(MAX_ZIP_WORK, capacity.work))
    work = 0
    refusals: dict[TestPair, InputError] = {}
    for test in tests:
        size = Size()
        try:
            names = [test.input, test.answer] if test.has_answer else [test.input]
            for name in names:
                capacity.require(Size(files.entries[name].file_size), _PER_BYTE, _PER_NUMBER)
                with suppress(InputError):  # the test will report a damaged file
                    size = size.plus(measure(files.read(name), limit))
            capacity.require(size, _PER_BYTE, _PER_NUMBER)
        except TooLargeError as error:
            refusals[test] = error.with_traceback(None)
        work += size.work
        if work > limit:
            cause = _(
                "the zip is past the limit of {most} units of work (1 for each byte and 10 for "
                "each number): split it",
                most=limit,
            )
            raise TooLargeError(cause + for_programmers(_USE_BATCH))
    return refusals
