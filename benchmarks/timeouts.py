"""`make timeouts`: checks that no shipped solution's result rests on a run near the time limit."""

import sys
from contextlib import closing
from dataclasses import replace

from answerkey import problems
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.evaluate import Stop, evaluate_all
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.task import Task
from answerkey_tools.packages.library import STEPS, Solution, solutions_of
from answerkey_tools.tasks.built_in import make_built_in_task
from scripts.earnings import earnings

MARGIN = 2


def main(names: list[str]) -> int:
    faults = 0
    for problem in map(problems.load, names or problems.names()):
        with closing(Pool(proved_sandbox())) as pool:
            task, solutions = make_built_in_task(problem, pool.folder), solutions_of(problem)
            faults += count_mislabelled(
                pool, task, [solution for solution in solutions if solution.label != STEPS]
            )
            for factor in (1 / MARGIN, MARGIN):
                faults += count_misscored(
                    pool, replace(task, seconds=factor * task.seconds), solutions
                )
    print(f"{faults} faults")
    return 1 if faults else 0


def count_mislabelled(pool: Pool, task: Task, solutions: list[Solution]) -> int:
    sources = [solution.source for solution in solutions]
    evaluations, faults = dict(evaluate_all(pool, sources, task, Stop.AT_FIRST_FAILURE)), 0
    for solution in solutions:
        evaluation = evaluations[solution.source]
        is_wrong = evaluation.verdict != solution.label
        faults += is_wrong
        if is_wrong or evaluation.verdict in {Verdict.ACCEPTED, Verdict.TIME_LIMIT}:
            failed = [test.name for test, _ in evaluation.failures]
            where = f"on {failed[0]}" if failed else f"in {evaluation.seconds:.2f} s"
            label = f", but is labelled {solution.label}" if is_wrong else ""
            print(f"{task.name} {solution.source.name}: {evaluation.verdict.words} {where}{label}")
    return faults


def count_misscored(pool: Pool, task: Task, solutions: list[Solution]) -> int:
    all_groups = {group.number for group in task.groups}
    earned = earnings(pool, task, {solution.source: all_groups for solution in solutions})
    faults = [solution for solution in solutions if earned[solution.source] != solution.subtasks]
    for solution in faults:
        print(
            f"{task.name} {solution.label}/{solution.source.name}: with {task.seconds:g} s "
            f"it earns {sorted(earned[solution.source])}, not {sorted(solution.subtasks)}"
        )
    return len(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
