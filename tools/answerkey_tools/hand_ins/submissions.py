"""Finds the submissions in files, folders and zips: each program is one."""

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
from answerkey_tools.hand_ins.kinds import MAX_BYTES, File, Kind, classified
from answerkey_tools.hand_ins.layouts import HandIn, Layout
from answerkey_tools.hand_ins.projects import key_of, lent_in, project_of, projects_in
from answerkey_tools.hand_ins.unpacking import Unpacker, is_download
from answerkey_tools.judge.languages import Languages, load
from answerkey_tools.judge.source import Source

_PROJECTS_MAIN = re.compile(r"(src/)?main\.\w+", re.IGNORECASE)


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
        sources, left_out = _sources_in(files)
        found += ((path, source) for source in sources)
        for name, why in (left_out if files else {path.name: "it is empty"}).items():
            skipped[str(path / name) if name in skipped else name] = why
    uses = Counter(source.name for _, source in found)
    named = (replace(s, name=str(home / s.name)) if uses[s.name] > 1 else s for home, s in found)
    return list({source.name: source for source in named}.values()), skipped


def read_source(path: Path, languages: Languages, rivals: Container[Path] = ()) -> Source:
    """A program with the files near it that it names, except for others' programs."""

    read = cache(read_file)  # a file is known by its identity

    def beside(key: str) -> list[File]:
        found = []
        for name, other in _neighbours(path.parent, languages).get(key, ()):
            with suppress(OSError):
                file = read(other, languages, name)
                if not (other in rivals and file.has_main):
                    found.append(file)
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


def _hand_ins_in(files: list[File]) -> list[HandIn]:
    """Each program is graded apart, so these only say which files a program may use."""
    system = systems.system_of(files)
    found, files = layouts.by_system(system, files) if system else ([], files)
    while inner := layouts.in_lone_folder(files):
        files = inner
    if _is_one_project(files):
        return [*found, HandIn("", Layout.PATHS, files=files)]
    return [*found, *layouts.by_entry(Layout.PLAIN, files)]


def _is_one_project(files: list[File]) -> bool:
    """It has a program named `main`, or only one. A script that imports that one is another's."""
    programs = list(filter(layouts.is_a_program, files))
    if len(programs) != 1:
        return any(_PROJECTS_MAIN.fullmatch(str(file.path)) for file in programs)
    return not any(
        programs[0].path.stem in file.language.names_in(file.text)
        for file in files
        if file.language and not file.language.links
    )


def _sources_in(files: list[File]) -> tuple[list[Source], dict[str, str]]:
    hand_ins = _hand_ins_in(files)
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


def _declared_in(path: Path, languages: Languages) -> set[str]:
    """In some languages a file is used by the names in it, whatever it is called."""
    ending = path.suffix.lower()
    if ending in languages.endings and languages.of(ending, "").declares:
        with suppress(OSError):
            return {name.casefold() for name in read_file(path, languages, path.name).declared}
    return set()


@cache
def _neighbours(folder: Path, languages: Languages) -> dict[str, list[tuple[str, Path]]]:
    """The sources and headers in the folder, just below it and in `../include`, by key."""
    found = defaultdict(list)
    for pattern in ("*", "[!.]*/*", "../include/*"):
        for path in islice(folder.glob(pattern), MAX_ENTRIES):
            is_code = path.suffix.lower() in {*languages.endings, *languages.headers}
            if is_code and path.is_file() and not path.is_symlink():
                name = path.relative_to(folder).as_posix().removeprefix("../")
                for key in {key_of(PurePosixPath(name)), *_declared_in(path, languages)}:
                    found[key].append((name, path))
    return found
