"""Splits the paths that the coach gave into downloads, and each download into hand-ins."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey_tools.hand_ins import ambiguities, layouts, systems
from answerkey_tools.hand_ins.kinds import File, Kind, skipped_file
from answerkey_tools.hand_ins.layouts import SYSTEM_PATTERNS, HandIn, Layout
from answerkey_tools.hand_ins.submissions import read_file
from answerkey_tools.hand_ins.unpacking import DownloadTooLargeError, Unpacker, is_download

# A loose file of these kinds beside a system's hand-ins is not a student.
_OWNERLESS_KINDS = {Kind.OTHER, Kind.RECEIPT, Kind.JUNK}


@dataclass(frozen=True)
class Download:
    """The hand-ins for one assignment. Within a download, each student has one ID."""

    name: str
    layout: str  # This is a `Layout`, or "--student" if that option's pattern was used.
    hand_ins: list[HandIn]


def find_downloads(
    paths: list[Path],
    unpacker: Unpacker,
    layout: Layout | re.Pattern[str] | None,
    problems: Sequence[str],
) -> tuple[list[Download], dict[str, str]]:
    """Returns the downloads, and the reason for skipping each file that is nobody's.

    `layout` is the value of `--layout` or of `--student`. If it is None, the layout is detected.
    """
    files_by_path = _list_files(list(dict.fromkeys(paths)), unpacker)
    all_files = [file for files in files_by_path.values() for file in files]
    if isinstance(layout, re.Pattern):
        name = ", ".join(map(str, files_by_path))
        from_moodle, unmatched = layouts.group_by_system(Layout.MOODLE, all_files)
        by_pattern = Download(name, "--student", layouts.group_by_pattern(layout, unmatched))
        downloads = [*_split_by_assignment(name, from_moodle), by_pattern]
    else:
        downloads = [
            download
            for name, files in _find_class_folders(files_by_path, layout).items()
            for download in _split_class_folder(name, files, layout, problems)
        ]
    downloads = [download for download in downloads if download.hand_ins]
    if not layout:
        plain = [download.hand_ins for download in downloads if download.layout == Layout.PLAIN]
        ambiguities.require_clear_classes(plain, has_only_plain=len(plain) == len(downloads))
    elif layout in SYSTEM_PATTERNS and all(download.layout != layout for download in downloads):
        raise InputError(f"no file is named as the layout {layout} has it")
    hand_ins = (hand_in for download in downloads for hand_in in download.hand_ins)
    owned = {file.name for hand_in in hand_ins for file in hand_in.files}
    return downloads, {file.name: file.skip_reason for file in all_files if file.name not in owned}


def _list_files(paths: list[Path], unpacker: Unpacker) -> dict[Path, list[File]]:
    """Lists the files of each path, under a top name that tells it from the other paths."""
    names = {path: path.resolve().name or "hand-ins" for path in paths}
    uses = Counter(names.values())
    files_by_path = {}
    for path, name in names.items():
        top = name if uses[name] == 1 else str(path).replace("/", " ").strip()
        files_by_path[path] = _list_path(path, top, unpacker, is_only_path=len(paths) == 1)
    return files_by_path


def _list_path(path: Path, top: str, unpacker: Unpacker, *, is_only_path: bool) -> list[File]:
    if not is_download(path):
        return [replace(read_file(path, unpacker.languages, top), name=str(path))]
    try:
        files = unpacker.list_files(path)
    except InputError as error:
        if is_only_path or isinstance(error, DownloadTooLargeError):
            raise InputError(f"{quote(str(path), 200)}: {error}") from None
        return [skipped_file(top, Kind.UNREADABLE, str(error))]
    if not (files or is_only_path):
        return [skipped_file(top, Kind.OTHER, _("it is empty"))]
    return [replace(file, name=f"{path}/{file.name}", path=top / file.path) for file in files]


def _find_class_folders(
    files_by_path: dict[Path, list[File]], layout: Layout | None
) -> dict[str, list[File]]:
    """Returns each class's files. The paths that are single hand-ins form one more class."""
    classes, singles = {}, {}
    for path, files in files_by_path.items():
        contents = layouts.unwrap_lone_folder(files)
        if (
            not contents
            or layout is Layout.PATHS
            or (len(files_by_path) > 1 and _is_one_hand_in(files[0].path.parts[0], contents))
        ):
            singles[str(path)] = files
        elif path.is_dir() or systems.detect_system(contents):
            classes[str(path)] = contents
        else:  # Zipping a folder puts everything inside that folder.
            classes[str(path)] = layouts.unwrap_lone_folder(contents) or contents
    return classes | {", ".join(singles): [file for files in singles.values() for file in files]}


def _is_one_hand_in(name: str, contents: list[File]) -> bool:
    """Says whether a system named this folder or zip as one student's.

    The contents are checked too, since a date in a download's name can look like Canvas's numbers.
    """
    is_named_by_system = any(re.fullmatch(pattern, name) for pattern in SYSTEM_PATTERNS.values())
    return is_named_by_system and not systems.detect_system(contents)


def _split_class_folder(
    name: str, files: list[File], layout: Layout | None, problems: Sequence[str]
) -> Iterator[Download]:
    """Yields the downloads that a system named, and then one of the remaining entries."""
    if layout is None:
        system, entry_layout = systems.detect_system(files), Layout.PLAIN
    elif layout in SYSTEM_PATTERNS:
        system, entry_layout = layout, Layout.PLAIN
    else:  # Moodle's names cannot be mistaken, so they also hold under the layouts of no system.
        system, entry_layout = Layout.MOODLE, layout
    hand_ins, remaining = systems.find_hand_ins(system, files) if system else ([], files)
    yield from _split_by_assignment(name, hand_ins)
    if hand_ins:
        remaining = _files_added_by_coach(hand_ins[0].parent_folders, remaining)
        if not layout and systems.detect_system(remaining):
            yield from _split_class_folder(name, remaining, layout, problems)
            return
    if not layout:
        entries = list(layouts.hand_in_for_each_entry(Layout.PLAIN, remaining))
        if system is Layout.CANVAS:
            ambiguities.require_clear_canvas(hand_ins, entries)
        ambiguities.require_clear_entries(entries, problems)
    yield Download(name, entry_layout, layouts.group_by_entry(entry_layout, remaining))


def _split_by_assignment(name: str, hand_ins: list[HandIn]) -> Iterator[Download]:
    """Yields a download for each folder of a system's hand-ins, since each is an assignment."""
    by_folder = defaultdict(list)
    for hand_in in hand_ins:
        by_folder[hand_in.parent_folders].append(hand_in)
    for folders, group in by_folder.items():
        yield Download("/".join([name, *folders]), group[0].layout, group)


def _files_added_by_coach(system_folder: tuple[str, ...], files: list[File]) -> list[File]:
    """Returns the files that may be more hand-ins, as if they lay in the system's folder."""
    folder = PurePosixPath(*system_folder)
    moved = (
        replace(file, path=file.path.relative_to(folder)) if folder in file.path.parents else file
        for file in files
    )
    return [file for file in moved if len(file.path.parts) > 1 or file.kind not in _OWNERLESS_KINDS]
