"""Polygon's full package, which ejudge and Yandex.Contest import."""

import json
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from answerkey.operations.verdict import Verdict
from answerkey_tools.packages.contents import Contents, Files, answer_of
from answerkey_tools.packages.programs import checker, validator
from answerkey_tools.packages.statements import Page, pages_of, to_html

_TAGS = {
    Verdict.ACCEPTED: "accepted",
    Verdict.WRONG_ANSWER: "wrong-answer",
    Verdict.UNREADABLE_OUTPUT: "wrong-answer",
    Verdict.TIME_LIMIT: "time-limit-exceeded",
    Verdict.MEMORY_LIMIT: "memory-limit-exceeded",
}
_CPP = "cpp.g++17"


def files(contents: Contents) -> Files:
    problem, pages = contents.problem, pages_of(contents.problem)
    found: Files = {
        "problem.xml": _settings(contents, pages),
        "check.cpp": checker(),
        "files/check.cpp": checker(),
        "files/validator.cpp": validator(problem.format, valid=0, invalid=3),
    }
    for page in pages:
        found |= _statement(page)
    for number, test in enumerate(contents.tests, 1):
        found[f"tests/{number:02}"], found[f"tests/{number:02}.a"] = test.path, answer_of(test)
    for one in contents.judged:
        folder = "solutions" if one.verdict in _TAGS else f"other_solutions/{one.verdict}"
        found[f"{folder}/{one.source.name}"] = one.source.code
    return found | contents.other_solutions()


def _settings(contents: Contents, pages: list[Page]) -> bytes:
    root = Element("problem", {"revision": "1", "short-name": contents.problem.name})
    names, statements = SubElement(root, "names"), SubElement(root, "statements")
    for page in pages:
        language = page.words.language
        SubElement(names, "name", language=language, value=page.title)
        for path, kind in (
            (f"statements/{language}/problem.tex", "application/x-tex"),
            (f"statements/.html/{language}/problem.html", "text/html"),
        ):
            SubElement(
                statements, "statement", charset="UTF-8", language=language, path=path, type=kind
            )
    _add_tests(SubElement(root, "judging", {"input-file": "", "output-file": ""}), contents)
    _add_programs(SubElement(root, "assets"), contents)
    indent(root)
    text: bytes = tostring(root, "utf-8", xml_declaration=True)
    return text + b"\n"


def _add_tests(judging: Element, contents: Contents) -> None:
    testset = SubElement(judging, "testset", name="tests")
    for tag, value in {
        "time-limit": round(1000 * contents.problem.time_limit),
        "memory-limit": contents.problem.memory_limit << 20,
        "test-count": len(contents.tests),
        "input-path-pattern": "tests/%02d",
        "answer-path-pattern": "tests/%02d.a",
    }.items():
        SubElement(testset, tag).text = str(value)
    tests = SubElement(testset, "tests")
    for number, test in enumerate(contents.tests, 1):
        sample = {"sample": "true"} if contents.is_sample(number) else {}
        SubElement(
            tests, "test", sample, method="manual", description=f"{test.name}: {test.reason}"
        )


def _add_programs(assets: Element, contents: Contents) -> None:
    check = SubElement(assets, "checker", type="testlib")
    SubElement(check, "source", path="files/check.cpp", type=_CPP)
    SubElement(check, "copy", path="check.cpp")
    validate = SubElement(SubElement(assets, "validators"), "validator")
    SubElement(validate, "source", path="files/validator.cpp", type=_CPP)
    solutions = SubElement(assets, "solutions")
    # Polygon has no tag for a solution that must crash.
    for index, one in enumerate(one for one in contents.judged if one.verdict in _TAGS):
        is_main = index == 0 and one.verdict is Verdict.ACCEPTED
        tag = "main" if is_main else _TAGS[one.verdict]
        solution = SubElement(solutions, "solution", {"tag": tag})
        SubElement(solution, "source", path=f"solutions/{one.source.name}", type=_CPP)


def _statement(page: Page) -> Files:
    """Importers differ in which of Polygon's forms they read, so all are written."""
    problem, language, part = page.problem, page.words.language, page.latex()
    found: Files = {f"statements/.html/{language}/problem.html": to_html(page)}
    found |= {f"statement-sections/{language}/{name}.tex": f"{part[name]}\n" for name in part}
    samples = []
    for number, (given, answer) in enumerate(problem.samples, 1):
        name = f"example.{number:02}"
        for folder in ("statements", "statement-sections"):
            found |= {f"{folder}/{language}/{name}": given, f"{folder}/{language}/{name}.a": answer}
        samples.append(
            {"input": given, "output": answer, "inputFile": name, "outputFile": f"{name}.a"}
        )
    properties = {
        **part,
        "language": language,
        "timeLimit": round(1000 * problem.time_limit),
        "memoryLimit": problem.memory_limit << 20,
        "inputFile": "stdin",
        "outputFile": "stdout",
        "sampleTests": samples,
    }
    found[f"statements/{language}/problem-properties.json"] = json.dumps(properties) + "\n"
    limits = f"{{{problem.time_limit:g} s}}{{{problem.memory_limit} MB}}"
    lines = [
        f"\\begin{{problem}}{{{part['name']}}}{{stdin}}{{stdout}}{limits}",
        f"{part['legend']}\n\n\\InputFile\n{part['input']}\n\n\\OutputFile\n{part['output']}\n",
        "\\Examples\n\\begin{example}",
        *(f"\\exmpfile{{{one['inputFile']}}}{{{one['outputFile']}}}%" for one in samples),
        f"\\end{{example}}\n\n\\Note\n{part['notes']}\n\\end{{problem}}\n",
    ]
    found[f"statements/{language}/problem.tex"] = "\n".join(lines)
    return found
