import pickle
import re

import pytest

import answerkey
from answerkey import InputError, problems
from answerkey.text.format import Limit
from tests.support.files import PROBLEMS, ROOT, SAMPLES


@pytest.mark.parametrize(("problem", "given", "answer"), SAMPLES)
@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview, bytes.decode])
def test_official_samples(problem, given, answer, kind):
    assert answerkey.solve(problem, kind(given)) == answer


def test_the_records_hold_the_official_samples():
    assert problems.names() == PROBLEMS
    held = [(p, a.encode(), b.encode()) for p in PROBLEMS for a, b in problems.load(p).samples]
    assert held == SAMPLES


@pytest.mark.parametrize(
    "name", ["tea-break", "coffee_break", "", "../text", "coffee-break.format"]
)
def test_an_unknown_problem_lists_the_known(name):
    with pytest.raises(InputError, match="coffee-break, mexanization, rate-limiter"):
        answerkey.solve(name, b"")


def test_a_problem_is_frozen():
    with pytest.raises(AttributeError):
        problems.load("coffee-break").name = "tea-break"


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError, match="nmae"):
        Limit(nmae="x", low=0, high=1)


def test_rows_may_be_any_iterable():
    assert answerkey.coffee_break(iter([8, 0])) == answerkey.coffee_break(b"\x08\x00") == [8, 4]
    assert answerkey.mexanization([]) == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: answerkey.coffee_break([1, -2]), "value 2 is -2"),
        (lambda: answerkey.mexanization([2**63]), "outside the range"),
        (lambda: answerkey.rate_limiter([1], 0, 1), "X must be at least 1"),
        (lambda: answerkey.rate_limiter([2, 1], 1, 1), "time 2 is earlier than time 1"),
    ],
)
def test_bad_integers_are_refused(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_floats_are_not_rounded():
    with pytest.raises(TypeError):
        answerkey.coffee_break([1.5])


def test_an_error_crosses_processes_whole():
    error = pickle.loads(pickle.dumps(InputError("bad", 3, 2)))
    assert (str(error), error.line, error.case) == ("line 3, case 2: bad", 3, 2)


def test_a_refusal_is_a_value_error_with_a_code_and_a_place():
    with pytest.raises(ValueError, match="not a number") as caught:
        answerkey.solve("coffee-break", "1\n2\n8 x\n")
    error = caught.value
    assert (isinstance(error, InputError), error.code) == (True, "bad_input")
    assert (error.line, error.case) == (3, 1)


def test_the_example_in_the_docs(capsys):
    [example] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/reference/api.md").read_text(), re.DOTALL
    )
    exec(example)
    assert capsys.readouterr().out.startswith("Room 2 can hold")


def test_a_verdict_has_its_fields_as_attributes_and_in_json():
    found = answerkey.check("coffee-break", "2\n1\n5\n2\n8 0\n", "5\n8 3\n")
    fields = {"verdict": "wrong_answer", "case": 2, "position": 2, "expected": "4", "found": "3"}
    fields |= {"input": "1\n2\n8 0\n", "detail": found.detail}
    assert {name: getattr(found, name) for name in fields} == fields
    assert fields.items() <= found.to_json().items()


def test_the_other_operations():
    given = answerkey.generate("coffee-break", seed=1, shape="tiny", size=4)
    answer = answerkey.solve("coffee-break", given)
    assert answerkey.validate("coffee-break", given).valid
    assert answerkey.validate("coffee-break", given + b"\n").violations[0].kind == "blank-line"
    assert answerkey.check("coffee-break", given, answer).verdict == "accepted"
    assert answerkey.check("coffee-break", given, b"").position == 1
    assert (
        answerkey.explain("coffee-break", given, at=2).facts["answer"] == answer.split()[1].decode()
    )


@pytest.mark.parametrize(
    ("output", "right"),
    [
        ("8 4 \r\n", True),
        ("\n8\t\t\t\t\t\t4", True),
        ("84", False),
        ("8\r4 4", False),
        ("8 04", False),
    ],
)
def test_outputs_are_compared_by_tokens(output, right):
    assert (answerkey.check("coffee-break", "1 2 8 0", output).verdict == "accepted") == right
