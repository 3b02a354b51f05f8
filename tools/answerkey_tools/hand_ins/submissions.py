"""Finds the submissions in files, folders and zips: each program is one."""

from collections import Counter, defaultdict
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError, quote
from answerkey.testsets.files import MAX_ENTRIES
from answerkey.testsets.pairing import natural_order
from answerkey_tools.hand_ins.kinds import MAX_BYTES, File, Kind, classified
from answerkey_tools.hand_ins.layouts import split
from answerkey_tools.hand_ins.projects import key_of, lent_in, project_of, projects_in
from answerkey_tools.hand_ins.unpacking import Unpacker, is_download
from answerkey_tools.judge.languages import Languages, load
from answerkey_tools.judge.source import Source


def find_submissions(
    paths: list[Path], languages: Languages
) -> tuple[list[Source], dict[str, str]]:
    """The submissions, each under a name of its own, and the reason for each file left out."""
    found: list[tuple[Path, Source]] = []
    skipped: dict[str, str] = {}
    for path in dict.fromkeys(paths):
        if not is_download(path):
            found.append((path.parent, read_source(path, languages, set(paths))))
            continue
        try:
            files = Unpacker(languages).files_in(path)
        except InputError as error:
            found.append((path.parent, Source(path.name, b"", None, fault=str(error))))
            continue
        sources, left_out = _sources_in(files, path.resolve().stem)
        found += ((path, source) for source in sources)
        for name, why in (left_out if files else {path.name: "it is empty"}).items():
            skipped[str(path / name) if name in skipped else name] = why
    uses = Counter(source.name for _, source in found)
    named = (replace(s, name=str(home / s.name)) if uses[s.name] > 1 else s for home, s in found)
    return list({source.name: source for source in named}.values()), skipped


def read_source(path: Path, languages: Languages, rivals: Container[Path] = ()) -> Source:
    """A program with the files near it that it names, except for others' programs."""

    @cache  # a file is known by its identity
    def beside(key: str) -> list[File]:
        found = []
        for name, other in _neighbours(path.parent, languages).get(key, ()):
            with suppress(OSError):
                file = read_file(other, languages, name)
                found += [file] * (not (other in rivals and file.has_main))
        return found

    main = read_file(path, languages, path.name)
    if main.kind is Kind.UNREADABLE:
        return Source(path.name, b"", None, fault=main.why)
    return project_of(main, beside).source if main.can_run else Source(path.name, b"", None)


def read_file(path: Path, languages: Languages, name: str) -> File:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES)  # at once, since it may be a pipe
    return next(classified(name, lambda size: data[:size], languages))


def is_source(path: Path) -> bool:
    """Whether writing to this path would destroy a solution."""
    if not path.is_file():
        return False
    file = read_file(path, load(), path.name)
    return path.suffix.lower() == ".zip" or (file.can_run and not file.is_guessed)


def _sources_in(files: list[File], folder: str) -> tuple[list[Source], dict[str, str]]:
    hand_ins = split(files, (folder,))
    lent = lent_in(hand_ins)
    projects = [project for one in hand_ins for project in projects_in(one.files, lent)]
    users = {file.name: project.main.name for project in projects for file in project.used}
    sources = [p.source for p in projects if p.main.has_main or p.main.name not in users]
    sources += (Source(f.name, b"", None, fault=f.why) for f in files if f.kind is Kind.UNREADABLE)
    graded = {source.name for source in sources}
    skipped = {
        file.name: f"it is a part of {quote(users[file.name], 200)}"
        if file.name in users
        else file.why
        for file in files
        if file.name not in graded and not (file.kind is Kind.HEADER and file.name in users)
    }
    return sorted(sources, key=lambda source: natural_order(source.name)), skipped


@cache
def _neighbours(folder: Path, languages: Languages) -> dict[str, list[tuple[str, Path]]]:
    """The sources and headers in the folder, just below it and in `../include`, by key."""
    found = defaultdict(list)
    for pattern in ("*", "[!.]*/*", "../include/*"):
        for path in islice(folder.glob(pattern), MAX_ENTRIES):
            is_code = path.suffix.lower() in {*languages.endings, *languages.headers}
            if is_code and path.is_file() and not path.is_symlink():
                name = path.relative_to(folder).as_posix().removeprefix("../")
                found[key_of(PurePosixPath(name))].append((name, path))
    return found
