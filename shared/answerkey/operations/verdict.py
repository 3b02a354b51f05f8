"""What a judge can say of an output."""

from enum import StrEnum, auto


class Verdict(StrEnum):
    ACCEPTED = auto()
    WRONG_ANSWER = auto()
    UNREADABLE_OUTPUT = auto()
    MISSING_OUTPUT = auto()
    BAD_TEST = auto()

    @property
    def words(self) -> str:
        return self.replace("_", " ")
