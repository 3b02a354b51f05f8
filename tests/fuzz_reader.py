"""`make fuzz`: any bytes must give an answer or an InputError, the same on every path."""

import os
import sys
import zlib
from array import array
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
    from answerkey import buffers
    from answerkey.text import digits

MOSTLY_DIGITS = (b"0123456789012 \n 9 " * 15)[:256]


def through_digits(text):
    """What the scanner makes of the text, and the printer of that."""
    numbers, opens_line = buffers.int64s(len(text) // 2 + 1), buffers.flags(len(text) // 2 + 1)
    count, stop = digits.scan(text, 0, numbers, opens_line)
    ends = [index for index in range(1, count) if opens_line[index]]
    printed = digits.print_rows(numbers[:count], memoryview(array("q", [0, *ends, count])))
    assert printed.split() == [b"%d" % int(word) for word in text[:stop].split()]
    return printed, stop


def try_one(data):
    # Random bytes seldom make a long run of numbers, which is what the vector path takes.
    for text in (data, data.translate(MOSTLY_DIGITS)):
        portable = digits.use_vectors(False) or through_digits(text)
        digits.use_vectors(True)
        assert through_digits(text) == portable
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
