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

if sys.platform == "win32":  # where only `package` needs one

    @contextmanager
    def scratch_folder() -> Iterator[Path]:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)

else:
    import fcntl

    @contextmanager
    def scratch_folder() -> Iterator[Path]:
        """Its owner holds a lock on it, which the system drops however the owner ends."""
        parent = Path(tempfile.gettempdir()).resolve()
        for folder in parent.glob(_PREFIX + "[0-9a-f]" * _DIGITS):
            with suppress(OSError):  # it is in use, or it is another user's
                _clear_if_left(folder)
        folder = parent / (_PREFIX + os.urandom(_DIGITS // 2).hex())
        draft = Path(tempfile.mkdtemp(dir=parent))
        with _locked(draft):
            draft.rename(folder)  # only now, or another command could take it for one that is left
            try:
                yield folder
            finally:
                remove_tree(folder)

    def _clear_if_left(folder: Path) -> None:
        with _locked(folder):
            if folder.stat().st_uid == os.getuid():
                remove_tree(folder)

    @contextmanager
    def _locked(folder: Path) -> Iterator[None]:
        handle = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
        finally:
            os.close(handle)


def remove_tree(folder: Path) -> None:
    """A program may leave folders that are closed, or too deep for `shutil.rmtree`."""
    with suppress(OSError, RecursionError):
        shutil.rmtree(folder)
    if folder.exists():
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, folder], env={}, capture_output=True, check=False)
