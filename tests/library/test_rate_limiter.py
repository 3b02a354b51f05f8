import random
from itertools import combinations_with_replacement, product

import pytest

import answerkey
from tests.support import oracles, references

SECOND = 10**9
LARGEST = 2**63 - 1


@pytest.mark.parametrize(("most", "seconds"), list(product([1, 2, 3], [1, 2])))
def test_every_small_case_against_the_oracle(most, seconds):
    tick = SECOND // 2
    for count in range(1, 6):
        for ticks in combinations_with_replacement(range(6), count):
            expected = [tick * t for t in oracles.rate_limiter(ticks, most, 2 * seconds)]
            assert answerkey.rate_limiter([tick * t for t in ticks], most, seconds) == expected


@pytest.mark.parametrize("seed", range(10))
def test_medium_cases_around_the_edges_of_windows(seed):
    rng = random.Random(seed)
    most, seconds = rng.randint(1, 20), rng.randint(1, 3)
    times = sorted(rng.randint(1, 60) * SECOND + rng.randint(-1, 1) for _ in range(500))
    expected, _ = references.rate_limiter(times, most, seconds * SECOND)
    assert answerkey.rate_limiter(times, most, seconds) == expected


def test_the_latest_release_is_exact_and_the_next_is_refused():
    start = LARGEST - SECOND
    assert answerkey.rate_limiter([start, start], 1, 1) == [start, LARGEST]
    with pytest.raises(answerkey.InputError, match="line 4, case 1: request 2 would leave past"):
        answerkey.solve("rate-limiter", f"1 / 1\n2\n{start + 1}\n{start + 1}\n")


def test_rates_past_64_bits():
    assert answerkey.solve("rate-limiter", f"{10**30} / {10**30}\n2\n0 0\n") == b"0 0\n"
    with pytest.raises(answerkey.InputError, match="request 2 would leave past"):
        answerkey.rate_limiter([0, 0], 1, 10**10)
