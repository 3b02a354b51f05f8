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

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_MOST_LEXED = 100_000  # bytes; a longer file is compared but for its white space
_PIECE = re.compile(r"\w+|\S")


@dataclass(frozen=True)
class Copy:
    row: StudentMarks
    attempt: Attempt


def find_copies(rows: list[StudentMarks], kept: Cache) -> list[list[Copy]]:
    """Each group has two or more students' counted programs for one problem."""
    # Copies earn the same, so most programs need not be read at all.
    alike = defaultdict[object, dict[str, Copy]](dict)
    for row in rows:
        for mark in row.marks:
            if best := mark.counted:
                # The members of a team share one file.
                alike[mark.task, best.points].setdefault(best.project.main.name, Copy(row, best))
    groups = defaultdict(list)
    for key, copies in alike.items():
        for copy in copies.values() if len(copies) > 1 else ():
            source, task = copy.attempt.project.source, copy.attempt.evaluation.task
            groups[key, kept.shape(source, task, partial(_digest_of, copy.attempt))].append(copy)
    return [group for group in groups.values() if len(group) > 1]


def _digest_of(attempt: Attempt) -> str:
    language = attempt.project.main.language
    return digest_of(sorted(shape_of(file, language) for file in attempt.files))


def shape_of(file: File, language: Language | None) -> tuple[str, ...]:
    """The tokens, with each name replaced by its number in the order of first use."""
    if len(file.code) > _MOST_LEXED or not (lexer := language and _lexer_for(language)):
        return (repr(b"".join(file.code.split())),)
    numbers: dict[str, int] = {}
    return tuple(
        f"name {numbers.setdefault(piece, len(numbers))}" if is_name else piece
        for piece, is_name in _pieces_of(lexer, file.text)
    )


def _pieces_of(lexer: "Lexer", text: str) -> Iterator[tuple[str, bool]]:
    """A lexer's tokens are cut up again, since layout can change where it ends one."""
    from pygments.token import Comment, Literal, Name, String, is_token_subtype

    for kind, token in lexer.get_tokens(text.lower() if lexer.name == "Delphi" else text):
        is_a = partial(is_token_subtype, kind)
        is_directive = is_a(Comment.Preproc)  # such as `#define`, which has names too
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
