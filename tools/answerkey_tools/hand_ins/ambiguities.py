"""Stops where a download could be read in two ways, and names the option for each."""

import re
from collections.abc import Sequence

from answerkey.amounts import counted
from answerkey.errors import InputError
from answerkey.quoting import quote
from answerkey_tools.hand_ins.layouts import HandIn, in_lone_folder

MOST_ATTEMPTS = 4  # for each problem, in a folder that is taken for one student's
_COPYS_MARK = re.compile(r" ?\(\d+\)$")


def require_clear_entries(entries: list[HandIn], problems: Sequence[str]) -> None:
    """`entries` has a hand-in for each folder, zip or file in a class's folder."""
    holding = [one for one in entries if one.programs]
    for one in holding:
        if not one.loose and _may_be_a_class(one, holding, problems):
            raise InputError(
                f"{_shown(one)} holds {counted(len(one.programs), 'program')}, so it may be a "
                "class. If it is, make its students' entries the top ones, or give --student. If "
                "it is one student's, give --layout plain"
            )
    if pair := _named_alike(holding, problems):
        raise InputError(
            f"{_shown(pair[0])} and {_shown(pair[1])} may be one student's or two students'. Give "
            "--layout files if each is a student of its own, --layout prefixes if a student's "
            "name ends at the first `_`, `(` or ` - `, or else --student"
        )


def require_clear_classes(classes: Sequence[list[HandIn]], *, are_all: bool) -> None:
    """`classes` are the plain downloads, and `are_all` says that there is no other."""
    if are_all and len(classes) > 1 and all(len(one) == 1 for one in classes):
        raise InputError(
            "each folder or zip that you gave may be one student's. If so, give --layout paths. "
            "If each holds students, give --layout plain"
        )
    first: dict[tuple[str, ...], tuple[int, HandIn]] = {}
    for number, hand_ins in enumerate(classes):
        for one in (one for one in hand_ins if one.programs):
            earlier, other = first.setdefault(_words_of(one), (number, one))
            if earlier != number:
                raise InputError(
                    f"{quote(other.files[0].name, 200)} and {quote(one.files[0].name, 200)} may "
                    "be one student's or two students'. Give --layout plain if one name is one "
                    "student, --layout paths if each path that you gave is a student, or else "
                    "--student"
                )


def require_clear_canvas(found: list[HandIn], rest: list[HandIn]) -> None:
    """A student's own name for a file may have numbers where Canvas has them."""
    if len(found) == 1 and len(found[0].programs) > 1:
        raise InputError(
            f"as Canvas names files, all the programs are those of {quote(found[0].name, 200)}. "
            "If they are, give --layout canvas. If each is a student's, give --layout files"
        )
    for one in rest:
        if one.programs:
            raise InputError(
                f"{quote(found[0].files[0].name, 200)} is named as by Canvas, and {_shown(one)} "
                "is not. Give --layout canvas or --layout plain"
            )


def _may_be_a_class(folder: HandIn, entries: list[HandIn], problems: Sequence[str]) -> bool:
    most = len(problems)
    if len(entries) == 1:
        return len(folder.programs) > 1
    if folder.name in problems or len(folder.programs) > MOST_ATTEMPTS * most:
        return True
    if all(len(one.programs) > most for one in entries):
        return True
    # Its programs may lie in it as the students' do around it.
    files = folder.programs
    while inner := in_lone_folder(files):
        files = inner
    subfolders = {file.path.parts[0] for file in files if len(file.path.parts) > 1}
    loose = sum(len(file.path.parts) == 1 for file in folder.programs)
    return len(subfolders) + (loose if any(one.loose for one in entries) else 0) > most


def _named_alike(entries: list[HandIn], problems: Sequence[str]) -> tuple[HandIn, HandIn] | None:
    """One name starts with the other. With several problems, files need only start alike."""
    seen: dict[tuple[str, ...], HandIn] = {}
    for one in sorted(entries, key=lambda one: len(_words_of(one))):
        words = _words_of(one)
        for count in range(1, len(words) + 1):
            if other := seen.get(words[:count]):
                return other, one
        seen[words[:1] if one.loose and len(problems) > 1 else words] = one
    return None


def _words_of(one: HandIn) -> tuple[str, ...]:
    name = _COPYS_MARK.sub("", one.name).partition(" - ")[0]
    return tuple(re.findall(r"[^\W_]+", name.casefold())) or (one.name,)


def _shown(one: HandIn) -> str:
    return quote(one.loose[0].path.name if one.loose else one.name, 200)
