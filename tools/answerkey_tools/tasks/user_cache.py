"""Provides the folder where `grade`, which has no `--out`, caches a problem's tests and timing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from answerkey_tools.digests import digest_of
from answerkey_tools.errors import CallError


@contextmanager
def lock_cache_folder(problem: Path) -> Iterator[Path]:
    """Locks the folder, so that a second command on the same problem waits for the first."""
    import fcntl  # Windows has no fcntl, and `--help` must still work there.

    home = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    folder = home.resolve() / "answerkey" / digest_of(str(problem.resolve()))[:16]
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("ab")
    except OSError as error:
        raise CallError(
            f"{folder}: {error.strerror}. Set XDG_CACHE_HOME to a folder that you may write to"
        ) from None
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder
