"""Classifies each handed-in file by its name and its content."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path, PurePosixPath

from answerkey.messages import _
from answerkey.text.unpack import describe_non_text
from answerkey_tools.hand_ins.online_text import find_text_blocks, find_typed_text
from answerkey_tools.judge.languages import Language, Languages
from answerkey_tools.judge.source import decode_source

MAX_BYTES = 64 << 20
_MAX_GUESSED_BYTES = 1 << 20  # A larger text is a test or a log, so no language is guessed for it.
_DIALECT_BYTES = 1 << 16  # A source's dialect is detected from this many of its first bytes.
_EXECUTABLE_STARTS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_SHEBANG = re.compile(rb"#! *([^\s\0]+)[^\r\n]*(\n|\Z)")
_OTHER_LANGUAGES = {
    *(".bas", ".dart", ".fs", ".hs", ".ipynb", ".jl", ".kum", ".lua"),
    *(".php", ".pl", ".rb", ".scala", ".swift", ".ts", ".vb"),
}
_ONLINE_TEXT = re.compile(r"(^|_)(online)?text\.html$")
_RECEIPT = re.compile(r"_\d{4}(-\d\d){5}\.txt$|(^|/)submission_metadata\.yml$")
_PLAUSIBLE_ENDING = re.compile(r"(?!\.te?xt$)\.[a-z][a-z0-9+]{0,4}")

ReadHead = Callable[[int], bytes]  # Given a size, this returns the start of a file.


class Kind(Enum):
    SOURCE = auto()
    HEADER = auto()
    SCRIPT = auto()
    BINARY = auto()
    UNSUPPORTED = auto()  # A RAR, a photo or a source in an unknown language may hold a solution.
    RECEIPT = auto()  # Blackboard and Gradescope add a record of who handed in what.
    OTHER = auto()
    JUNK = auto()  # An operating system, an editor or a build tool made the file.
    UNREADABLE = auto()


@dataclass(frozen=True, eq=False)
class File:
    """A handed-in file.

    `name` is its whole path, and never changes. `path` is shortened as the files are grouped: it
    is relative first to the download, and in the end to one student's hand-in.
    """

    name: str
    path: PurePosixPath
    kind: Kind
    skip_reason: str = ""  # The reports show this if the file is not graded.
    code: bytes = b""
    language: Language | None = None
    is_guessed: bool = False  # The language was guessed from the content.

    @property
    def can_run(self) -> bool:
        return self.kind in {Kind.SOURCE, Kind.SCRIPT, Kind.BINARY}

    @property
    def is_program(self) -> bool:
        return self.has_main or self.kind is Kind.SCRIPT

    @cached_property
    def text(self) -> str:
        return decode_source(self.code)

    @cached_property
    def has_main(self) -> bool:
        return self.language.has_main(self.text) if self.language else False

    @cached_property
    def declared_names(self) -> set[str]:
        """Returns the names by which other files use this file, in languages such as C#."""
        return self.language.declared_in(self.text) if self.language else set()


def skipped_file(name: str, kind: Kind, reason: str) -> File:
    return File(name, PurePosixPath(name), kind, reason)


def ending_of(name: str) -> str:
    """Returns `.cpp` for `main.cpp.txt`, and nothing for a name such as `Ivanov I.Petrovich`."""
    ending = _suffix_of(re.sub(r"\.te?xt$", "", name.lower()))
    return ending if _PLAUSIBLE_ENDING.fullmatch(ending) else ""


def _suffix_of(name: str) -> str:
    """Returns the suffix in lower case, even for a file that is named just `.py`."""
    return PurePosixPath(f"_{PurePosixPath(name).name}").suffix.lower()


def classify(name: str, read_head: ReadHead, languages: Languages) -> Iterator[File]:
    """Yields the file with its kind, or each source that a student typed into it online."""
    ending = _effective_ending(name, languages)
    start = read_head(256)
    file = File(name, PurePosixPath(name), Kind.SOURCE)
    if binary_format := describe_non_text(start):
        kind = Kind.UNREADABLE if ending in languages.endings else Kind.UNSUPPORTED
        yield skipped_file(name, kind, _("it is {kind}", kind=binary_format))
    elif ending in languages.endings:
        code = read_head(MAX_BYTES)
        language = languages.language_for(ending, decode_source(code[:_DIALECT_BYTES]))
        source = replace(file, code=code, language=language)
        if re.match(language.litter, file.path.name) and not source.has_main:
            yield skipped_file(name, Kind.JUNK, _("it is a project's file, and no program"))
        else:
            yield source
    elif ending in languages.headers:
        reason = _("it is a header that no source includes")
        yield replace(file, kind=Kind.HEADER, skip_reason=reason, code=read_head(MAX_BYTES))
    elif _RECEIPT.search(name):
        reason = _("it is the record of a hand-in")
        receipt = replace(file, kind=Kind.RECEIPT, skip_reason=reason, code=read_head(MAX_BYTES))
        yield receipt
        yield from _sources_among(find_typed_text(receipt.text), file, languages)
    elif _is_script(start, languages):
        yield replace(file, kind=Kind.SCRIPT, code=read_head(MAX_BYTES))
    elif start.startswith(_EXECUTABLE_STARTS) and ending not in {".class", ".o", ".so"}:
        reason = _("it is a compiled program beside a source")
        yield replace(file, kind=Kind.BINARY, skip_reason=reason, code=read_head(MAX_BYTES))
    elif sources := list(_guess_sources(file, ending, read_head, languages)):
        yield from sources
    elif not start:
        yield skipped_file(name, Kind.OTHER, _("it is empty"))
    else:
        kind = Kind.UNSUPPORTED if ending in _OTHER_LANGUAGES else Kind.OTHER
        reason = _("it is not a source in a known language, or an executable")
        yield skipped_file(name, kind, reason)


def _effective_ending(name: str, languages: Languages) -> str:
    """Returns the ending to classify by, or nothing if the content has to decide."""
    suffix = _suffix_of(name)
    if suffix in languages.endings:
        return suffix
    ending = ending_of(name)
    known = {*languages.endings, *languages.headers, *_OTHER_LANGUAGES}
    return ending if ending in known or ending == suffix else ""


def _is_script(start: bytes, languages: Languages) -> bool:
    """Says whether to run the file by its `#!` line, and not as a known language."""
    if not (shebang := _SHEBANG.match(start)):
        return False
    interpreter = Path(shebang[1].decode(errors="replace"))
    return interpreter.exists() or not languages.ending_for(decode_source(start))


def _guess_sources(
    file: File, ending: str, read_head: ReadHead, languages: Languages
) -> Iterator[File]:
    is_online_text = _ONLINE_TEXT.search(file.path.name)
    if ending and not is_online_text:
        return
    code = read_head(_MAX_GUESSED_BYTES + 1)
    if len(code) <= _MAX_GUESSED_BYTES:
        texts = find_text_blocks(decode_source(code)) if is_online_text else [decode_source(code)]
        yield from _sources_among(texts, file, languages)


def _sources_among(texts: list[str], file: File, languages: Languages) -> Iterator[File]:
    for number, text in enumerate(texts, 1):
        if "\0" not in text and (ending := languages.ending_for(text)):
            name = f"{file.name}#{number}" if len(texts) > 1 else file.name
            language = languages.language_for(ending, text)
            yield replace(file, name=name, code=text.encode(), language=language, is_guessed=True)
