"""Splits what the coach gave into downloads, and each download into hand-ins."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.hand_ins import ambiguities, layouts, systems
from answerkey_tools.hand_ins.kinds import File, Kind, left_out
from answerkey_tools.hand_ins.layouts import SYSTEMS, HandIn, Layout
from answerkey_tools.hand_ins.submissions import read_file
from answerkey_tools.hand_ins.unpacking import DownloadTooLargeError, Unpacker, is_download

BY_PATTERN = "--student"
_NOBODYS = {Kind.OTHER, Kind.RECEIPT, Kind.LITTER}  # if they lie loose beside a system's hand-ins


@dataclass(frozen=True)
class Download:
    """A student has one ID in it."""

    name: str
    layout: str
    hand_ins: list[HandIn]


def find_downloads(
    paths: list[Path],
    unpacker: Unpacker,
    choice: Layout | re.Pattern[str] | None,
    problems: Sequence[str],
) -> tuple[list[Download], dict[str, str]]:
    """The downloads, and the reason for each file that is nobody's."""
    listed = _listed(list(dict.fromkeys(paths)), unpacker)
    files = [file for own in listed.values() for file in own]
    if isinstance(choice, re.Pattern):
        name = ", ".join(map(str, listed))
        found, others = layouts.by_system(Layout.MOODLE, files)
        by_pattern = Download(name, BY_PATTERN, layouts.by_pattern(choice, others))
        downloads = [*_of_system(name, found), by_pattern]
    else:
        downloads = [
            download
            for name, own in _class_folders(listed, choice).items()
            for download in _split(name, own, choice, problems)
        ]
    downloads = [download for download in downloads if download.hand_ins]
    if not choice:
        plain = [one.hand_ins for one in downloads if one.layout == Layout.PLAIN]
        ambiguities.require_clear_classes(plain, are_all=len(plain) == len(downloads))
    elif choice in SYSTEMS and all(one.layout != choice for one in downloads):
        raise InputError(f"no file is named as the layout {choice} has it")
    owned = {file.name for download in downloads for one in download.hand_ins for file in one.files}
    return downloads, {file.name: file.why for file in files if file.name not in owned}


def _listed(paths: list[Path], unpacker: Unpacker) -> dict[Path, list[File]]:
    """Each file's path starts with a name for what the coach gave."""
    names = {path: path.resolve().name or "hand-ins" for path in paths}
    uses = Counter(names.values())
    return {
        path: _files_in(
            path, name if uses[name] == 1 else str(path).replace("/", " ").strip(), unpacker, paths
        )
        for path, name in names.items()
    }


def _files_in(path: Path, top: str, unpacker: Unpacker, paths: list[Path]) -> list[File]:
    if not is_download(path):
        return [replace(read_file(path, unpacker.languages, top), name=str(path))]
    try:
        files = unpacker.files_in(path)
    except InputError as error:
        if len(paths) == 1 or isinstance(error, DownloadTooLargeError):
            raise InputError(f"{quote(str(path), 200)}: {error}") from None
        return [left_out(top, Kind.UNREADABLE, str(error))]
    if not files and len(paths) > 1:
        return [left_out(top, Kind.OTHER, _("it is empty"))]
    return [replace(file, name=f"{path}/{file.name}", path=top / file.path) for file in files]


def _class_folders(listed: dict[Path, list[File]], layout: Layout | None) -> dict[str, list[File]]:
    """What each folder or zip holds. Single students' hand-ins make one more class together."""
    found, singles = {}, {}
    for path, files in listed.items():
        inner = layouts.in_lone_folder(files)
        if not inner or layout is Layout.PATHS or _is_one_hand_in(files, inner, len(listed)):
            singles[str(path)] = files
        elif path.is_dir() or systems.system_of(inner):
            found[str(path)] = inner
        else:  # zipping a folder puts everything in that folder
            found[str(path)] = layouts.in_lone_folder(inner) or inner
    return found | {", ".join(singles): [file for files in singles.values() for file in files]}


def _is_one_hand_in(files: list[File], inner: list[File], given: int) -> bool:
    """Whether a system named this folder or zip itself. A date can look like Canvas's numbers."""
    top = files[0].path.parts[0]
    is_named = any(re.fullmatch(pattern, top) for pattern in SYSTEMS.values())
    return is_named and given > 1 and not systems.system_of(inner)


def _split(
    name: str, files: list[File], layout: Layout | None, problems: Sequence[str]
) -> Iterator[Download]:
    system = (
        (layout if layout in SYSTEMS else Layout.MOODLE) if layout else systems.system_of(files)
    )
    found, others = systems.hand_ins_of(system, files) if system else ([], files)
    yield from _of_system(name, found)
    if found:
        others = _beside(found[0].above, others)
        if not layout and systems.system_of(others):
            yield from _split(name, others, layout, problems)
            return
    if not layout:
        entries = layouts.hand_in_for_each_entry(Layout.PLAIN, others)
        if system is Layout.CANVAS:
            ambiguities.require_clear_canvas(found, entries)
        ambiguities.require_clear_entries(entries, problems)
    rest = layout if layout and layout not in SYSTEMS else Layout.PLAIN
    yield Download(name, rest, layouts.by_entry(rest, others))


def _of_system(name: str, found: list[HandIn]) -> Iterator[Download]:
    """A folder may hold the downloads of several assignments."""
    apart = defaultdict(list)
    for one in found:
        apart[one.above].append(one)
    return (Download("/".join([name, *above]), own[0].layout, own) for above, own in apart.items())


def _beside(above: tuple[str, ...], files: list[File]) -> list[File]:
    """The hand-ins that the coach has put among those of a system, or above them."""
    folder = PurePosixPath(*above)
    moved = (
        replace(file, path=file.path.relative_to(folder)) if folder in file.path.parents else file
        for file in files
    )
    return [file for file in moved if len(file.path.parts) > 1 or file.kind not in _NOBODYS]
