"""A package's own program, which is one file or a folder, as a source to build."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from answerkey_tools.judge.languages import Language, Languages
from answerkey_tools.judge.source import FileRole, Part, Source, text_of
from answerkey_tools.tasks.package_files import PackageFiles

ENTRY_POINTS = {"__main__", "main"}  # the stems that Kattis starts from, in any case
_OTHER_ENDINGS = {".C": ".cpp", ".py3": ".py"}
_PYTHON_2 = re.compile(rb"#!.*python2")

SourceFiles = Mapping[PurePosixPath, bytes]


def contents_of(files: PackageFiles, name: str) -> dict[PurePosixPath, bytes]:
    """Of one file or a whole folder, by the path within it."""
    start = name if files.is_folder(name) else name.rpartition("/")[0]
    return {PurePosixPath(one).relative_to(start): files.read(one) for one in files.below(name)}


def headers_in(files: PackageFiles, names: Iterable[str], languages: Languages) -> SourceFiles:
    paths = (PurePosixPath(name) for name in names)
    return {
        PurePosixPath(path.name): files.read(str(path))
        for path in paths
        if path.suffix in languages.headers
    }


def language_of(path: PurePosixPath, code: bytes, languages: Languages) -> Language | None:
    ending = _OTHER_ENDINGS.get(path.suffix, path.suffix.lower())
    if ending not in languages.endings or _PYTHON_2.match(code):
        return None
    return languages.of(ending, text_of(code[:256]))


def source_of(name: str, contents: SourceFiles, languages: Languages, entry: str = "") -> Source:
    """Its language is None if we lack it. `entry` is the stem of the file to start from."""
    of_file = {path: language_of(path, code, languages) for path, code in contents.items()}
    if not (counts := Counter(filter(None, of_file.values()))):
        return Source(name, b"", None)
    [(language, _count)] = counts.most_common(1)

    def fit(path: PurePosixPath) -> tuple[bool, bool, bool]:
        has_main = language.has_main(text_of(contents[path]))
        return path.stem == entry, has_main, path.stem.lower() in ENTRY_POINTS

    own = [path for path, one in of_file.items() if language.is_akin(one)]
    main = max(own, key=fit)
    source = Source(name, contents[main], of_file[main])
    others = {path: code for path, code in contents.items() if path != main}
    return with_files(replace(source, folder=main.parent), others, languages) if others else source


def with_files(source: Source, contents: SourceFiles, languages: Languages) -> Source:
    """Each file is built with it if it is code, and else lies beside it. It replaces its own."""
    language = source.language
    assert language
    parts, data = {part.path: part for part in source.parts}, dict(source.data)
    for path, code in contents.items():
        if language.is_akin(language_of(path, code, languages)):
            parts[path] = Part(path, code, FileRole.MAIN if language.links else FileRole.IMPLICIT)
        elif path.suffix in language.headers:
            parts[path] = Part(path, code, FileRole.IMPLICIT)
        else:
            data[path] = code
    return replace(source, parts=tuple(parts.values()), data=tuple(data.items()))
