"""`make mutate`: changes each right solution in one small way at a time, and runs the plan on it.

A mutant that passes every test shows a gap in the plan, unless it is equivalent to the original.
The problem's solutions/mutants.toml gives the reason for each one that is. A mutant or a wrong
solution that earns a subtask, and then fails a fresh input within its limits, shows a gap too.
"""

import json
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from answerkey import problems
from answerkey.operations.plan import plan_of, tests_within
from answerkey.operations.verdict import Verdict
from answerkey.problems.plan import PlannedTest
from answerkey_tools.judge.evaluate import Stop, evaluate_all
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.probe import proved_sandbox
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test
from answerkey_tools.packages.library import folder_of, solutions_of
from answerkey_tools.tasks.built_in import make_built_in_task
from answerkey_tools.tasks.built_in_tests import write_planned_tests
from scripts.earnings import earnings, require_graded

_FRESH_SEEDS = 5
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
    return max(check_plan(problems.load(name)) for name in names or problems.names())


def check_plan(problem: problems.Problem) -> int:
    equivalents_file = folder_of(problem) / "mutants.toml"
    equivalent = tomllib.loads(equivalents_file.read_text()) if equivalents_file.exists() else {}
    right = (solution.source for solution in solutions_of(problem) if solution.is_right)
    mutants = {
        name: Source.single_file(source.name, code.encode())
        for source in right
        if source.suffix == ".cpp"
        for name, code in mutants_of(source.code.decode())
    }
    with closing(Pool(proved_sandbox())) as pool:
        task = make_built_in_task(problem, pool.folder)
        evaluations = dict(evaluate_all(pool, list(mutants.values()), task, Stop.AT_FIRST_FAILURE))
        verdicts = {name: require_graded(evaluations[mutants[name]]).verdict for name in mutants}
        killed = set(Verdict) - {Verdict.ACCEPTED, Verdict.COMPILE_ERROR}
        wrong = {name: mutants[name] for name in mutants if verdicts[name] in killed}
        wrong |= {
            solution.source.name: solution.source
            for solution in solutions_of(problem)
            if not solution.is_right
        }
        lucky = count_lucky_solutions(problem, pool, task, wrong)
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
    return 1 if unexplained or lucky else 0


def count_lucky_solutions(
    problem: problems.Problem, pool: Pool, task: Task, wrong: dict[str, Source]
) -> int:
    """Reports the wrong solutions that earn a subtask on the plan but not on fresh inputs."""
    partial_subtasks = set(range(1, len(problem.subtasks)))
    on_plan = earnings(pool, task, dict.fromkeys(wrong.values(), partial_subtasks))
    earned = {source: groups for source, groups in on_plan.items() if groups}
    fresh = fresh_tests(problem, Path(mkdtemp(dir=pool.folder)))
    on_fresh = earnings(pool, replace(task, tests=lambda: fresh), earned)
    lost = {
        name: earned[source] - on_fresh[source]
        for name, source in wrong.items()
        if source in earned
    }
    lucky = {name: sorted(lost[name]) for name in lost if lost[name]}
    print(
        f"{problem.name}: {len(earned)} of {len(wrong)} wrong programs earn a subtask, and "
        f"{len(lucky)} of them lose one on {len(fresh)} fresh inputs",
        *(f"  {name}: {subtasks}" for name, subtasks in lucky.items()),
        sep="\n",
    )
    return len(lucky)


def fresh_tests(problem: problems.Problem, folder: Path) -> list[Test]:
    """Makes the small tests with other seeds, and random tests within each subtask's limits."""
    forms = (subtask.narrow(problem.format) for subtask in problem.subtasks[:-1])
    mixed = [next(tests_within(form, f"fresh-{n}")) for form in forms for n in range(4)]
    reseeded = [
        PlannedTest(f"{test.name}-{seed}", "", test.make)
        for test in [*(test for test in plan_of(problem) if not test.large), *mixed]
        for seed in range(_FRESH_SEEDS)
    ]
    made = write_planned_tests(replace(problem, plan=lambda: reseeded), folder)
    return list({test.input.read_bytes(): test for test in made}.values())


def mutants_of(code: str) -> Iterator[tuple[str, str]]:
    """Each mutant is named by its changed line, so that its name outlives edits elsewhere."""
    lines, seen = code.splitlines(), Counter[str]()
    for index, full_line in enumerate(lines):
        line = full_line.partition("//")[0].rstrip()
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
        for match in re.finditer(pattern, line):
            yield from (line[: match.start()] + new + line[match.end() :] for new in replacements)
    for match in _NUMBER.finditer(line):
        number = int(match[0].replace("'", ""))
        for other in (number + 1, number - 1):
            yield f"{line[: match.start()]}{other}{line[match.end() :]}"
    if _STATEMENT.fullmatch(line):  # such as a reset between cases
        yield ""


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
