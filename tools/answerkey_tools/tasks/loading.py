"""Turns what the user calls a problem into a task: a built-in one's name, or a path."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from answerkey import problems
from answerkey.quoting import quote
from answerkey_tools.errors import CallError
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.built_in import described, task_of
from answerkey_tools.tasks.terms import Terms


def path_of(problem: str) -> Path | None:
    """None for a built-in problem. Its name wins over a folder's, which `./` can name."""
    if problem in problems.names():
        return None
    if not (problem and Path(problem).exists()):
        raise CallError(
            f"there is no problem {quote(problem, 200)}: give the path of a folder or a zip, "
            f"or one of {', '.join(problems.names())}"
        )
    return Path(problem)


def name_of(problem: str) -> str:
    if not (path := path_of(problem)):
        return problem
    name = Path(os.path.abspath(path)).name  # noqa: PTH100 - a link keeps its own name
    return re.sub(r"(?i)(?<=.)\.zip$", "", name) or "problem"


def load_task(
    problem: str, pool: Pool, folder: Path, terms: Terms, upcoming: Sequence[Source]
) -> Task:
    """What it makes is kept under `folder`. `upcoming` are the programs that will be graded."""
    if path := path_of(problem):
        from answerkey_tools.tasks.custom import task_at  # the built-in ones start without it

        name = name_of(problem)
        return task_at(path, name, pool, folder.resolve() / "own" / name, terms, upcoming)
    record = problems.load(problem)
    task = described(task_of(record, folder, terms.seconds, terms.megabytes), record)
    task = replace(task, time_factors=terms.time_factors)
    return terms.applied_to(task, has_scoring=record.has_subtasks)
