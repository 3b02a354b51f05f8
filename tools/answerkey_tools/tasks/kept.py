"""Keeps a task's tests from one run to the next, since making them takes seconds."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from answerkey_tools.files import write_file
from answerkey_tools.judge.task import Test
from answerkey_tools.scratch import remove_tree

_INDEX = "index.json"  # it is written last, so a folder that has one is whole


def kept_tests(folder: Path, digest: str, make: Callable[[], list[Test]]) -> list[Test]:
    """`make` writes them into `folder`. It is called unless they all lie there, unchanged."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        saved = json.loads((folder / _INDEX).read_bytes())
        tests = [
            Test(name, reason, folder / data, folder / answer, frozenset(groups))
            for name, reason, data, answer, groups in saved["tests"]
        ]
        if saved == _index(digest, tests):
            return tests
    remove_tree(folder)
    folder.mkdir(parents=True)
    tests = make()
    write_file(folder / _INDEX, json.dumps(_index(digest, tests)).encode())
    return tests


def _index(digest: str, tests: list[Test]) -> dict[str, object]:
    facts = [path.stat() for test in tests for path in (test.input, test.answer)]
    return {
        "digest": digest,
        "tests": [[t.name, t.reason, t.input.name, t.answer.name, sorted(t.groups)] for t in tests],
        "stamps": [[one.st_size, one.st_mtime_ns] for one in facts],
    }
