"""Loads the problem that the user names, by a built-in problem's name or by a path."""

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
from answerkey_tools.tasks.built_in import make_built_in_task, with_descriptions
from answerkey_tools.tasks.options import TaskOptions


def problem_path(problem: str) -> Path | None:
    """Returns None for a built-in problem. A folder of the same name needs a leading `./`."""
    if problem in problems.names():
        return None
    if not (problem and Path(problem).exists()):
        raise CallError(
            f"there is no problem {quote(problem, 200)}: give the path of a folder or a zip, "
            f"or one of {', '.join(problems.names())}"
        )
    return Path(problem)


def problem_name(problem: str) -> str:
    path = problem_path(problem)
    if not path:
        return problem
    name = Path(os.path.abspath(path)).name  # noqa: PTH100 - a link keeps its own name
    return re.sub(r"(?i)(?<=.)\.zip$", "", name) or "problem"


def load_task(
    problem: str,
    pool: Pool,
    cache_folder: Path,
    options: TaskOptions,
    submissions: Sequence[Source],
) -> Task:
    """Loads a task. While a package's solutions run, idle cores compile the `submissions`."""
    if path := problem_path(problem):
        # The import is here so that grading a built-in problem starts without it.
        from answerkey_tools.tasks.custom import load_custom_task

        name = problem_name(problem)
        folder = cache_folder.resolve() / "own" / name
        return load_custom_task(path, name, pool, folder, options, submissions)
    built_in = problems.load(problem)
    task = make_built_in_task(built_in, cache_folder, options.seconds, options.megabytes)
    task = replace(with_descriptions(task, built_in), time_factors=options.time_factors)
    return options.apply_to(task, has_scoring=built_in.has_subtasks)
