"""What a judge can say of an output or a run. `check`, `stress` and `grade` all use it."""

from enum import StrEnum, auto


class Verdict(StrEnum):
    ACCEPTED = auto()
    WRONG_ANSWER = auto()
    UNREADABLE_OUTPUT = auto()
    TIME_LIMIT = auto()
    MEMORY_LIMIT = auto()
    OUTPUT_LIMIT = auto()
    CRASH = auto()
    COMPILE_ERROR = auto()
    NOT_GRADED = auto()
    MISSING_OUTPUT = auto()
    BAD_TEST = auto()

    @property
    def words(self) -> str:
        return self.replace("_", " ")
