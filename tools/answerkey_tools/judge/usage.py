"""Samples what a running program and all of its children use, for the supervisor."""

import os
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress

# A thread in these states runs, waits for the processor or the disk, or was stopped from outside.
_AWAKE_STATES = (b"R", b"D", b"U", b"T")


class ProcSampler:
    """Samples every descendant of this process through /proc, which only Linux has."""

    interval = 0.025  # Each sample takes half a millisecond from the programs.

    def __init__(self, group: int) -> None:
        self.ticks: dict[int, int] = {}  # processor time by pid, even if nobody waits for the pid
        self.brief_seconds = 0.0  # an estimate for processes too brief to be sampled twice

    def sample(self) -> tuple[dict[str, float], bool]:
        """Returns the usage so far, and whether every thread sleeps of its own will."""
        ticks = pages = tasks = written = 0
        is_asleep = True
        for pid in descendants(os.getpid()):
            with suppress(OSError, IndexError):
                fields = _read_stat(f"/proc/{pid}")
                if pid not in self.ticks and fields[0] == b"R":
                    self.brief_seconds += self.interval * _share_computing(pid)
                self.ticks[pid] = int(fields[11]) + int(fields[12])
                ticks += sum(map(int, fields[11:15]))
                tasks += int(fields[17])
                pages += int(fields[21])
                is_asleep = is_asleep and _is_asleep(pid)
                written += _bytes_written(pid)
        counted = max(ticks, sum(self.ticks.values())) / os.sysconf("SC_CLK_TCK")
        used = {
            "seconds": max(counted, self.brief_seconds),
            "memory_bytes": pages * resource.getpagesize(),
            "tasks": tasks,
            "written_bytes": written,
        }
        return used, is_asleep


class PsSampler:
    """Asks `ps` about the program's process group."""

    interval = 0.25

    def __init__(self, group: int) -> None:
        self.group = b"%d" % group

    def sample(self) -> tuple[dict[str, float], bool]:
        import subprocess  # The supervisor on Linux never needs this import.

        listing = subprocess.check_output(["/bin/ps", "-A", "-opgid=", "-ostat=", "-otime="])
        rows = [row for row in map(bytes.split, listing.splitlines()) if row[0] == self.group]
        seconds = sum(
            float(part) * 60**place
            for row in rows
            for place, part in enumerate(reversed(row[2].split(b":")))
        )
        is_asleep = not any(row[1].startswith(_AWAKE_STATES) for row in rows)
        return {"seconds": seconds}, is_asleep


Sampler = ProcSampler if sys.platform == "linux" else PsSampler


def descendants(parent: int) -> Iterator[int]:
    pending = [parent]
    while pending:
        tasks = f"/proc/{pending.pop()}/task"
        with suppress(OSError):
            for task in os.listdir(tasks):
                with open(f"{tasks}/{task}/children") as file:
                    children = list(map(int, file.read().split()))
                pending += children
                yield from children


def _is_asleep(pid: int) -> bool:
    states = (_read_stat(f"/proc/{pid}/task/{task}")[0] for task in os.listdir(f"/proc/{pid}/task"))
    return not any(state in _AWAKE_STATES for state in states)


def _share_computing(pid: int) -> float:
    """Returns the share of its runnable time in which a process ran, or 0 if that is unknown."""
    with suppress(OSError), open(f"/proc/{pid}/schedstat", "rb") as file:
        computed, waited = map(int, file.read().split()[:2])
        return computed / (computed + waited + 1)
    return 0


def _bytes_written(pid: int) -> int:
    """Returns the bytes that a process wrote. A memory-mapped file shows only in `write_bytes`."""
    with open(f"/proc/{pid}/io", "rb") as file:
        counts = dict(map(bytes.split, file))
    return max(int(counts[b"wchar:"]), int(counts[b"write_bytes:"]))


def _read_stat(folder: str) -> list[bytes]:
    """Returns the fields of `stat` that follow the program's name, which may hold spaces."""
    with open(f"{folder}/stat", "rb") as file:
        return file.read().rpartition(b")")[2].split()
