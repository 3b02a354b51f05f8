"""Parses `problem.xml`. Polygon has no specification, so the parser follows real packages."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from answerkey.errors import InputError
from answerkey.messages import current_language
from answerkey.quoting import quote
from answerkey.testsets.files import MAX_ENTRIES
from answerkey_tools.tasks.package import (
    MAX_MEGABYTES,
    MAX_SECONDS,
    parse_number,
    require_known_keys,
    unsupported,
)

_PERCENT_KEY = "treat-points-from-checker-as-percent"
_JUDGING_KEYS = {"cpu-name", "cpu-speed", "input-file", "output-file", "run-count", _PERCENT_KEY}
_ASSET_TAGS = {"checker", "interactor", "validator", "validators", "solutions"}
_STREAMS = {"stdin", "stdout"}
_PATH_PATTERN = re.compile(r"[^%]*%0?\d?d[^%]*")


@dataclass(frozen=True, kw_only=True)
class TestEntry:
    number: int
    input: str
    answer: str
    description: str
    command: str  # This runs the generator. It is empty for a test that was written by hand.
    from_file: str  # If this is set, the generator writes this file instead of printing the test.
    is_sample: bool
    group: str
    points: float


@dataclass(frozen=True)
class GroupEntry:
    name: str
    points: float
    is_all_or_nothing: bool
    dependencies: tuple[str, ...]


@dataclass(frozen=True)
class ProgramEntry:
    path: str
    kind: str  # This is Polygon's name of the compiler, such as `cpp.g++17`.


@dataclass(frozen=True, kw_only=True)
class PolygonSettings:
    title: str
    seconds: float
    megabytes: int
    files: tuple[str, str] | None  # These name the input and the output, unless both are streams.
    gives_percent: bool
    tests: list[TestEntry]
    groups: list[GroupEntry]
    checker: ProgramEntry | None
    interactor: ProgramEntry | None
    main: ProgramEntry | None
    accepted: list[ProgramEntry]  # The main solution comes first.
    executables: list[ProgramEntry]
    resources: list[str]


def read_settings(data: bytes) -> PolygonSettings:
    try:
        root = ElementTree.fromstring(data, forbid_dtd=True)
    except (ParseError, DefusedXmlException, ValueError, LookupError) as error:
        raise InputError(f"problem.xml cannot be read: {error}") from None
    judging = root.find("judging")
    testset = root.find("judging/testset[@name='tests']")
    if judging is None or testset is None:
        raise InputError("problem.xml is not Polygon's, or has no test set named `tests`")
    _require_supported(root, judging)
    file_names = _file_name(judging, "input-file"), _file_name(judging, "output-file")
    main = _find_programs(root, "assets/solutions/solution[@tag='main']")
    milliseconds = testset.findtext("time-limit")
    size = testset.findtext("memory-limit")
    return PolygonSettings(
        title=_title(root),
        seconds=parse_number(milliseconds, "`time-limit`", 1000 * MAX_SECONDS, 1) / 1000,
        megabytes=int(parse_number(size, "`memory-limit`", MAX_MEGABYTES << 20, 1 << 20)) >> 20,
        files=file_names if any(file_names) else None,
        gives_percent=judging.get(_PERCENT_KEY) == "true",
        tests=_parse_tests(testset),
        groups=list(map(_parse_group, testset.iterfind("groups/group"))),
        checker=next(iter(_find_programs(root, "assets/checker")), None),
        interactor=next(iter(_find_programs(root, "assets/interactor")), None),
        main=next(iter(main), None),
        accepted=main + _find_programs(root, "assets/solutions/solution[@tag='accepted']"),
        executables=_find_programs(root, "files/executables/executable"),
        resources=[file.get("path", "") for file in root.iterfind("files/resources/file")],
    )


def _require_supported(root: Element, judging: Element) -> None:
    require_known_keys(judging.attrib, _JUDGING_KEYS, "`judging` of problem.xml")
    assets = {asset.tag: asset for asset in root.iterfind("assets/*")}
    require_known_keys(assets, _ASSET_TAGS, "problem.xml")
    if judging.get("run-count", "1") != "1":
        raise unsupported("several runs of a program on each test (`run-count`)")
    for resource in root.iterfind("files/resources/file"):
        if resource.find("assets/asset[@name='solution']") is not None:
            name = quote(resource.get("path", ""), 200)
            raise unsupported(f"a grader that is compiled with each solution, {name}")
    checker = root.find("assets/checker")
    if checker is not None and checker.get("type", "testlib") != "testlib":
        raise unsupported(f"a checker of the type {quote(checker.get('type', ''))}")


def _file_name(judging: Element, key: str) -> str:
    name = judging.get(key, "")
    if name and not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError(f"`{key}` in problem.xml must be a plain name of a file")
    if name.lower() in {"input.txt", "output.txt"}:
        return name.lower()  # The judge lowercases these two names in every source.
    return "" if name in _STREAMS else name


def _parse_tests(testset: Element) -> list[TestEntry]:
    listed = testset.findall("tests/test")
    stated_count = testset.findtext("test-count", str(len(listed)))
    count = parse_number(stated_count, "`test-count`", MAX_ENTRIES)
    if listed and count != len(listed):
        raise InputError(f"problem.xml declares {count:g} tests, and lists {len(listed)}")
    input_pattern = testset.findtext("input-path-pattern", "")
    answer_pattern = testset.findtext("answer-path-pattern", "")
    if not (_PATH_PATTERN.fullmatch(input_pattern) and _PATH_PATTERN.fullmatch(answer_pattern)):
        raise InputError("problem.xml must give the tests' paths as patterns, such as `tests/%02d`")
    return [
        TestEntry(
            number=number,
            input=_posix_path(input_pattern % number),
            answer=_posix_path(answer_pattern % number),
            description=test.get("description", ""),
            command=test.get("cmd", "") if test.get("method") == "generated" else "",
            from_file=test.get("from-file", ""),
            is_sample=test.get("sample") == "true",
            group=test.get("group", ""),
            points=parse_number(test.get("points", 0), f"the points of test {number}"),
        )
        for number, test in enumerate(listed or [Element("test")] * int(count), 1)
    ]


def _parse_group(group: Element) -> GroupEntry:
    name = group.get("name", "")
    policy = group.get("points-policy", "each-test")
    if policy not in {"each-test", "complete-group"}:
        raise unsupported(f"the points policy {quote(policy)}")
    points = parse_number(group.get("points", 0), f"the points of the group {quote(name)}")
    dependencies = (tag.get("group", "") for tag in group.iterfind("dependencies/dependency"))
    return GroupEntry(name, points, policy == "complete-group", tuple(dependencies))


def _find_programs(root: Element, xpath: str) -> list[ProgramEntry]:
    entries = []
    for program in root.iterfind(xpath):
        source = program.find("source")
        if source is None:
            raise InputError(f"problem.xml gives no source for the {program.tag}")
        entries.append(ProgramEntry(_posix_path(source.get("path", "")), source.get("type", "")))
    return entries


def _posix_path(text: str) -> str:
    return str(PurePosixPath(text.replace("\\", "/")))


def _title(root: Element) -> str:
    names = {tag.get("language"): tag.get("value", "") for tag in root.iterfind("names/name")}
    wanted = "russian" if current_language() == "ru" else "english"
    return names.get(wanted) or next(iter(names.values()), "")
