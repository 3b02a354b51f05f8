"""Adds a test for each solution that passes the plan and fails `stress`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.problems import Problem
from answerkey.problems.subtask import Subtask
from answerkey.quoting import printable
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.evaluate import Stop, evaluate, evaluate_all
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.making import new_test
from answerkey_tools.tasks.stress import Stress


@dataclass(frozen=True)
class SolutionReport:
    """What happened to one solution."""

    name: str
    text: str
    added: Test | None = None
    is_graded: bool = True


def try_solutions(
    problem: Problem, task: Task, pool: Pool, sources: list[Source], folder: Path
) -> Iterator[SolutionReport]:
    """The added tests are written to `folder`."""
    added: list[Test] = []
    # All runs end before `stress` starts, so that they cannot slow it.
    on_plan = dict(evaluate_all(pool, sources, task, Stop.AT_FIRST_FAILURE))
    for source in sources:
        try:
            found = _on_plan(source, on_plan[source]) or _search(
                problem, task, pool, source, added, folder
            )
        except NotGradedError as error:
            found = SolutionReport(source.name, f"not graded: {error}", is_graded=False)
        added += filter(None, [found.added])
        yield found


def _on_plan(source: Source, found: Evaluation) -> SolutionReport | None:
    if found.not_graded:
        raise NotGradedError(found.not_graded)
    if found.compile_error:
        return SolutionReport(source.name, f"not compiled: {found.detail}")
    if found.failures:
        return SolutionReport(
            source.name, f"{found.verdict.words} on the test {found.failures[0][0].name}"
        )
    return None


def _search(
    problem: Problem, task: Task, pool: Pool, source: Source, added: list[Test], folder: Path
) -> SolutionReport:
    def failure_on(tests: list[Test], kind: str) -> str:
        # The first test, which it passes, shows that the machine still runs it.
        own = replace(task, tests=lambda: [task.tests()[0], *tests])
        found = evaluate(pool, source, own, Stop.AT_FIRST_FAILURE)
        if found.not_graded:
            raise NotGradedError(found.not_graded)
        if not found.failures:
            return ""
        return f"passes the plan; {found.verdict.words} on the {kind} {found.failures[0][0].name}"

    if text := failure_on(added, "added"):
        return SolutionReport(source.name, text)
    unplanned = replace(problem, plan=list, subtasks=[Subtask(100)])  # it has passed the plan
    stress = Stress(unplanned, task, pool, pool.program(source, task), task.limits)
    search = stress.search()
    if not search.failure:
        return SolutionReport(
            source.name, f"passes the plan, and {search.count} inputs of `stress`"
        )
    name = f"against-{len(added) + 1}"
    reason = f"{printable(source.name)} passes the plan's tests and fails this one"
    # The whole input is kept, since a case may fail only after earlier ones. It is run once more,
    # since a fault such as a read of unset memory may not show every time.
    for trial in (stress.shrink(search.failure)[0], search.failure):
        test = new_test(problem, name, reason, trial.data, folder / name)
        if text := failure_on([test], "new"):
            return SolutionReport(source.name, text, test)
    return SolutionReport(
        source.name, f"failed once on {search.failure.origin}, but not again: no test added"
    )
