"""The limits on the resources of one run."""

import math
from dataclasses import dataclass, replace
from typing import Self

_SANITIZER_SLOWDOWN = 10
_SANITIZER_MEMORY_FACTOR = 8


@dataclass(frozen=True)
class Limits:
    """The most that a run may use. The runner also holds a run's measured usage in this record."""

    seconds: float = math.inf  # processor time
    wall_seconds: float = math.inf  # elapsed time, less `waiting_seconds`
    waiting_seconds: float = math.inf  # time spent waiting for a busy processor or disk
    memory_bytes: float = math.inf
    tasks: float = math.inf  # processes and threads
    output_bytes: float = math.inf
    written_bytes: float = math.inf  # bytes written to all files

    @classmethod
    def with_defaults(cls, seconds: float, megabytes: float) -> Self:
        return cls(
            seconds=seconds,
            wall_seconds=3 * seconds + 1,
            waiting_seconds=60 + 20 * seconds,
            memory_bytes=megabytes * 2**20,
            tasks=64,
            written_bytes=512 << 20,
        )

    def slower(self, factor: float) -> Self:
        return replace(self, seconds=factor * self.seconds, wall_seconds=factor * self.wall_seconds)

    def for_sanitizer(self) -> Self:
        """Returns larger limits, since a sanitizer's checks take time and memory."""
        memory = _SANITIZER_MEMORY_FACTOR * self.memory_bytes
        return replace(self.slower(_SANITIZER_SLOWDOWN), memory_bytes=memory)
