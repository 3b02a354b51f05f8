"""Finds the submissions in files, folders and zips."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError
from answerkey.testsets.files import Files, open_files
from answerkey.testsets.pairing import natural_order
from answerkey_tools.judge.languages import Source

MAX_BYTES = 64 << 20
_HIDDEN = re.compile(r"(^|/)(__MACOSX/|__pycache__/|\.)")
_HEADER = re.compile(r".*\.(h|hh|hpp)")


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
                found += ((path, source) for source in _sources_in(files, skipped))
        except InputError as error:  # one student's broken zip
            skipped[str(path)] = str(error)
    uses = Counter(source.name for _, source in found)
    named = (replace(s, name=str(home / s.name)) if uses[s.name] > 1 else s for home, s in found)
    return list({source.name: source for source in named}.values()), skipped


def read_source(path: Path) -> Source:
    with path.open("rb") as file:
        code = file.read(MAX_BYTES)
    beside = (path.parent / name for name in _included(code))
    return Source(path.name, code, tuple((h.name, h.read_bytes()) for h in beside if _is_plain(h)))


def _sources_in(files: Files, skipped: dict[str, str]) -> Iterator[Source]:
    names = set(files.names)
    for name in sorted(names, key=natural_order):
        if _HIDDEN.search(name) or _HEADER.fullmatch(name):
            continue
        try:
            if not Source(name, files.head(name, 4)).is_program:
                skipped[name] = "it is not a source file in a known language, or an executable"
                continue
            code = files.head(name, MAX_BYTES)
            beside = {
                header: str(PurePosixPath(name).with_name(header)) for header in _included(code)
            }
            headers = (
                (h, files.head(path, MAX_BYTES)) for h, path in beside.items() if path in names
            )
            yield Source(name, code, tuple(headers))
        except InputError as error:
            skipped[name] = str(error)


def _included(code: bytes) -> set[str]:
    return {
        name.decode() for name in re.findall(rb'#\s*include\s*"([\w.-]{1,99}\.(?:h|hh|hpp))"', code)
    }


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()
