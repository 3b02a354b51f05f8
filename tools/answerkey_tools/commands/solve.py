"""`answerkey solve`."""

from answerkey.operations.solve import solve
from answerkey.problems import Problem
from answerkey_tools import console


def run(problem: Problem, file: str = "-", stack: str | None = None) -> int:
    if stack is None:
        console.write(solve(problem, console.read(file)))
        return 0
    console.require("boto3", extra="aws")
    from answerkey_tools.client import solve as solving
    from answerkey_tools.client.stack import connect

    data = console.read(file)
    with connect(stack) as remote:
        answer = solving.solve(remote, problem.name, data)
    console.write(answer)
    return 0
