"""Tests scoring on a Kattis package's own scale."""

import pytest

from tests.tasks.problems import READ, RIGHT, VALIDATOR, kattis, wrong_on

CURRENT = "problem_format_version: 2025-09\ntype: scoring\n"
CLASS = {
    "right.py": RIGHT,
    "sample.py": wrong_on(0),
    "first.py": wrong_on(1),
    "last.py": wrong_on(4),
}


def scored(settings, **yaml):
    """Returns a package with the groups `a`, with the tests 1 and 2, and `b`, with 3 and 4."""
    places = {
        "top": "",
        "sample": "sample/",
        "secret": "secret/",
        "a": "secret/a/",
        "b": "secret/b/",
    }
    name = "test_group.yaml" if "2025" in settings else "testdata.yaml"
    files = {f"data/{places[place]}{name}": text for place, text in yaml.items()}
    return kattis(settings, a=[1, 2], b=[3, 4]) | files


OLYMPIAD = {
    "top": "on_reject: continue\nrange: 0 50\ngrader_flags: ignore_sample",
    "secret": "grader_flags: first_error accept_if_any_accepted",
    "a": "on_reject: break\naccept_score: 20\ngrader_flags: min",
    "b": "on_reject: break\naccept_score: 30\ngrader_flags: min",
}
DOMJUDGE = {
    **dict.fromkeys(("top", "secret"), "on_reject: continue"),
    "a": "accept_score: 20",
    "b": "accept_score: 30",
}
GRADER = (
    "import sys\nprint('AC', sum(line.startswith('AC') for line in sys.stdin) * int(sys.argv[1]))"
)


@pytest.mark.parametrize(
    ("package", "max_points", "points"),
    [
        (scored("type: scoring"), 5, [0, 1, 4]),
        (scored("type: scoring", **OLYMPIAD), 50, [50, 30, 20]),
        (scored("type: scoring", top="on_reject: continue", b="grader_flags: avg"), 4, [3, 3, 3.5]),
        (scored("type: scoring", **DOMJUDGE), 101, [100, 81, 71]),
        (
            scored("type: scoring", **DOMJUDGE)
            | {"submissions/accepted/right.py": RIGHT + "# @EXPECTED_SCORE@: 50"},
            50,
            [50, 30, 20],
        ),
        (
            scored(
                "type: scoring",
                top=OLYMPIAD["top"],
                secret="grading: custom\ngrader_flags: 25",
                **dict.fromkeys("ab", "grading: default\ngrader_flags: min"),
            )
            | {"graders/count.py": GRADER},
            50,
            [50, 25, 25],
        ),
        (scored(CURRENT), 100, [100, 75, 75]),
        (scored(CURRENT, secret="require_pass: sample\nmax_score: 8"), 8, [0, 6, 6]),
        (
            scored(
                CURRENT,
                a="max_score: 40",
                b="max_score: 60\nscore_aggregation: sum\nrequire_pass: [secret/a]",
            ),
            100,
            [100, 0, 70],
        ),
        (
            scored(
                "problem_format_version: 2023-07-draft\ntype: scoring",
                a="scoring: {score: 30, aggregation: min}",
                b="scoring: {score: 70, aggregation: min}",
            ),
            100,
            [100, 70, 30],
        ),
    ],
    ids=[
        *("defaults", "olympiad", "average", "sums", "domjudge", "grader"),
        *("current", "sample", "needs", "draft"),
    ],
)
def test_points_are_as_the_package_says(grade, package, max_points, points):
    result = grade(package, CLASS)
    assert result.points == dict(
        zip(("right", "sample", "first", "last"), [max_points, *points], strict=True)
    )
    assert {row["max_points"] for row in result.by_name.values()} == {max_points}


def test_a_grader_may_reject_what_every_test_accepts(grade):
    files = scored("type: scoring\nvalidation: custom score", top="grading: custom\nrange: 0 9") | {
        "output_validators/v.py": VALIDATOR.format("say('score.txt', int('+' not in output))"),
        "graders/g.py": "print('WA 0' if '0.0' in open(0).read().split() else 'AC 9')",
    }
    result = grade(files, {"signed.py": READ + "print(f'+{a + b}')"})
    assert (result.verdicts, result.points) == ({"signed": "wrong_answer"}, {"signed": 0})


def test_each_group_has_its_name_verdict_and_points(grade):
    result = grade(scored("type: scoring", **OLYMPIAD), {"last.py": wrong_on(4)}, "--per-test")
    keys = ("number", "name", "points", "max_points", "verdict", "failed_test")
    assert [[group[key] for key in keys] for group in result.by_name["last"]["subtasks"]] == [
        [1, "a", 20, 20, "accepted", None],
        [2, "b", 0, 30, "wrong_answer", "secret/b/4"],
    ]
    assert "--per-test does not apply" in result.err


@pytest.mark.parametrize(
    ("settings", "yaml", "folder", "line"),
    [
        (
            "type: scoring\nvalidation: custom score",
            {
                **OLYMPIAD,
                "a": "range: 0 25\ngrader_flags: min",
                "b": "range: 0 25\ngrader_flags: min",
            },
            "output_validators",
            "say('score.txt', 25 * share)",
        ),
        (
            CURRENT,
            dict.fromkeys("ab", "max_score: 25\nscore_aggregation: min"),
            "output_validator",
            "say('score_multiplier.txt', share)",
        ),
    ],
)
def test_a_validator_gives_scores_within_their_range(grade, settings, yaml, folder, line):
    validator = VALIDATOR.format(f"share = [1, 0.5, 2][output.count('+')]\n{line}")
    programs = {f"signs{n}.py": READ + f"print('+' * {n} + str(a + b))" for n in range(3)}
    result = grade(scored(settings, **yaml) | {f"{folder}/v.py": validator}, programs)
    assert result.points == {"signs0": 50, "signs1": 25, "signs2": None}
    assert result.by_name["signs0"]["max_points"] == 50


@pytest.mark.parametrize(
    ("package", "cause"),
    [
        (scored(CURRENT, secret="max_score: unbounded"), "an unbounded score"),
        (scored(CURRENT, a="max_score: 100"), "tests that are in none"),
        (scored(CURRENT, a="max_score: 1", b="accept_score: 1"), "`accept_score` in the settings"),
        (scored(CURRENT, a="max_score: 1\nrequire_pass: secret/b", b="max_score: 1"), "earlier"),
        (scored(CURRENT, secret="max_score: 5", a="max_score: 5", b="max_score: 1"), "more than"),
        (scored(CURRENT, secret="score_aggregation: max"), "the aggregation `max`"),
        (scored("type: scoring\nvalidation: custom score"), "scores with no highest value"),
        (scored(CURRENT) | {"data/sample/0.ans": "7"}, "wrong answer on the test `sample/0`"),
        (scored("type: scoring", top="range: all"), "must be two numbers"),
        (scored("type: scoring", top="grading: custom\nrange: 0 9"), "`graders` has none"),
        (
            scored("type: scoring", top="grading: custom\nrange: 0 9")
            | {"graders/g.py": "print(9)"},
            "the grader `graders/g.py` failed: it printed `9`",
        ),
    ],
)
def test_scoring_that_cannot_be_followed_is_refused(refusal, package, cause):
    assert cause in refusal(package)
