"""Makes the system calls that Python does not offer."""

import ctypes
import os
from collections.abc import Callable

libc = ctypes.CDLL(None, use_errno=True)


def call(function: Callable[..., int], *args: int | bytes | None) -> int:
    """Calls a C function with each integer as a `long`, and raises OSError if it fails."""
    result = function(*[ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args])
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
