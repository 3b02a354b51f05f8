"""The test plan. `docs/reference/grading.md` says what each part is for."""

from answerkey.problems.rate_limiter.plan import derived, general, subtasks

TESTS = (*general.TESTS, *subtasks.TESTS, *derived.TESTS)
