"""Polygon's full package, which ejudge and Yandex.Contest import."""

import json
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.testcase import Test
from answerkey_tools.packages.contents import FileContents, PackageContents, group_formats
from answerkey_tools.packages.library import Solution
from answerkey_tools.packages.programs import checker, validator
from answerkey_tools.statements.page import Page, render_html

_VERDICT_TAGS: dict[str, str] = {
    Verdict.ACCEPTED: "accepted",
    Verdict.WRONG_ANSWER: "wrong-answer",
    Verdict.UNREADABLE_OUTPUT: "wrong-answer",
    Verdict.TIME_LIMIT: "time-limit-exceeded",
    Verdict.MEMORY_LIMIT: "memory-limit-exceeded",
}
_CPP = "cpp.g++17"
_LANGUAGE_NAMES = {"en": "english", "ru": "russian"}
_STATEMENT_PATHS = {
    "application/x-tex": "statements/{}/problem.tex",
    "text/html": "statements/.html/{}/problem.html",
}
# A tutorial has no HTML form, since ejudge publishes every file beside the statement's HTML.
_TUTORIAL_PATHS = {"application/x-tex": "statements/{}/tutorial.tex"}


@dataclass(frozen=True)
class PolygonGroup:
    """To earn a group's points, a solution must pass its tests and its dependencies' tests."""

    tests: list[Test]
    points: int = 0
    dependencies: tuple[int, ...] = ()


def build_files(contents: PackageContents) -> FileContents:
    groups = _make_groups(contents)
    forms = group_formats(contents.problem, contents.scoring)
    files: FileContents = {
        "problem.xml": _problem_xml(contents, groups),
        "check.cpp": checker(),
        "files/check.cpp": checker(),
        "files/validator.cpp": validator(*forms, valid=0, invalid=3),
    }
    for page in contents.pages:
        files |= _statement_files(page)
    for number, test in enumerate((test for group in groups for test in group.tests), 1):
        files[f"tests/{number:02}"] = test.input
        files[f"tests/{number:02}.a"] = test.answer
    for solution in contents.judged_solutions:
        has_tag = _solution_tag(solution, contents)
        folder = "solutions" if has_tag else f"other_solutions/{solution.label}"
        files[f"{folder}/{solution.source.name}"] = solution.source.code
    return files | contents.other_solution_files()


def _make_groups(contents: PackageContents) -> list[PolygonGroup]:
    """Puts the samples in group 0, and repeats a test only where no dependency brings it in."""
    groups = [PolygonGroup(contents.samples)]
    if not contents.scoring:
        return [*groups, PolygonGroup(contents.secret_tests)]
    for number, subtask in enumerate(contents.problem.subtasks, 1):
        tests = contents.subtask_tests(number)
        dependencies = tuple(
            earlier
            for earlier in range(1, number)
            if set(contents.subtask_tests(earlier)) < set(tests)
        )
        new_tests = [test for test in tests if test.groups.isdisjoint(dependencies)]
        # A group may not be empty.
        groups.append(PolygonGroup(new_tests or tests, subtask.points, dependencies))
    return groups


def _problem_xml(contents: PackageContents, groups: list[PolygonGroup]) -> bytes:
    root = Element("problem", {"revision": "1", "short-name": contents.problem.name})
    names = SubElement(root, "names")
    for page in contents.pages:
        SubElement(names, "name", language=_LANGUAGE_NAMES[page.language], value=page.title)
    _add_documents(root, "statement", _STATEMENT_PATHS, contents.pages)
    if with_editorial := [page for page in contents.pages if page.prose.editorial]:
        _add_documents(root, "tutorial", _TUTORIAL_PATHS, with_editorial)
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


def _add_documents(root: Element, tag: str, paths: dict[str, str], pages: list[Page]) -> None:
    documents = SubElement(root, f"{tag}s")
    for language in (_LANGUAGE_NAMES[page.language] for page in pages):
        for media_type, path in paths.items():
            SubElement(
                documents,
                tag,
                charset="UTF-8",
                language=language,
                path=path.format(language),
                type=media_type,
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


def _add_groups(parent: Element, groups: list[PolygonGroup]) -> None:
    for number, group in enumerate(groups):
        feedback = "icpc" if number else "complete"  # the first failure, or every test
        policies = {"feedback-policy": feedback, "points-policy": "complete-group"}
        element = SubElement(parent, "group", policies, name=str(number), points=str(group.points))
        if group.dependencies:
            dependencies = SubElement(element, "dependencies")
            for earlier in group.dependencies:
                SubElement(dependencies, "dependency", group=str(earlier))


def _add_programs(assets: Element, contents: PackageContents) -> None:
    check = SubElement(assets, "checker", type="testlib")
    SubElement(check, "source", path="files/check.cpp", type=_CPP)
    SubElement(check, "copy", path="check.cpp")
    validate = SubElement(SubElement(assets, "validators"), "validator")
    SubElement(validate, "source", path="files/validator.cpp", type=_CPP)
    solutions = SubElement(assets, "solutions")
    tagged = [
        (solution, tag)
        for solution in contents.judged_solutions
        if (tag := _solution_tag(solution, contents))
    ]
    for index, (solution, tag) in enumerate(tagged):
        is_main = index == 0 and solution.is_right
        element = SubElement(solutions, "solution", {"tag": "main" if is_main else tag})
        SubElement(element, "source", path=f"solutions/{solution.source.name}", type=_CPP)


def _solution_tag(solution: Solution, contents: PackageContents) -> str | None:
    """Returns the tag that states the solution's expected verdict, or None if there is none.

    With subtasks, a solution may get several verdicts, and `rejected` allows any.
    Without them a crash has no tag, since p2d puts `rejected` where `verifyproblem` refuses it.
    """
    if contents.scoring and not solution.is_right:
        return "rejected"
    return _VERDICT_TAGS.get(solution.label)


def _statement_files(page: Page) -> FileContents:
    """Writes each of Polygon's forms of a statement, since importers differ in which they read."""
    problem = page.problem
    language = _LANGUAGE_NAMES[page.language]
    names = ["name", "legend", "input", "output", "notes"]
    if page.subtasks:
        names.append("scoring")
    if page.prose.editorial:
        names.append("tutorial")
    sections = {name: page.render("section.tex", name=name) for name in names}
    files: FileContents = {
        f"statement-sections/{language}/{name}.tex": sections[name] for name in names
    }
    samples = []
    for number, (sample_input, answer) in enumerate(problem.samples, 1):
        name = f"example.{number:02}"
        for folder in ("statements", "statement-sections"):
            files[f"{folder}/{language}/{name}"] = sample_input
            files[f"{folder}/{language}/{name}.a"] = answer
        samples.append(
            {"input": sample_input, "output": answer, "inputFile": name, "outputFile": f"{name}.a"}
        )
    properties = {
        **{name: text.strip() for name, text in sections.items()},
        "language": language,
        "timeLimit": round(1000 * problem.time_limit),
        "memoryLimit": problem.memory_limit << 20,
        "inputFile": "stdin",
        "outputFile": "stdout",
        "sampleTests": samples,
    }
    files[f"statements/{language}/problem-properties.json"] = json.dumps(properties) + "\n"
    files[f"statements/{language}/problem.tex"] = page.render(
        "polygon-statement.tex", samples=samples
    )
    files[f"statements/.html/{language}/problem.html"] = render_html([page])
    if page.prose.editorial:
        files[f"statements/{language}/tutorial.tex"] = page.render("polygon-tutorial.tex")
    return files
