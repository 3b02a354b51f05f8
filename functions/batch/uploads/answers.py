"""Makes the answer to one upload: an input, or a zip of tests."""

import hashlib
import io
import json
import shutil
import tempfile
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import IO

from answerkey import problems
from answerkey.aws import keys
from answerkey.aws.capacity import Capacity, Size, measure
from answerkey.aws.errors import TooLargeError
from answerkey.aws.links import LinkCapacity, judge_sized
from answerkey.errors import InputError
from answerkey.messages import _, for_programmers
from answerkey.operations.limits import noting_limits
from answerkey.operations.solve import solve
from answerkey.quoting import quote
from answerkey.testsets.files import Archive
from answerkey.testsets.pairing import TestPair, find_tests
from answerkey.testsets.report import REPORT_NAME, Report, Status, TestOutcome, answer_test
from answerkey.text.unpack import check_size
from answerkey.zips import zip_writer
from uploads.store import Store, UploadVersion

MAX_ZIP_WORK = 4 * 10**9  # the smallest function allowed finishes this in time
_PER_BYTE, _PER_NUMBER = 2, 40  # bytes of memory
_USE_BATCH = ", or use `answerkey batch --stack`, which sends each test by itself"


@dataclass(frozen=True)
class Answer:
    file: IO[bytes]
    sha256: str
    report: Report | None = None  # for a zip
    warning: str | None = None  # which of the judge's limits a single input breaks
    notice: str | None = None  # which of its lines were skipped as titles


def answer_upload(
    store: Store, source: UploadVersion, files: ExitStack, capacity: Capacity
) -> Answer:
    """The answer stays open for as long as `files` does."""
    if source.deleted:
        raise InputError(_("the upload was deleted before it was solved: upload it again"))
    if not (folder := keys.problem_of(store.key)):
        raise InputError(f"upload to {keys.INPUTS}PROBLEM/NAME, not beside the problems' folders")
    problem = problems.load(folder)
    if not keys.is_legal(store.answer_key):
        raise InputError("the answer's key would pass S3's 1,024 bytes: use a shorter name")
    check_size(source.size)
    if store.upload.is_of_a_link:
        problem, capacity = (
            judge_sized(problem),
            LinkCapacity(capacity.context, "BatchMemorySize", problem),
        )
    if not keys.is_zip(store.key):
        capacity.require(Size(source.size), _PER_BYTE, _PER_NUMBER)
        data = store.open(source).read()
        capacity.admit(data, per_byte=_PER_BYTE, per_number=_PER_NUMBER)
        problem, notes = noting_limits(problem)
        notices = list[str]()
        text = solve(problem.with_notice_handler(notices.append), data)
        sha256, notice = hashlib.sha256(text).hexdigest(), next(iter(notices), None)
        return Answer(io.BytesIO(text), sha256, warning=notes[0], notice=notice)

    # Both zips stay on disk, to leave the memory to the tests. They have no names there, so even a
    # kill leaves nothing behind.
    upload = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    answers = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(store.open(source), upload)
    with closing(Archive(upload)) as tests:
        report = _answer_set(problem, tests, answers, capacity)
    answers.seek(0)
    sha256 = hashlib.file_digest(answers, "sha256").hexdigest()
    answers.seek(0)
    return Answer(answers, sha256, report)


def _answer_set(
    problem: problems.Problem, files: Archive, answers: IO[bytes], capacity: Capacity
) -> Report:
    found = find_tests(problem, files)
    refusals = _weigh(files, found.tests, capacity)
    with zip_writer(answers) as add:

        def save(test: TestPair, answer: bytes) -> None:
            add(test.written_as, answer)

        outcomes, slowest = [], 0.0
        for test in found.tests:
            before = capacity.seconds_left()
            if before < slowest + capacity.seconds / 10:  # the function is slower than estimated
                cause = _(
                    "the zip takes longer than the function's {most} seconds: split it",
                    most=round(capacity.seconds),
                )
                raise TooLargeError(cause + for_programmers(_USE_BATCH))
            if test in refusals:
                outcomes.append(TestOutcome(test, Status.FAILED, error=refusals[test]))
            else:
                outcomes.append(answer_test(files, test, partial(solve, problem), save, problem))
            slowest = max(slowest, before - capacity.seconds_left())
        report = Report(problem.name, found, outcomes)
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


def _weigh(files: Archive, tests: list[TestPair], capacity: Capacity) -> dict[TestPair, InputError]:
    """Refuses a zip that is too much work. Returns the tests that need too much memory."""
    limit = int(min(MAX_ZIP_WORK, capacity.work))
    work, refusals = 0, dict[TestPair, InputError]()
    for test in tests:
        size = Size()
        try:
            for name in [test.input, test.answer][: 1 + test.has_answer]:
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
