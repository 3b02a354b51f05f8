"""The command, with tiny problems under the real ones' names: echoing.py WORD..."""

import sys
from array import array
from dataclasses import replace

from answerkey import problems
from answerkey_tools.main import main
from tests.support.echo import SCORED, SOLUTION

RIGHT = SOLUTION.format("print(*row)").encode()
SHORT = SOLUTION.format("print(*row[:5])").encode()  # This program earns 40 points.
DOUBLES = SOLUTION.format("print(*(2 * a for a in row))").encode()
TINY = {
    "rate-limiter": replace(SCORED, name="rate-limiter"),
    "mexanization": replace(
        SCORED,
        name="mexanization",
        samples=(("1\n2\n1 2\n", "2 4\n"),),
        answer=lambda data: memoryview(array("q", (2 * a for a in data.values))),
    ),
}

if __name__ == "__main__":
    problems.load = TINY.get
    sys.exit(main())
