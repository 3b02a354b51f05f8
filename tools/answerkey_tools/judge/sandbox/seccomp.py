"""Filters a program's system calls. A call that is not listed fails, as if the kernel lacked it.

Landlock alone would let a program use sockets, `chmod` any file and change the limits of other
processes. libseccomp knows each processor's numbers for the calls.
"""

import ctypes
import errno
import os
import struct
from collections.abc import Iterator
from functools import cache

from answerkey_tools.judge.sandbox.libc import call, libc

# `setsid` and `setpgid` are left out, so that one signal ends a program with all of its children.
_ALLOWED = """
    read readv pread64 preadv write writev pwrite64 pwritev sendfile copy_file_range lseek
    creat close close_range dup dup2 dup3 pipe pipe2 ftruncate fsync fdatasync flock fadvise64
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    brk mmap munmap mremap mprotect madvise mincore msync mlock munlock membarrier get_mempolicy
    fork vfork execve wait4 waitid exit exit_group arch_prctl personality
    futex set_tid_address set_robust_list rseq sched_yield sched_getaffinity getcpu
    sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max getpriority
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait
    sigaltstack pause restart_syscall
    time times gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep alarm
    getitimer setitimer timer_create timer_settime timer_gettime timer_delete
    timerfd_create timerfd_settime timerfd_gettime eventfd eventfd2
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    sendto recvfrom sendmsg recvmsg shutdown getsockname getsockopt
    getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getgroups
    getresuid getresgid capget uname sysinfo getrusage getrlimit setrlimit getrandom
"""
_SIGNAL_CALLS = ("kill", "tkill", "tgkill")
_ALLOW, _FAIL, _MASKED_EQUAL = 0x7FFF0000, 0x00050000, 7  # from seccomp.h
_OPTIMIZE, _AS_TREE = 8, 2
_PR_SET_SECCOMP, _MODE_FILTER = 22, 2
_PID_PLACEHOLDER = 0x7A7B7C7D  # `restrict` replaces this with the process's real id.
_INT_MASK = 0xFFFFFFFF
_CLONE_NEWUSER, _SOCK_STREAM, _SOCK_SEQPACKET = 0x10000000, 1, 5
# These cover descriptors, flags, locks and pipe sizes, but not F_SETOWN, which can send signals.
_FCNTL = (*range(8), 36, 37, 38, 1030, 1031, 1032)
_IOCTL = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)  # TCGETS, TIOCGWINSZ and four FIO…
_PRCTL = (3, 15, 16, 0x53564D41)  # GET_DUMPABLE, SET_NAME, GET_NAME and SET_VMA


@cache
def library() -> ctypes.CDLL:
    try:
        seccomp = ctypes.CDLL("libseccomp.so.2")
    except OSError:
        raise OSError("libseccomp is not installed") from None
    seccomp.seccomp_init.restype = ctypes.c_void_p
    return seccomp


def restrict(program: bytes) -> None:
    """Puts this process under a compiled filter."""
    bpf = program.replace(struct.pack("I", _PID_PLACEHOLDER), struct.pack("I", os.getpid()))
    address = ctypes.cast(ctypes.c_char_p(bpf), ctypes.c_void_p).value
    call(
        libc.prctl,
        _PR_SET_SECCOMP,
        _MODE_FILTER,
        struct.pack("HP", len(bpf) // 8, address),
        0,
        0,
    )


@cache
def compile_filter(*, scopes_signals: bool) -> bytes:
    """Returns the filter as a BPF program.

    With `scopes_signals`, Landlock keeps signals in the sandbox. Otherwise this filter must.
    """
    seccomp = library()
    rules = ctypes.c_void_p(seccomp.seccomp_init(_FAIL | errno.ENOSYS))
    seccomp.seccomp_attr_set(rules, _OPTIMIZE, _AS_TREE)  # libseccomp before 2.5 ignores this.

    def add(name: str, condition: bytes | None = None, action: int = _ALLOW) -> None:
        if (number := seccomp.seccomp_syscall_resolve_name(name.encode())) >= 0:
            count = 1 if condition else 0
            _check_result(seccomp.seccomp_rule_add_array(rules, action, number, count, condition))

    for name in _ALLOWED.split():
        add(name)
    for name, argument, mask, value in _conditional_rules():
        add(name, _condition(argument, mask, value))
    for name in _SIGNAL_CALLS:
        add(name, None if scopes_signals else _condition(0, _INT_MASK, _PID_PLACEHOLDER))
    # `fallocate` could fill the disk at once. On this error, linkers write the file instead.
    add("fallocate", action=_FAIL | errno.EOPNOTSUPP)
    # .NET and Mono stop if these calls fail, so the calls do nothing and report success.
    for name in ("sched_setaffinity", "sched_setscheduler"):
        add(name, action=_FAIL)
    reader, writer = os.pipe()  # A pipe holds more than the largest filter.
    with os.fdopen(reader, "rb") as pipe:
        result = seccomp.seccomp_export_bpf(rules, writer)
        os.close(writer)
        _check_result(result)
        return pipe.read()


def _conditional_rules() -> Iterator[tuple[str, int, int, int]]:
    """Yields (call, argument index, mask, value): a call is allowed if `arg & mask == value`."""
    # Before its third version, Landlock lets O_TRUNC empty a file that is opened only to read.
    for name, flags_index in (("open", 1), ("openat", 2)):
        yield name, flags_index, os.O_TRUNC, 0
        yield name, flags_index, os.O_ACCMODE, os.O_WRONLY
        yield name, flags_index, os.O_ACCMODE, os.O_RDWR
    # A datagram socket pair could also send to any socket on the machine.
    yield from (("socketpair", 1, 0xF, kind) for kind in (_SOCK_STREAM, _SOCK_SEQPACKET))
    yield from (("fcntl", 1, _INT_MASK, request) for request in _FCNTL)
    yield from (("ioctl", 1, _INT_MASK, request) for request in _IOCTL)
    yield from (("prctl", 0, _INT_MASK, request) for request in _PRCTL)
    yield "clone", 0, _CLONE_NEWUSER, 0
    yield "prlimit64", 0, _INT_MASK, 0  # 0 is the process itself


def _condition(argument: int, mask: int, value: int) -> bytes:
    return struct.pack("IIQQ", argument, _MASKED_EQUAL, mask, value)


def _check_result(result: int) -> None:
    if result < 0:
        raise OSError(-result, f"the seccomp filter was refused: {os.strerror(-result)}")
