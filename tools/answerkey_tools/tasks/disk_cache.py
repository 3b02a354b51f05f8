"""Keeps files from one run to the next, since making them takes seconds or minutes."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from answerkey_tools.files import write_file
from answerkey_tools.judge.cases import Test
from answerkey_tools.scratch import remove_tree

_INDEX = ".index.json"  # it is written last, so a folder that has one is whole


def kept(folder: Path, digest: str, make: Callable[[], object]) -> Any:
    """What `make` returned, as JSON holds it. It may also write files into `folder`.

    It is called unless the digest is that of the last call, and those files are unchanged.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        saved = json.loads((folder / _INDEX).read_bytes())
        if (saved["digest"], saved["stamps"]) == (digest, _stamps(folder)):
            return saved["made"]
    remove_tree(folder)
    folder.mkdir(parents=True)
    index = json.dumps({"made": make(), "digest": digest, "stamps": _stamps(folder)})
    write_file(folder / _INDEX, index.encode())
    return json.loads(index)["made"]


def kept_tests(folder: Path, digest: str, make: Callable[[], list[Test]]) -> list[Test]:
    def listed() -> object:
        return [[t.name, t.reason, t.input.name, t.answer.name, sorted(t.groups)] for t in make()]

    return [
        Test(name, reason, folder / data, folder / answer, frozenset(groups))
        for name, reason, data, answer, groups in kept(folder, digest, listed)
    ]


def _stamps(folder: Path) -> dict[str, list[int]]:
    paths = (Path(parent, name) for parent, _folders, names in os.walk(folder) for name in names)
    facts = {str(path.relative_to(folder)): path.lstat() for path in paths}
    return {name: [one.st_size, one.st_mtime_ns] for name, one in facts.items() if name != _INDEX}
