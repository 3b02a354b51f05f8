"""One product's settings."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Settings:
    """`lines` is empty if nothing matches. `notes` say why, or what else the user must know.

    nginx's two `lines` are the least that its contexts need. `http` and `location` have all.
    """

    lines: list[str]
    notes: list[str]
    http: list[str] = field(default_factory=list)
    location: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # where it would not do as predicted


def no_match(reason: str) -> Settings:
    return Settings([], [f"No exact match: {reason}."])
