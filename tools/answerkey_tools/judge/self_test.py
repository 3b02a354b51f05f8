"""Shows that a language works here, with a program that is known to be right."""

from answerkey.messages import _
from answerkey_tools.judge.compiling import CompileError
from answerkey_tools.judge.errors import NotGradedError
from answerkey_tools.judge.evaluation import first_error
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task

_INPUT_AND_ANSWER = b"20 22\n", b"42\n"


def require_working(
    pool: Pool, language: Language | None, task: Task, *, builds_anew: bool = False
) -> None:
    """Raises NotGradedError unless the self-test passes now, under the task's limits."""
    if not (language and language.self_test):
        return
    source = Source.self_test_of(language)
    if builds_anew:
        pool.builder.forget(source)
    try:
        program = pool.builder.program(source, task.megabytes)
    except CompileError as error:
        raise NotGradedError(
            _(
                "even a right {language} program does not compile on this machine: {error}",
                language=language.name,
                error=first_error(str(error)),
            )
        ) from None
    result = pool.judge_data(program, task.limits_for(language), *_INPUT_AND_ANSWER)
    if not result.passed:
        first_lines = (result.errors.strip() or result.output.strip()).splitlines()[:2]
        message = " ".join([f"{result.cause or result.detail}.", *first_lines])
        raise NotGradedError(
            _(
                "even a right {language} program fails on this machine: {error}",
                language=language.name,
                error=message[:300].rstrip("."),
            )
        )
