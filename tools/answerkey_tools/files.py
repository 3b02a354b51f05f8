"""Writes files atomically, so that each is either complete or unchanged."""

import os
from pathlib import Path

DRAFTS = ".answerkey-*.tmp"  # the glob of the temporary files that are renamed into place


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


def write_named(path: Path, data: bytes) -> None:
    """Writes a file that the user named. A link, pipe or device is written to, not replaced."""
    if path.is_symlink() or (path.exists() and not path.is_file()):
        path.write_bytes(data)
    else:
        write_file(path, data)
