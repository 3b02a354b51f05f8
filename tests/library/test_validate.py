import pytest
from hypothesis import given
from hypothesis import strategies as st

from answerkey import problems
from answerkey.operations.validate import validate
from tests.support.files import ACCEPTED, PROBLEMS, REFUSED, SAMPLES, cases, stem


def kinds(problem, data):
    report = validate(problems.load(problem), data)
    assert report.valid == (not report.violations)
    return {found.kind: found.line for found in report.violations}


@pytest.mark.parametrize(("problem", "given", "_answer"), SAMPLES)
def test_the_samples_are_valid(problem, given, _answer):
    assert kinds(problem, given) == {}


@pytest.mark.parametrize("path", ACCEPTED + REFUSED, ids=stem)
def test_no_other_spelling_is(path):
    assert bool(kinds(path.parent.name, path.read_bytes())) == (path.stem != "gzip")


def test_every_kind_is_reported_with_its_line():
    text = "\ufeff3\r\n\n 2\n01  -5 \n2\n1\tx 1000000001\n1 1\n+1\n7"
    assert kinds("coffee-break", text) == {
        "byte-order-mark": 1,
        "line-end": 1,
        "blank-line": 2,
        "leading-space": 3,
        **dict.fromkeys(["leading-zero", "double-space", "trailing-space", "a too small"], 4),
        **dict.fromkeys(["other-space", "row-length", "not-a-number", "a too large"], 6),
        "count-line": 7,
        "sign": 8,
        **dict.fromkeys(["final-newline", "extra-data"], 9),
    }


def test_a_kind_is_reported_once_with_a_count_and_a_bound_with_what_was_seen():
    report = validate(problems.load("coffee-break"), b"2\n1\n05\n2\n08 3\n")
    [found] = report.to_json()["violations"]
    assert (found["kind"], found["line"], found["count"]) == ("leading-zero", 3, 2)
    seen = {bound["name"]: (bound["least"], bound["most"]) for bound in report.to_json()["bounds"]}
    assert (seen["n"], seen["a"], len(report.bounds)) == (("1", "2"), ("3", "8"), 4)


def test_the_rate_limiters_own_rules():
    assert kinds("rate-limiter", "2/10001\n2\n5 0\n") == {
        **dict.fromkeys(["first-line", "Y too large", "rate"], 1),
        **dict.fromkeys(["time too small", "order"], 3),
    }


def test_bounds_are_reached_at_the_limit_and_broken_past_it():
    rows = [[0] * 199_999, [200_000]]
    report = validate(problems.load("mexanization"), cases(*rows)).to_json()
    reached = {b["name"]: (b["reaches_min"], b["reaches_max"]) for b in report["bounds"]}
    assert report["valid"]
    assert reached == {
        "t": (False, False),
        "n": (True, False),
        "sum of n": (False, True),
        "a": (True, True),
    }
    assert list(kinds("mexanization", cases(*rows, [1]))) == ["sum of n too large"]


def test_a_huge_file_is_read_only_in_part():
    assert list(kinds("coffee-break", b"1\n9000000\n" + b"1 " * 9_000_000)) == [
        "n too large",
        "sum of n too large",
        "size",
    ]


@given(st.sampled_from(PROBLEMS), st.binary() | st.text("0123 \n/-"))
def test_any_bytes_get_a_printable_report(problem, data):
    data = b" " + (data if isinstance(data, bytes) else data.encode())
    violations = validate(problems.load(problem), data).violations
    assert violations
    assert all(found.detail.isprintable() for found in violations)
