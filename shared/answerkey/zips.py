"""Writes zip files whose bytes do not depend on the time, the user or the system."""

import stat
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

_UNIX = 3


@contextmanager
def zip_writer(file: IO[bytes]) -> Iterator[Callable[[str, bytes], None]]:
    """Yields a function that adds one file to the zip, given its name and its content."""
    with zipfile.ZipFile(file, "w") as archive:

        def add(name: str, content: bytes) -> None:
            entry = zipfile.ZipInfo(name)  # Its date is 1 January 1980.
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            # On digits, a higher level takes several times as long and saves little.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)

        yield add
