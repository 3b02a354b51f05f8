"""What one run may use."""

import math
from dataclasses import dataclass, replace
from typing import Self

_SANITIZER_SLOWDOWN, _SANITIZER_MEMORY = 10, 8


@dataclass(frozen=True)
class Limits:
    """The same record also tells how much a run used of each."""

    seconds: float = math.inf  # of processor time
    wall_seconds: float = math.inf  # by the clock, but without the waiting
    waiting_seconds: float = math.inf  # for the processor or the disk, which is not its fault
    memory_bytes: float = math.inf
    tasks: float = math.inf  # processes and threads
    output_bytes: float = math.inf
    written_bytes: float = math.inf  # to any file

    @classmethod
    def of_judge(cls, seconds: float, megabytes: float) -> Self:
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
        """Its checks take time and memory of their own."""
        memory = _SANITIZER_MEMORY * self.memory_bytes
        return replace(self.slower(_SANITIZER_SLOWDOWN), memory_bytes=memory)
