"""Trusted answers to three contest problems. The names here are the whole public interface."""

from answerkey.api import COMPILED, coffee_break, mexanization, rate_limiter, solve
from answerkey.errors import InputError
from answerkey.version import VERSION

__all__ = ["COMPILED", "InputError", "coffee_break", "mexanization", "rate_limiter", "solve"]
__version__ = VERSION
