"""`make fuzz`: any bytes must give an answer or an InputError, compiled as uncompiled."""

import os
import sys
import zlib
from pathlib import Path

import atheris

if "LD_PRELOAD" not in os.environ:
    runtime = Path(atheris.path(), "asan_with_fuzzer.so")
    # With Python's own allocator off, the sanitiser sees the edges of every small buffer.
    settings = {
        "LD_PRELOAD": str(runtime),
        "ASAN_OPTIONS": "detect_leaks=0",
        "PYTHONMALLOC": "malloc",
    }
    os.execve(sys.executable, sys.orig_argv, os.environ | settings)

from tests.support.files import ROOT
from tests.support.twin import load_uncompiled, outcome

uncompiled = load_uncompiled()
with atheris.instrument_imports(include=["answerkey"]):
    import answerkey.text.input_errors
    import answerkey.text.normalize


def try_one(data):
    for problem in ("coffee-break", "rate-limiter"):  # one of each format
        found = outcome(answerkey, problem, data)
        assert isinstance(found, bytes) or found.isprintable()
        if zlib.crc32(data) % 4 == 0:  # a sample, since the plain reader is slow
            assert found == uncompiled(problem, data)


assert answerkey.COMPILED
corpus = ROOT / "build/fuzz-corpus"
corpus.mkdir(exist_ok=True)
options = [
    f"-max_total_time={sys.argv[1]}",
    "-max_len=600",
    "-timeout=20",
    f"-artifact_prefix={corpus}-",
]
atheris.Setup(
    [sys.argv[0], *options, str(corpus), str(ROOT / "tests/inputs"), str(ROOT / "samples")], try_one
)
atheris.Fuzz()
