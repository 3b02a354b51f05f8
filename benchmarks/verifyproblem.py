"""Runs Kattis's `verifyproblem` on a package's submissions, and reads what it says."""

import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Sequence, Set
from dataclasses import dataclass
from pathlib import Path

VERIFYPROBLEM = Path(__file__).parents[1] / ".venvs/judges/bin/verifyproblem"
# verifyproblem's default compile command asks for Java 21, which few systems have yet.
LANGUAGES = "java:\n  compile: 'javac -encoding UTF-8 -sourcepath {path} -d {path} {files}'\n"
VERDICTS = {
    "AC": {"accepted"},
    "WA": {"wrong_answer"},
    "TLE": {"time_limit"},
    "OLE": {"output_limit"},
    "RTE": {"crash", "memory_limit"},
    "JE": {"not_graded"},
}
RESULT = re.compile(
    r"(\w+/\S+) \(.*?\) (?:OK:|got|was fully accepted:|sensitive to time limit: .*? ->) "
    r"((AC|WA|TLE|OLE|RTE|JE)(?: \((-?\d+)\))?)(?! on sample)"
)


@dataclass(frozen=True)
class SubmissionResult:
    summary: str
    verdicts: Set[str]  # the verdicts of answerkey that mean the same
    score: float | None


@dataclass(frozen=True)
class Verified:
    seconds: float
    results: dict[str, SubmissionResult]


def verify(package: Path, keep: Path | None) -> Verified | None:
    """Returns None if `verifyproblem` is not installed, or does not accept the package."""
    if not (VERIFYPROBLEM.exists() and (package / "problem.yaml").exists()):
        return None
    cache_file = keep and keep / f"{package.parent.name}-{package.name}.json"
    seconds, output = (
        json.loads(cache_file.read_bytes()) if cache_file and cache_file.exists() else run(package)
    )
    if cache_file:
        cache_file.parent.mkdir(exist_ok=True)
        cache_file.write_text(json.dumps([seconds, output]))
    results = results_in(output)
    return Verified(seconds, results) if results else None


def run(package: Path) -> tuple[float, str]:
    command = [str(VERIFYPROBLEM), str(package), "-p", "submissions", "-j", str(os.cpu_count())]
    with tempfile.TemporaryDirectory() as settings:
        Path(settings, "problemtools").mkdir()
        Path(settings, "problemtools/languages.yaml").write_text(LANGUAGES)
        environment, started = {**os.environ, "XDG_CONFIG_HOME": settings}, time.perf_counter()
        process = subprocess.run(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
        )
        return time.perf_counter() - started, process.stdout.decode(errors="replace")


def results_in(output: str) -> dict[str, SubmissionResult]:
    """Parses the results. Only the final table, in the same order, scores a rejected program."""
    lines, _heading, table = output.partition("Submission results:\n")
    matches: dict[str, re.Match[str]] = {}
    for match in RESULT.finditer(lines):
        matches.setdefault(match[1], match)
    headings, *rows = [line.split() for line in table.splitlines()] or [[]]
    scores: Sequence[float | None] = (
        [float(row[-2]) for row in rows[: len(matches)]] if "Pts" in headings else []
    )
    scores = scores or [float(match[4]) if match[4] else None for match in matches.values()]
    return {
        name: SubmissionResult(match[2], VERDICTS[match[3]], score)
        for (name, match), score in zip(matches.items(), scores, strict=True)
    }
