"""Gives a record the parts in its folder. Only the samples are read before they are asked for."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module

from answerkey.errors import RecordError

TYPE_CHECKING = False  # `typing` and these modules would take a start past its budget
if TYPE_CHECKING:
    from typing import Any

    from answerkey.problems.explanation import Explanation, Picture, Question
    from answerkey.problems.ladder import Ladder
    from answerkey.problems.plan import PlannedTest
    from answerkey.problems.statement import Statement


class Folder:
    """`package` is the `__name__` of the module that holds the record."""

    def __init__(self, package: str) -> None:
        self.package = package
        [self.path] = sys.modules[package].__path__

    def samples(self) -> tuple[tuple[str, str], ...]:
        """Reads `samples/1.in` and `samples/1.out`, and so on."""
        count = sum(name.endswith(".in") for name in os.listdir(f"{self.path}/samples"))
        stems = (f"samples/{number}" for number in range(1, count + 1))
        return tuple((self.read(f"{stem}.in"), self.read(f"{stem}.out")) for stem in stems)

    def statements(self) -> Mapping[str, Statement]:
        """Maps each language to its statement, from `en.md`, `ru.md` and so on."""
        return _Statements(self)

    def explain(self, question: Question) -> Explanation:
        explanation: Explanation = self._load_part("explanation", "explain")(question)
        return explanation

    def picture(self, question: Question, explanation: Explanation) -> Picture | None:
        picture: Picture | None = self._load_part("picture", "draw")(question, explanation)
        return picture

    def plan(self) -> Sequence[PlannedTest]:
        tests: Sequence[PlannedTest] = self._load_part("plan", "TESTS")
        return tests

    def ladder(self) -> Ladder:
        rungs: Ladder = self._load_part("ladder", "LADDER")
        return rungs

    def read(self, name: str) -> str:
        try:
            with open(f"{self.path}/{name}", encoding="utf-8") as file:
                return file.read().removeprefix("\ufeff")
        except UnicodeDecodeError:
            raise RecordError(f"{self.package}: {name} must be saved as UTF-8") from None

    def _load_part(self, module: str, name: str) -> Any:
        from importlib.util import find_spec

        path = f"{self.package}.{module}"
        if find_spec(path) and hasattr(import_module(path), name):
            return getattr(import_module(path), name)
        raise RecordError(f"{self.package}: the record asks for {module}.py, with `{name}` in it")


class _Statements(Mapping[str, "Statement"]):
    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    @cached_property
    def languages(self) -> list[str]:
        names = os.listdir(self.folder.path)
        return sorted(name[:2] for name in names if name[2:] == ".md")

    def __getitem__(self, language: str) -> Statement:
        from answerkey.problems.statement import from_markdown

        if language not in self.languages:
            raise KeyError(language)
        name = f"{language}.md"
        return from_markdown(self.folder.read(name), f"{self.folder.package}: {name}")

    def __iter__(self) -> Iterator[str]:
        return iter(self.languages)

    def __len__(self) -> int:
        return len(self.languages)
