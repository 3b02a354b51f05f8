"""Show how one answer is reached, and why none is better."""

from argparse import ArgumentParser

from answerkey.operations.explain import explain
from answerkey.problems import Problem
from answerkey_tools import console
from answerkey_tools.commands import add_input, add_json


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("--case", type=int, default=1, metavar="K", help="default: 1")
    parser.add_argument("--at", type=int, required=True, metavar="I", help="the position, from 1")
    add_json(parser)


def run(problem: Problem, file: str, case: int, at: int, as_json: bool) -> int:
    explanation = explain(problem.with_notice_handler(console.say), console.read(file), case, at)
    if as_json:
        console.write_json(explanation.facts)
    else:
        console.write_lines(explanation.account())
    return 0
