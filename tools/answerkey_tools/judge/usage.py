"""What a running program uses, with all of its children. The supervisor asks again and again."""

import os
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress

# A thread in these states runs, waits for the processor or the disk, or was stopped from outside.
_AWAKE = (b"R", b"D", b"U", b"T")


class ProcSampler:
    """Reads /proc, which only Linux has. It counts every process below this one."""

    interval = 0.025  # each look takes half a millisecond from the programs

    def __init__(self, group: int) -> None:
        self.ticks: dict[int, int] = {}  # of each process, even one that nobody waited for
        self.brief_seconds = 0.0  # an estimate for those that live too briefly to be seen twice

    def sample(self) -> tuple[dict[str, float], bool]:
        """What is used so far, and whether every thread sleeps of its own will."""
        ticks = pages = tasks = written = 0
        is_asleep = True
        for pid in descendants(os.getpid()):
            with suppress(OSError, IndexError):
                fields = _stat(f"/proc/{pid}")
                if pid not in self.ticks and fields[0] == b"R":
                    self.brief_seconds += self.interval * _share_computing(pid)
                self.ticks[pid] = int(fields[11]) + int(fields[12])
                ticks += sum(map(int, fields[11:15]))
                tasks += int(fields[17])
                pages += int(fields[21])
                is_asleep = is_asleep and _is_asleep(pid)
                written += _written(pid)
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
        import subprocess  # Linux starts without it

        listed = subprocess.check_output(["/bin/ps", "-A", "-opgid=", "-ostat=", "-otime="])
        rows = [row for row in map(bytes.split, listed.splitlines()) if row[0] == self.group]
        seconds = sum(
            float(part) * 60**place
            for row in rows
            for place, part in enumerate(reversed(row[2].split(b":")))
        )
        is_asleep = not any(row[1].startswith(_AWAKE) for row in rows)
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
    states = (_stat(f"/proc/{pid}/task/{task}")[0] for task in os.listdir(f"/proc/{pid}/task"))
    return not any(state in _AWAKE for state in states)


def _share_computing(pid: int) -> float:
    """Of the time for which it was ready to run. Not every kernel tells."""
    with suppress(OSError), open(f"/proc/{pid}/schedstat", "rb") as file:
        computed, waited = map(int, file.read().split()[:2])
        return computed / (computed + waited + 1)
    return 0


def _written(pid: int) -> int:
    """A file that is mapped into memory shows only in the second count."""
    with open(f"/proc/{pid}/io", "rb") as file:
        counts = dict(map(bytes.split, file))
    return max(int(counts[b"wchar:"]), int(counts[b"write_bytes:"]))


def _stat(folder: str) -> list[bytes]:
    """The fields after the program's name, which may hold spaces."""
    with open(f"{folder}/stat", "rb") as file:
        return file.read().rpartition(b")")[2].split()
