"""Which sandbox this system has."""

import sys
from dataclasses import dataclass
from importlib import import_module

_OF_SYSTEM = {"linux": "landlock", "darwin": "seatbelt"}


@dataclass(frozen=True)
class Backend:
    name: str  # of its module, and in reports
    version: int

    @staticmethod
    def of_this_system() -> "Backend":
        """It raises OSError with what is missing. Only the probe shows that the rest holds."""
        if not (name := _OF_SYSTEM.get(sys.platform)):
            raise OSError("answerkey has one only for Linux and macOS")
        return Backend(name, import_module(f"{__package__}.{name}").version())
