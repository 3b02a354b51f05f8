"""Files and standard streams. Results go to standard output, and all else to standard error."""

import io
import os
import sys
from collections.abc import Iterable

from answerkey.errors import printable
from answerkey.operations.solve import COMPILED
from answerkey.text.unpack import check_size
from answerkey_tools.errors import CallError

_SLOW_UNCOMPILED = 100_000  # bytes


def opened(path: str) -> io.BufferedReader:
    """The file, or standard input for `-`."""
    if path == "-" and sys.stdin.isatty():
        say("reading standard input; end it with Ctrl-D")
    return open(0 if path == "-" else path, "rb", closefd=path != "-")


def read(path: str) -> bytes:
    with opened(path) as file:
        size = os.fstat(file.fileno()).st_size
        check_size(size)
        data = file.read() if size else _drain(file)
    if len(data) > _SLOW_UNCOMPILED:
        warn_if_uncompiled()
    return data


def warn_if_uncompiled() -> None:
    if not COMPILED:
        say("running uncompiled, which is slow: install a C compiler, then reinstall answerkey")


def require(module: str, extra: str) -> None:
    try:
        __import__(module)
    except ImportError:
        raise CallError(
            f"this needs {module}: in the source, run `pip install '.[{extra}]'`"
        ) from None


def write(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def write_lines(lines: Iterable[str]) -> None:
    text = "".join(f"{printable(line)}\n" for line in lines)
    write(text.encode(sys.stdout.encoding, "backslashreplace"))


def write_json(document: object) -> None:
    import json

    write(json.dumps(document).encode() + b"\n")


def indented(text: str) -> list[str]:
    """The start of an input, for showing."""
    lines = text.splitlines()
    shown = [f"  {line[:200]}{' ...' if len(line) > 200 else ''}" for line in lines[:12]]
    return shown + ["  ..."] * (len(lines) > 12)


def say(message: str) -> None:
    print(f"answerkey: {printable(message)}", file=sys.stderr)


def _drain(pipe: io.BufferedReader) -> bytes:
    data = io.BytesIO()
    while chunk := pipe.read(1 << 20):
        data.write(chunk)
        check_size(data.tell())
    return data.getvalue()
