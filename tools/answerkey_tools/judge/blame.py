"""Finds the failures that may not be the program's fault, and that no self-test can settle."""

import re

from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.toolchain import too_new_error

_LIMIT_VERDICTS = {Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT}
# These need /dev/shm, /tmp or `chmod`, which a right program may use and the sandbox cannot give.
_NOT_IN_THE_SANDBOX = re.compile(
    rb"\b(multiprocessing|ProcessPoolExecutor|tmpfile|shutil\.copy2?)\b"
    rb"""|(?<=["'])/tmp/[\w.-]{1,99}(?=["'])"""
)


def withhold_if_doubtful(
    source: Source, evaluation: Evaluation, *, is_sandboxed: bool
) -> Evaluation:
    """Returns the evaluation, or a not-graded one if the failure may not be the program's fault.

    Each check below returns the cause for not grading, or "" if it finds none.
    """
    if cause := _check_file_kind(source, evaluation):
        return Evaluation(evaluation.task, not_graded=cause)
    cause = _check_untested_language(source, evaluation)
    if not cause:
        cause = _check_language_version(source, evaluation)
    if not cause and is_sandboxed:
        cause = _check_sandbox_features(source, evaluation)
    if cause:
        return Evaluation(evaluation.task, not_graded=cause, is_machines_fault=True)
    return evaluation


def _check_file_kind(source: Source, evaluation: Evaluation) -> str:
    """Doubts a failure of a script, an executable or a source whose language was guessed."""
    if source.language and source.is_guessed and evaluation.compile_error:
        return _(
            "it looks like {language}, but does not compile: {error}",
            language=source.language.name,
            error=evaluation.detail,
        )
    if source.language or (evaluation.runs and _has_really_run(evaluation.runs[0][1])):
        return ""
    # The student reads this too, and the program's error text could repeat a secret test.
    is_secret = any(test.is_secret for test, _result in evaluation.failures[:1])
    return evaluation.compile_error or _(
        "it is a script or a compiled program, and fails the first test here ({error})",
        error=evaluation.verdict.words if is_secret else evaluation.detail,
    )


def _has_really_run(result: Result) -> bool:
    """A script that lacks a tool on this machine may still exit with 0, but it writes an error."""
    if result.passed or result.verdict in _LIMIT_VERDICTS:
        return True
    return result.verdict is not Verdict.CRASH and not result.errors


def _check_untested_language(source: Source, evaluation: Evaluation) -> str:
    """Without a self-test, only passing the first test shows that the language works here."""
    if not source.language or source.language.self_test or evaluation.passes_first_test:
        return ""
    return _(
        "it fails from the start ({error}), and the entry for {language} has no `self_test` "
        "to show that the language works here",
        language=source.language.name,
        error=evaluation.detail,
    )


def _check_language_version(source: Source, evaluation: Evaluation) -> str:
    """An interpreter that is too old shows only at run time that it lacks a function."""
    for _test, result in evaluation.failures:
        if source.language and (sign := source.language.find_foreign_sign(result.errors)):
            return str(too_new_error(source.language, sign))
    return ""


def _check_sandbox_features(source: Source, evaluation: Evaluation) -> str:
    if evaluation.verdict is not Verdict.CRASH:
        return ""
    code = b"\n".join([source.code, *(part.code for part in source.parts)])
    feature = _NOT_IN_THE_SANDBOX.search(code)
    if not feature:
        return ""
    return _(
        "it crashes, and uses {feature}, which the sandbox does not offer; if you trust it, "
        "grade it alone with --no-sandbox",
        feature=quote(feature[0].decode()),
    )
