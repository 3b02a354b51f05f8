"""The submissions of a package, with what their authors expect of each.

This module parses the package itself, so that a bug in answerkey cannot hide a submission.
"""

import re
import zipfile
from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

from defusedxml import ElementTree

WRONG, SLOW = {"wrong_answer", "output_limit"}, {"time_limit"}
CRASHES = {"crash", "memory_limit"}
ANY = WRONG | SLOW | CRASHES
# A submission must get a verdict from its label's first set, and no failure outside the second.
LABELS: dict[str, tuple[Set[str], Set[str]]] = {
    **dict.fromkeys(("accepted", "main"), ({"accepted"}, frozenset[str]())),
    **dict.fromkeys(("wrong_answer", "wrong-answer", "presentation-error"), (WRONG, WRONG)),
    **dict.fromkeys(("time_limit_exceeded", "time-limit-exceeded"), (SLOW, SLOW | WRONG)),
    **dict.fromkeys(("run_time_error", "memory-limit-exceeded"), (CRASHES, ANY)),
    "brute_force": (SLOW | CRASHES, SLOW | CRASHES),
    "rejected": (ANY, ANY),
}
PARTIAL = {"partially_accepted", "partial"}


@dataclass(frozen=True)
class Submission:
    name: str
    path: Path
    label: str

    @property
    def score(self) -> float | None:
        """The expected score, which a DOMjudge package states in a comment in the source."""
        text = self.path.read_bytes() if self.path.is_file() else b""
        match = re.search(rb"@EXPECTED_SCORE@:\s*([\d.]+)", text)
        return float(match[1]) if match else None

    def label_fits(self, verdicts: Set[str], *, is_full: bool) -> bool:
        """A label that no format defines asks only that the program is run."""
        if verdicts - ANY - {"accepted"}:
            return False
        if self.label in PARTIAL:
            return not is_full
        required, permitted = LABELS.get(self.label, (verdicts, verdicts))
        return bool(verdicts & required) and verdicts - {"accepted"} <= permitted


def submissions_of(package: Path, scratch: Path) -> list[Submission]:
    if package.is_file():
        with zipfile.ZipFile(package) as archive:
            archive.extractall(scratch / "package")
        package = min(
            (scratch / "package").rglob("problem.[xy]*ml"), key=lambda path: len(path.parts)
        ).parent
    if not (package / "problem.xml").exists():
        paths = sorted(package.glob("submissions/*/*"))
        return [
            Submission(f"{path.parent.name}/{path.name}", path, path.parent.name) for path in paths
        ]
    root = ElementTree.fromstring((package / "problem.xml").read_bytes())
    return [
        Submission(source.attrib["path"], package / source.attrib["path"], solution.attrib["tag"])
        for solution in root.iterfind("assets/solutions/solution")
        for source in solution.iterfind("source")
    ]
