"""Finds a tool and its files on this machine."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from answerkey.testsets.pairing import natural_order


def find_tool(name: str, places: Iterable[str] = ()) -> str | None:
    """Finds a tool on PATH or else in `places`. Mono starts an `.exe`, so that needs no run bit."""
    folders = [*os.get_exec_path(), *(str(path) for place in places for path in find_paths(place))]
    mode = os.R_OK if name.endswith(".exe") else os.X_OK
    return shutil.which(name, mode, os.pathsep.join(folders))


def find_paths(pattern: str, folder: Path = Path("/")) -> list[Path]:
    """Returns a glob's matches in natural order. A relative pattern starts from `folder`."""
    start = Path("/") if pattern.startswith("/") else folder
    return sorted(start.glob(pattern.lstrip("/")), key=lambda path: natural_order(str(path)))


def find_newest(pattern: str, folder: Path) -> list[Path]:
    """Returns the matches that lie in the folder with the highest version."""
    paths = find_paths(pattern, folder)
    return [path for path in paths if path.parent == paths[-1].parent]
