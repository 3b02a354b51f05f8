"""Past the service limits comes a refusal, under a cap on memory and on processor time."""

import gzip
import resource
import sys

import pytest

from tests.support.command import answerkey

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")


def capped(*words, given=b"", mebibytes=150):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    return answerkey("solve", *words, given=given, preexec_fn=cap)


@pytest.mark.parametrize(
    ("problem", "given", "says"),
    [
        ("mexanization", b"1\n20000001\n1 2 3\n", b"past the limit of 20000000 values"),
        ("mexanization", b"1\n20000000\n1 2 3\n", b"looks cut off"),
        ("coffee-break", b"20000000\n1\n1\n", b"looks cut off"),
        ("coffee-break", gzip.compress(b" " * 2**20) * 5000, b"inflates past the limit of 512 MiB"),
        ("rate-limiter", b"9" * 5000 + b" / 1\n1\n1\n", b"past the limit of 100 digits"),
    ],
    ids=["count", "declared count", "declared cases", "gzip bomb", "long number"],
)
def test_a_quick_refusal(problem, given, says):
    done = capped(problem, given=given)
    assert (done.returncode, says in done.stderr) == (1, True)


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(2**29 + 1)
    assert b"past the limit of 512 MiB" in capped("coffee-break", tmp_path / "huge").stderr


def test_memory_follows_neither_a_value_nor_x():
    assert capped("mexanization", given=b"1\n1\n%d\n" % 10**18).stdout == b"%d\n" % 10**18
    assert capped("rate-limiter", given=b"%d / 1\n1\n5\n" % 10**18).stdout == b"5\n"


def test_ten_million_rooms_fit_in_a_gibibyte():
    done = capped("coffee-break", given=b"1\n10000000\n" + b"1000000000 " * 10**7, mebibytes=1024)
    assert done.stdout.count(b" ") == 10**7 - 1
