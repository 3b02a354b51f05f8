"""Finds the hand-ins that a system such as Moodle has named, and their students' real names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.hand_ins.kinds import File, Kind
from answerkey_tools.hand_ins.layouts import SYSTEMS, HandIn, Layout, by_system

_METADATA = "submission_metadata.yml"
_RECEIPTS_FIRST_LINE = re.compile(r"[^:：\n]+[:：]\s*(?P<name>.+?)(?: \((?P<id>[^()\n]+)\))? *\n")


def system_of(files: list[File]) -> Layout | None:
    """The outermost names decide, since a student may zip a folder with any name."""
    depths = {}
    for layout in SYSTEMS:
        found, others = by_system(layout, files)
        if found and _is_plausible(layout, found, others):
            depths[layout] = min(len(one.above) for one in found)
    return min(depths, key=depths.__getitem__, default=None)


def hand_ins_of(layout: Layout, files: list[File]) -> tuple[list[HandIn], list[File]]:
    """The system's hand-ins, and the files that it did not name."""
    found, others = by_system(layout, files)
    if layout is Layout.BLACKBOARD:
        found = list(map(_named_by_receipt, found))
    if layout is Layout.GRADESCOPE:
        found = list(_named_by_metadata(found, others))
    return found, others


def _is_plausible(layout: Layout, found: list[HandIn], others: list[File]) -> bool:
    """A student's own name for a file may look like one of Gradescope's or Canvas's."""
    if layout is Layout.GRADESCOPE:
        return any(file.path.name == _METADATA for file in others)
    if layout is not Layout.CANVAS:
        return True
    names = {(one.id, one.name) for one in found}
    ids = {one.id for one in found}
    uploads = Counter(
        key for one in found for key, own in one.replies.items() if own != "text.html"
    )
    is_whole = len(ids) > 1 or not any(file.can_run for file in others)
    return is_whole and len(names) == len(ids) and max(uploads.values(), default=1) == 1


def _named_by_receipt(one: HandIn) -> HandIn:
    """Blackboard adds a text to each attempt, which starts `Name: Ann Lee (alee)`."""
    for file in one.files:
        if file.kind is Kind.RECEIPT and (line := _RECEIPTS_FIRST_LINE.match(file.text)):
            return replace(one, name=line["name"], id=line["id"])
    return one


def _named_by_metadata(found: Iterable[HandIn], others: list[File]) -> Iterator[HandIn]:
    """Each member of a group gets its hand-in."""
    submitters = {
        file.path.parent.parts: _submitters_in(file)
        for file in others
        if file.path.name == _METADATA
    }
    for one in found:
        people = submitters.get(one.above, {}).get(one.name) or [(one.name, None)]
        yield from (replace(one, name=name, id=number) for name, number in people)


def _submitters_in(metadata: File) -> dict[str, list[tuple[str, str | None]]]:
    import yaml  # most classes start without it

    try:  # this loader reads every value as text, and ignores Ruby's tags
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
