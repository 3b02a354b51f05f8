"""Builds small logs, and reads them as replay reads files. In a line, § stands for the second."""

import tempfile
from pathlib import Path

from answerkey_tools.replay.reading.conditions import parse_where
from answerkey_tools.replay.reading.options import Options
from answerkey_tools.replay.traces import read_traces

SECOND = 10**9
TEN = 1_772_359_200 * SECOND  # 2026-03-01T10:00:00Z
A, B = "2026-03-01T10:00:00Z", "2026-03-01T10:00:01Z"
BOTH = [TEN, TEN + SECOND]  # These are the times of A and B, and of `lines` by default.
IP = "192.0.2.1"
CLF = "[01/Mar/2026:10:00:0§ +0000]"
ISO = "2026-03-01T10:00:0§"
GET = '"GET /a?b=1,2 HTTP/1.1"'
ACCESS = f'{IP} - - {CLF} {GET} 200 5 "-" "curl/8"'


def trace(*texts, key=None, where=(), **options):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.log") for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        keys = tuple(key.split(",") if key else ())
        where = parse_where(where)
        return read_traces(list(map(str, paths)), Options(keys=keys, where=where, **options))


def lines(line, seconds="01"):
    """Repeats the line for each of the seconds."""
    return "".join(line.replace("§", second) + "\n" for second in seconds)


def requests(start, stop, client=IP):
    """Returns an access log with three requests a second, each for another path."""
    line = f'{client} - - [01/Mar/2026:10:{{:02}}:{{:02}} +0000] "GET /{{}} HTTP/1.1" 200 5\n'
    return "".join(line.format(*divmod(number // 3, 60), number) for number in range(start, stop))
