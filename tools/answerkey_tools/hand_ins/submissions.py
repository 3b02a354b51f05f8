"""Finds the submissions in files, folders and zips. Each program is a submission of its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey.testsets.files import MAX_ENTRIES
from answerkey.testsets.pairing import natural_order
from answerkey_tools.hand_ins import layouts, systems
from answerkey_tools.hand_ins.kinds import MAX_BYTES, File, Kind, classify
from answerkey_tools.hand_ins.layouts import HandIn, Layout
from answerkey_tools.hand_ins.projects import (
    assemble_project,
    find_projects,
    index_shared_files,
    lookup_key,
)
from answerkey_tools.hand_ins.unpacking import Unpacker, is_download
from answerkey_tools.judge.languages import Languages, load
from answerkey_tools.judge.source import Source

_MAIN_FILE = re.compile(r"(src/)?main\.\w+", re.IGNORECASE)


def find_submissions(
    paths: list[Path], languages: Languages
) -> tuple[list[Source], dict[str, str]]:
    """Returns the submissions under distinct names, and the reason for each skipped file."""
    located: list[tuple[Path, Source]] = []
    skipped: dict[str, str] = {}
    for path in dict.fromkeys(paths):
        if not is_download(path):
            located.append((path.parent, read_source(path, languages, set(paths))))
            continue
        try:
            files = Unpacker(languages).list_files(path)
        except InputError as error:
            located.append((path.parent, Source(path.name, b"", None, fault=str(error))))
            continue
        sources, reasons = _find_sources(files)
        located += ((path, source) for source in sources)
        for name, reason in (reasons if files else {path.name: "it is empty"}).items():
            skipped[str(path / name) if name in skipped else name] = reason
    uses = Counter(source.name for _folder, source in located)
    distinct = (
        replace(source, name=str(folder / source.name)) if uses[source.name] > 1 else source
        for folder, source in located
    )
    return list({source.name: source for source in distinct}.values()), skipped


def read_source(path: Path, languages: Languages, submissions: Container[Path] = ()) -> Source:
    """Reads a program with the nearby files that it names, except programs in `submissions`."""
    read_once = cache(read_file)  # Files are compared by identity, so each must be read only once.

    def lookup(key: str) -> list[File]:
        files = []
        for name, neighbour in _index_neighbours(path.parent, languages).get(key, ()):
            with suppress(OSError):
                file = read_once(neighbour, languages, name)
                if not (neighbour in submissions and file.has_main):
                    files.append(file)
        return files

    main = read_file(path, languages, path.name)
    if main.kind is Kind.UNREADABLE:
        return Source(path.name, b"", None, fault=main.skip_reason)
    return assemble_project(main, lookup).source if main.can_run else Source(path.name, b"", None)


def read_file(path: Path, languages: Languages, name: str) -> File:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES)  # The path may be a pipe, which can be read only once.
    return next(classify(name, lambda size: data[:size], languages))


def is_source(path: Path) -> bool:
    """Says whether writing to this path would destroy a solution."""
    if not path.is_file():
        return False
    file = read_file(path, load(), path.name)
    return path.suffix.lower() == ".zip" or (file.can_run and not file.is_guessed)


def _group_files(files: list[File]) -> list[HandIn]:
    """Groups the files by student. Here that only decides which files a program may use."""
    system = systems.detect_system(files)
    hand_ins, files = layouts.group_by_system(system, files) if system else ([], files)
    files = layouts.unwrap_lone_folders(files)
    if _is_one_project(files):
        return [*hand_ins, HandIn("", Layout.PATHS, files=files)]
    return [*hand_ins, *layouts.group_by_entry(Layout.PLAIN, files)]


def _is_one_project(files: list[File]) -> bool:
    """Says whether one of several programs is named `main`, or no script imports the only one."""
    programs = [file for file in files if file.is_program]
    if len(programs) != 1:
        return any(_MAIN_FILE.fullmatch(str(file.path)) for file in programs)
    return not any(
        programs[0].path.stem in file.language.names_in(file.text)
        for file in files
        if file.language and not file.language.links
    )


def _find_sources(files: list[File]) -> tuple[list[Source], dict[str, str]]:
    """Returns the programs in one download, and the reason for each skipped file."""
    hand_ins = _group_files(files)
    shared_files = index_shared_files(hand_ins)
    projects = [
        project for hand_in in hand_ins for project in find_projects(hand_in.files, shared_files)
    ]
    used_by = {file.name: project.main.name for project in projects for file in project.used}
    sources = [
        project.source
        for project in projects
        if project.main.has_main or project.main.name not in used_by
    ]
    unreadable = (file for file in files if file.kind is Kind.UNREADABLE)
    sources += (Source(file.name, b"", None, fault=file.skip_reason) for file in unreadable)
    graded = {source.name for source in sources}
    skipped = {}
    for file in files:
        if file.name in graded:
            continue
        if file.name not in used_by:
            skipped[file.name] = file.skip_reason
        elif file.kind is not Kind.HEADER:
            skipped[file.name] = f"it is a part of {quote(used_by[file.name], 200)}"
    return sorted(sources, key=lambda source: natural_order(source.name)), skipped


def _read_declared_names(path: Path, languages: Languages) -> set[str]:
    """Returns the file's `declared_names` as lookup keys, and reads it only if it can have any."""
    ending = path.suffix.lower()
    if ending in languages.endings and languages.language_for(ending, "").declares:
        with suppress(OSError):
            file = read_file(path, languages, path.name)
            return {name.casefold() for name in file.declared_names}
    return set()


@cache
def _index_neighbours(folder: Path, languages: Languages) -> dict[str, list[tuple[str, Path]]]:
    """Indexes the sources and headers in the folder, just below it and in `../include`."""
    by_key = defaultdict(list)
    for pattern in ("*", "[!.]*/*", "../include/*"):
        for path in islice(folder.glob(pattern), MAX_ENTRIES):
            is_code = path.suffix.lower() in {*languages.endings, *languages.headers}
            if is_code and path.is_file() and not path.is_symlink():
                name = path.relative_to(folder).as_posix().removeprefix("../")
                for key in {
                    lookup_key(PurePosixPath(name)),
                    *_read_declared_names(path, languages),
                }:
                    by_key[key].append((name, path))
    return by_key
