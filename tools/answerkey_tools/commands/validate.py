"""Check an input, or a whole test set, against the judge's limits and exact layout."""

from argparse import ArgumentParser
from pathlib import Path

from answerkey.amounts import counted
from answerkey.operations.validate import validate
from answerkey.problems import Problem
from answerkey_tools import console, skipped
from answerkey_tools.commands import add_json, add_problem


def add_arguments(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE|SET", help="default: standard input"
    )
    add_json(parser)


def run(problem: Problem, file: str, as_json: bool) -> int:
    if Path(file).is_dir() or file.lower().endswith(".zip"):
        return _validate_set(problem, Path(file), as_json)
    found = validate(problem, console.read(file))
    if as_json:
        console.write_json(found.to_json())
    else:
        violations = (f"  {violation}" for violation in found.violations)
        bounds = (f"  {bound}" for bound in found.bounds)
        console.write_lines(["valid" if found.valid else "invalid", *violations, "bounds", *bounds])
    return 0 if found.valid else 1


def _validate_set(problem: Problem, source: Path, as_json: bool) -> int:
    from answerkey_tools.answers.validate import validate_set  # one file is checked without it

    found = validate_set(problem, source)
    if as_json:
        console.write_json(found.to_json())
    else:
        valid = sum(test.valid for test in found.tests.values())
        console.write_lines(
            [
                "valid" if found.valid else "invalid",
                *(f"  {name}: {v}" for name, test in found.tests.items() for v in test.violations),
                f"bounds, over the {valid} valid of {counted(len(found.tests), 'test')}",
                *(f"  {bound}" for bound in found.bounds),
                f"No test reaches: {', '.join(found.unreached)}"
                if found.unreached
                else "Every bound is reached.",
            ]
        )
    skipped.announce(found.skipped)
    for fault in found.faults:
        console.say(fault)
    return 0 if found.valid else 1
