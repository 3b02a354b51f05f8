"""The proofs depend on the rules: after each of these changes, they no longer check."""

import re
import shutil
import subprocess

import pytest

from tests.proofs.lean import PROOFS

pytestmark = pytest.mark.lean
CHANGES = {
    "thirds": ("CoffeeBreak", "students room / 2", "students room / 3"),
    "the odd one leaves": ("CoffeeBreak", "then students room % 2", "then 0"),
    "the far end has a switch": ("CoffeeBreak", "room ≤ n →", "room ≤ n + 1 →"),
    "nearly the most": ("CoffeeBreak", "room ≤ most", "room ≤ most + 1"),
    "less than the MEX": ("Mexanization", "mex ∉ part ∧", "True ∧"),
    "an empty part": ("Mexanization", "part ≠ [] ∧", "True ∧"),
    "the MEX starts at 1": ("Mexanization", "smaller ∈ part", "smaller = 0 ∨ smaller ∈ part"),
    "a span includes its end": ("RateLimiter", "time < start +", "time ≤ start +"),
    "one more request": ("RateLimiter", "y) ≤ x", "y) ≤ x + 1"),
    "a longer second": ("RateLimiter", "1000000000", "1000000001"),
}


def errors_after(folder, file, old, new, target):
    """The first line of each error, in a copy of the proofs with one change."""
    copy = shutil.copytree(PROOFS, folder / "proofs")
    text = (copy / file).read_text()
    assert text.count(old) == 1
    (copy / file).write_text(text.replace(old, new))
    built = subprocess.run(
        ["lake", "build", target], cwd=copy, capture_output=True, text=True, check=False
    )
    assert built.returncode == 1
    return re.findall(r"^error: (\S+\.lean:.*)", built.stdout, re.MULTILINE)


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_rule_breaks_a_proof(change, tmp_path):
    problem, old, new = CHANGES[change]
    rules = f"{problem}/Statement.lean"
    errors = errors_after(tmp_path, rules, old, new, f"{problem}.Samples")
    assert errors
    assert not any(error.startswith(rules) for error in errors)  # it still reads as a rule


def test_the_audit_finds_an_assumption(tmp_path):
    end = "end CoffeeBreak"
    assumed = f"axiom wish : False\n{end}"
    [error] = errors_after(tmp_path, "CoffeeBreak/Samples.lean", end, assumed, "Audit")
    assert error.endswith("assumes CoffeeBreak.wish")
