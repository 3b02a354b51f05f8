"""Reads the releases' recorded results, and compares today's results with them."""

import json
from pathlib import Path

DATA = Path(__file__).parent / "data"
RELEASES = ["d645cb9", "5501466"]
# These fields must stay, but where they hold text, the text may change.
FREE_TEXT = {"detail", "reason", "summary", "format", "rules", "release", "read_as"}
MEASURED = {"seconds", "memory_mib"}


def recorded(name):
    return json.loads((DATA / f"{name}.json").read_bytes())


def of_all_releases(name):
    """Each release records only the calls that are new in it."""
    paths = (f"{release}/{name}" for release in RELEASES)
    return {call: result for path in paths for call, result in recorded(path).items()}


def assert_keeps(today, released, path=("result",)):
    """Every released field is still there, with its type and value. New fields are allowed."""
    field = next(step for step in reversed(path) if isinstance(step, str))
    if field in MEASURED:
        assert type(today) in {int, float}, path
        return
    assert type(today) is type(released), path
    if isinstance(released, dict):
        assert released.keys() <= today.keys(), path
        for name, value in released.items():
            assert_keeps(today[name], value, (*path, name))
    elif isinstance(released, list):
        assert len(today) == len(released), path
        for index, value in enumerate(released):
            assert_keeps(today[index], value, (*path, index))
    elif isinstance(released, str) and field in FREE_TEXT:
        assert today or not released, path
    else:
        assert today == released, path
