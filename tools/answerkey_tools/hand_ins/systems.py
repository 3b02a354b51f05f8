"""Detects the learning system that wrote a download, and reads its students' real names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.hand_ins.kinds import File, Kind
from answerkey_tools.hand_ins.layouts import SYSTEM_PATTERNS, HandIn, Layout, group_by_system

_GRADESCOPE_METADATA = "submission_metadata.yml"
_BLACKBOARD_NAME_LINE = re.compile(r"[^:：\n]+[:：]\s*(?P<name>.+?)(?: \((?P<id>[^()\n]+)\))? *\n")


def detect_system(files: list[File]) -> Layout | None:
    """Returns the system whose names lie outermost, since a student may zip any name inside."""
    depths = {}
    for layout in SYSTEM_PATTERNS:
        hand_ins, unmatched = group_by_system(layout, files)
        if hand_ins and _is_plausible(layout, hand_ins, unmatched):
            depths[layout] = min(len(hand_in.parent_folders) for hand_in in hand_ins)
    return min(depths, key=depths.__getitem__, default=None)


def find_hand_ins(layout: Layout, files: list[File]) -> tuple[list[HandIn], list[File]]:
    """Returns the system's hand-ins under their students' real names, and the remaining files."""
    hand_ins, unmatched = group_by_system(layout, files)
    if layout is Layout.BLACKBOARD:
        hand_ins = list(map(_name_from_blackboard_receipt, hand_ins))
    if layout is Layout.GRADESCOPE:
        hand_ins = list(_name_from_gradescope_metadata(hand_ins, unmatched))
    return hand_ins, unmatched


def _is_plausible(layout: Layout, hand_ins: list[HandIn], unmatched: list[File]) -> bool:
    """Rules out students' own file names that only look like Gradescope's or Canvas's."""
    if layout is Layout.GRADESCOPE:
        return any(file.path.name == _GRADESCOPE_METADATA for file in unmatched)
    if layout is not Layout.CANVAS:
        return True
    ids = {hand_in.id for hand_in in hand_ins}
    covers_the_class = len(ids) > 1 or not any(file.can_run for file in unmatched)
    has_one_name_per_id = len({(hand_in.id, hand_in.name) for hand_in in hand_ins}) == len(ids)
    # Canvas numbers each upload except a text entry, so no two uploads have the same prefix.
    prefixes = [
        prefix
        for hand_in in hand_ins
        for prefix, filename in hand_in.uploads.items()
        if filename != "text.html"
    ]
    return covers_the_class and has_one_name_per_id and len(set(prefixes)) == len(prefixes)


def _name_from_blackboard_receipt(hand_in: HandIn) -> HandIn:
    """Blackboard adds a text file to each attempt, which starts `Name: Ann Lee (alee)`."""
    for file in hand_in.files:
        if file.kind is Kind.RECEIPT and (line := _BLACKBOARD_NAME_LINE.match(file.text)):
            return replace(hand_in, name=line["name"], id=line["id"])
    return hand_in


def _name_from_gradescope_metadata(hand_ins: list[HandIn], files: list[File]) -> Iterator[HandIn]:
    """Yields a copy of each hand-in for each member of the group that submitted it."""
    submitters = {
        file.path.parent.parts: _parse_submitters(file)
        for file in files
        if file.path.name == _GRADESCOPE_METADATA
    }
    for hand_in in hand_ins:
        members = submitters.get(hand_in.parent_folders, {}).get(hand_in.name)
        for name, student_id in members or [(hand_in.name, None)]:
            yield replace(hand_in, name=name, id=student_id)


def _parse_submitters(metadata: File) -> dict[str, list[tuple[str, str | None]]]:
    import yaml  # Only Gradescope's downloads pay for this import.

    try:  # BaseLoader reads every value as text, and ignores Ruby's tags.
        return {
            folder: [
                (person[":name"], person.get(":sid") or person.get(":email"))
                for person in submission[":submitters"]
            ]
            for folder, submission in yaml.load(metadata.text, yaml.BaseLoader).items()
        }
    except (yaml.YAMLError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"{quote(metadata.name, 200)} is not as Gradescope writes it: export it again"
        ) from None
