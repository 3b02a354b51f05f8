"""The sandbox on Linux: Landlock guards the files, and a seccomp filter guards all else."""

import os
import stat
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

from answerkey_tools.judge.sandbox import seccomp
from answerkey_tools.judge.sandbox.libc import call, libc

_SYSTEM_PATHS = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    *("/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/crypto-policies"),  # for Node.js
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
)
_PROJECT_PATHS = ("/usr/src", "/usr/local/src")  # A container often has its project here.

# The numbers are those of linux/landlock.h, and are the same on x86-64 and arm64.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION, _RULE_PATH_BENEATH, _SCOPE_SIGNAL = 1, 1, 2
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 0, 1 << 1, 1 << 2, 1 << 3
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
_REFER, _TRUNCATE = 1 << 13, 1 << 14
_RIGHTS_BY_VERSION = {1: _REFER - 1, 2: _TRUNCATE - 1, 3: 2 * _TRUNCATE - 1}
_FIRST_TO_SCOPE_SIGNALS = 6

_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_READ = _EXECUTE | _READ_FILE | _READ_DIR
# Links are left out: a link named `output.txt` could lead the judge to the answer.
_WRITE = _READ | _FILE_RIGHTS | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _REFER

_PR_SET_NO_NEW_PRIVS, _CAPABILITY_VERSION_3 = 38, 0x20080522


def version() -> int:
    """Returns Landlock's ABI version, or raises OSError if Landlock or libseccomp is missing."""
    seccomp.library()
    try:
        return call(libc.syscall, _CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError as error:
        raise OSError(
            f"Landlock is not available ({error.strerror}). It needs Linux 5.13 or later, "
            "with `landlock` among the security modules in /sys/kernel/security/lsm"
        ) from None


@contextmanager
def confining(
    command: list[str], access: dict[str, list[str]], version: int
) -> Iterator[Callable[[], list[str]]]:
    """Builds the rules before the fork, since that is several times slower in a forked process."""
    supported = _RIGHTS_BY_VERSION[min(version, max(_RIGHTS_BY_VERSION))]
    scopes_signals = version >= _FIRST_TO_SCOPE_SIGNALS
    syscall_filter = seccomp.compile_filter(scopes_signals=scopes_signals)
    attributes = struct.pack("QQQ", supported, 0, _SCOPE_SIGNAL if scopes_signals else 0)
    ruleset = call(libc.syscall, _CREATE_RULESET, attributes, len(attributes), 0)

    def enter() -> list[str]:
        # The rest of /proc would show the command lines of the user's other programs.
        proc_self = os.open("/proc/self", os.O_PATH)
        # If this handle were closed, the kernel could forget the rule's folder.
        os.set_inheritable(proc_self, True)
        _add_rule(ruleset, proc_self, _READ)
        _drop_privileges()
        call(libc.syscall, _RESTRICT_SELF, ruleset, 0)
        seccomp.restrict(syscall_filter)
        return command

    try:
        for path, rights in _shared_rules(tuple(access["tools"]), tuple(access["hidden"])):
            with suppress(FileNotFoundError, PermissionError):
                _allow(ruleset, path, rights & supported)
        for path in access["reads"]:
            _allow(ruleset, path, _READ & supported)
        for path in (os.devnull, *access["writes"]):
            _allow(ruleset, path, _WRITE & supported)
        yield enter
    finally:
        os.close(ruleset)


@cache
def _shared_rules(tools: tuple[str, ...], hidden: tuple[str, ...]) -> list[tuple[str, int]]:
    visible = set(map(os.path.realpath, (*_SYSTEM_PATHS, *tools)))
    return [rule for path in visible for rule in _readable_parts(path, [*_PROJECT_PATHS, *hidden])]


def _readable_parts(path: str, hidden: list[str]) -> Iterator[tuple[str, int]]:
    """Yields rules that allow `path` without the hidden paths in it, as Landlock cannot deny."""
    if path in hidden:
        return
    if not any(hidden_path.startswith(f"{path}/") for hidden_path in hidden):
        yield path, _READ
        return
    yield path, _READ_DIR
    with suppress(OSError), os.scandir(path) as entries:
        for entry in entries:
            # A rule on a link would open the link's target, which may be hidden.
            if not entry.is_symlink():
                yield from _readable_parts(entry.path, hidden)


def _allow(ruleset: int, path: str, rights: int) -> None:
    handle = os.open(path, os.O_PATH)
    try:
        is_folder = stat.S_ISDIR(os.fstat(handle).st_mode)
        _add_rule(ruleset, handle, rights if is_folder else rights & _FILE_RIGHTS)
    finally:
        os.close(handle)


def _add_rule(ruleset: int, handle: int, rights: int) -> None:
    call(
        libc.syscall, _ADD_RULE, ruleset, _RULE_PATH_BENEATH, struct.pack("=Qi", rights, handle), 0
    )


def _drop_privileges() -> None:
    """Drops every capability, since the user may be root, as in most containers."""
    call(libc.capset, struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24))
    call(libc.prctl, _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
