"""Gets each program's evaluation and example from the cache, or else by running the program."""

from collections.abc import Iterable
from concurrent.futures import as_completed
from contextlib import suppress
from functools import partial

from answerkey_tools import display
from answerkey_tools.gradebook.cache import Cache
from answerkey_tools.gradebook.examples import Example, find_example
from answerkey_tools.judge.compiling import CompileError
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.evaluate import Stop, evaluate_all
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task


class CachedJudge:
    """Evaluates each distinct program once, and caches the evaluation by the source's digest.

    Only the caller's thread saves, so a run that Ctrl-C cuts short is never cached.
    """

    def __init__(self, pool: Pool, cache: Cache) -> None:
        self.pool = pool
        self.cache = cache
        self.programs_run = 0

    def evaluate(self, sources: Iterable[Source], task: Task) -> dict[str, Evaluation]:
        evaluations, uncached = {}, []
        for digest, source in {source.digest: source for source in sources}.items():
            try:
                evaluations[digest] = self.cache.load_evaluation(source, task)
            except KeyError:
                uncached.append(source)
        self.programs_run += len(uncached)
        for source, evaluation in evaluate_all(self.pool, uncached, task, Stop.IN_EACH_GROUP):
            evaluations[source.digest] = evaluation
            self.cache.save_evaluation(source, evaluation)
        return evaluations

    def find_examples(
        self, failed: dict[Source, Evaluation], task: Task
    ) -> dict[str, Example | None]:
        examples, searches = {}, {}
        for digest, source in {source.digest: source for source in failed}.items():
            try:
                examples[digest] = self.cache.load_example(source, task)
            except KeyError:
                work = partial(find_example, self.pool, source, failed[source])
                searches[self.pool.start(work)] = source
        with display.progress(f"Shrinking for {task.name}", len(searches)) as advance:
            for search in as_completed(searches):
                with suppress(NotGradedError, CompileError):  # The next run tries again.
                    examples[searches[search].digest] = search.result()
                    self.cache.save_example(searches[search], task, search.result())
                advance(1)
        return examples
