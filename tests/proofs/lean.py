"""Where the proofs are, and the programs that `make prove` builds from them."""

import subprocess

from tests.support.files import ROOT

PROOFS = ROOT / "proofs"
FOLDERS = {
    "coffee-break": PROOFS / "CoffeeBreak",
    "mexanization": PROOFS / "Mexanization",
    "rate-limiter": PROOFS / "RateLimiter",
}
SOURCES = sorted([*PROOFS.glob("*.lean"), *PROOFS.glob("[!.]*/**/*.lean")])


def proved_answer(problem, given):
    program = PROOFS / ".lake/build/bin" / problem
    return subprocess.check_output([program], input=given, timeout=120)
