"""The result that each product's module returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ProductSettings:
    """`sections` has the lines for each part of a configuration. If the product cannot match the
    limit, they are all empty and `notes` say why. `warnings` are about the product's own limits."""

    sections: dict[str, list[str]]
    notes: list[str]
    warnings: list[str] = field(default_factory=list)

    @property
    def has_lines(self) -> bool:
        return any(self.sections.values())


def no_match(sections: Iterable[str], reason: str) -> ProductSettings:
    return ProductSettings({name: [] for name in sections}, [f"No exact match: {reason}."])
