"""Puts the student's file name into messages, since a program is built under a fixed name."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.source import Source

Rename = Callable[[str], str]


def file_renamer(source: Source, name: str = "") -> Rename:
    """Returns a function that replaces the build's file name in a text with the student's.

    Pass `name` where a download has added to the name that the student gave the file.
    """
    if not source.language:
        return str
    submitted_name = name or PurePosixPath(source.name).name
    build_name = next(iter(source.files_to_build())).name
    pattern = re.compile(rf"(?<![\w.]){re.escape(build_name)}\b")
    return lambda text: pattern.sub(lambda _match: submitted_name, text)


def with_submitted_name(evaluation: Evaluation, source: Source, name: str = "") -> Evaluation:
    if not (evaluation.failures or evaluation.compile_error or evaluation.not_graded):
        return evaluation
    rename = file_renamer(source, name)
    return replace(
        evaluation,
        runs=[(test, rename_in_result(result, rename)) for test, result in evaluation.runs],
        compile_error=rename(evaluation.compile_error),
        not_graded=rename(evaluation.not_graded),
    )


def rename_in_result(result: Result, rename: Rename) -> Result:
    if result.passed:
        return result
    return replace(result, detail=rename(result.detail), errors=rename(result.errors))
