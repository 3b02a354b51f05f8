"""`answerkey solve`."""

from answerkey.cli import console
from answerkey.operations.solving import solve
from answerkey.problems import Problem


def run(problem: Problem, file: str = "-", stack: str | None = None) -> int:
    if stack is None:
        console.write(solve(problem, console.read(file)))
        return 0
    console.require("boto3", extra="aws")
    from answerkey.remote import solving
    from answerkey.remote.stack import connect

    data = console.read(file)
    with connect(stack) as remote:
        answer = solving.solve(remote, problem.name, data)
    console.write(answer)
    return 0
