import gzip
import io
import math
import random
from array import array
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answerkey.errors import InputError
from answerkey_tools.errors import CallError
from answerkey_tools.replay import simulate, traces, units
from tests.support import references

SECOND = 10**9
TEN = 1_772_359_200 * SECOND  # 2026-03-01T10:00:00Z
A, B = "2026-03-01T10:00:00Z", "2026-03-01T10:00:01Z"


def read(text, column=None, unit=0):
    data = text.encode() if isinstance(text, str) else text
    return traces.read_trace(
        io.BufferedReader(io.BytesIO(data)), column, unit, lambda: None
    ).tolist()


def packed(values):
    return memoryview(array("q", values))


@pytest.mark.parametrize(
    ("text", "unit", "after_ten"),
    [
        ("2026-03-01T10:00:00.123456789Z", 0, 123456789),
        ("2026-03-01 10:00:00,5", 0, SECOND // 2),
        ("2026-03-01t15:30+05:30", 0, 0),
        ("2026/03/01 05:00:00 -05", 0, 0),
        ("20260301T110000.1+0100", 0, SECOND // 10),
        ("2026-03-01 9:00:00 -01:00", 0, 0),
        ("2026-03-01 10:00:00 UTC", 0, 0),
        ("2026-02-28T24:00:00-10:00", 0, 0),
        ("2026-03-01T09:59:60Z", 0, 0),
        ("[01/Mar/2026:10:00:00 +0000]", 0, 0),
        ('::1 - - [01/Mar/2026:11:00:00 +0100] "GET /a;b,c HTTP/1.1" 200 5', 0, 0),
        ("1772359200.000000001", SECOND, 1),
        ("1772359200000.25", 10**6, 250_000),
        ("1772359200000000001.0", 1, 1),
        (str(2**63 - 1), 1, 2**63 - 1 - TEN),
    ],
)
def test_spellings(text, unit, after_ten):
    assert read(text, unit=unit) == [TEN + after_ten]


@given(st.datetimes(datetime(1970, 1, 3), datetime(2262, 1, 1)), st.integers(-1439, 1439))
def test_the_calendar_agrees_with_pythons(moment, minutes):
    moment = moment.replace(tzinfo=timezone(timedelta(minutes=minutes)))
    exact = (moment - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1) * 1000
    logged = moment.strftime("%d/%b/%Y:%H:%M:%S %z")
    assert read(f"{moment.isoformat()}\n{logged}") == [exact, exact - exact % SECOND]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (f"Requests of 2026\ntime\n\n{A}\r\n{B}", None),
        (f"time\n{A}\n{B}\n", "TIME"),
        (f"\ufeffid,Time \n1,{A}\n,\n2,{B}\n", "time"),
        (f"Exported;2026-03-02\n\nid;time\n1;{A}\n2;{B}\n", "time"),
        (f'agent,time\n"a; b\nc","{A}"\n"d; e",{B}\n', "2"),
        (f"200\t{A}\n404\t{B}\n".encode("utf-16"), None),
        (gzip.compress(f"path|time\n/|{A}\n/|{B}\n".encode(), mtime=0), None),
        (f"Requests for March 1, 2026\ntime,p\n{A},a\n{B},b\n", None),
        (f"Requests for March 1, 2026\n{A}\n{B}\n", None),
        ("Rows,2\nid,ts\na,1772359200\nb,1772359201\n", "2"),
        ("ip,ts\n10.0.0.1,1772359200\n10.0.0.2,1772359201\n", None),
        (f'"time"\tq\n{A}\t"red" shoes"\n"{B}"\t"\n', "time"),
        (f"```csv\ntime,p\n{A},a\n{B},b\n```\n", "time"),
        (f"{A[:-1]}\n{B[:-1]},000\n", None),
        (f"{A[:-1]},404\n{B[:-1]},200\n", "1"),
        (
            "# log\n" + "".join(f'::1 - - [01/Mar/2026:10:00:0{s} +0000] "GET /"\n' for s in "01"),
            None,
        ),
        ("time;path\n1772359200,0;/\n1772359201,0;/\n", "1"),
    ],
    ids=ascii,
)
def test_tables(text, column):
    assert read(text, column, SECOND) == [TEN, TEN + SECOND]


@pytest.mark.parametrize(
    ("text", "column", "says"),
    [
        ("", None, "is empty"),
        ("time\n", "time", "no timestamps"),
        ("1772359200\n", None, "line 1: `1772359200` is a bare number"),
        ("01/03/2026 10:00:00\n", None, "which is the day and which the month"),
        (f"2026-02-29T10:00:00Z\n{A}\n", None, "line 1: `2026-02-29T10:00:00Z` is not a time"),
        ("2263-01-01T00:00:00Z", None, "from 1970 to 2262"),
        ("2026-03-01T10:00:00.1234567891Z", None, "finer than a nanosecond"),
        ("1.77E+18", None, "lost digits"),
        (
            f"{A}\n\n{B[:-1]}\n",
            None,
            "line 3: `2026-03-01T10:00:01` is not of the earlier rows' kind",
        ),
        ("day,time\n2026-03-01,10:00:00\n", "day", "no time of day"),
        (f"time,status\n{A[:-1]},200\n", None, "give --column"),
        (f"time,path\nN/A,/a\n{A},/c\n", None, "line 2: `N/A` is not a time"),
        (f"id,time\n1,\n3,{A}\n", "2", "line 2: column 2 is empty"),
        (f"time\nN/A\n{A}\n", None, "line 2: `N/A` is not a time"),
        (f"1 March 2026 10:00\n{A}\n", None, "line 1: `1 March 2026 10:00` is not a time"),
        (f"{A[:-1]},9+02:00\n", "1", "cuts the time"),
        (f"time,level\n{A[:-1]},900,INFO\n", "time", "cuts the time"),
        (f"{A[:-1]},900,INFO\n", None, "give --column"),
        (f"time,p\n{A},a\ntime,p,q\n{B},a,b\n", "time", "line 3: `time` is not a time"),
        ("path,status,ts\n/?x=1,2,200,5\n", "ts", "line 2: the row has more cells"),
        ("time,status\nMar 1 2026 10:00:00,200\n", None, "column 1 holds no timestamps like 2026"),
        (f"time,n\n{A},1\n{B},1\nTotal,2\n", None, "line 4: `Total` is not a time"),
        (f"start,end\n{A},{B}\n", None, "from 1 `start`, 2 `end`"),
        (f"id,time\n1,{A}\n", "when", "no column is named `when`"),
        (f"id,time\n1,{A}\n", "3", "column 3 holds no timestamps"),
        (f"id,time\n1,{A}\n2,\n", "time", "line 3: column 2 is empty"),
        (f'time,path\n{A},"/\n{B},/\n', "time", "line 2: the table is broken"),
        (gzip.compress(A.encode(), mtime=0)[:-4], None, "gzip data is damaged"),
    ],
    ids=ascii,
)
def test_refusals(text, column, says):
    with pytest.raises(InputError) as raised:
        read(text, column)
    assert says in str(raised.value)


@pytest.mark.parametrize("row", ["{}\n", "x,{}\n"])
def test_blocks_lose_no_row_and_keep_the_line_numbers(monkeypatch, row):
    monkeypatch.setattr(traces, "_HEAD_LINES", 3)
    monkeypatch.setattr(traces, "_BLOCK", 50)
    monkeypatch.setattr(traces, "_ROWS", 7)
    text = "".join(row.format(number) for number in range(100))
    assert read(text, unit=1) == list(range(100))
    with pytest.raises(InputError, match="line 101: `9x`"):
        read(text + row.format("9x"), unit=1)


@given(st.sampled_from([A, "01/Mar/2026:10:00:00 +0000", "17723592.5", f"1,{A}"]), st.data())
def test_a_damaged_trace_gives_times_or_a_refusal(text, data):
    at, scrap = (
        data.draw(st.integers(0, len(text))),
        data.draw(st.text('9-:/.,"T\n\0é', max_size=12)),
    )
    try:
        times = read(
            text[:at] + scrap + text[at + data.draw(st.sampled_from([0, 1, 99])) :], unit=SECOND
        )
    except InputError as error:
        times = [0] if str(error).isprintable() else []
    assert min(times) >= 0


@pytest.mark.parametrize(
    ("text", "requests", "window"),
    [
        ("100/min", 100, 60 * SECOND),
        ("5/2s", 5, 2 * SECOND),
        ("1/500ms", 1, SECOND // 2),
        ("10 per Second", 10, SECOND),
        ("3r/1.5h", 3, 5400 * SECOND),
    ],
)
def test_rates(text, requests, window):
    rate = units.parse_rate(text)
    assert (rate.requests, rate.window) == (requests, window)


@pytest.mark.parametrize(
    "text", ["100", "0/s", "1/0s", "1.5/s", "1/2", "1/0.5ns", "1/999999d", "1/moon"]
)
def test_bad_rates(text):
    with pytest.raises(CallError, match="is not a rate"):
        units.parse_rate(text)


@given(st.lists(st.integers(0, 2**63 - 1) | st.integers(0, 5), min_size=1))
def test_sorting(values):
    ordered, moved = simulate.sort_trace(packed(values))
    assert ordered.tolist() == sorted(values)
    assert moved == sum(map(int.__ne__, values, sorted(values)))


@pytest.mark.parametrize("seed", range(40))
def test_the_summary_against_a_literal_queue(seed):
    rng = random.Random(seed)
    times = sorted(rng.randrange(200) for _ in range(rng.randint(1, 150)))
    rate = units.parse_rate(f"{rng.randint(1, 6)}/{rng.randint(1, 12)}ns")

    def waits_at(requests):
        released, peak = references.rate_limiter(times, requests, rate.window)
        return list(map(int.__sub__, released, times)), peak

    waits, peak = waits_at(rate.requests)
    ranks = {"p50": 50, "p95": 95, "p99": 99, "max": 100}
    assert simulate.summarise(packed(times), rate) == simulate.Summary(
        delayed=sum(wait > 0 for wait in waits),
        waits={
            name: sorted(waits)[math.ceil(p * len(times) / 100) - 1] for name, p in ranks.items()
        },
        peak_queue=peak,
        drains=max((t + wait for t, wait in zip(times, waits, strict=True) if wait), default=None),
    )
    allowed = rng.randrange(10)
    lowest = next(n for n in range(1, 151) if max(waits_at(n)[0]) <= allowed)
    assert simulate.fewest_requests(packed(times), rate.window, allowed) == lowest
