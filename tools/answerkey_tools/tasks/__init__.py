"""Turns each kind of problem into a `Task` for the judge. Commands start at `loading`.

`built_in` serves answerkey's own problems, which alone can be stress-tested, by `stress`.
`custom` serves a coach's problem: `folder`, `kattis` or `polygon` reads its files into a `Package`,
and `timing` then runs the package's solutions to settle the time limit.
"""
