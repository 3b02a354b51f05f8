"""What can be checked of the proofs without Lean."""

import json
import re

import pytest

from answerkey import problems
from answerkey.text.reader import read
from tests.proofs.lean import FOLDERS, PROOFS, SOURCES
from tests.support.files import ROOT, SAMPLES, rows_of

# Each lets a theorem go unproved, or the program that runs differ from the one that is proved.
ESCAPES = r"sorry\w*|admit|axiom|native\w*|implemented_by|extern|unsafe\w*|partial|csimp|set_option"
CITED = r"(?<![\w\]])\[([a-z]+_\w+)\]"  # a theorem is cited by its name in brackets


def imports_of(module):
    path = PROOFS / f"{module.replace('.', '/')}.lean"
    if not path.exists():
        return set()
    found = re.findall(r"^import (\S+)", path.read_text(), re.MULTILINE)
    return {path}.union(*map(imports_of, found))


def test_no_source_has_a_way_round_the_checker():
    found = {path: re.findall(rf"\b(?:{ESCAPES})\b", path.read_text()) for path in SOURCES}
    assert found
    assert not {path: words for path, words in found.items() if words}


def test_the_audit_sees_all_but_the_reading_and_printing():
    assert {path.name for path in set(SOURCES) - imports_of("Audit")} == {"Main.lean", "Text.lean"}


@pytest.mark.parametrize("problem", FOLDERS)
def test_the_rules_stand_alone_on_a_page(problem):
    rules = FOLDERS[problem] / "Statement.lean"
    assert imports_of(f"{rules.parent.name}.Statement") == {rules}
    assert len(rules.read_text().splitlines()) <= 50


@pytest.mark.parametrize("problem", FOLDERS)
def test_the_proved_samples_are_the_judges(problem):
    expected = []
    for text, answer in ((text, answer) for name, text, answer in SAMPLES if name == problem):
        given = read(problems.load(problem).format, text)
        for case, row in enumerate(rows_of(answer)):
            expected.append((given.parameters, given.row(case).tolist(), row))
    source = (FOLDERS[problem] / "Samples.lean").read_text()
    stated = re.findall(
        r"^theorem \w+ : IsAnswer([\d\s]+)(\[.*?\])\s+(\[.*?\])", source, re.M | re.S
    )
    assert expected == [
        (tuple(map(int, rate.split())), json.loads(row), json.loads(answer))
        for rate, row, answer in stated
    ]


@pytest.mark.parametrize("problem", FOLDERS)
def test_each_theorem_that_is_cited_exists(problem):
    folder = FOLDERS[problem]
    proved = {
        name
        for path in folder.glob("*.lean")
        for name in re.findall(r"^theorem (\S+)", path.read_text(), re.MULTILINE)
    }
    kernels = ROOT.glob(f"shared/answerkey/algorithms/{problem.replace('-', '_')}*.py")
    in_kernels = "".join(path.read_text() for path in kernels)
    sections = (ROOT / "docs/reference/problems.md").read_text().split("\n## ")
    [section] = [text for text in sections if f"(../../proofs/{folder.name})" in text]
    for text in in_kernels, section:
        cited = set(re.findall(CITED, text))
        assert cited
        assert cited <= proved
