"""Trusted answers to three contest problems. The names here are the whole public interface."""

from answerkey.api import (
    COMPILED,
    check,
    coffee_break,
    explain,
    generate,
    mexanization,
    rate_limiter,
    solve,
    validate,
)
from answerkey.errors import InputError
from answerkey.version import VERSION

__all__ = [
    "COMPILED",
    "InputError",
    "check",
    "coffee_break",
    "explain",
    "generate",
    "mexanization",
    "rate_limiter",
    "solve",
    "validate",
]
__version__ = VERSION
