import pytest

from tests.support.files import PROBLEMS

# For a check on a problem's largest tests. The rate limiter's are the smallest by far, so
# `make test` takes it, and `make slow` takes the others.
AT_FULL_SIZE = [
    pytest.param(name, marks=[pytest.mark.slow] * (name != "rate-limiter")) for name in PROBLEMS
]
