"""One test of a problem. A test's data stays on disk, since a whole set may not fit in memory."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Test:
    name: str
    reason: str
    input: Path
    answer: Path
    groups: frozenset[int] = frozenset()  # the numbers of the groups that the test counts for
    arguments: tuple[str, ...] = ()  # the checker's extra arguments
    digest: str = ""  # a hash of the input and the answer, set where tests may be duplicates
    is_secret: bool = False  # A student may see neither the test nor anything from a run on it.
    # A sample has the input and the answer that its statement shows.
    sample_files: tuple[Path, Path] | None = None

    @property
    def key(self) -> tuple[str, ...]:
        """Tests with the same key are judged alike, so only one of them is run."""
        return self.digest or self.name, *self.arguments

    def read(self) -> tuple[bytes, bytes]:
        return self.input.read_bytes(), self.answer.read_bytes()
