"""Tests interactive problems, in which the judge sends two numbers and reads their sum."""

import pytest

from tests.tasks.problems import READ, RIGHT, kattis, polygon, wrong_on

TALK = """import sys
print(open(sys.argv[1]).read(), end="", flush=True)
reply = sys.stdin.readline().strip()
if reply == "break": 1 / 0
"""
VALIDATOR = TALK + "sys.exit(42 if reply == open(sys.argv[2]).read().strip() else 43)"
INTERACTOR = TALK + "open(sys.argv[2], 'w').write(reply)\nsys.exit(0 if reply.isdigit() else 2)"
KATTIS = kattis("validation: custom interactive") | {"output_validators/v.py": VALIDATOR}
POLYGON = polygon(["", "", ""], assets='<interactor><source path="talk.py"/></interactor>') | {
    "talk.py": INTERACTOR,
    "tests/02.a": None,  # This answer is built from what the interactor writes.
}


@pytest.mark.parametrize("package", [KATTIS, POLYGON], ids=["kattis", "polygon"])
def test_each_way_to_end_gets_its_verdict(grade, package):
    programs = {
        "accepted.py": RIGHT,
        "wrong_answer.py": wrong_on(2),
        "wrong_answer_and_spins.py": "print('no', flush=True)\nwhile True: pass",
        "wrong_answer_and_reads_on.py": READ + "print('no')\ninput()",
        "wrong_answer_in_silence.py": "pass",
        "crash.py": "import os\nos.close(1)\nos.abort()",
        "crash_after_the_answer.py": RIGHT + "input()",
        "not_graded.py": "print('break')",
    }
    result = grade(package, programs)
    assert len(result.verdicts) == len(programs)
    for name, verdict in result.verdicts.items():
        assert name.startswith(verdict)


def test_a_program_may_read_to_the_end_if_the_validator_closes_its_output(grade):
    closing = VALIDATOR.replace("reply = ", "import os; os.close(1)\nreply = ")
    reader = "print(sum(map(int, open(0).read().split())))"
    result = grade(KATTIS | {"output_validators/v.py": closing}, {"reader.py": reader})
    assert result.points == {"reader": 100}


def test_a_program_cannot_read_the_test(grade, tmp_path):
    peek = f"open('{tmp_path}/sum/data/sample/0.in')"
    assert "PermissionError" in grade(KATTIS, {"peek.py": peek}).by_name["peek"]["detail"]


@pytest.mark.slow
def test_a_program_that_waits_is_told_to_flush_and_a_slow_interactor_costs_it_nothing(grade):
    waits = {"waits.py": "import os\nos.read(0, 99), os.read(0, 99)"}
    result = grade(KATTIS, waits, limit=["--time-limit", "1"])
    assert (result.verdicts["waits"], "Flush" in result.by_name["waits"]["detail"]) == (
        "time_limit",
        True,
    )
    thinks = "import sys, time\nwhile 'sample' in sys.argv[1] and time.process_time() < 5: pass\n"
    slow = {"output_validators/v.py": thinks + VALIDATOR}
    programs = {"waits.py": None, "right.py": RIGHT + "# its own"}
    assert grade(slow, programs, limit=["--time-limit", "1"]).points == {"right": 100}
