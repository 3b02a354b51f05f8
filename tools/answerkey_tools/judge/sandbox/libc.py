"""System calls that Python does not offer."""

import ctypes
import os
from collections.abc import Callable

libc = ctypes.CDLL(None, use_errno=True)


def call(function: Callable[..., int], *words: int | bytes | None) -> int:
    """Each integer is passed as a whole word. A failure raises OSError."""
    result = function(*[ctypes.c_long(word) if isinstance(word, int) else word for word in words])
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
