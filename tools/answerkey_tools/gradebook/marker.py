"""Gets each program's outcome and example: from the cache, or else by running it."""

import tempfile
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import as_completed
from contextlib import suppress
from functools import partial
from pathlib import Path

from answerkey_tools import display
from answerkey_tools.gradebook.cache import Cache, T, example_from, key_of, outcome_from
from answerkey_tools.gradebook.examples import Example, example_of
from answerkey_tools.gradebook.outcomes import Outcome, likeliest_first, outcome_of
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.tests import planned_tests
from answerkey_tools.judge.tools import NotGradedError


class Marker:
    """Identical programs have one key, and are run once."""

    def __init__(self, pool: Pool, folder: Path) -> None:
        self.pool = pool
        self.outcomes = Cache(folder / "outcomes", outcome_from)
        self.examples: Cache[Example | None] = Cache(folder / "examples", example_from)
        self.graded = 0  # the programs that had to be run

    def outcomes_of(
        self, sources: Iterable[Source], rules: Rules
    ) -> dict[Source, Outcome | NotGradedError]:
        keys, missing = {}, dict[Source, NotGradedError]()
        for source in sources:
            try:
                keys[source] = key_of(source, rules)
            except NotGradedError as error:
                missing[source] = error
        found = _saved(self.outcomes, keys.values())
        if new := {key: source for source, key in keys.items() if key not in found}:
            self.graded += len(new)
            found |= self._grade(new, rules)
        return {**missing, **{source: found[key] for source, key in keys.items()}}

    def examples_of(
        self, outcomes: dict[Source, Outcome], rules: Rules
    ) -> dict[Source, Example | None]:
        keys = {source: key_of(source, rules) for source in outcomes if outcomes[source].failures}
        found = _saved(self.examples, keys.values())
        work = {
            key: partial(example_of, source, rules, outcomes[source], self.pool)
            for source, key in keys.items()
            if key not in found
        }
        found |= self._run(f"Shrinking for {rules.problem.name}", work, self.examples)
        return {source: found[key] for source, key in keys.items()}

    def _grade(self, sources: dict[str, Source], rules: Rules) -> dict[str, Outcome]:
        self.pool.builder.expect(sources.values())
        for source in sources.values():  # while the tests are made; an error comes again below
            self.pool.start(partial(self.pool.program, source, rules))
        with tempfile.TemporaryDirectory(dir=self.pool.folder) as folder:
            with display.progress("Making the tests", None):
                tests = likeliest_first(list(planned_tests(rules.problem, Path(folder))))
            work = {
                key: partial(outcome_of, sources[key], rules, tests, self.pool) for key in sources
            }
            return self._run(f"Grading {rules.problem.name}", work, self.outcomes)

    def _run(
        self, label: str, work: Mapping[str, Callable[[], T]], cache: Cache[T]
    ) -> dict[str, T]:
        """Only this thread saves, so a run that Ctrl-C cuts short is never kept."""
        keys, found = {self.pool.start(one): key for key, one in work.items()}, {}
        with display.progress(label, len(keys)) as advance:
            for done in as_completed(keys):
                found[keys[done]] = done.result()
                cache.save(keys[done], done.result())
                advance(1)
        return found


def _saved(cache: Cache[T], keys: Iterable[str]) -> dict[str, T]:
    found = {}
    for key in set(keys):
        with suppress(KeyError):
            found[key] = cache.load(key)
    return found
