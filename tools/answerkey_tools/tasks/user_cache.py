"""Where `grade` keeps a problem's built tests and its time limit, since it has no `--out`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from answerkey_tools.digests import digest_of
from answerkey_tools.errors import CallError


@contextmanager
def cache_folder_of(problem: Path) -> Iterator[Path]:
    """A second command on the same problem waits for the first."""
    import fcntl  # the help must still start on Windows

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
