"""Temporary folders. Each new one first clears those that a killed command left behind."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX, _DIGITS = "answerkey-scratch-", 16

if sys.platform == "win32":  # there, only `package` needs a scratch folder

    @contextmanager
    def scratch_folder() -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)

else:
    import fcntl

    @contextmanager
    def scratch_folder() -> Iterator[Path]:
        """Yields a new folder and locks it. The system drops the lock however the process ends."""
        parent = Path(tempfile.gettempdir()).resolve()
        for folder in parent.glob(_PREFIX + "[0-9a-f]" * _DIGITS):
            with suppress(OSError):  # the folder is in use, or it is another user's
                _remove_if_abandoned(folder)
        folder = parent / (_PREFIX + os.urandom(_DIGITS // 2).hex())
        draft = Path(tempfile.mkdtemp(dir=parent))
        with _lock(draft):
            # If it had this name before the lock, another command could remove it as abandoned.
            draft.rename(folder)
            try:
                yield folder
            finally:
                remove_tree(folder)

    def _remove_if_abandoned(folder: Path) -> None:
        with _lock(folder):
            if folder.stat().st_uid == os.getuid():
                remove_tree(folder)

    @contextmanager
    def _lock(folder: Path) -> Iterator[None]:
        handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
        finally:
            os.close(handle)


def remove_tree(folder: Path) -> None:
    """Removes a folder, even with parts that are unreadable or too deep for `shutil.rmtree`."""
    with suppress(OSError, RecursionError):
        shutil.rmtree(folder)
    if folder.exists():
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, folder], env={}, capture_output=True, check=False)
