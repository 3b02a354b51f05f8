"""Refuses a download that could be read in two ways, and names the option for each way."""

import re
from collections.abc import Sequence

from answerkey.amounts import counted
from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.hand_ins.layouts import HandIn, unwrap_lone_folders

_MAX_ATTEMPTS = 4  # A folder with more programs than this for each problem may be a whole class.
_COPY_SUFFIX = re.compile(r" ?\(\d+\)$")


def require_clear_entries(entries: list[HandIn], problems: Sequence[str]) -> None:
    """Requires each folder, zip or file in a class's folder to be clearly a different student."""
    entries = [entry for entry in entries if entry.programs]
    for entry in entries:
        if not entry.loose_files and _may_be_a_class(entry, entries, problems):
            raise InputError(
                f"{_quoted_name(entry)} holds {counted(len(entry.programs), 'program')}, so it may "
                "be a class. If it is, make its students' entries the top ones, or give --student. "
                "If it is one student's, give --layout plain"
            )
    if pair := _find_similar_names(entries, problems):
        raise InputError(
            f"{_quoted_name(pair[0])} and {_quoted_name(pair[1])} may be one student's or two "
            "students'. Give --layout files if each is a student of its own, --layout prefixes if "
            "a student's name ends at the first `_`, `(` or ` - `, or else --student"
        )


def require_clear_classes(classes: Sequence[list[HandIn]], *, has_only_plain: bool) -> None:
    """Requires the plain downloads to be clearly classes, with no student's name in two of them."""
    if has_only_plain and len(classes) > 1 and all(len(hand_ins) == 1 for hand_ins in classes):
        raise InputError(
            "each folder or zip that you gave may be one student's. If so, give --layout paths. "
            "If each holds students, give --layout plain"
        )
    first_seen: dict[tuple[str, ...], tuple[int, HandIn]] = {}
    for number, hand_ins in enumerate(classes):
        for hand_in in hand_ins:
            if not hand_in.programs:
                continue
            first_number, first = first_seen.setdefault(_name_words(hand_in), (number, hand_in))
            if first_number != number:
                raise InputError(
                    f"{quote(first.files[0].name, 200)} and {quote(hand_in.files[0].name, 200)} "
                    "may be one student's or two students'. Give --layout plain if one name is one "
                    "student, --layout paths if each path that you gave is a student, or else "
                    "--student"
                )


def require_clear_canvas(hand_ins: list[HandIn], other_entries: list[HandIn]) -> None:
    """Requires a download to be clearly Canvas's, since students also put numbers in file names."""
    first = hand_ins[0]
    if len(hand_ins) == 1 and len(first.programs) > 1:
        raise InputError(
            f"as Canvas names files, all the programs are those of {quote(first.name, 200)}. "
            "If they are, give --layout canvas. If each is a student's, give --layout files"
        )
    for entry in other_entries:
        if entry.programs:
            raise InputError(
                f"{quote(first.files[0].name, 200)} is named as by Canvas, and "
                f"{_quoted_name(entry)} is not. Give --layout canvas or --layout plain"
            )


def _may_be_a_class(folder: HandIn, entries: list[HandIn], problems: Sequence[str]) -> bool:
    if len(entries) == 1:
        return len(folder.programs) > 1
    if folder.name in problems or len(folder.programs) > _MAX_ATTEMPTS * len(problems):
        return True
    if all(len(entry.programs) > len(problems) for entry in entries):
        return True
    # The folder may hold students who are laid out like the students around it.
    programs = unwrap_lone_folders(folder.programs)
    students = len({file.path.parts[0] for file in programs if len(file.path.parts) > 1})
    if any(entry.loose_files for entry in entries):
        students += sum(len(file.path.parts) == 1 for file in folder.programs)
    return students > len(problems)


def _find_similar_names(
    entries: list[HandIn], problems: Sequence[str]
) -> tuple[HandIn, HandIn] | None:
    """Finds a name that starts with another. With several problems, files need only start alike."""
    seen: dict[tuple[str, ...], HandIn] = {}
    for entry in sorted(entries, key=lambda entry: len(_name_words(entry))):
        words = _name_words(entry)
        for count in range(1, len(words) + 1):
            if other := seen.get(words[:count]):
                return other, entry
        seen[words[:1] if entry.loose_files and len(problems) > 1 else words] = entry
    return None


def _name_words(hand_in: HandIn) -> tuple[str, ...]:
    name = _COPY_SUFFIX.sub("", hand_in.name).partition(" - ")[0]
    return tuple(re.findall(r"[^\W_]+", name.casefold())) or (hand_in.name,)


def _quoted_name(entry: HandIn) -> str:
    return quote(entry.loose_files[0].path.name if entry.loose_files else entry.name, 200)
