"""What the user says about a trace."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    column: str | None = None
    unit: int = 0  # the nanoseconds in one; 0 if none was given
    key: str | None = None
    where: tuple[tuple[str, str], ...] = ()
    skip_bad_lines: bool = False

    @property
    def sample(self) -> int:
        """How many lines show the format. The rows that `where` keeps may come late."""
        return 2000 if self.where else 200
