"""Makes the answer to one upload."""

import io
from contextlib import ExitStack
from typing import IO

from answerkey import problems
from answerkey.aws import keys
from answerkey.aws.batch.store import Record, Source, Store
from answerkey.errors import InputError
from answerkey.operations.solving import solve
from answerkey.text.packing import check_size


def answer_upload(
    store: Store, source: Source, files: ExitStack
) -> tuple[IO[bytes] | None, Record]:
    """The answer, open for as long as `files` is, and anything more for its record."""
    if source.deleted:
        raise InputError("the upload was deleted before it was solved: upload it again")
    if not (folder := keys.problem_of(store.key)):
        raise InputError(f"upload to {keys.INPUTS}PROBLEM/NAME, not beside the problems' folders")
    problem = problems.load(folder)
    if not keys.is_legal(store.answer_key):
        raise InputError("the answer's key would pass S3's 1,024 bytes: use a shorter name")
    check_size(source.size)
    return io.BytesIO(solve(problem, store.open(source).read())), {}
