"""The problem record. Each package in this folder defines one, as `PROBLEM`."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from answerkey.errors import InputError, quote
from answerkey.problems.explanation import Explanation, Question
from answerkey.problems.generators import Generator
from answerkey.text.format import Format
from answerkey.text.reader import Input


@dataclass(frozen=True, kw_only=True)
class Problem:
    name: str
    summary: str
    source: str
    format: Format
    samples: tuple[tuple[str, str], ...]
    # One answer for each value. It raises `Input.refusal` for values that it cannot take.
    answer: Callable[[Input], memoryview]
    explain: Callable[[Question], Explanation]
    # Generators besides, or instead of, the common ones.
    shapes: Mapping[str, Generator]


def names() -> list[str]:
    stems = (entry.name for path in __path__ for entry in os.scandir(path) if entry.is_dir())
    return sorted(stem.replace("_", "-") for stem in stems if stem[0].isalpha())


def load(name: str) -> Problem:
    """Imports only the problem asked for, which keeps a cold start short."""
    module = f"{__name__}.{name.replace('-', '_')}"
    if module not in sys.modules and name in names():
        __import__(module)
    problem: Problem | None = getattr(sys.modules.get(module), "PROBLEM", None)
    if problem is None or problem.name != name:
        raise InputError(f"{quote(name)} is not a problem: choose from {', '.join(names())}")
    return problem
