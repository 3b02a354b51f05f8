"""Polygon's full package, which ejudge and Yandex.Contest import."""

import json
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.cases import Test
from answerkey_tools.packages.contents import FileContents, PackageContents, group_formats
from answerkey_tools.packages.library import Solution
from answerkey_tools.packages.programs import checker, validator
from answerkey_tools.statements.page import Page, render_html

_TAGS: dict[str, str] = {
    Verdict.ACCEPTED: "accepted",
    Verdict.WRONG_ANSWER: "wrong-answer",
    Verdict.UNREADABLE_OUTPUT: "wrong-answer",
    Verdict.TIME_LIMIT: "time-limit-exceeded",
    Verdict.MEMORY_LIMIT: "memory-limit-exceeded",
}
_CPP = "cpp.g++17"
_LANGUAGE_NAMES = {"en": "english", "ru": "russian"}
_STATEMENTS = {
    "application/x-tex": "statements/{}/problem.tex",
    "text/html": "statements/.html/{}/problem.html",
}
# No HTML: ejudge publishes every file that lies beside the statement's.
_TUTORIALS = {"application/x-tex": "statements/{}/tutorial.tex"}


@dataclass(frozen=True)
class PolygonGroup:
    """Its points need its own tests, and those of the earlier groups that it `needs`."""

    tests: list[Test]
    points: int = 0
    needs: tuple[int, ...] = ()


def files(contents: PackageContents) -> FileContents:
    groups, forms = _groups(contents), group_formats(contents.problem, contents.scoring)
    found: FileContents = {
        "problem.xml": _settings(contents, groups),
        "check.cpp": checker(),
        "files/check.cpp": checker(),
        "files/validator.cpp": validator(*forms, valid=0, invalid=3),
    }
    for page in contents.pages:
        found |= _statement(page)
    for number, test in enumerate((test for group in groups for test in group.tests), 1):
        found[f"tests/{number:02}"], found[f"tests/{number:02}.a"] = test.input, test.answer
    for one in contents.judged:
        folder = "solutions" if _tag(one, contents) else f"other_solutions/{one.label}"
        found[f"{folder}/{one.source.name}"] = one.source.code
    return found | contents.other_solutions()


def _groups(contents: PackageContents) -> list[PolygonGroup]:
    """Group 0 has the samples. A test is written again only where no dependency brings it in."""
    groups = [PolygonGroup(contents.samples)]
    if not contents.scoring:
        return [*groups, PolygonGroup(contents.tests[len(contents.samples) :])]
    for number, subtask in enumerate(contents.problem.subtasks, 1):
        tests = contents.of_subtask(number)
        needs = tuple(n for n in range(1, number) if set(contents.of_subtask(n)) < set(tests))
        own = [test for test in tests if test.groups.isdisjoint(needs)]
        groups.append(PolygonGroup(own or tests, subtask.points, needs))  # a group may not be empty
    return groups


def _settings(contents: PackageContents, groups: list[PolygonGroup]) -> bytes:
    root = Element("problem", {"revision": "1", "short-name": contents.problem.name})
    names = SubElement(root, "names")
    for page in contents.pages:
        SubElement(names, "name", language=_LANGUAGE_NAMES[page.code], value=page.title)
    _add_texts(root, "statement", _STATEMENTS, contents.pages)
    if explained := [page for page in contents.pages if page.prose.editorial]:
        _add_texts(root, "tutorial", _TUTORIALS, explained)
    testset = SubElement(
        SubElement(root, "judging", {"input-file": "", "output-file": ""}), "testset", name="tests"
    )
    _add_tests(testset, contents, groups)
    if contents.scoring:
        _add_groups(SubElement(testset, "groups"), groups)
    _add_programs(SubElement(root, "assets"), contents)
    indent(root)
    text: bytes = tostring(root, "utf-8", xml_declaration=True)
    return text + b"\n"


def _add_texts(root: Element, tag: str, paths: dict[str, str], pages: list[Page]) -> None:
    texts = SubElement(root, f"{tag}s")
    for language in (_LANGUAGE_NAMES[page.code] for page in pages):
        for kind, path in paths.items():
            SubElement(
                texts,
                tag,
                charset="UTF-8",
                language=language,
                path=path.format(language),
                type=kind,
            )


def _add_tests(testset: Element, contents: PackageContents, groups: list[PolygonGroup]) -> None:
    for tag, value in {
        "time-limit": round(1000 * contents.problem.time_limit),
        "memory-limit": contents.problem.memory_limit << 20,
        "test-count": sum(len(group.tests) for group in groups),
        "input-path-pattern": "tests/%02d",
        "answer-path-pattern": "tests/%02d.a",
    }.items():
        SubElement(testset, tag).text = str(value)
    tests = SubElement(testset, "tests")
    for number, group in enumerate(groups):
        for test in group.tests:
            fields = {} if number else {"sample": "true"}
            if contents.scoring:  # a group's points are the sum of its tests'
                points = group.points if test is group.tests[-1] else 0
                fields |= {"group": str(number), "points": str(points)}
            SubElement(
                tests, "test", fields, method="manual", description=f"{test.name}: {test.reason}"
            )


def _add_groups(listed: Element, groups: list[PolygonGroup]) -> None:
    for number, group in enumerate(groups):
        feedback = "icpc" if number else "complete"  # the first failure, or every test
        policies = {"feedback-policy": feedback, "points-policy": "complete-group"}
        element = SubElement(listed, "group", policies, name=str(number), points=str(group.points))
        if group.needs:
            dependencies = SubElement(element, "dependencies")
            for earlier in group.needs:
                SubElement(dependencies, "dependency", group=str(earlier))


def _add_programs(assets: Element, contents: PackageContents) -> None:
    check = SubElement(assets, "checker", type="testlib")
    SubElement(check, "source", path="files/check.cpp", type=_CPP)
    SubElement(check, "copy", path="check.cpp")
    validate = SubElement(SubElement(assets, "validators"), "validator")
    SubElement(validate, "source", path="files/validator.cpp", type=_CPP)
    solutions = SubElement(assets, "solutions")
    tagged = [(one, tag) for one in contents.judged if (tag := _tag(one, contents))]
    for index, (one, tag) in enumerate(tagged):
        is_main = index == 0 and one.is_right
        solution = SubElement(solutions, "solution", {"tag": "main" if is_main else tag})
        SubElement(solution, "source", path=f"solutions/{one.source.name}", type=_CPP)


def _tag(one: Solution, contents: PackageContents) -> str | None:
    """With subtasks, a solution may get several verdicts, and `rejected` allows any.

    Otherwise a crash has no tag, since p2d puts `rejected` where `verifyproblem` refuses it.
    """
    return "rejected" if contents.scoring and not one.is_right else _TAGS.get(one.label)


def _statement(page: Page) -> FileContents:
    """Importers differ in which of Polygon's forms they read, so all are written."""
    problem, language = page.problem, _LANGUAGE_NAMES[page.code]
    names = ["name", "legend", "input", "output", "notes"]
    names += ["scoring"] * bool(page.subtasks) + ["tutorial"] * bool(page.prose.editorial)
    part = {name: page.render("section.tex", name=name) for name in names}
    found: FileContents = {
        f"statement-sections/{language}/{name}.tex": part[name] for name in names
    }
    samples = []
    for number, (given, answer) in enumerate(problem.samples, 1):
        name = f"example.{number:02}"
        for folder in ("statements", "statement-sections"):
            found |= {f"{folder}/{language}/{name}": given, f"{folder}/{language}/{name}.a": answer}
        samples.append(
            {"input": given, "output": answer, "inputFile": name, "outputFile": f"{name}.a"}
        )
    properties = {
        **{name: text.strip() for name, text in part.items()},
        "language": language,
        "timeLimit": round(1000 * problem.time_limit),
        "memoryLimit": problem.memory_limit << 20,
        "inputFile": "stdin",
        "outputFile": "stdout",
        "sampleTests": samples,
    }
    found[f"statements/{language}/problem-properties.json"] = json.dumps(properties) + "\n"
    found[f"statements/{language}/problem.tex"] = page.render(
        "polygon-statement.tex", samples=samples
    )
    found[f"statements/.html/{language}/problem.html"] = render_html([page])
    if page.prose.editorial:
        found[f"statements/{language}/tutorial.tex"] = page.render("polygon-tutorial.tex")
    return found
