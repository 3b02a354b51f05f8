"""What the name of a file or folder tells: a person, a class, a problem, or nothing."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from answerkey import problems

# What a student calls a program, and what a coach calls a class. Nobody calls a student so.
_WORK = re.compile(
    r"[a-e]|(main|sol(ution)?|source|src|app|program|task|hw|homework|lab|old|new|v"
    r"|(python)?project|consoleapplication|untitled|решение|задача|дз)[\W\d_]*",
    re.IGNORECASE,
)
_CLASS = re.compile(r"(class|group|класс|группа)[\W\d_].*|\d\d?\W?[^\W\d]", re.IGNORECASE)
_WRAPPER = re.compile(r"(class|late|submissions|hand.?ins)[\W\d_]*", re.IGNORECASE)
_OWN_PROBLEMS = ContextVar[tuple[str, ...]]("the coach's own problems", default=())


@contextmanager
def assigning(names: Iterable[str]) -> Iterator[None]:
    """Meanwhile, these are known as problems' names, as the built-in ones always are."""
    token = _OWN_PROBLEMS.set(tuple(name for name in names if name not in problems.names()))
    try:
        yield
    finally:
        _OWN_PROBLEMS.reset(token)


def problems_named(text: str) -> set[str]:
    """A built-in one is named by a word, as `mex` or `limiter`. A coach's needs its whole name."""
    return _built_in_named(text) | {one for one in _OWN_PROBLEMS.get() if _whole(one).search(text)}


def _whole(name: str) -> re.Pattern[str]:
    """The name in any case and with any separators, but not as a part of a word or an ending."""
    parts = map(re.escape, re.findall(r"[^\W\d_]+|\d+", name) or [name])
    return re.compile(rf"[ _-]*(?<![^\W_])(?<!\.){'[ _.-]?'.join(parts)}(?![^\W_])", re.IGNORECASE)


def _built_in_named(text: str) -> set[str]:
    words = [word for word in re.findall(r"[a-z]+", text.lower()) if len(word) >= 3]
    return {
        name
        for name in problems.names()
        if any(word in name.split("-") or name.replace("-", "").startswith(word) for word in words)
    }


def without_problems(name: str) -> str:
    """`ann_mex` is `ann`."""
    for problem in sorted(_OWN_PROBLEMS.get(), key=len, reverse=True):
        name = _whole(problem).sub("", name)
    kept = re.sub(
        r"[\W_]*[A-Za-z]+", lambda word: "" if _built_in_named(word[0]) else word[0], name
    )
    return kept.strip("-_ ")


def is_a_problem(name: str) -> bool:
    return bool(problems_named(name)) and not re.search(r"[^\W\d_]{2}", without_problems(name))


def is_work(name: str) -> bool:
    return bool(_WORK.fullmatch(name)) or is_a_problem(name)


def is_a_class(name: str) -> bool:
    return bool(_CLASS.fullmatch(name))


def is_a_wrapper(name: str) -> bool:
    return bool(_WRAPPER.fullmatch(name))


def is_a_person(name: str) -> bool:
    return not (is_work(name) or is_a_class(name) or is_a_wrapper(name))
