import subprocess
import sys

import pytest

from answerkey import generate
from tests.support.command import COMMAND, answerkey
from tests.support.files import ROOT, cases, sample

GIVEN, ANSWER = sample("coffee-break")
FILE = ROOT / "samples/coffee-break/1.in"


@pytest.mark.parametrize("file", [[], ["-"], [FILE], ["--", FILE]])
def test_a_file_or_standard_input(file):
    done = answerkey("solve", "coffee-break", *file, given=GIVEN)
    assert (done.returncode, done.stdout, done.stderr) == (0, ANSWER, b"")


def test_a_refused_input_is_exit_1_and_safe_for_a_terminal():
    done = answerkey("solve", "coffee-break", given=b"1\n1\n\x1bc\n")
    assert (done.returncode, done.stdout) == (1, b"")
    assert done.stderr.startswith(b"answerkey: line 3, case 1: `\\x1bc` is not a number")


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["solve"],
        ["solve", "tea"],
        ["solve", "coffee-break", "nothing"],
        ["solve", "coffee-break", "."],
        ["validate", "coffee-break", "nothing"],
        ["generate", "coffee-break"],
        ["generate", "coffee-break", "--seed", 1, "--shape", "round"],
        ["batch", "coffee-break", FILE.parent],
        ["link", "list"],
        ["link", "create", "--stack", "mine"],
    ],
)
def test_a_wrong_call_is_exit_2(words):
    done = answerkey(*words)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr


def test_a_closed_pipe_is_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "solve", "coffee-break"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(cases([5] * 40_000))
        process.stdin.close()
        assert process.stderr.read() == b""


def test_solving_imports_nothing_of_aws_and_nothing_slow():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "solve", "coffee-break", FILE]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "answerkey.text.reader" in imports
    assert "boto" not in imports
    assert "aws" not in imports
    assert not {"charset_normalizer", "rich", "subprocess", "zipfile"} & set(imports.split())


def test_generate_takes_a_seed_a_size_and_a_listed_shape():
    def generated(*words):
        return answerkey("generate", "mexanization", *words).stdout

    shapes = {line.split()[0] for line in generated("--shapes").decode().splitlines()}
    assert shapes >= {"tiny", "random", "extreme", "mixed", "largest", "many"}
    for shape, words in (("tiny", ["--shape", "tiny"]), ("random", [])):
        expected = generate("mexanization", seed=7, shape=shape, size=37)
        assert generated("--seed", 7, "--size", 37, *words) == expected


def test_a_test_of_the_plan_is_written_out_by_its_name():
    listed = answerkey("generate", "rate-limiter", "--tests").stdout.decode().splitlines()
    assert any(line.startswith("exactly-x  ") for line in listed)
    assert (
        answerkey("generate", "rate-limiter", "--test", "exactly-x").stdout
        == b"4 / 1\n4\n7 7 7 7\n"
    )
    for words, cause in (
        (["exactly"], b"mean `exactly-x`"),
        (["exactly-x", "--size", 2], b"is fixed"),
    ):
        done = answerkey("generate", "rate-limiter", "--test", *words)
        assert (done.returncode, done.stdout, cause in done.stderr) == (2, b"", True)
