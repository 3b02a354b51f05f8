"""Each program is a function from an input's rows to its output."""

import pytest

import answerkey
from answerkey import problems
from answerkey.operations.hunt import Aim, examine
from answerkey.operations.ladder import input_of, steps_of
from answerkey.operations.validate import validate
from answerkey.problems.ladder import Rung
from tests.support.echo import SCORED
from tests.support.files import PROBLEMS

MEX = problems.load("mexanization")


def small_ladder(problem):
    steps = enumerate(steps_of(problem))
    return [input_of(problem, step) for step, (rung, _) in steps if rung is not Rung.LARGE]


def hunted(program):
    """Returns the last finding, and the number of rounds."""
    queue, last, rounds = [(Aim.FIND, draft) for draft in small_ladder(MEX)], None, 0
    while queue:
        (aim, draft), rounds = queue.pop(0), rounds + 1
        assert validate(MEX, MEX.format.write(*draft)).valid
        if found := examine(MEX, draft, aim, printed(program(draft[1]))):
            queue, last = [*found.next], found
    return last, rounds


def printed(rows):
    return "".join(f"{' '.join(map(str, row))}\n" for row in rows).encode()


def right(rows):
    return list(map(answerkey.mexanization, rows))


@pytest.mark.parametrize("problem", [*map(problems.load, PROBLEMS), SCORED], ids=lambda p: p.name)
def test_the_ladder_keeps_the_judges_limits(problem):
    drafts = small_ladder(problem)
    assert len(drafts) >= 4
    assert all(validate(problem, problem.format.write(*draft)).valid for draft in drafts)


def test_a_right_program_passes_every_rung():
    assert hunted(right) == (None, 4)


def test_a_wrong_case_is_made_smallest():
    found, rounds = hunted(
        lambda rows: [[row[0], *(min(a, 3) for a in row[1:])] for row in right(rows)]
    )
    assert (len(found.draft[1][0]), found.difference.expected, rounds <= 4) == (4, "4", True)


def test_state_from_an_earlier_case_is_told_apart():
    def leaks(rows):
        """Leaves a zero over from the case before."""
        kept = [[], *([0] * (0 in row) for row in rows)]
        return [right([old + row])[0][len(old) :] for old, row in zip(kept, rows, strict=False)]

    found, _ = hunted(leaks)
    rows = found.draft[1]
    assert (found.needs_earlier_case, len(rows), leaks(rows) != right(rows)) == (True, 2, True)


def test_a_crash_that_loses_all_output_is_narrowed_down():
    found, rounds = hunted(
        lambda rows: [] if any(row[:2] == [2, 1] for row in rows) else right(rows)
    )
    [row] = found.draft[1]
    assert (found.difference, row[:2], len(row) <= 3, rounds < 15) == (None, [2, 1], True, True)


TWO_CASES = (), [[0, 1], [1, 0]]


@pytest.mark.parametrize("output", [b"1 2 7 2", b"1 2\n7 2\n", b"1 2\n\n7\n"])
def test_the_faulty_case_is_found_however_the_output_is_laid_out(output):
    found = examine(MEX, TWO_CASES, Aim.FIND, output)
    assert (found.case, found.draft[1], found.difference.found) == (2, [[1, 0]], "7")


@pytest.mark.parametrize(("output", "case"), [(b"1 21 2", 0), (b"1 2 1", 1), (b"1 2 1 2 2", 1)])
def test_an_output_that_cannot_be_divided_blames_no_case_until_it_is_run_alone(output, case):
    found = examine(MEX, TWO_CASES, Aim.FIND, output)
    assert (found.draft, found.counts) == (TWO_CASES, (len(output.split()), 4))
    assert found.next[0] == (Aim.FIND, ((), [TWO_CASES[1][case]]))


@pytest.mark.parametrize("closing", [b"", b"Process finished with exit code 0\n", b"Done\n"])
@pytest.mark.parametrize("aim", [Aim.FIND, Aim.SMALLER])
def test_a_case_that_prints_nothing_is_the_one_blamed(closing, aim):
    draft = (), [[4], [4, 0], [0, 9, 0]]
    found = examine(problems.load("coffee-break"), draft, aim, b"\n4 2\n5 9 5\n" + closing)
    assert (found.case, found.difference.case, found.difference.found) == (1, 1, None)
    assert draft not in [guess for _, guess in found.next]


@pytest.mark.parametrize(
    ("output", "says"),
    [(b"1 2\n1 2\nProcess finished", "but `Process` follows"), (b"2 2 0 1 2 1 0", "is the input")],
)
def test_a_slip_in_pasting_is_named(output, says):
    with pytest.raises(answerkey.InputError, match=says):
        examine(MEX, TWO_CASES, Aim.FIND, output)


def test_a_crash_after_a_right_output_is_no_pass():
    assert examine(MEX, TWO_CASES, Aim.FIND, b"1 2\n1 2\n", crashed=True).draft == TWO_CASES
