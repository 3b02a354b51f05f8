"""Judge text in and out of its JSON wrapping.

On a long string the `json` module takes longer than the solver, so the usual shapes go round it.
"""

import json
import re

from answerkey.errors import InputError
from answerkey.text.unpack import unpack

_OPENING = re.compile(rb'\s*\{\s*"input"\s*:\s*"')
_CLOSING = re.compile(rb'"\s*\}\s*')
_FEW_LINES = 500


def from_json(body: bytes | str) -> dict[str, object]:
    text = unpack(body)
    if (given := _lone_input(text)) is not None:
        return {"input": given}
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError(
            'the body is not a JSON object such as {"input": "..."}: '
            "to send judge text as it is, use Content-Type: text/plain"
        )
    return fields


def to_json(answer: bytes) -> bytes:
    """An answer has nothing to escape but its line breaks."""
    return b"".join((b'{"output": "', answer.replace(b"\n", b"\\n"), b'"}'))


def _lone_input(text: bytes) -> bytes | None:
    """The string in `{"input": "..."}`, if its only escapes are a few line breaks."""
    if not (opening := _OPENING.match(text)):
        return None
    start, stop = opening.end(), text.find(b'"', opening.end())
    if stop < 0 or not _CLOSING.fullmatch(text, stop):
        return None
    view, lines = memoryview(text), list[memoryview]()
    while (escape := text.find(b"\\", start, stop)) >= 0:
        if text[escape + 1] != ord("n") or len(lines) == _FEW_LINES:
            return None
        lines.append(view[start:escape])
        start = escape + 2
    return b"\n".join([*lines, view[start:stop]])
