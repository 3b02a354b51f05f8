"""Keeps other people's code away from the network, the user's files and the answers."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import answerkey
import answerkey_tools
from answerkey_tools import console

_SYSTEM = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc/alternatives",
    "/etc/ld.so.cache",
]
_ISOLATE = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
_SCRATCH_BYTES = 256 << 20
OUT = ".out"  # in a program's folder, for all that is not its source
_WORK = Path("/tmp/work")


@dataclass(frozen=True)
class Sandbox:
    """`folder` holds the program. `tools` are the folders of its compiler or interpreter."""

    folder: Path
    tools: tuple[Path, ...] = ()
    reads: tuple[Path, ...] = ()  # what else the tools need, such as their settings
    hidden: tuple[Path, ...] = ()  # even if they lie among the system's or the tools' files
    variables: tuple[tuple[str, str], ...] = ()
    writable: bool = False

    def environment(self) -> dict[str, str]:
        path = [*(f"{tool}/bin" for tool in self.tools), "/usr/local/bin", "/usr/bin", "/bin"]
        return {"PATH": os.pathsep.join(path), "LANG": "C.UTF-8", **dict(self.variables)}

    def around(self, command: list[str], files: Iterable[Path]) -> list[str]:
        """The command in bubblewrap, if that works, with `files` in its working folder."""
        bound = (word for file in files for word in ("--bind", str(file), str(_WORK / file.name)))
        return [*self._options, *bound, "--", *command] if is_available() else command

    def shortened(self, text: str) -> str:
        """A message without this machine's own folders."""
        for folder in (self.folder, *filter(_is_shown_apart, self.tools)):
            text = text.replace(f"{folder}/", "")
        return text

    @cached_property
    def _options(self) -> list[str]:
        words = [shutil.which("bwrap") or "bwrap", *_ISOLATE, "--proc", "/proc", "--dev", "/dev"]
        for scratch in ("/tmp", "/dev/shm"):
            words += ["--size", str(_SCRATCH_BYTES), "--tmpfs", scratch]
        shown = [*map(Path, _SYSTEM), *self.reads, *filter(_is_shown_apart, self.tools)]
        for path in shown:
            if path.is_symlink() and path.resolve().is_relative_to("/usr"):  # quicker than a mount
                words += ["--symlink", str(path.resolve()), str(path)]
            else:
                words += ["--ro-bind-try", str(path), str(path)]
        ours = (Path(package.__file__ or "").parent for package in (answerkey, answerkey_tools))
        for path in (path.resolve() for path in (*ours, *self.hidden)):
            if any(path.is_relative_to(root) for root in shown):
                cover = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
                words += [*cover, str(path)]
        words += ["--bind" if self.writable else "--ro-bind", str(self.folder), str(self.folder)]
        words += ["--dir", str(_WORK), "--chdir", str(_WORK)]
        return [*words, "--remount-ro", "/", "--remount-ro", "/dev"]


def _is_shown_apart(tool: Path) -> bool:
    return not (Path.home().is_relative_to(tool) or tool.is_relative_to("/usr"))


@cache
def is_available() -> bool:
    """Bubblewrap may be missing, too old, or forbidden to make namespaces."""
    trial = [*Sandbox(Path("/usr"))._options, "true"]
    try:
        return subprocess.run(trial, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def warn_if_missing() -> None:
    if not is_available():
        console.say(
            "bubblewrap does not work here, so solutions can reach your files and the network"
        )
