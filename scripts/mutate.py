"""`make mutate`: changes each right solution in one small way at a time, and runs the plan on it.

A mutant that passes every test shows a gap in the plan, unless it is equivalent to the original.
tests/mutants/PROBLEM.toml gives the reason for each one that is.
"""

import json
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from answerkey import problems
from answerkey.operations.verdict import Verdict
from answerkey_tools.judge.grade import Grader
from answerkey_tools.judge.languages import Source
from answerkey_tools.judge.tests import planned_tests
from answerkey_tools.packages.library import solutions_of

# Operators are written between spaces, which tells them from templates and pointers.
_SWAPS = {
    " < ": [" <= "],
    " <= ": [" < "],
    " > ": [" >= "],
    " >= ": [" > "],
    " == ": [" != "],
    " != ": [" == "],
    " + ": [" - "],
    " - ": [" + "],
    " * ": [" + "],
    " / ": [" * "],
    " % ": [" / "],
    " += ": [" = ", " -= "],
    " -= ": [" += "],
    " && ": [" || "],
    " || ": [" && "],
    "::max": ["::min"],
    "::min": ["::max"],
    " + 1": [""],
    " - 1": [""],
}
_WIDTHS = {
    r"long long|(?:std::)?int64_t|i64": ["int", "unsigned", "double"],
    r"int(?! main)": ["short"],
}
_NUMBER = re.compile(r"(?<![\w.'])\d[\d']*(?![\w.])")
_STATEMENT = re.compile(
    r"\s*(?!return|using|for|while|else)[\w.\[\]:*]+(\[.*\])?( [-+*/]?= |\(|\+\+|--).*;"
)


def main(names: list[str]) -> int:
    return max(attack(problems.load(name)) for name in names or problems.names())


def attack(problem: problems.Problem) -> int:
    listed = Path(f"tests/mutants/{problem.name}.toml")
    equivalent = tomllib.loads(listed.read_text()) if listed.exists() else {}
    right = (s.source for s in solutions_of(problem) if s.verdict is Verdict.ACCEPTED)
    mutants = {
        name: Source(source.name, code.encode())
        for source in right
        if source.suffix == ".cpp"
        for name, code in mutants_of(source.code.decode())
    }
    with closing(Grader(problem.time_limit, problem.memory_limit)) as grader:
        tests = list(planned_tests(problem, Path(grader.folder)))
        results = grader.first_failures(list(mutants.values()), tests)
        verdicts = {name: found.verdict for name, (found, _) in zip(mutants, results, strict=True)}
    survivors = {name for name, verdict in verdicts.items() if verdict is Verdict.ACCEPTED}
    compiled = sum(verdict is not Verdict.COMPILE_ERROR for verdict in verdicts.values())
    unexplained = [name for name in verdicts if name in survivors and not equivalent.get(name)]
    print(
        f"{problem.name}: {compiled} mutants compile, {compiled - len(survivors)} are killed, "
        f"{len(survivors) - len(unexplained)} are equivalent and {len(unexplained)} survive"
    )
    for name in unexplained:
        print(f'{json.dumps(name)} = ""')
    for name in equivalent.keys() - survivors:
        print(f"Listed as equivalent, but killed or gone: {name}")
    return 1 if unexplained else 0


def mutants_of(code: str) -> Iterator[tuple[str, str]]:
    """Each mutant is named by its changed line, so that its name outlives edits elsewhere."""
    lines, seen = code.splitlines(), Counter[str]()
    for index, whole in enumerate(lines):
        line = whole.partition("//")[0].rstrip()
        if line.startswith("#"):
            continue
        for changed in dict.fromkeys(_changes(line)):
            name = changed.strip() or f"without {line.strip()}"
            seen[name] += 1
            yield (
                name + (f" ({seen[name]})" if seen[name] > 1 else ""),
                "\n".join([*lines[:index], changed or ";", *lines[index + 1 :]]),
            )


def _changes(line: str) -> Iterator[str]:
    patterns = {re.escape(old) + r"(?!\d)" * old[-1].isdigit(): new for old, new in _SWAPS.items()}
    patterns |= {rf"\b(?:{old})\b": new for old, new in _WIDTHS.items()}
    for pattern, replacements in patterns.items():
        for found in re.finditer(pattern, line):
            yield from (line[: found.start()] + new + line[found.end() :] for new in replacements)
    for found in _NUMBER.finditer(line):
        number = int(found[0].replace("'", ""))
        for other in (number + 1, number - 1):
            yield f"{line[: found.start()]}{other}{line[found.end() :]}"
    if _STATEMENT.fullmatch(line):  # such as a reset between cases
        yield ""


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
