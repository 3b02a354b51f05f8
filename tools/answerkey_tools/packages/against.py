"""Adds a test for each solution that passes the plan and fails `stress`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.problems import Problem
from answerkey.problems.subtask import Subtask
from answerkey.quoting import printable
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.evaluate import Stop, evaluate, evaluate_all
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.built_in_tests import solve_and_save_test
from answerkey_tools.tasks.stress import StressTester


@dataclass(frozen=True)
class SolutionReport:
    """What happened to one solution."""

    name: str
    text: str
    added_test: Test | None = None
    is_graded: bool = True


def try_solutions(
    problem: Problem, task: Task, pool: Pool, sources: list[Source], folder: Path
) -> Iterator[SolutionReport]:
    """Runs each solution, and writes to `folder` a new test for each that only `stress` fails."""
    added: list[Test] = []
    # All runs end before `stress` starts, so that they cannot slow it.
    evaluations = dict(evaluate_all(pool, sources, task, Stop.AT_FIRST_FAILURE))
    for source in sources:
        try:
            report = _report_failure_on_plan(source, evaluations[source])
            if not report:
                report = _search_for_test(problem, task, pool, source, added, folder)
        except NotGradedError as error:
            report = SolutionReport(source.name, f"not graded: {error}", is_graded=False)
        if report.added_test:
            added.append(report.added_test)
        yield report


def _report_failure_on_plan(source: Source, evaluation: Evaluation) -> SolutionReport | None:
    if evaluation.not_graded:
        raise NotGradedError(evaluation.not_graded)
    if evaluation.compile_error:
        return SolutionReport(source.name, f"not compiled: {evaluation.detail}")
    if evaluation.failures:
        return SolutionReport(
            source.name, f"{evaluation.verdict.words} on the test {evaluation.failures[0][0].name}"
        )
    return None


def _search_for_test(
    problem: Problem, task: Task, pool: Pool, source: Source, added: list[Test], folder: Path
) -> SolutionReport:
    def describe_failure(tests: list[Test], kind: str) -> str:
        # The solution passes the plan's first test, which shows that the machine still runs it.
        short_task = replace(task, tests=lambda: [task.tests()[0], *tests])
        evaluation = evaluate(pool, source, short_task, Stop.AT_FIRST_FAILURE)
        if evaluation.not_graded:
            raise NotGradedError(evaluation.not_graded)
        if not evaluation.failures:
            return ""
        failed_test = evaluation.failures[0][0]
        return f"passes the plan; {evaluation.verdict.words} on the {kind} {failed_test.name}"

    if text := describe_failure(added, "added"):
        return SolutionReport(source.name, text)
    without_plan = replace(problem, plan=list, subtasks=[Subtask(100)])  # the plan has been run
    stress = StressTester(without_plan, task, pool, pool.program(source, task), task.limits)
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
        test = solve_and_save_test(problem, name, reason, trial.data, folder / name)
        if text := describe_failure([test], "new"):
            return SolutionReport(source.name, text, test)
    return SolutionReport(
        source.name, f"failed once on {search.failure.origin}, but not again: no test added"
    )
