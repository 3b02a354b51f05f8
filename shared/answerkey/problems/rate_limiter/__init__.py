"""The rate limiter: Yandex CodeRun 587."""

from answerkey import buffers
from answerkey.algorithms.rate_limiter import first_out_of_order, release
from answerkey.messages import N_, _
from answerkey.problems import Problem
from answerkey.problems.folder import Folder
from answerkey.problems.rate_limiter.format import FORMAT, SECOND, SUBTASKS
from answerkey.problems.rate_limiter.generators import GENERATORS
from answerkey.text.reader import Input


def answer(given: Input) -> memoryview:
    times = given.values
    # X and Y may be of any size, and the kernel takes 64 bits.
    capacity = min(given.parameters[0], len(times))
    window = given.parameters[1] * SECOND
    released = buffers.scratch(8 * len(times)).cast("q")
    stopped = release(times, capacity, min(window, buffers.LARGEST), released)
    if window > buffers.LARGEST and capacity < len(times):
        stopped = capacity
    if stopped < 0:
        return released
    if (index := first_out_of_order(times)) >= 0:
        reason = _(
            "time {number} is earlier than time {before} ({late} after {early}): sort the times",
            number=index + 1,
            before=index,
            late=times[index],
            early=times[index - 1],
        )
        raise given.refusal(index, reason)
    reason = _(
        "request {number} would leave past the limit of 2^63 - 1 nanoseconds: count the times "
        "from a later start, or lower Y",
        number=stopped + 1,
    )
    raise given.refusal(stopped, reason)


_FOLDER = Folder(__name__)
PROBLEM = Problem(
    name="rate-limiter",
    summary=N_(
        "Requests wait in a queue, and at most X leave in any Y seconds. "
        "Given when each arrives, in nanoseconds, print when it leaves."
    ),
    source="Yandex CodeRun 587",
    format=FORMAT,
    samples=_FOLDER.samples(),
    answer=answer,
    explain=_FOLDER.explain,
    picture=_FOLDER.picture,
    shapes=GENERATORS,
    time_limit=1,
    memory_limit=64,
    subtasks=SUBTASKS,
    statements=_FOLDER.statements(),
    plan=_FOLDER.plan,
    ladder=_FOLDER.ladder,
)
