"""Makes the answer to one upload: an input, or a zip of tests."""

import io
import json
import shutil
import tempfile
import zipfile
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import IO

from answerkey import problems
from answerkey.aws import keys
from answerkey.errors import InputError, quote
from answerkey.operations.solve import solve
from answerkey.testsets.files import Archive
from answerkey.testsets.pairing import Test, find_tests
from answerkey.testsets.report import REPORT, report, run_test
from answerkey.text.unpack import check_size
from uploads.store import Record, Store, Version


def answer_upload(store: Store, source: Version, files: ExitStack) -> tuple[IO[bytes], Record]:
    """The answer, open for as long as `files` is, and anything more for its record."""
    if source.deleted:
        raise InputError("the upload was deleted before it was solved: upload it again")
    if not (folder := keys.problem_of(store.key)):
        raise InputError(f"upload to {keys.INPUTS}PROBLEM/NAME, not beside the problems' folders")
    problem = problems.load(folder)
    if not keys.is_legal(store.answer_key):
        raise InputError("the answer's key would pass S3's 1,024 bytes: use a shorter name")
    check_size(source.size)
    if not keys.is_zip(store.key):
        return io.BytesIO(solve(problem, store.open(source).read())), {}

    # Both zips stay on disk, which leaves the memory to the largest test.
    upload = files.enter_context(tempfile.NamedTemporaryFile())  # noqa: SIM115
    answers = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(store.open(source), upload)
    upload.flush()
    with closing(Archive(Path(upload.name))) as tests:
        return answers, {"tests": _answer_set(problem, tests, answers)}


def _answer_set(problem: problems.Problem, tests: Archive, answers: IO[bytes]) -> object:
    layout = find_tests(problem, tests)
    with zipfile.ZipFile(answers, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:

        def save(test: Test, answer: bytes) -> None:
            packed.writestr(test.written_as, answer)

        outcomes = [run_test(tests, test, partial(solve, problem), save) for test in layout.tests]
        summary = report(problem.name, layout, outcomes)
        packed.writestr(REPORT, json.dumps(summary, indent=2))
    if all(outcome.status == "failed" for outcome in outcomes):
        first = summary["tests"][0]
        raise InputError(
            f"every test failed, {quote(first['input'])} with {first['error']['detail']}"
        )
    return summary["counts"]
