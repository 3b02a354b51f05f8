"""The sandbox on macOS: a profile for `sandbox-exec`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_TOOL = "/usr/bin/sandbox-exec"
_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/System/Library", "/System/Volumes/Preboot/Cryptexes"),
    *("/Library/Apple", "/Library/Developer", "/Library/Frameworks", "/Library/Java"),
    *("/Applications/Xcode.app", "/opt/homebrew", "/private/var/db/dyld", "/private/var/select"),
    *("/dev/zero", "/dev/random", "/dev/urandom"),
)
_ALWAYS = """(version 1)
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
    """The last rule that fits decides. Paths go in as parameters, so no name can add a rule."""
    shown = [os.path.realpath(path) for path in (*_SYSTEM, *access["tools"])]
    hidden = [one for one in access["hidden"] if any(one.startswith(f"{path}/") for path in shown)]
    rules = [
        *(("allow file-read*", path) for path in shown),
        *(("deny file-read-data", path) for path in hidden),
        *(("allow file-read*", path) for path in access["reads"]),
        *(("allow file-read* file-write*", path) for path in access["writes"]),
    ]
    lines = (f'({rule} (subpath (param "P{at}")))' for at, (rule, _) in enumerate(rules))
    paths = (f"-DP{at}={path}" for at, (_, path) in enumerate(rules))
    yield [_TOOL, "-p", "\n".join([_ALWAYS, *lines, _NO_LINKS]), *paths, "--", *command].copy
