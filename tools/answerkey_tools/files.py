"""Writes files so that each is either whole or as it was."""

import os
from pathlib import Path

DRAFTS = ".answerkey-*.tmp"


def write_file(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(DRAFTS.replace("*", os.urandom(8).hex()))
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        error.filename = path
        raise
    finally:
        draft.unlink(missing_ok=True)
