"""Finds the submissions in files, folders and zips."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError
from answerkey.testsets.files import Archive, Files, open_files
from answerkey.testsets.pairing import natural_order
from answerkey_tools.judge.languages import Source

MAX_BYTES = 64 << 20
_EMPTY = "it is empty"
_HIDDEN = re.compile(r"(^|/)(__MACOSX/|__pycache__/|\.)")
_HEADER = re.compile(r".*\.(h|hh|hpp)")
_INCLUDE = re.compile(rb'#\s*include\s*"([\w.-]{1,99}\.(?:h|hh|hpp))"')


def find_submissions(paths: list[Path]) -> tuple[list[Source], dict[str, str]]:
    """The submissions, each under a name of its own, and the reason for each file left out."""
    found: list[tuple[Path, Source]] = []
    skipped: dict[str, str] = {}
    for path in dict.fromkeys(paths):
        if not path.is_dir() and path.suffix.lower() != ".zip":
            found.append((path.parent, read_source(path)))
            continue
        try:
            with closing(open_files(path)) as files:
                left_out: dict[str, str] = {}
                found += ((path, source) for source in _sources_in(files, left_out))
            for name, why in (left_out if files.names else {path.name: _EMPTY}).items():
                skipped[str(path / name) if name in skipped else name] = why
        except InputError as error:
            found.append((path.parent, Source(path.name, b"", fault=str(error))))
    uses = Counter(source.name for _, source in found)
    named = (replace(s, name=str(home / s.name)) if uses[s.name] > 1 else s for home, s in found)
    return list({source.name: source for source in named}.values()), skipped


def read_source(path: Path) -> Source:
    def beside(name: str) -> bytes | None:
        header = path.with_name(name)
        return header.read_bytes() if header.is_file() and not header.is_symlink() else None

    with path.open("rb") as file:
        return _with_headers(path.name, file.read(MAX_BYTES), beside)


def _sources_in(files: Files, skipped: dict[str, str], within: str = "") -> Iterator[Source]:
    """A class's download often holds a zip for each student, so one level of zips is opened."""
    names, included = set(files.names), set[str]()
    if within and not names:
        skipped[within.removesuffix("/")] = _EMPTY
    for name in sorted(names, key=natural_order):
        if _HIDDEN.search(name):
            skipped[within + name] = "it is a hidden or system file"
            continue
        if _HEADER.fullmatch(name):
            skipped[within + name] = "it is a header that no source includes"
            continue

        def beside(header: str, name: str = name) -> bytes | None:
            path = str(PurePosixPath(name).with_name(header))
            included.add(path)
            return files.head(path, MAX_BYTES) if path in names else None

        try:
            if name.lower().endswith(".zip") and not within:
                yield from _sources_in(Archive(io.BytesIO(files.read(name))), skipped, f"{name}/")
            elif Source(name, files.head(name, 4)).is_program:
                yield _with_headers(within + name, files.head(name, MAX_BYTES), beside)
            else:
                skipped[within + name] = "it is not a source in a known language, or an executable"
        except InputError as error:
            yield Source(within + name, b"", fault=str(error))
    for name in included:
        skipped.pop(within + name, None)


def _with_headers(name: str, code: bytes, beside: Callable[[str], bytes | None]) -> Source:
    headers: dict[str, bytes] = {}
    pending = [code]
    while pending:
        for header in {
            found.decode() for found in _INCLUDE.findall(pending.pop())
        } - headers.keys():
            if (text := beside(header)) is not None:
                headers[header] = text
                pending.append(text)
    return Source(name, code, tuple(headers.items()))
