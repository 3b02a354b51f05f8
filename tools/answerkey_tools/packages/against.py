"""Adds a test for each solution that passes the plan and fails `stress`."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from answerkey.errors import printable
from answerkey.operations.plan import subtasks_of
from answerkey.operations.solve import solve
from answerkey.operations.verdict import Verdict
from answerkey.problems import Problem
from answerkey.problems.subtask import Subtask
from answerkey_tools.judge.grade import Grader
from answerkey_tools.judge.grades import Submission
from answerkey_tools.judge.rules import Rules
from answerkey_tools.judge.runner import Runner
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.stress import Stress
from answerkey_tools.judge.tests import Test
from answerkey_tools.judge.tools import NotGradedError
from answerkey_tools.packages.contents import answer_of


@dataclass(frozen=True)
class Finding:
    """What happened to one solution."""

    name: str
    text: str
    added: Test | None = None
    no_compiler: bool = False


def try_solutions(
    problem: Problem, sources: list[Source], tests: list[Test], folder: Path, out: Path
) -> Iterator[Finding]:
    added: list[Test] = []
    # Whatever reaches `stress` has passed the plan.
    unplanned = replace(problem, plan=list, subtasks=[Subtask(100)])
    with (
        closing(Grader(Rules.of(problem), [out])) as grader,
        closing(Runner()) as runner,
    ):
        # All runs end before `stress` starts, so that they cannot slow it.
        for one, failed in list(grader.first_failures(sources, tests)):
            if not one.program:
                missing = isinstance(one.compile_error, NotGradedError)
                yield Finding(one.name, f"not compiled: {one.detail}", no_compiler=missing)
            elif failed:
                yield Finding(one.name, f"{one.verdict.words} on the test {failed.name}")
            else:
                found = _search(
                    Stress(unplanned, runner, one.program, grader.limits), one, added, folder
                )
                added += filter(None, [found.added])
                yield found


def _search(stress: Stress, one: Submission, added: list[Test], folder: Path) -> Finding:
    def verdict_on(test: Test) -> Verdict:
        return stress.runner.judge(stress.program, stress.limits, *test.read()).verdict

    for test in added:
        if (verdict := verdict_on(test)) is not Verdict.ACCEPTED:
            return Finding(one.name, f"passes the plan; {verdict.words} on the added {test.name}")
    search = stress.search()
    if not search.failure:
        return Finding(one.name, f"passes the plan, and {search.count} inputs of `stress`")
    name = f"against-{len(added) + 1}"
    reason = f"{printable(one.name)} passes the plan's tests and fails this one"
    # The whole input is kept, since a case may fail only after earlier ones. It is run once more,
    # since a fault such as a read of unset memory may not show every time.
    for trial in (stress.shrink(search.failure)[0], search.failure):
        data = stress.problem.format.write(*trial.draft)
        test = Test(name, reason, folder / f"{name}.in", subtasks_of(stress.problem, data))
        test.path.write_bytes(data)
        answer_of(test).write_bytes(solve(stress.problem, data))
        if (verdict := verdict_on(test)) is not Verdict.ACCEPTED:
            return Finding(one.name, f"passes the plan; {verdict.words} on the new {name}", test)
    return Finding(
        one.name, f"failed once on {search.failure.origin}, but not again: no test added"
    )
