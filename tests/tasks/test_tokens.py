"""Compares our default validator with Kattis's."""

import random
import subprocess

import pytest

from answerkey_tools.tasks import tokens
from answerkey_tools.tasks.kattis.validators import token_checker_for
from tests.support.files import ROOT

WORDS = [
    "1",
    "1.0",
    "01",
    "1e0",
    "1.05",
    "-1",
    "0",
    "-0",
    "1e-9",
    "200",
    "201",
    "yes",
    "YES",
    "Yes",
    "é",
    "É",
    "nan",
    "inf",
    "1_0",
    "10",
    ".",
    "1e999",
]
SPACES = [" ", " ", "\n", "  ", "\t", "\r\n", "\f"]
FLAGS = [
    "",
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance 0.01",
    "float_absolute_tolerance 0.1 case_sensitive",
    "float_relative_tolerance 0.01 space_change_sensitive",
]


@pytest.mark.parametrize("flags", FLAGS)
def test_the_token_checker_agrees_with_problemtools(flags, tmp_path, monkeypatch):
    [reference] = ROOT.glob(
        ".venvs/judges/lib/*/site-packages/problemtools/support/default_validator"
    )
    monkeypatch.setattr(tokens, "_CHUNK_SIZE", 3)  # Chunks then end inside words.
    checker = token_checker_for(tuple(flags.split()))
    rng = random.Random(flags)
    answer, output = tmp_path / "a", tmp_path / "o"
    exit_codes = set()
    for _ in range(150):
        parts = [part for _ in range(3) for part in (rng.choice(WORDS), rng.choice(SPACES))]
        answer.write_bytes("".join(parts).encode())
        index = rng.randrange(len(parts))
        near = WORDS[max(0, WORDS.index(parts[index]) - 2) :][:5] if index % 2 == 0 else SPACES
        parts[index] = rng.choice([*near, ""])
        output.write_bytes("".join(parts).encode())
        call = [reference, answer, answer, tmp_path, *flags.split()]
        code = subprocess.run(call, input=output.read_bytes(), check=False).returncode
        is_accepted = checker.find_difference(answer, output) is None
        assert code == (42 if is_accepted else 43), (answer.read_bytes(), output.read_bytes())
        exit_codes.add(code)
    assert exit_codes == {42, 43}


def test_long_words_that_differ_only_at_their_end_differ(tmp_path):
    (tmp_path / "a").write_bytes(b"1 " + b"x" * 10**6 + b"a")
    (tmp_path / "o").write_bytes(b"1 " + b"x" * 10**6 + b"b")
    assert tokens.TokenChecker().find_difference(tmp_path / "a", tmp_path / "o").position == 2
