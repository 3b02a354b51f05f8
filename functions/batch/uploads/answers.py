"""Makes the answer to one upload: an input, or a zip of tests."""

import hashlib
import io
import json
import shutil
import tempfile
import zipfile
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from answerkey import problems
from answerkey.aws import keys
from answerkey.errors import InputError, quote
from answerkey.operations.solve import solve
from answerkey.testsets.files import Archive
from answerkey.testsets.pairing import Test, find_tests
from answerkey.testsets.report import REPORT_NAME, Report, Status, answer_test
from answerkey.text.unpack import check_size
from uploads.store import Store, Version


@dataclass(frozen=True)
class Answer:
    file: IO[bytes]
    sha256: str
    report: Report | None = None  # for a zip


def answer_upload(store: Store, source: Version, files: ExitStack) -> Answer:
    """The answer stays open for as long as `files` does."""
    if source.deleted:
        raise InputError("the upload was deleted before it was solved: upload it again")
    if not (folder := keys.problem_of(store.key)):
        raise InputError(f"upload to {keys.INPUTS}PROBLEM/NAME, not beside the problems' folders")
    problem = problems.load(folder)
    if not keys.is_legal(store.answer_key):
        raise InputError("the answer's key would pass S3's 1,024 bytes: use a shorter name")
    check_size(source.size)
    if not keys.is_zip(store.key):
        text = solve(problem, store.open(source).read())
        return Answer(io.BytesIO(text), hashlib.sha256(text).hexdigest())

    # Both zips stay on disk, which leaves the memory to the largest test.
    upload = files.enter_context(tempfile.NamedTemporaryFile())  # noqa: SIM115
    answers = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(store.open(source), upload)
    upload.flush()
    with closing(Archive(Path(upload.name))) as tests:
        report = _answer_set(problem, tests, answers)
    answers.seek(0)
    sha256 = hashlib.file_digest(answers, "sha256").hexdigest()
    answers.seek(0)
    return Answer(answers, sha256, report)


def _answer_set(problem: problems.Problem, files: Archive, answers: IO[bytes]) -> Report:
    found = find_tests(problem, files)
    with zipfile.ZipFile(answers, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:

        def save(test: Test, answer: bytes) -> None:
            packed.writestr(test.written_as, answer)

        outcomes = [answer_test(files, test, partial(solve, problem), save) for test in found.tests]
        report = Report(problem.name, found, outcomes)
        packed.writestr(REPORT_NAME, json.dumps(report.to_json(), indent=2))
    if all(outcome.status is Status.FAILED for outcome in outcomes):
        first = outcomes[0]
        raise InputError(f"every test failed, {quote(first.test.input)} with {first.error}")
    return report
