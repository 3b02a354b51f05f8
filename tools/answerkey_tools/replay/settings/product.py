"""One product's settings."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ProductSettings:
    """`sections` has the lines for each place in a configuration, all empty if nothing matches.

    `notes` say why, or what else the user must know.
    """

    sections: dict[str, list[str]]
    notes: list[str]
    warnings: list[str] = field(default_factory=list)  # about the product's own limits

    @property
    def has_lines(self) -> bool:
        return any(self.sections.values())


def no_match(sections: Iterable[str], reason: str) -> ProductSettings:
    return ProductSettings({name: [] for name in sections}, [f"No exact match: {reason}."])
