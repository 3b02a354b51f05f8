"""Picks the sandbox back end for this operating system."""

import sys
from dataclasses import dataclass
from importlib import import_module

_BACKEND_BY_PLATFORM = {"linux": "landlock", "darwin": "seatbelt"}


@dataclass(frozen=True)
class Backend:
    name: str  # the name of the back end's module, which reports also show
    version: int

    @staticmethod
    def detect() -> "Backend":
        """Raises OSError that names what is missing. Only the probe proves that a sandbox holds."""
        if not (name := _BACKEND_BY_PLATFORM.get(sys.platform)):
            raise OSError("answerkey has one only for Linux and macOS")
        return Backend(name, import_module(f"{__package__}.{name}").version())
