"""Puts together the programs among one student's files."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from answerkey.testsets.pairing import natural_order
from answerkey_tools.hand_ins.kinds import File, Kind, ending_of
from answerkey_tools.hand_ins.layouts import HandIn
from answerkey_tools.judge.languages import Language
from answerkey_tools.judge.source import FileRole, Part, Source, plain_stem

_PACKAGE_FILES = {"__init__", "mod"}  # each is used by the name of its folder

# The files that a name in a program's text may mean.
Lookup = Callable[[str], Iterable[File]]


@dataclass(frozen=True, eq=False)
class Project:
    main: File
    source: Source
    used: frozenset[File]  # the files that it names
    modules: tuple["Project", ...] = ()  # those of them that could be programs, but have no `main`


def key_of(path: PurePosixPath) -> str:
    stem = plain_stem(path.name)
    return (path.parent.name if stem in _PACKAGE_FILES else stem).casefold()


def lookup_in(files: Iterable[File]) -> Lookup:
    by_key = _by_key(file for file in files if file.kind in {Kind.SOURCE, Kind.HEADER})
    return lambda key: by_key.get(key, ())


def lent_in(hand_ins: Iterable[HandIn]) -> Lookup:
    """A header or a module that lies loose among the hand-ins is anybody's."""
    loose = (file for hand_in in hand_ins for file in hand_in.loose)
    return lookup_in(file for file in loose if not file.has_main)


def projects_in(files: list[File], lent: Lookup) -> list[Project]:
    """Each file that could be a program. It may also use what is `lent`."""
    own = lookup_in(files)
    has_source = any(file.kind is Kind.SOURCE for file in files)
    mains = [
        file for file in files if file.can_run and not (file.kind is Kind.BINARY and has_source)
    ]
    spare = [file for file in mains if file.language and file.language.links and not file.has_main]
    declaring = defaultdict[str, list[File]](list)  # a classmate's names are never borrowed
    for file in spare:
        for name in file.declared:
            declaring[name.casefold()].append(file)

    def lookup(key: str) -> Iterable[File]:
        return [*(own(key) or lent(key)), *declaring.get(key, ())]

    projects = [project_of(main, lookup, spare if main.has_main else ()) for main in mains]
    used = {file for project in projects for file in project.used}
    modules = {one.main: one for one in projects if one.main in used and not one.main.has_main}
    return [
        replace(one, modules=tuple(modules[file] for file in modules if file in one.used))
        for one in projects
        if one.main not in modules
    ]


def project_of(main: File, lookup: Lookup, spare: Iterable[File] = ()) -> Project:
    """`spare` are sources with no `main`, which a compiler may need though nothing names them."""
    if not (language := main.language):
        return Project(main, Source(main.name, main.code, None), frozenset())
    finder = _Finder(main, language, lookup)
    finder.follow(main)
    used, finder.role = frozenset(finder.seen - {main}), FileRole.UNREFERENCED
    for twins in _by_key(file for file in spare if file.language is language).values():
        if finder.seen.isdisjoint(twins):
            file = finder.nearest(twins, main, "")
            finder.take(file, f"{plain_stem(file.path.name)}{language.endings[0]}", is_linked=True)
            finder.follow(file)
    parts = tuple(sorted(finder.parts.values(), key=lambda part: part.path))
    folder = main.path.parent if parts else PurePosixPath()
    source = Source(main.name, main.code, language, folder, parts, is_guessed=main.is_guessed)
    return Project(main, source, used)


class _Finder:
    """Names are matched as on Windows, in any case, and a copy's mark is ignored."""

    def __init__(self, main: File, language: Language, lookup: Lookup) -> None:
        self.main, self.language, self.lookup = main, language, lookup
        self.parts: dict[PurePosixPath, Part] = {}
        self.seen, self.pending = {main}, list[File]()
        self.included, self.role = set[File](), FileRole.REFERENCED
        self.main_classes = set(re.findall(r"\bclass\s+(\w+)", main.text))

    def follow(self, first: File) -> None:
        self.pending.append(first)
        while self.pending:
            user = self.pending.pop()
            for name in sorted(self.language.names_in(user.text)):
                if self.language.headers:
                    self._include(user, PurePosixPath(name).name)
                elif self.language.declares:
                    self._use(user, name)
                elif name.startswith(("./", "../")):
                    self._require(user, PurePosixPath(name).name)
                else:
                    for word in re.findall(r"\w+", name):
                        self._import(user, word)

    def take(self, file: File, name: str, *, is_linked: bool) -> None:
        path = file.path.with_name(name)
        role = self.role if is_linked and self.language.links else FileRole.IMPLICIT
        if path not in self.parts or role is FileRole.IMPLICIT:
            self.parts[path] = Part(path, file.code, role)
        if file not in self.seen:
            self.seen.add(file)
            self.pending.append(file)

    def nearest(self, files: list[File], user: File, name: str) -> File:
        """Then the copy with the program's own mark, then the exact name, then the last copy."""
        mark = _mark_of(self.main)

        def fit(file: File) -> tuple[object, ...]:
            shared = len({*file.path.parents} & {*user.path.parents})
            is_exact = name in {file.path.name, file.path.stem}
            is_marked_alike = (
                bool(mark) and _mark_of(file) == mark and plain_stem(name) == name.partition(".")[0]
            )
            return (
                shared,
                -len(file.path.parts),
                is_marked_alike,
                is_exact,
                natural_order(file.path.stem),
            )

        return max(files, key=fit)

    def _include(self, user: File, name: str) -> None:
        """A header comes with the source of the same name."""
        ending = ending_of(name)
        files = list(self._files(plain_stem(name))) if ending else []
        if same := [file for file in files if ending_of(file.path.name) == ending]:
            self.included.add(file := self.nearest(same, user, name))
            self.take(file, name, is_linked=False)
            bodies = [f for f in files if self.language.is_akin(f.language) and not f.has_main]
            if (
                bodies
                and (body := self.nearest(bodies, user, name.partition(".")[0]))
                not in self.included
            ):
                self.take(
                    body, f"{name.partition('.')[0]}{ending_of(body.path.name)}", is_linked=True
                )

    def _import(self, user: File, word: str) -> None:
        ending = self.language.endings[0]
        if files := self._sources(word):
            file = self.nearest(files, user, word)
            stem = plain_stem(file.path.name)
            # In Java, a word that names another attempt is most often the program's own class.
            if not (self.language.classes and (stem != word or word in self.main_classes)):
                self.take(
                    file, f"{stem if stem in _PACKAGE_FILES else word}{ending}", is_linked=True
                )

    def _use(self, user: File, word: str) -> None:
        """A file is used by a name that it declares, whatever it is called."""
        files = [f for f in self._sources(word) if word in f.declared and not f.has_main]
        if files and word not in self.main.declared | user.declared and self.seen.isdisjoint(files):
            file = self.nearest(files, user, word)
            self.take(file, plain_stem(file.path.name) + self.language.endings[0], is_linked=True)

    def _require(self, user: File, name: str) -> None:
        """A path may leave out the ending."""
        if files := self._sources(plain_stem(name)):
            whole = name if ending_of(name) else name + self.language.endings[0]
            self.take(self.nearest(files, user, whole), whole, is_linked=False)

    def _sources(self, stem: str) -> list[File]:
        return [file for file in self._files(stem) if self.language.is_akin(file.language)]

    def _files(self, stem: str) -> Iterator[File]:
        return (file for file in self.lookup(stem.casefold()) if file.name != self.main.name)


def _by_key(files: Iterable[File]) -> dict[str, list[File]]:
    found = defaultdict(list)
    for file in files:
        found[key_of(file.path)].append(file)
    return found


def _mark_of(file: File) -> str:
    return file.path.name.partition(".")[0].removeprefix(plain_stem(file.path.name))
