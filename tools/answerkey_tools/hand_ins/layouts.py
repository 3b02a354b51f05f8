"""Groups a download's files into hand-ins by a layout, the rule that says whose each file is.

To add the layout of another learning system's zip:

1. Add a member to `Layout`. Its value becomes a choice of `--layout`.
2. Add the pattern of the system's names to `SYSTEM_PATTERNS`. The layout is then detected too.
3. If the students' real names are in a separate file, add that file's name to `kinds._RECEIPT`,
   and read it in `systems.find_hand_ins`.
4. If a student's own file name could match the pattern, rule that out in `systems._is_plausible`.
5. If the system takes a zip of feedback, add its naming rule to `gradebook.feedback_zip._NAMERS`.
6. Add a case to tests/gradebook/test_layouts.py, and a row to the table in docs/mark-a-class.md.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import PurePosixPath

from answerkey_tools.hand_ins.kinds import File, Kind, ending_of


class Layout(StrEnum):
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"
    GRADESCOPE = "gradescope"
    CANVAS_ANONYMOUS = "canvas-anonymous"
    CANVAS = "canvas"
    # The remaining layouts belong to no learning system, and have no pattern.
    PLAIN = "plain"
    PREFIXES = "prefixes"
    FILES = "files"
    PATHS = "paths"


_CANVAS_END = r"(?:_\d+|(?=_(?:text|link)\.html$)))_(?P<filename>.+)"

# Each pattern matches the whole name that a learning system gives to a student's file or folder.
# If two match at the same depth, the earlier wins. Of these groups, only `name` is required:
#   name, id  identify the student.
#   filename  is the student's own name for the file.
#   attempt   keeps the files of each attempt in a folder of their own.
#   late      matches only in a late hand-in.
#   prefix    is how a feedback file's name must start, for the system to take it back.
SYSTEM_PATTERNS = {
    Layout.MOODLE: r"(?P<prefix>(?P<name>.*?)_(?:(?P<id>\d+)_)?assignsubmission_[a-z0-9]+)"
    r"(?:_(?P<filename>.*))?",
    Layout.BLACKBOARD: r"(?P<name>.+)_[^_]+_(?P<attempt>\d{4}(?:-\d\d){5})"
    r"(?:_(?P<filename>.+)|\.txt)",
    Layout.BRIGHTSPACE: r"(?P<id>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<attempt>.*?\d{4}\D+\d.*?)"
    r"(?: - (?P<filename>.+))?",
    Layout.GRADESCOPE: r"(?P<name>submission_\d+)",
    Layout.CANVAS_ANONYMOUS: r"(?P<prefix>(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]+))"
    + _CANVAS_END,
    Layout.CANVAS: r"(?P<prefix>(?P<name>.*?)_(?P<late>(?i:late)_)?(?P<id>\d+)" + _CANVAS_END,
}
_MAX_NAME_LENGTH = 500  # A zip can hold a longer name, on which a pattern could take very long.


@dataclass
class HandIn:
    """One student's files in one download."""

    name: str
    layout: Layout
    id: str | None = None
    files: list[File] = field(default_factory=list)
    loose_files: list[File] = field(default_factory=list)  # These are in no student's folder.
    parent_folders: tuple[str, ...] = ()  # These folders lead to the name that the system gave.
    # This maps each upload's feedback prefix to the student's own name for the file.
    uploads: dict[str, str] = field(default_factory=dict)
    is_late: bool = False

    @property
    def programs(self) -> list[File]:
        return [file for file in self.files if file.is_program]


def group_by_system(layout: Layout, files: list[File]) -> tuple[list[HandIn], list[File]]:
    """Returns the hand-ins that the system named, at any depth, and the remaining files."""
    pattern = re.compile(SYSTEM_PATTERNS[layout], re.DOTALL)
    hand_ins, unmatched = [], []
    for file in files:
        parts = file.path.parts[:-1] if file.kind is Kind.JUNK else file.path.parts
        for depth, part in enumerate(parts):
            if len(part) <= _MAX_NAME_LENGTH and (match := pattern.fullmatch(part)):
                hand_ins.append(_hand_in_from_match(layout, match, file, depth))
                break
        else:
            unmatched.append(file)
    return _merge_by_student(hand_ins), unmatched


def group_by_entry(layout: Layout, files: list[File]) -> list[HandIn]:
    """Groups the files of a class's folder in which each entry is named after a student."""
    return _merge_by_student(hand_in_for_each_entry(layout, files))


def hand_in_for_each_entry(layout: Layout, files: list[File]) -> Iterator[HandIn]:
    for entry, inside in _files_by_entry(files).items():
        is_loose = len(inside[0].path.parts) == 1
        is_folder = not (is_loose or entry.lower().endswith(".zip"))
        name = entry if is_folder or layout is Layout.FILES else _strip_ending(entry, inside[0])
        if layout is Layout.PREFIXES:
            name = re.split(r" - |[_(]", name)[0].strip() or name
        hand_in = HandIn(name, layout, files=_strip_top_folder(inside) if is_folder else inside)
        yield replace(hand_in, loose_files=[*inside]) if is_loose else hand_in


def group_by_pattern(pattern: re.Pattern[str], files: list[File]) -> list[HandIn]:
    """Groups the files by `--student`, whose first group in a file's path names the student."""
    by_student = defaultdict[str, list[File]](list)
    for file in files:
        if (match := pattern.search(file.name)) and match[1]:
            by_student[match[1]].append(file)
        elif file.kind is not Kind.JUNK:
            by_student[file.name].append(file)
    return [HandIn(name, Layout.PLAIN, files=group) for name, group in by_student.items()]


def unwrap_lone_folder(files: list[File]) -> list[File]:
    """Returns the contents of the top folder if it is the only entry, and otherwise nothing."""
    entries = list(_files_by_entry(files).values())
    is_lone_folder = len(entries) == 1 and len(entries[0][0].path.parts) > 1
    return _strip_top_folder(entries[0]) if is_lone_folder else []


def unwrap_lone_folders(files: list[File]) -> list[File]:
    """Strips the top folder from the paths for as long as it is the only entry."""
    while contents := unwrap_lone_folder(files):
        files = contents
    return files


def _files_by_entry(files: list[File]) -> dict[str, list[File]]:
    """Groups the files by the first part of their paths. Junk at the top level is dropped."""
    entries = defaultdict(list)
    for file in files:
        if file.kind is not Kind.JUNK or len(file.path.parts) > 1:
            entries[file.path.parts[0]].append(file)
    return entries


def _strip_top_folder(files: Iterable[File]) -> list[File]:
    return [replace(file, path=PurePosixPath(*file.path.parts[1:])) for file in files]


def _hand_in_from_match(layout: Layout, match: re.Match[str], file: File, depth: int) -> HandIn:
    groups = defaultdict(str, match.groupdict(""))
    filename = groups["filename"]
    path = PurePosixPath(groups["attempt"], filename.lstrip("."), *file.path.parts[depth + 1 :])
    prefix = f"{groups['prefix']}_" if filename else f"{match[0]}/"
    return HandIn(
        groups["name"],
        layout,
        groups["id"] or None,
        [replace(file, path=path)],
        parent_folders=file.path.parts[:depth],
        uploads={prefix: filename} if groups["prefix"] else {},
        is_late=bool(groups["late"]),
    )


def _merge_by_student(hand_ins: Iterable[HandIn]) -> list[HandIn]:
    merged: dict[object, HandIn] = {}
    for hand_in in hand_ins:
        first = merged.setdefault((hand_in.name, hand_in.id, hand_in.parent_folders), hand_in)
        if first is not hand_in:
            first.files += hand_in.files
            first.loose_files += hand_in.loose_files
            first.uploads |= hand_in.uploads
            first.is_late |= hand_in.is_late
    return list(merged.values())


def _strip_ending(entry: str, file: File) -> str:
    """Strips only an ending that the file was recognised by, so `ivan.lee.txt` gives `ivan.lee`."""
    name = re.sub(r"(?i)\.te?xt$", "", entry)
    is_zip = len(file.path.parts) > 1
    if is_zip or (not file.is_guessed and (name == entry or file.can_run)):
        name = name[: len(name) - len(ending_of(name))]
    return name or entry
