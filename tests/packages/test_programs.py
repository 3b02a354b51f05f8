"""The standalone validator and checker agree with answerkey's own."""

import random
import subprocess
from dataclasses import replace

import pytest

from answerkey import problems
from answerkey.operations.generate import generate
from answerkey.operations.plan import subtasks_of
from answerkey.operations.validate import validate
from answerkey.problems.subtask import Subtask
from answerkey.text.format import Format, Limit
from answerkey_tools.packages import programs
from answerkey_tools.packages.contents import group_formats
from tests.support.files import PROBLEMS, cases
from tests.support.marks import AT_FULL_SIZE

PIECES = [bytes([byte]) for byte in b" \n\r\t\v\0/+-0019.ex\xff"] + [
    *(b"", b"\r\n", b" / ", b"-0", b"\xc2\xa0", b"\xef\xbb\xbf", b"9" * 30),
    *(b"%d" % number for number in (2**32 + 1, 2**63 - 1, 2**63, 2**64 + 1)),
]
# This problem's limits are small enough for a random edit to pass each of them.
SMALL = replace(
    problems.load(PROBLEMS[0]),
    name="small",
    samples=(),
    subtasks=[Subtask(100)],
    format=Format.of_cases(cases=3, total=7, value=Limit(name="a", low=-5, high=5)),
)


def compiled(code, folder, *options):
    (folder / "main.cpp").write_text(code)
    checks = ["-std=c++17", "-Wall", "-Werror", *options]
    subprocess.run(["g++", *checks, folder / "main.cpp", "-o", folder / "main"], check=True)
    return folder / "main"


def exit_code(*command, given=b""):
    return subprocess.run(command, input=given, capture_output=True, check=False).returncode


def edited(data, dice):
    at = dice.randrange(len(data) + 1)
    return data[:at] + dice.choice(PIECES) + data[at + dice.choice([0, 0, 1, 1, 2, 99]) :]


def at_the_bounds(form):
    """Yields inputs at each end of each limit, and one step past it."""
    least, one = tuple(limit.low for limit in form.parameters), [max(form.value.low, 0)]
    for limit in form.limits():
        for number in (limit.low - 1, limit.low, limit.high, limit.high + 1):
            if limit is form.value:
                yield least, [[number]]
            elif limit is form.cases:
                yield least, [one] * number
            elif limit is form.count:
                yield least, [one * number]
            elif limit is form.total:
                yield least, [one, one * (number - 1)]
            else:
                yield tuple(number if p is limit else p.low for p in form.parameters), [one]
    yield tuple(low + 1 for low in least), [one]
    yield least, [[2, 1]]


@pytest.mark.parametrize("name", [*AT_FULL_SIZE, "small"])
def test_the_validator_agrees_with_validate(name, tmp_path):
    problem = SMALL if name == "small" else problems.load(name)
    form, dice = problem.format, random.Random(1)
    program = compiled(programs.validator(form, valid=42, invalid=43), tmp_path)
    good = [form.write(*generate(problem, "random", seed, 1 + seed % 3)) for seed in range(30)]
    inputs = [b"", *good, *(form.write(*draft) for draft in at_the_bounds(form))]
    inputs += [edited(dice.choice(good), dice) for _ in range(1000)]
    verdicts = [validate(problem, data).valid for data in inputs]
    for data, is_valid in zip(inputs, verdicts, strict=True):
        assert exit_code(program, given=data) == (42 if is_valid else 43), data[:200]
    assert min(verdicts.count(True), verdicts.count(False)) > 50


def test_the_validator_holds_a_group_to_its_subtask(tmp_path):
    problem = problems.load("mexanization")
    code = programs.validator(*group_formats(problem, scoring=True), valid=42, invalid=43)
    program = compiled(code, tmp_path)
    for rows in [[4, 4]], [[5]], [[1]] * 1001, [range(101)], [range(4000), [7, 7]]:
        data = cases(*rows)
        kept = {n for n in range(1, 7) if exit_code(program, "--group", str(n), given=data) == 42}
        assert (kept, exit_code(program, given=data)) == (subtasks_of(problem, data), 42)


def test_the_checker_without_an_output_or_an_answer(tmp_path):
    """`tests/comparison/` tests the checker's verdicts."""
    program, jury = compiled(programs.checker(), tmp_path), tmp_path / "answer"
    jury.write_bytes(b"0 1000000000000000001\n")
    assert exit_code(program, "input", tmp_path / "missing", jury, tmp_path / "report") == 1
    assert "expected 0, found the end" in (tmp_path / "report").read_text()
    assert exit_code(program, "input", jury, tmp_path / "missing") == 3
    assert exit_code(program, "input", jury, tmp_path, given=b"0 1000000000000000000") == 43


def test_the_checker_has_the_exit_codes_of_ejudge(tmp_path):
    program, answer = compiled(programs.checker(), tmp_path, "-DEJUDGE"), tmp_path / "answer"
    answer.write_text("1\n")
    assert exit_code(program, "input", answer, answer) == 0
    assert exit_code(program, "input", tmp_path / "main.cpp", answer) == 5
