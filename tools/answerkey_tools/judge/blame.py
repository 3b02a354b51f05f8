"""Whether a failure is known to be the program's own, where no self-test can show that."""

import re

from answerkey.messages import _
from answerkey.operations.verdict import Verdict
from answerkey.quoting import quote
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.toolchain import too_new

_PAST_A_LIMIT = {Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT}
# These need /dev/shm, /tmp or `chmod`, which a right program may use and the sandbox cannot give.
_NOT_IN_THE_SANDBOX = re.compile(
    rb"\b(multiprocessing|ProcessPoolExecutor|tmpfile|shutil\.copy2?)\b"
    rb"""|(?<=["'])/tmp/[\w.-]{1,99}(?=["'])"""
)


def unless_in_doubt(source: Source, found: Evaluation, *, is_sandboxed: bool) -> Evaluation:
    """The evaluation as it is, or one that is not graded and says why."""
    if cause := _fault_of_the_form(source, found):
        return Evaluation(found.task, not_graded=cause)
    cause = _unproved_language(source, found) or _too_new_to_run(source, found)
    if cause := cause or (_lacking_in_the_sandbox(source, found) if is_sandboxed else ""):
        return Evaluation(found.task, not_graded=cause, is_machines_fault=True)
    return found


def _fault_of_the_form(source: Source, found: Evaluation) -> str:
    """A plain source with its ending would not have this doubt."""
    if source.language and source.is_guessed and found.compile_error:
        return _(
            "it looks like {language}, but does not compile: {error}",
            language=source.language.name,
            error=found.detail,
        )
    if source.language or (found.runs and _has_really_run(found.runs[0][1])):
        return ""
    # The student reads this too, and the program's own words could repeat a secret test.
    is_secret = any(test.is_secret for test, _result in found.failures[:1])
    return found.compile_error or _(
        "it is a script or a compiled program, and fails the first test here ({error})",
        error=found.verdict.words if is_secret else found.detail,
    )


def _has_really_run(result: Result) -> bool:
    """A script that lacks a tool here may still end well, but it complains."""
    if result.passed or result.verdict in _PAST_A_LIMIT:
        return True
    return result.verdict is not Verdict.CRASH and not result.errors


def _unproved_language(source: Source, found: Evaluation) -> str:
    """Where no right program is known, only passing the first test shows that a program can run."""
    if not source.language or source.language.self_test or found.passes_first_test:
        return ""
    return _(
        "it fails from the start ({error}), and the entry for {language} has no `self_test` "
        "to show that the language works here",
        language=source.language.name,
        error=found.detail,
    )


def _too_new_to_run(source: Source, found: Evaluation) -> str:
    """A language with no compiler shows only in a run that it lacks a function."""
    for _test, result in found.failures:
        if source.language and (sign := source.language.foreign_in(result.errors)):
            return str(too_new(source.language, sign))
    return ""


def _lacking_in_the_sandbox(source: Source, found: Evaluation) -> str:
    codes = b"\n".join([source.code, *(part.code for part in source.parts)])
    if found.verdict is not Verdict.CRASH or not (used := _NOT_IN_THE_SANDBOX.search(codes)):
        return ""
    return _(
        "it crashes, and uses {feature}, which the sandbox does not offer; if you trust it, "
        "grade it alone with --no-sandbox",
        feature=quote(used[0].decode()),
    )
