"""The sandbox on Linux: Landlock guards the files, and a seccomp filter guards all else."""

import ctypes
import os
import struct
from collections.abc import Iterator
from contextlib import suppress

from answerkey_tools.judge.sandbox import seccomp

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    # The rest of /proc would show the command lines of the user's other programs.
    *("/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
)
_USERS_WORK = ("/usr/src", "/usr/local/src")  # where a container often has its project

# The numbers are those of linux/landlock.h, and are the same on x86-64 and arm64.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION, _RULE_PATH_BENEATH, _SCOPE_SIGNAL = 1, 1, 2
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 0, 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_RIGHTS_OF_VERSION = {1: _REFER - 1, 2: _TRUNCATE - 1, 3: 2 * _TRUNCATE - 1}
_FIRST_TO_SCOPE_SIGNALS = 6

_ON_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_READ = _EXECUTE | _READ_FILE | _READ_DIR
# Links are left out: a link named `output.txt` could lead the judge to the answer.
_WRITE = _READ | _ON_FILES | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _REFER

_PR_SET_NO_NEW_PRIVS, _CAPABILITY_VERSION_3 = 38, 0x20080522
_libc = ctypes.CDLL(None, use_errno=True)


def version() -> int:
    """Landlock's own version. It raises if this machine lacks a part of the sandbox."""
    seccomp.library()
    try:
        return _call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError as error:
        raise OSError(
            f"Landlock is not available ({error.strerror}). It needs Linux 5.13 or later, "
            "with `landlock` among the security modules in /sys/kernel/security/lsm"
        ) from None


def confine(command: list[str], access: dict[str, list[str]], version: int) -> list[str]:
    known = _RIGHTS_OF_VERSION[min(version, max(_RIGHTS_OF_VERSION))]
    scopes_signals = version >= _FIRST_TO_SCOPE_SIGNALS
    handled = struct.pack("QQQ", known, 0, _SCOPE_SIGNAL if scopes_signals else 0)
    ruleset = _call(_CREATE_RULESET, handled, len(handled), 0)
    hidden = [*_USERS_WORK, *access["hidden"]]
    for path in set(map(os.path.realpath, (*_SYSTEM, *access["tools"]))):
        for part, rights in _readable_parts(path, hidden):
            with suppress(FileNotFoundError, PermissionError):
                _allow(ruleset, part, rights & known)
    for path in access["reads"]:
        _allow(ruleset, path, _READ & known)
    for path in (os.devnull, *access["writes"]):
        _allow(ruleset, path, _WRITE & known)
    _drop_privileges()
    _call(_RESTRICT_SELF, ruleset, 0)
    seccomp.restrict(scopes_signals=scopes_signals)
    return command


def _readable_parts(path: str, hidden: list[str]) -> Iterator[tuple[str, int]]:
    """Landlock can only allow, so a folder with something hidden in it is allowed in parts."""
    if path in hidden:
        return
    if not any(one.startswith(f"{path}/") for one in hidden):
        yield path, _READ
        return
    yield path, _READ_DIR
    with suppress(OSError), os.scandir(path) as entries:
        for entry in entries:
            if not entry.is_symlink():  # a link is as readable as its target
                yield from _readable_parts(entry.path, hidden)


def _allow(ruleset: int, path: str, rights: int) -> None:
    handle = os.open(path, os.O_PATH)
    rights = rights if os.path.isdir(path) else rights & _ON_FILES
    _call(_ADD_RULE, ruleset, _RULE_PATH_BENEATH, struct.pack("=Qi", rights, handle), 0)
    if path.startswith("/proc/"):
        os.set_inheritable(handle, True)  # once it is closed, the kernel may forget the rule's file
    else:
        os.close(handle)


def _drop_privileges() -> None:
    """The user may be root, as in most containers."""
    header = ctypes.create_string_buffer(struct.pack("Ii", _CAPABILITY_VERSION_3, 0))
    _checked(_libc.capset(header, bytes(24)))
    _checked(_libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0))))


def _call(*words: int | bytes | None) -> int:
    return _checked(_libc.syscall(*(ctypes.c_long(w) if isinstance(w, int) else w for w in words)))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
