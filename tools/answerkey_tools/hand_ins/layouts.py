"""Tells whose each file is, by the layout of a download."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import PurePosixPath

from answerkey_tools.hand_ins import names
from answerkey_tools.hand_ins.kinds import File, Kind, ending_of

_MOODLE = re.compile(
    r"(?P<key>(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+)(?P<rest>_.*)?", re.DOTALL
)
_CANVAS = re.compile(
    r"(?P<key>(?P<name>.*?)_(?:(?i:late)_)?(?P<id>\d+)(?:_\d+|(?=_(?:text|link)\.html$)))"
    r"(?P<rest>_.+)",
    re.DOTALL,
)
_COPY = re.compile(r" ?\(\d+\)$")
_MAX_DEPTH = 20  # of the folders that may wrap a class

Children = dict[str, list[File]]  # all the files under each name in a folder


class System(Enum):
    MOODLE = auto()
    CANVAS = auto()


@dataclass
class HandIn:
    """One student's files in one download."""

    name: str
    id: str | None = None
    system: System | None = None
    reply_to: str = ""  # how a file's name must start, for the system to take it back
    files: list[File] = field(default_factory=list)
    loose: list[File] = field(default_factory=list)  # those that lie right in the class's folder
    above: tuple[str, ...] = ()  # the folders that it lies in
    aliases: tuple[str, ...] = ()  # if it lies alone, any name on its path may be the student's


def split(
    files: list[File], above: tuple[str, ...] = (), pattern: re.Pattern[str] | None = None
) -> list[HandIn]:
    """Each file goes to one hand-in, except the litter around them.

    The first group of a `pattern`, in a file's path, names its student, unless Moodle does.
    """
    found, others = _of_moodle(files)
    if found and all(file.kind is Kind.LITTER for file in others):
        return found
    return [*found, *(_by_pattern(pattern, others) if pattern else _by_folder(others, above))]


def is_of_a_system(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or _CANVAS.fullmatch(name))


def _by_pattern(pattern: re.Pattern[str], files: list[File]) -> list[HandIn]:
    named = defaultdict[str, list[File]](list)
    for file in files:
        if (found := pattern.search(file.name)) and found[1]:
            named[found[1]].append(file)
        elif file.kind is not Kind.LITTER:
            named[file.name].append(file)
    return [HandIn(name, files=own) for name, own in named.items()]


def _of_moodle(files: list[File]) -> tuple[list[HandIn], list[File]]:
    """Moodle's names are unmistakable, at any depth."""
    found, others = [], []
    for file in files:
        parts = file.path.parts[: -1 if file.kind is Kind.LITTER else None]
        matches = ((at, _MOODLE.fullmatch(part)) for at, part in enumerate(parts))
        at, match = next(((at, match) for at, match in matches if match), (0, None))
        if match:
            found.append(_of_system(System.MOODLE, match, file, at))
        else:
            others.append(file)
    return _merged(found), others


def _of_canvas(children: Children) -> list[HandIn]:
    """It takes them out of `children`. A student's own name for a file may hold numbers too."""
    found = {name: match for name in children if (match := _CANVAS.fullmatch(name))}
    people = {(match["name"], match["id"]) for match in found.values()}
    ids = {number for _, number in people}
    if 2 * len(found) <= len(children) or len(ids) < len(people) or all(map(_is_a_day, ids)):
        return []
    return _merged(
        _of_system(System.CANVAS, match, file, 0)
        for name, match in found.items()
        for file in children.pop(name)
    )


def _of_system(system: System, match: re.Match[str], file: File, at: int) -> HandIn:
    rest, parts = (match["rest"] or "")[1:], file.path.parts
    reply_to = f"{match['key']}_" if rest else f"{match[0]}/"
    own = replace(file, path=PurePosixPath(rest.lstrip("."), *parts[at + 1 :]))
    return HandIn(match["name"], match["id"], system, reply_to, [own], above=parts[:at])


def _by_folder(files: list[File], above: tuple[str, ...]) -> Iterator[HandIn]:
    """`files` lie in one folder, which is the class, or holds classes, or is one student's."""
    children: Children = {}
    for file in files:
        if not (file.kind is Kind.LITTER and len(file.path.parts) == 1):
            children.setdefault(file.path.parts[0], []).append(file)
    if canvas := _of_canvas(children):
        yield from [*canvas, *_one_each(children, above)]
        return
    holding = [_person(name, own) for name, own in children.items() if any(map(_is_a_program, own))]
    inner = {
        name: list(_by_folder(_below(own), (*above, _person(name, own))))
        for name, own in children.items()
        if len(own[0].path.parts) > 1 and len(above) < _MAX_DEPTH
    }
    if len(children) == len(inner) == 1:
        yield from inner.popitem()[1]
        return
    classes = [
        name
        for name, found in inner.items()
        if _is_a_class(_person(name, children[name]), found, len(holding) <= 1)
    ]
    if above and not classes and (hand_in := _as_one_students(children, holding, above)):
        yield replace(hand_in, files=files)
        return
    for name in classes:
        yield from inner[name]
        del children[name]
    yield from _one_each(children, above)


def _as_one_students(
    children: Children, holding: list[str], above: tuple[str, ...]
) -> HandIn | None:
    """`holding` has the names of the children with a program."""
    is_named = any(map(names.is_a_person, above))
    # Under a person's name, a module or a helper script is theirs. A RAR may be another student.
    whole = [
        child for child in children.items() if not (is_named and all(map(_is_a_part, child[1])))
    ]
    work = sum(map(names.is_work, holding))
    if len(whole) > 1 and not (work and (2 if is_named else 1) * work >= len(holding)):
        return None
    path = (*above, *(_person(*child) for child in whole if len(whole) == 1))
    return HandIn(next(filter(names.is_a_person, path), above[-1]), above=above, aliases=path)


def _is_a_class(folder: str, found: list[HandIn], stands_alone: bool) -> bool:
    """`found` is what the folder would hold if it were one."""
    people = [one for one in found if one.name != folder and any(map(_is_a_program, one.files))]
    if names.is_a_problem(folder) or names.is_a_wrapper(folder):
        return bool(people)
    is_a_download = sum(bool(one.system) for one in found) > 1
    return is_a_download or (len(people) > 1 and (stands_alone or not names.is_a_person(folder)))


def _one_each(children: Children, above: tuple[str, ...]) -> list[HandIn]:
    """`ann.cpp`, `ann (1).py`, `ann_mex.py` and the folder `ann` are one student's."""
    found = []
    for child, files in children.items():
        name, is_loose = _person(child, files), len(files[0].path.parts) == 1
        own = files if is_loose or name != child else _below(files)
        found.append(HandIn(name, files=[*own], loose=files * is_loose, above=above))
    return _merged(found)


def _merged(hand_ins: Iterable[HandIn]) -> list[HandIn]:
    found: dict[object, HandIn] = {}
    for one in hand_ins:
        if (first := found.setdefault((one.name, one.id, one.above), one)) is not one:
            first.files += one.files
            first.loose += one.loose
    return list(found.values())


def _person(child: str, files: list[File]) -> str:
    file = files[0]
    if len(file.path.parts) > 1 and not child.lower().endswith(".zip"):
        return child
    name = re.sub(r"(?i)\.te?xt$", "", child)
    if not file.is_guessed and (name == child or file.can_run):
        name = name[: len(name) - len(ending_of(name))]
    if names.is_work(name):  # `main.cpp` and `main (1).cpp` may be two people's
        return name
    return names.without_problems(_COPY.sub("", name)) or child


def _below(files: Iterable[File]) -> list[File]:
    return [replace(file, path=PurePosixPath(*file.path.parts[1:])) for file in files]


def _is_a_program(file: File) -> bool:
    return file.has_main or (file.can_run and not file.language)


def _is_a_part(file: File) -> bool:
    return file.kind in {Kind.SOURCE, Kind.HEADER} and not file.has_main


def _is_a_day(number: str) -> bool:
    return bool(re.fullmatch(r"20\d\d[01]\d[0-3]\d", number))
