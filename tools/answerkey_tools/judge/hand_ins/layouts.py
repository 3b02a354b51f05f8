"""Tells whose each file is, by the layout of a download."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import PurePosixPath

from answerkey import problems
from answerkey_tools.judge.hand_ins.kinds import File, Kind, ending_of

_MOODLE = re.compile(
    r"(?P<key>(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+)(?P<rest>_.*)?", re.DOTALL
)
_CANVAS = re.compile(
    r"(?P<key>(?P<name>.*?)_(?:(?i:late)_)?(?P<id>\d+)(?:_\d+|(?=_(?:text|link)\.html$)))(?P<rest>_.+)",
    re.DOTALL,
)
# What a student calls a program, and no coach calls a student.
_IMPERSONAL = re.compile(
    r"[a-e]|(main|sol(ution)?|source|src|app|program|task|hw|old|new|v|(python)?project"
    r"|consoleapplication|untitled|решение|задача)[\W\d_]*",
    re.IGNORECASE,
)
_COPY = re.compile(r" ?\(\d+\)$")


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


def problems_named(text: str) -> set[str]:
    """Those with a word that a word of the text starts, as `mex` does."""
    words = [word for word in re.findall(r"[a-z]+", text.lower()) if len(word) >= 3]
    return {
        name
        for name in problems.names()
        if any(word in name.split("-") or name.replace("-", "").startswith(word) for word in words)
    }


def split(files: list[File], owner: str = "") -> list[HandIn]:
    """Each file goes to one hand-in, except the litter around them. They may all be `owner`'s."""
    found, others = _by_pattern(files)
    return [*found, *_by_folder(others, owner)]


def split_by(pattern: re.Pattern[str], files: list[File]) -> list[HandIn]:
    """The pattern's first group, in a file's path, names its student."""
    named = defaultdict[str, list[File]](list)
    for file in files:
        if (found := pattern.search(file.name)) and found[1]:
            named[found[1]].append(file)
    taken = {file for own in named.values() for file in own}
    own = [HandIn(name, files=own) for name, own in named.items()]
    return [
        *own,
        *(HandIn(f.name, files=[f]) for f in files if f not in taken and f.kind is not Kind.LITTER),
    ]


def _by_pattern(files: list[File]) -> tuple[list[HandIn], list[File]]:
    """Moodle's names are unmistakable, at any depth."""
    found: dict[tuple[str, str], HandIn] = {}
    others = []
    for file in files:
        parts = file.path.parts[: -1 if file.kind is Kind.LITTER else None]
        matches = ((at, _MOODLE.fullmatch(part)) for at, part in enumerate(parts))
        at, match = next(((at, match) for at, match in matches if match), (0, None))
        if match:
            _add(found, System.MOODLE, match, file, file.path.parts[at + 1 :])
        else:
            others.append(file)
    return list(found.values()), others


def _add(
    found: dict[tuple[str, str], HandIn],
    system: System,
    match: re.Match[str],
    file: File,
    below: tuple[str, ...],
) -> None:
    rest = (match["rest"] or "")[1:]
    reply_to = f"{match['key']}_" if rest else f"{match[0]}/"
    hand_in = HandIn(match["name"], match["id"], system, reply_to)
    path = PurePosixPath(rest.lstrip("."), *below)
    found.setdefault((match["name"], match["id"]), hand_in).files.append(replace(file, path=path))


def _by_folder(files: list[File], owner: str) -> Iterator[HandIn]:
    """`files` lie in one folder, which is the class, or wraps it, or is one student's."""
    children = defaultdict[str, list[File]](list)
    for file in files:
        if not (file.kind is Kind.LITTER and len(file.path.parts) == 1):
            children[file.path.parts[0]].append(file)
    canvas = {name: match for name in children if (match := _CANVAS.fullmatch(name))}
    ids, people = (
        {m["id"] for m in canvas.values()},
        {(m["name"], m["id"]) for m in canvas.values()},
    )
    if 2 * len(canvas) > len(children) and len(ids) == len(people):  # or the numbers are a date
        found: dict[tuple[str, str], HandIn] = {}
        for name, match in canvas.items():
            for file in children.pop(name):
                _add(found, System.CANVAS, match, file, file.path.parts[1:])
        yield from found.values()
        yield from _one_each(children)
        return
    holding = [name for name, own in children.items() if any(file.can_run for file in own)]
    first = next(iter(children.values()), [])
    if owner and children and 2 * sum(map(_is_impersonal, holding)) >= len(holding):
        yield HandIn(owner, files=files)
    elif len(children) == 1 and len(first[0].path.parts) > 1:
        yield from _by_folder(_below(first), _person(first[0].path.parts[0], first))
    elif len(holding) > 1 and all(_is_a_problem(name, children[name]) for name in holding):
        for name in holding:
            yield from _by_folder(_below(children.pop(name)), "")
        yield from _one_each(children)
    else:
        yield from _one_each(children)


def _one_each(children: dict[str, list[File]]) -> list[HandIn]:
    """`ann.cpp`, `ann (1).py`, `ann_mex.py` and the folder `ann` are one student's."""
    found: dict[str, HandIn] = {}
    for child, files in children.items():
        name = _person(child, files)
        hand_in = found.setdefault(name, HandIn(name))
        is_loose = len(files[0].path.parts) == 1
        hand_in.files += files if is_loose or name != child else _below(files)
        hand_in.loose += files * is_loose
    return list(found.values())


def _person(child: str, files: list[File]) -> str:
    file = files[0]
    if len(file.path.parts) > 1 and not child.lower().endswith(".zip"):
        return child
    name = re.sub(r"(?i)\.te?xt$", "", child)
    name = name[: len(name) - len(ending_of(name))] if not file.is_guessed else name
    if _IMPERSONAL.fullmatch(name):  # `main.cpp` and `main (1).cpp` may be two people's
        return name
    name = _COPY.sub("", name)
    kept = re.sub(r"[\W_]*[A-Za-z]+", lambda word: "" if problems_named(word[0]) else word[0], name)
    return kept.strip("-_ ") or name or child


def _below(files: Iterable[File]) -> list[File]:
    return [replace(file, path=PurePosixPath(*file.path.parts[1:])) for file in files]


def _is_impersonal(child: str) -> bool:
    stem = child.partition(".")[0]
    words = re.findall(r"[^\W\d_]+", stem)
    return bool(_IMPERSONAL.fullmatch(stem) or (words and all(map(problems_named, words))))


def _is_a_problem(child: str, files: list[File]) -> bool:
    """Whether it is a folder with the whole class's solutions to one problem."""
    return bool(problems_named(child)) and all(len(file.path.parts) > 1 for file in files)
