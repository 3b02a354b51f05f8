"""Turns a package's own program, which is one file or a folder, into a `Source` to build."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from posixpath import dirname

from answerkey_tools.judge.languages import Language, Languages
from answerkey_tools.judge.source import FileRole, Part, Source, decode_source
from answerkey_tools.tasks.package_files import PackageFiles

ENTRY_POINTS = {"__main__", "main"}  # Kattis starts from a file with such a stem, in any case.
_ENDING_ALIASES = {".C": ".cpp", ".py3": ".py"}
_PYTHON_2 = re.compile(rb"#!.*python2")

SourceFiles = Mapping[PurePosixPath, bytes]


def read_program(files: PackageFiles, name: str) -> dict[PurePosixPath, bytes]:
    """Reads one file or a whole folder. The keys are relative to the program's folder."""
    folder = name if files.is_folder(name) else dirname(name)
    names = files.files_under(name)
    return {PurePosixPath(file).relative_to(folder): files.read(file) for file in names}


def read_headers(files: PackageFiles, names: Iterable[str], languages: Languages) -> SourceFiles:
    return {
        PurePosixPath(path.name): files.read(str(path))
        for path in map(PurePosixPath, names)
        if path.suffix in languages.headers
    }


def detect_language(path: PurePosixPath, code: bytes, languages: Languages) -> Language | None:
    ending = _ENDING_ALIASES.get(path.suffix, path.suffix.lower())
    if ending not in languages.endings or _PYTHON_2.match(code):
        return None
    return languages.language_for(ending, decode_source(code[:256]))


def make_source(name: str, contents: SourceFiles, languages: Languages, entry: str = "") -> Source:
    """The source's language is None if it is unknown. `entry` is the main file's stem, if known."""
    detected = {path: detect_language(path, code, languages) for path, code in contents.items()}
    counts = Counter(filter(None, detected.values()))
    if not counts:
        return Source(name, b"", None)
    [(language, _count)] = counts.most_common(1)

    def rank_as_main(path: PurePosixPath) -> tuple[bool, bool, bool]:
        has_main = language.has_main(decode_source(contents[path]))
        return path.stem == entry, has_main, path.stem.lower() in ENTRY_POINTS

    main = max(
        (path for path in contents if language.is_same_family(detected[path])), key=rank_as_main
    )
    source = Source(name, contents[main], detected[main])
    others = {path: code for path, code in contents.items() if path != main}
    return with_files(replace(source, folder=main.parent), others, languages) if others else source


def with_files(source: Source, contents: SourceFiles, languages: Languages) -> Source:
    """Adds files to a source, as code or as data. A file replaces the source's at the same path."""
    language = source.language
    assert language
    parts = {part.path: part for part in source.parts}
    data = dict(source.data)
    for path, code in contents.items():
        if language.is_same_family(detect_language(path, code, languages)):
            parts[path] = Part(path, code, FileRole.MAIN if language.links else FileRole.IMPLICIT)
        elif path.suffix in language.headers:
            parts[path] = Part(path, code, FileRole.IMPLICIT)
        else:
            data[path] = code
    return replace(source, parts=tuple(parts.values()), data=tuple(data.items()))
