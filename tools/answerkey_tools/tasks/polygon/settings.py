"""A package's `problem.xml`. Polygon has no specification, so this follows real packages."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from answerkey.errors import InputError
from answerkey.messages import spoken
from answerkey.quoting import quote
from answerkey.testsets.files import MAX_ENTRIES
from answerkey_tools.tasks.package import (
    MOST_MEGABYTES,
    MOST_SECONDS,
    number_in,
    require_known,
    unsupported,
)

_PERCENT = "treat-points-from-checker-as-percent"
_JUDGING = {"cpu-name", "cpu-speed", "input-file", "output-file", "run-count", _PERCENT}
_ASSETS = {"checker", "interactor", "validator", "validators", "solutions"}
_STREAMS = {"stdin", "stdout"}
_PATTERN = re.compile(r"[^%]*%0?\d?d[^%]*")


@dataclass(frozen=True, kw_only=True)
class TestEntry:
    number: int
    input: str
    answer: str
    description: str
    command: str  # of its generator, if it has one
    from_file: str  # the generator writes it under this name, and does not print it
    is_sample: bool
    group: str
    points: float


@dataclass(frozen=True)
class GroupEntry:
    name: str
    points: float
    is_all_or_nothing: bool
    needs: tuple[str, ...]


@dataclass(frozen=True)
class ProgramEntry:
    path: str
    kind: str  # such as `cpp.g++17`


@dataclass(frozen=True, kw_only=True)
class PolygonSettings:
    title: str
    seconds: float
    megabytes: int
    files: tuple[str, str] | None
    gives_percent: bool
    tests: list[TestEntry]
    groups: list[GroupEntry]
    checker: ProgramEntry | None
    interactor: ProgramEntry | None
    main: ProgramEntry | None
    accepted: list[ProgramEntry]  # with the main one first
    executables: list[ProgramEntry]
    resources: list[str]


def read_settings(data: bytes) -> PolygonSettings:
    try:
        root = ElementTree.fromstring(data, forbid_dtd=True)
    except (ParseError, DefusedXmlException, ValueError, LookupError) as error:
        raise InputError(f"problem.xml cannot be read: {error}") from None
    judging, testset = root.find("judging"), root.find("judging/testset[@name='tests']")
    if judging is None or testset is None:
        raise InputError("problem.xml is not Polygon's, or has no test set named `tests`")
    _require_supported(root, judging)
    names = _file_name(judging, "input-file"), _file_name(judging, "output-file")
    main = _programs(root, "assets/solutions/solution[@tag='main']")
    milliseconds, size = testset.findtext("time-limit"), testset.findtext("memory-limit")
    return PolygonSettings(
        title=_title(root),
        seconds=number_in(milliseconds, "`time-limit`", 1000 * MOST_SECONDS, 1) / 1000,
        megabytes=int(number_in(size, "`memory-limit`", MOST_MEGABYTES << 20, 1 << 20)) >> 20,
        files=names if any(names) else None,
        gives_percent=judging.get(_PERCENT) == "true",
        tests=_tests(testset),
        groups=list(map(_group, testset.iterfind("groups/group"))),
        checker=next(iter(_programs(root, "assets/checker")), None),
        interactor=next(iter(_programs(root, "assets/interactor")), None),
        main=next(iter(main), None),
        accepted=main + _programs(root, "assets/solutions/solution[@tag='accepted']"),
        executables=_programs(root, "files/executables/executable"),
        resources=[one.get("path", "") for one in root.iterfind("files/resources/file")],
    )


def _require_supported(root: Element, judging: Element) -> None:
    require_known(judging.attrib, _JUDGING, "`judging` of problem.xml")
    require_known({one.tag: one for one in root.iterfind("assets/*")}, _ASSETS, "problem.xml")
    if judging.get("run-count", "1") != "1":
        raise unsupported("several runs of a program on each test (`run-count`)")
    for resource in root.iterfind("files/resources/file"):
        if resource.find("assets/asset[@name='solution']") is not None:
            name = quote(resource.get("path", ""), 200)
            raise unsupported(f"a grader that is compiled with each solution, {name}")
    if (kind := root.find("assets/checker")) is not None and kind.get(
        "type", "testlib"
    ) != "testlib":
        raise unsupported(f"a checker of the type {quote(kind.get('type', ''))}")


def _file_name(judging: Element, key: str) -> str:
    name = judging.get(key, "")
    if name and not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError(f"`{key}` in problem.xml must be a plain name of a file")
    # A source's own spelling of these two is lowered before it is built.
    name = name.lower() if name.lower() in {"input.txt", "output.txt"} else name
    return "" if name in _STREAMS else name


def _tests(testset: Element) -> list[TestEntry]:
    listed = testset.findall("tests/test")
    count = number_in(testset.findtext("test-count", str(len(listed))), "`test-count`", MAX_ENTRIES)
    if listed and count != len(listed):
        raise InputError(f"problem.xml declares {count:g} tests, and lists {len(listed)}")
    patterns = [testset.findtext(f"{kind}-path-pattern", "") for kind in ("input", "answer")]
    if not all(map(_PATTERN.fullmatch, patterns)):
        raise InputError("problem.xml must give the tests' paths as patterns, such as `tests/%02d`")
    return [
        TestEntry(
            number=number,
            input=_path(patterns[0] % number),
            answer=_path(patterns[1] % number),
            description=test.get("description", ""),
            command=test.get("cmd", "") if test.get("method") == "generated" else "",
            from_file=test.get("from-file", ""),
            is_sample=test.get("sample") == "true",
            group=test.get("group", ""),
            points=number_in(test.get("points", 0), f"the points of test {number}"),
        )
        for number, test in enumerate(listed or [Element("test")] * int(count), 1)
    ]


def _group(group: Element) -> GroupEntry:
    name, policy = group.get("name", ""), group.get("points-policy", "each-test")
    if policy not in {"each-test", "complete-group"}:
        raise unsupported(f"the points policy {quote(policy)}")
    points = number_in(group.get("points", 0), f"the points of the group {quote(name)}")
    needs = (one.get("group", "") for one in group.iterfind("dependencies/dependency"))
    return GroupEntry(name, points, policy == "complete-group", tuple(needs))


def _programs(root: Element, where: str) -> list[ProgramEntry]:
    found = []
    for program in root.iterfind(where):
        if (source := program.find("source")) is None:
            raise InputError(f"problem.xml gives no source for the {program.tag}")
        found.append(ProgramEntry(_path(source.get("path", "")), source.get("type", "")))
    return found


def _path(text: str) -> str:
    return str(PurePosixPath(text.replace("\\", "/")))


def _title(root: Element) -> str:
    names = {one.get("language"): one.get("value", "") for one in root.iterfind("names/name")}
    wanted = "russian" if spoken() == "ru" else "english"
    return names.get(wanted) or next(iter(names.values()), "")
