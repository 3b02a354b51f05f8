"""Caches files from one run to the next, since making them takes seconds or minutes."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from answerkey_tools.files import write_file
from answerkey_tools.judge.testcase import Test
from answerkey_tools.scratch import remove_tree

_INDEX = ".index.json"  # The index is written last, so a folder that has one is complete.


def cached(folder: Path, digest: str, make: Callable[[], object]) -> Any:
    """Returns the result of `make`, read back from JSON. `make` may write files into `folder`.

    `make` is skipped if the last call had the same digest, and the folder's files are unchanged.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        saved = json.loads((folder / _INDEX).read_bytes())
        if saved["digest"] == digest and saved["stamps"] == _file_stamps(folder):
            return saved["made"]
    remove_tree(folder)
    folder.mkdir(parents=True)
    index = json.dumps({"made": make(), "digest": digest, "stamps": _file_stamps(folder)})
    write_file(folder / _INDEX, index.encode())
    return json.loads(index)["made"]


def cached_tests(folder: Path, digest: str, make: Callable[[], list[Test]]) -> list[Test]:
    def make_rows() -> object:
        return [[t.name, t.reason, t.input.name, t.answer.name, sorted(t.groups)] for t in make()]

    return [
        Test(name, reason, folder / input_name, folder / answer_name, frozenset(groups))
        for name, reason, input_name, answer_name, groups in cached(folder, digest, make_rows)
    ]


def _file_stamps(folder: Path) -> dict[str, list[int]]:
    paths = (Path(parent, name) for parent, _folders, names in os.walk(folder) for name in names)
    stats = {str(path.relative_to(folder)): path.lstat() for path in paths}
    stats.pop(_INDEX, None)
    return {name: [stat.st_size, stat.st_mtime_ns] for name, stat in stats.items()}
