"""One test of a problem. It is kept on disk, since a whole set may not fit in memory."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Test:
    name: str
    reason: str
    input: Path
    answer: Path
    groups: frozenset[int] = frozenset()  # the numbers of those that it counts for
    arguments: tuple[str, ...] = ()  # for the checker
    digest: str = ""  # of its two files, if another test may have the same
    is_secret: bool = False  # a student may see neither the test nor anything from a run on it
    shown: tuple[Path, Path] | None = None  # the input and the answer in a package's statement

    @property
    def key(self) -> tuple[str, ...]:
        """Tests with the same key are judged alike, so only one of them is run."""
        return self.digest or self.name, *self.arguments

    def read(self) -> tuple[bytes, bytes]:
        return self.input.read_bytes(), self.answer.read_bytes()
