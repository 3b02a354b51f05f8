"""The test plan. `docs/reference/grading.md` says what each part is for."""

from answerkey.problems.coffee_break.plan import derived, general, subtasks

TESTS = (*general.TESTS, *subtasks.TESTS, *derived.TESTS)
