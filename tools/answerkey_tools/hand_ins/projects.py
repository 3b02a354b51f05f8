"""Assembles the programs among one student's files, by following their includes and imports."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from answerkey.testsets.pairing import natural_order
from answerkey_tools.hand_ins.kinds import File, Kind, ending_of
from answerkey_tools.hand_ins.layouts import HandIn
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.source import FileRole, Part, Source, plain_stem

_PACKAGE_FILES = {"__init__", "mod"}  # Such a file is imported by the name of its folder.

# A lookup returns the files that a name in a program's text may mean. Its argument is casefolded.
Lookup = Callable[[str], Iterable[File]]


@dataclass(frozen=True, eq=False)
class Project:
    """A program: its main file, and the files that it includes or imports."""

    main: File
    source: Source
    used: frozenset[File]
    modules: tuple["Project", ...] = ()  # Each used source with no `main` is here as a project.


def lookup_key(path: PurePosixPath) -> str:
    stem = plain_stem(path.name)
    return (path.parent.name if stem in _PACKAGE_FILES else stem).casefold()


def index_shared_files(hand_ins: Iterable[HandIn]) -> Lookup:
    """Indexes the headers and modules that lie loose among the hand-ins, which anybody may use."""
    loose_files = (file for hand_in in hand_ins for file in hand_in.loose_files)
    return _index_files(file for file in loose_files if not file.has_main)


def find_projects(files: list[File], shared_files: Lookup) -> list[Project]:
    """Returns a project for each file that could be a program and is not another's module."""
    student_files = _index_files(files)
    has_source = any(file.kind is Kind.SOURCE for file in files)
    mains = [
        file for file in files if file.can_run and not (file.kind is Kind.BINARY and has_source)
    ]
    helpers = [
        file for file in mains if file.language and file.language.links and not file.has_main
    ]
    # Only the student's own files are found by the names that they declare, never a classmate's.
    by_declared_name = defaultdict[str, list[File]](list)
    for file in helpers:
        for name in file.declared_names:
            by_declared_name[name.casefold()].append(file)

    def lookup(key: str) -> Iterable[File]:
        return [*(student_files(key) or shared_files(key)), *by_declared_name.get(key, ())]

    projects = {
        main: assemble_project(main, lookup, helpers if main.has_main else ()) for main in mains
    }
    used = {file for project in projects.values() for file in project.used}
    modules = [main for main in mains if main in used and not main.has_main]
    return [
        replace(project, modules=tuple(projects[file] for file in modules if file in project.used))
        for main, project in projects.items()
        if main not in used or main.has_main
    ]


def assemble_project(main: File, lookup: Lookup, helpers: Iterable[File] = ()) -> Project:
    """Collects the files that `main` needs.

    `helpers` are sources with no `main`, which the compiler may need though nothing names them.
    """
    if not (language := main.language):
        return Project(main, Source(main.name, main.code, None), frozenset())
    finder = _DependencyFinder(main, language, lookup)
    finder.follow(main)
    used = frozenset(finder.seen - {main})
    finder.role = FileRole.UNREFERENCED
    for copies in _group_by_key(file for file in helpers if file.language is language).values():
        if finder.seen.isdisjoint(copies):
            file = finder.pick_nearest(copies, main, "")
            finder.add_part(file, plain_stem(file.path.name) + language.endings[0], is_linked=True)
            finder.follow(file)
    parts = tuple(sorted(finder.parts.values(), key=lambda part: part.path))
    folder = main.path.parent if parts else PurePosixPath()
    source = Source(main.name, main.code, language, folder, parts, is_guessed=main.is_guessed)
    return Project(main, source, used)


class _DependencyFinder:
    """Finds the files that a program names.

    Names match in any case, as on Windows, and a copy's suffix such as `(1)` is ignored.
    """

    def __init__(self, main: File, language: Language, lookup: Lookup) -> None:
        self.main = main
        self.language = language
        self.lookup = lookup
        self.parts: dict[PurePosixPath, Part] = {}
        self.seen = {main}
        self.pending: list[File] = []
        self.included: set[File] = set()
        self.role = FileRole.REFERENCED  # The linked parts that are added next get this role.
        self.main_classes = set(re.findall(r"\bclass\s+(\w+)", main.text))

    def follow(self, first: File) -> None:
        """Adds every file that `first` names, directly or through other files."""
        self.pending.append(first)
        while self.pending:
            importer = self.pending.pop()
            for name in sorted(self.language.names_in(importer.text)):
                if self.language.headers:
                    self._add_include(importer, PurePosixPath(name).name)
                elif self.language.declares:
                    self._add_declaring_file(importer, name)
                elif name.startswith(("./", "../")):
                    self._add_relative_import(importer, PurePosixPath(name).name)
                else:
                    for word in re.findall(r"\w+", name):
                        self._add_import(importer, word)

    def add_part(self, file: File, name: str, *, is_linked: bool) -> None:
        path = file.path.with_name(name)
        role = self.role if is_linked and self.language.links else FileRole.IMPLICIT
        if path not in self.parts or role is FileRole.IMPLICIT:
            self.parts[path] = Part(path, file.code, role)
        if file not in self.seen:
            self.seen.add(file)
            self.pending.append(file)

    def pick_nearest(self, files: list[File], importer: File, name: str) -> File:
        """Picks the file that lies nearest to `importer`.

        A tie goes to the main file's copy suffix, then to the exact name, then to the last copy.
        """
        suffix = _copy_suffix(self.main)
        is_plain_name = plain_stem(name) == name.partition(".")[0]

        def rank(file: File) -> tuple[object, ...]:
            common_folders = len({*file.path.parents} & {*importer.path.parents})
            has_same_suffix = bool(suffix) and _copy_suffix(file) == suffix and is_plain_name
            is_exact = name in {file.path.name, file.path.stem}
            order = natural_order(file.path.stem)
            return common_folders, -len(file.path.parts), has_same_suffix, is_exact, order

        return max(files, key=rank)

    def _add_include(self, importer: File, name: str) -> None:
        """Adds the included file, and the source of the same name that implements it."""
        ending = ending_of(name)
        files = self._find_files(plain_stem(name)) if ending else []
        headers = [file for file in files if ending_of(file.path.name) == ending]
        if not headers:
            return
        header = self.pick_nearest(headers, importer, name)
        self.included.add(header)
        self.add_part(header, name, is_linked=False)
        stem = name.partition(".")[0]
        bodies = [
            file
            for file in files
            if self.language.is_same_family(file.language) and not file.has_main
        ]
        if bodies:
            body = self.pick_nearest(bodies, importer, stem)
            if body not in self.included:
                self.add_part(body, stem + ending_of(body.path.name), is_linked=True)

    def _add_import(self, importer: File, word: str) -> None:
        if files := self._find_sources(word):
            file = self.pick_nearest(files, importer, word)
            stem = plain_stem(file.path.name)
            # In Java, a word that names another attempt is most often the program's own class.
            if not (self.language.classes and (stem != word or word in self.main_classes)):
                name = stem if stem in _PACKAGE_FILES else word
                self.add_part(file, name + self.language.endings[0], is_linked=True)

    def _add_declaring_file(self, importer: File, word: str) -> None:
        """Adds the file that declares `word`, whatever that file is called."""
        sources = self._find_sources(word)
        files = [file for file in sources if word in file.declared_names and not file.has_main]
        if not files or word in self.main.declared_names | importer.declared_names:
            return
        if self.seen.isdisjoint(files):
            file = self.pick_nearest(files, importer, word)
            name = plain_stem(file.path.name) + self.language.endings[0]
            self.add_part(file, name, is_linked=True)

    def _add_relative_import(self, importer: File, name: str) -> None:
        if files := self._find_sources(plain_stem(name)):
            if not ending_of(name):
                name += self.language.endings[0]
            self.add_part(self.pick_nearest(files, importer, name), name, is_linked=False)

    def _find_sources(self, stem: str) -> list[File]:
        return [
            file for file in self._find_files(stem) if self.language.is_same_family(file.language)
        ]

    def _find_files(self, stem: str) -> list[File]:
        return [file for file in self.lookup(stem.casefold()) if file.name != self.main.name]


def _index_files(files: Iterable[File]) -> Lookup:
    by_key = _group_by_key(file for file in files if file.kind in {Kind.SOURCE, Kind.HEADER})
    return lambda key: by_key.get(key, ())


def _group_by_key(files: Iterable[File]) -> dict[str, list[File]]:
    by_key = defaultdict(list)
    for file in files:
        by_key[lookup_key(file.path)].append(file)
    return by_key


def _copy_suffix(file: File) -> str:
    return file.path.name.partition(".")[0].removeprefix(plain_stem(file.path.name))
