"""Gets each program's evaluation and example: from the cache, or else by running it."""

from collections.abc import Iterable
from concurrent.futures import as_completed
from contextlib import suppress
from functools import partial

from answerkey_tools import display
from answerkey_tools.gradebook.cache import Cache
from answerkey_tools.gradebook.examples import Example, example_of
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.evaluate import Stop, evaluate_all
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task


class Marker:
    """Identical programs are run once, and what it returns is listed by their digests.

    Only the caller's thread saves, so a run that Ctrl-C cuts short is never kept.
    """

    def __init__(self, pool: Pool, cache: Cache) -> None:
        self.pool, self.cache = pool, cache
        self.graded = 0  # the programs that had to be run

    def evaluations_of(self, sources: Iterable[Source], task: Task) -> dict[str, Evaluation]:
        found, new = {}, []
        for digest, source in {source.digest: source for source in sources}.items():
            try:
                found[digest] = self.cache.evaluation(source, task)
            except KeyError:
                new.append(source)
        self.graded += len(new)
        for source, one in evaluate_all(self.pool, new, task, Stop.IN_EACH_GROUP):
            found[source.digest] = one
            self.cache.save_evaluation(source, one)
        return found

    def examples_of(
        self, failed: dict[Source, Evaluation], task: Task
    ) -> dict[str, Example | None]:
        found, started = {}, {}
        for digest, source in {source.digest: source for source in failed}.items():
            try:
                found[digest] = self.cache.example(source, task)
            except KeyError:
                work = partial(example_of, self.pool, source, failed[source])
                started[self.pool.start(work)] = source
        with display.progress(f"Shrinking for {task.name}", len(started)) as advance:
            for done in as_completed(started):
                with suppress(NotGradedError, CompileError):  # the next run tries again
                    found[started[done].digest] = done.result()
                    self.cache.save_example(started[done], task, done.result())
                advance(1)
        return found
