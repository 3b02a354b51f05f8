"""The two earliest and the two latest times, and how fine the times are, in one pass."""

from answerkey import buffers


class Spread:
    def __init__(self) -> None:
        self.first = self.second = buffers.LARGEST
        self.last = self.second_last = -1
        self.resolution = 1_000_000_000

    def add(self, times: memoryview) -> tuple[int, int]:
        """Returns where a new first time and a new last time stand, or -1."""
        first_at = last_at = -1
        for at in range(len(times)):
            time = times[at]
            if time < self.first:
                self.first, self.second, first_at = time, self.first, at
            elif time < self.second:
                self.second = time
            if time > self.last:
                self.last, self.second_last, last_at = time, self.last, at
            elif time > self.second_last:
                self.second_last = time
            while time % self.resolution:
                self.resolution //= 10
        return first_at, last_at
