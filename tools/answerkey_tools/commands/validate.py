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
    validation = validate(problem, console.read(file))
    if as_json:
        console.write_json(validation.to_json())
    else:
        violations = (f"  {violation}" for violation in validation.violations)
        bounds = (f"  {bound}" for bound in validation.bounds)
        console.write_lines(
            ["valid" if validation.valid else "invalid", *violations, "bounds", *bounds]
        )
    return 0 if validation.valid else 1


def _validate_set(problem: Problem, source: Path, as_json: bool) -> int:
    from answerkey_tools.answers.validate import validate_set  # one file is checked without it

    validation = validate_set(problem, source)
    if as_json:
        console.write_json(validation.to_json())
    else:
        lines = ["valid" if validation.valid else "invalid"]
        for name, test in validation.tests.items():
            lines += [f"  {name}: {violation}" for violation in test.violations]
        valid = sum(1 for test in validation.tests.values() if test.valid)
        lines.append(f"bounds, over the {valid} valid of {counted(len(validation.tests), 'test')}")
        lines += [f"  {bound}" for bound in validation.bounds]
        if validation.unreached:
            lines.append(f"No test reaches: {', '.join(validation.unreached)}")
        else:
            lines.append("Every bound is reached.")
        console.write_lines(lines)
    skipped.announce(validation.skipped)
    for fault in validation.faults:
        console.say(fault)
    return 0 if validation.valid else 1
