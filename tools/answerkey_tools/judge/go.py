"""Lets a Go program import its own packages without its `go.mod`."""

import posixpath
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

# The standard library's `container/heap` must not be taken for a student's folder `heap`.
_IMPORT = re.compile(
    r'^((?:import)?[ \t(]*[\w.]*[ \t]*)"'
    r"(?!(?:container|encoding|hash|index|io|math|os|path|runtime|sync|text|unicode)/)"
    r'(?:[\w.-]+/)+([\w.-]+)"(?=[ \t)]*(?://.*)?$)',
    re.MULTILINE,
)


def with_relative_imports(text: str, folder: PurePosixPath, others: Iterable[PurePosixPath]) -> str:
    """Points each import that ends with the name of one of `others` at that folder.

    `text` is the source of a file in `folder`.
    """
    by_name = {other.name: posixpath.relpath(f"/{other}", f"/{folder}") for other in others}

    def relative(match: re.Match[str]) -> str:
        path = by_name.get(match[2])
        return f'{match[1]}"./{path}"' if path else match[0]

    head, *rest = re.split(r"^(?=func|type|var|const)", text, maxsplit=1, flags=re.MULTILINE)
    return "".join([_IMPORT.sub(relative, head), *rest])
