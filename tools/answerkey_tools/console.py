"""Files and standard streams. Results go to standard output, and all else to standard error."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from answerkey import COMPILED
from answerkey.quoting import printable
from answerkey.text.unpack import check_size
from answerkey_tools.errors import CallError

_SLOW_UNCOMPILED_BYTES = 100_000  # uncompiled code is slow on a larger file


def open_input(path: str) -> io.BufferedReader:
    """Opens the file, or standard input for `-`."""
    is_stdin = path == "-"
    if is_stdin and not sys.stdin:
        raise CallError("standard input is closed: name a file")
    if is_stdin and sys.stdin.isatty():
        say("reading standard input; end it with Ctrl-D")
    return open(0 if is_stdin else path, "rb", closefd=not is_stdin)


def read(path: str) -> bytes:
    with open_input(path) as file:
        size = os.fstat(file.fileno()).st_size
        check_size(size)
        data = file.read() if size else _drain(file)
    if len(data) > _SLOW_UNCOMPILED_BYTES:
        warn_if_uncompiled()
    return data


def warn_if_uncompiled() -> None:
    if not COMPILED:
        say("running uncompiled, which is slow: install a C compiler, then reinstall answerkey")


def require(module: str, extra: str) -> None:
    try:
        import_module(module)
    except ImportError as error:
        missing = error.name or module
        raise CallError(
            f"this needs {missing}: in the source, run `pip install '.[{extra}]'`"
        ) from None


def write(data: bytes) -> None:
    """Writes all the data or raises. `sys.stdout`, when unbuffered, may silently write less."""
    if not sys.stdout:
        raise CallError("standard output is closed")
    try:
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            stream.write(data)
    except OSError as error:
        error.filename = "cannot write to standard output"
        raise


def write_text(text: str) -> None:
    write(text.encode(sys.stdout.encoding, "backslashreplace"))


def write_lines(lines: Iterable[str]) -> None:
    write_text("".join(f"{printable(line)}\n" for line in lines))


def write_json(document: object) -> None:
    import json  # `solve` starts without it

    write(json.dumps(document).encode() + b"\n")


def indented(text: str) -> list[str]:
    """Returns the first lines of an input, indented and cut short for showing."""
    lines = text.splitlines()
    shown = [f"  {line[:200]}{' ...' if len(line) > 200 else ''}" for line in lines[:12]]
    if len(lines) > 12:
        shown.append("  ...")
    return shown


def say(message: str) -> None:
    """Writes a line to standard error. A failed write is ignored: the exit code still reports."""
    line = f"answerkey: {printable(message)}\n"
    with suppress(OSError):
        os.write(sys.stderr.fileno(), line.encode(sys.stderr.encoding, "backslashreplace"))


def _drain(pipe: io.BufferedReader) -> bytes:
    data = io.BytesIO()
    while chunk := pipe.read(1 << 20):
        data.write(chunk)
        check_size(data.tell())
    return data.getvalue()
