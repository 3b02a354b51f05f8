"""Check an input against the judge's limits and exact layout."""

from argparse import ArgumentParser

from answerkey.operations.validate import validate
from answerkey.problems import Problem
from answerkey_tools import console
from answerkey_tools.commands import add_input, add_json


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_json(parser)


def run(problem: Problem, file: str, as_json: bool) -> int:
    found = validate(problem, console.read(file))
    if as_json:
        console.write_json(found.to_json())
    else:
        violations = (f"  {violation}" for violation in found.violations)
        bounds = (f"  {bound}" for bound in found.bounds)
        console.write_lines(["valid" if found.valid else "invalid", *violations, "bounds", *bounds])
    return 0 if found.valid else 1
