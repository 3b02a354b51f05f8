"""The sandbox on macOS: a profile for `sandbox-exec`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_TOOL = "/usr/bin/sandbox-exec"
_SYSTEM_PATHS = (
    *("/usr", "/bin", "/sbin", "/System/Library", "/System/Volumes/Preboot/Cryptexes"),
    *("/Library/Apple", "/Library/Developer", "/Library/Frameworks", "/Library/Java"),
    *("/Applications/Xcode.app", "/opt/homebrew", "/private/var/db/dyld", "/private/var/select"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
)
_BASE_PROFILE = """(version 1)
(deny default)
(allow process-exec process-fork file-read-metadata file-map-executable)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read (sysctl-name-prefix "hw." "machdep." "kern.os") (sysctl-name "kern.version"
    "kern.hostname" "kern.argmax" "kern.maxfilesperproc" "kern.usrstack64"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read-data (literal "/"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))"""
# A link named `output.txt` could lead the judge to the answer.
_NO_LINKS = "(deny file-link)\n(deny file-write-create (vnode-type SYMLINK))"


def version() -> int:
    if not os.path.exists(_TOOL):
        raise OSError(f"{_TOOL} is missing")
    return 1


@contextmanager
def confining(
    command: list[str], access: dict[str, list[str]], version: int
) -> Iterator[Callable[[], list[str]]]:
    """Wraps the command in `sandbox-exec`, in whose profile the last matching rule decides.

    Paths are passed as parameters, so no file name can add a rule.
    """
    visible = [os.path.realpath(path) for path in (*_SYSTEM_PATHS, *access["tools"])]
    hidden = [
        path for path in access["hidden"] if any(path.startswith(f"{top}/") for top in visible)
    ]
    rules = [
        *(("allow file-read*", path) for path in visible),
        *(("deny file-read-data", path) for path in hidden),
        *(("allow file-read*", path) for path in access["reads"]),
        *(("allow file-read* file-write*", path) for path in access["writes"]),
    ]
    lines = (f'({rule} (subpath (param "P{index}")))' for index, (rule, _) in enumerate(rules))
    paths = (f"-DP{index}={path}" for index, (_, path) in enumerate(rules))
    yield [_TOOL, "-p", "\n".join([_BASE_PROFILE, *lines, _NO_LINKS]), *paths, "--", *command].copy
