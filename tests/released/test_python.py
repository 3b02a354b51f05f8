"""The names in `import answerkey`, and the example in the guide to adding a problem."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest

import answerkey
from tests.released.pinned import DATA, assert_keeps, recorded
from tests.support import command

CALLS = [
    ("solve", {"problem": "coffee-break", "data": "1\n2\n8 0\n"}, b"8 4\n"),
    ("solve", {"problem": "mexanization", "data": b"1\n3\n1 0 3\n"}, b"1 2 2\n"),
    ("solve", {"problem": "rate-limiter", "data": bytearray(b"1 / 1\n1\n5\n")}, b"5\n"),
    ("coffee_break", {"rooms": [8, 0]}, [8, 4]),
    ("mexanization", {"values": (1, 0, 3)}, [1, 2, 2]),
    ("rate_limiter", {"times": range(10, 21, 10), "requests": 1, "seconds": 2}, [10, 2000000010]),
]
GIVEN = b"1\n3\n2 7 1\n"


def test_the_names():
    assert {"COMPILED", "InputError", *(name for name, _, _ in CALLS)} <= set(answerkey.__all__)
    assert isinstance(answerkey.COMPILED, bool)
    assert isinstance(answerkey.__version__, str)
    assert Path(answerkey.__file__).with_name("py.typed").exists()


@pytest.mark.parametrize(("name", "arguments", "expected"), CALLS)
def test_a_function_takes_its_arguments_by_position_or_by_name(name, arguments, expected):
    function = getattr(answerkey, name)
    assert list(inspect.signature(function).parameters)[: len(arguments)] == list(arguments)
    for result in (function(*arguments.values()), function(**arguments)):
        assert (type(result), result) == (type(expected), expected)


def test_an_iterator_is_enough():
    assert answerkey.coffee_break(iter([8, 0])) == [8, 4]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("solve", ["tea-break", "1\n1\n1\n"]),
        ("coffee_break", [[-1]]),
        ("mexanization", [[-1]]),
        ("rate_limiter", [[2, 1], 1, 1]),
        ("rate_limiter", [[1, 2], 0, 1]),
    ],
)
def test_a_bad_argument_is_an_input_error(name, arguments):
    with pytest.raises(answerkey.InputError):
        getattr(answerkey, name)(*arguments)


def test_an_input_error_is_a_value_error_with_a_place():
    with pytest.raises(ValueError, match="x") as caught:
        answerkey.solve("coffee-break", "1\n2\n8 x\n")
    made = answerkey.InputError("why", 3, 1), answerkey.InputError(reason="why", line=3, case=1)
    for error in (caught.value, *made):
        assert (isinstance(error, answerkey.InputError), error.line, error.case) == (True, 3, 1)
        assert error.reason in str(error)
    assert (answerkey.InputError("why").line, answerkey.InputError("why").case) == (None, None)


def test_validate_check_explain_and_generate():
    released = recorded("5501466/python")
    given = answerkey.generate(problem="coffee-break", seed=1, shape="tiny", size=4)
    assert given.decode() == released["generate"]
    validation = answerkey.validate(problem="coffee-break", data=given + b" ")
    assert (validation.valid, bool(validation.violations), len(validation.bounds)) == (
        False,
        True,
        4,
    )
    assert_keeps(validation.to_json(), released["validate"])
    answer = answerkey.solve("coffee-break", given)
    judgement = answerkey.check(problem="coffee-break", data=given, output="99", answer=answer)
    for fields in (judgement.to_json(), {f: getattr(judgement, f) for f in released["check"]}):
        assert_keeps(json.loads(json.dumps(fields)), released["check"])
    explanation = answerkey.explain(problem="coffee-break", data=given, at=2, case=1)
    assert_keeps(json.loads(json.dumps(explanation.facts)), released["explain"])
    assert released["explain"]["answer"] in next(iter(explanation.account()))


def test_the_guides_problem_works_in_the_command(record):
    assert command.answerkey("solve", "running-maximum", given=GIVEN).stdout == b"2 7 7\n"
    account = command.answerkey("explain", "running-maximum", "--at", 3, given=GIVEN).stdout
    assert b"Value 2 is 7, and none up to 3 is larger." in account
    generated = command.answerkey("generate", "running-maximum", "--seed", 1, "--shape", "many")
    assert command.answerkey("validate", "running-maximum", given=generated.stdout).returncode == 0


def test_the_guides_handler_works(record):
    refusal = "    if given.values[0] == 9:\n        raise given.refusal(0, 'no nines')\n"
    record.write_text(record.read_text().replace("    answers = ", refusal + "    answers = ", 1))
    events = [
        {"input": GIVEN.decode()},
        {"operation": "explain", "input": GIVEN.decode(), "at": 3},
        {"input": "1\n1\n9\n"},
    ]
    script = (
        "import json, runpy, sys\n"
        "from tests.support.lambdas import CONTEXT\n"
        "handler = runpy.run_path(sys.argv[1])['handler']\n"
        f"print(json.dumps([handler(event, CONTEXT) for event in {events!r}]))"
    )
    app = DATA / "d645cb9/guide/app.py.txt"
    printed = subprocess.check_output([sys.executable, "-c", script, app])
    expected = [
        {"output": "2 7 7\n"},
        {"case": 1, "at": 3, "answer": "7", "truncated": False, "position": 2},
        {"error": {"status": 400, "line": 3, "case": 1}},
    ]
    assert_keeps(json.loads(printed.splitlines()[-1]), expected)  # the log comes first
