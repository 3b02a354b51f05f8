"""Shows that a language works here, with a program that is known to be right."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from answerkey.messages import _
from answerkey_tools.judge.build import CompileError
from answerkey_tools.judge.evaluation import first_error
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task, by_tokens
from answerkey_tools.judge.tools import NotGradedError

_SUM = b"20 22\n", b"42\n"


def self_test(pool: Pool, language: Language | None, task: Task) -> "Future[str]":
    """What is wrong with the language, if anything. It is tried once, under the task's limits."""
    key = self_test, language, task.limits
    return pool.once(key, partial(_fault_of, pool, language, task))


def _fault_of(pool: Pool, language: Language | None, task: Task) -> str:
    if not (language and language.self_test):
        return ""
    source = Source(f"sum{language.endings[0]}", language.self_test.encode(), language)
    try:
        program = pool.program(source, replace(task, sample=_SUM, checker=by_tokens))
        result = pool.judge(program, task.limits, *_SUM, by_tokens)
    except NotGradedError as error:
        return str(error)
    except CompileError as error:
        return _(
            "even a right {language} program does not compile on this machine: {error}",
            language=language.name,
            error=first_error(str(error)),
        )
    if result.passed:
        return ""
    said = (result.errors.strip() or result.output.strip()).splitlines()[:2]
    return _(
        "even a right {language} program fails on this machine: {error}",
        language=language.name,
        error=" ".join([f"{result.cause or result.detail}.", *said])[:300].removesuffix("."),
    )
