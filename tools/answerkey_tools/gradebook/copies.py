"""Finds the programs that are the same but for comments, layout and names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

from answerkey_tools.digests import digest_of
from answerkey_tools.gradebook.attempts import Attempt
from answerkey_tools.gradebook.cache import Cache
from answerkey_tools.gradebook.marks import StudentMarks
from answerkey_tools.hand_ins.kinds import File
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.task import Task

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_MAX_LEXED_BYTES = 100_000  # In a longer file, only the white space is ignored.
_PIECE = re.compile(r"\w+|\S")


@dataclass(frozen=True)
class Copy:
    row: StudentMarks
    attempt: Attempt


def find_copies(rows: list[StudentMarks], shapes: Cache) -> list[list[Copy]]:
    """Returns the groups of two or more students whose counted programs have the same shape."""
    # Copies earn the same points, so most programs need not be read at all.
    by_points = defaultdict[tuple[Task, float], dict[str, Copy]](dict)
    for row in rows:
        for mark in row.marks:
            if best := mark.counted:
                # The members of a team share one file, which is no copy of itself.
                by_file = by_points[mark.task, best.points]
                by_file.setdefault(best.project.main.name, Copy(row, best))
    groups = defaultdict(list)
    for (task, points), copies in by_points.items():
        if len(copies) > 1:
            for copy in copies.values():
                compute = partial(_digest_of_shapes, copy.attempt)
                shape = shapes.get_shape(copy.attempt.project.source, task, compute)
                groups[task, points, shape].append(copy)
    return [group for group in groups.values() if len(group) > 1]


def _digest_of_shapes(attempt: Attempt) -> str:
    language = attempt.project.main.language
    return digest_of(sorted(shape_of(file, language) for file in attempt.files))


def shape_of(file: File, language: Language | None) -> tuple[str, ...]:
    """Returns the tokens, with each name replaced by its number in the order of first use."""
    lexer = _lexer_for(language) if language and len(file.code) <= _MAX_LEXED_BYTES else None
    if not lexer:
        return (repr(b"".join(file.code.split())),)
    numbers: dict[str, int] = {}
    return tuple(
        f"name {numbers.setdefault(piece, len(numbers))}" if is_name else piece
        for piece, is_name in _tokenize(lexer, file.text)
    )


def _tokenize(lexer: "Lexer", text: str) -> Iterator[tuple[str, bool]]:
    """Yields each word or sign, and whether it is a name. Layout can change a lexer's tokens."""
    from pygments.token import Comment, Literal, Name, String, is_token_subtype

    for kind, token in lexer.get_tokens(text.lower() if lexer.name == "Delphi" else text):
        is_a = partial(is_token_subtype, kind)
        is_directive = is_a(Comment.Preproc)  # A directive such as `#define` has names too.
        if (is_a(Comment) and not is_directive) or is_a(String.Doc):
            continue
        for piece in _PIECE.findall(token.replace("'", '"') if is_a(Literal) else token):
            yield piece, (is_a(Name) or is_directive) and piece.isidentifier()


@cache
def _lexer_for(language: Language) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    for name in (language.endings[0].lstrip("."), language.name):
        with suppress(ClassNotFound):
            return get_lexer_by_name(name)
    return None
