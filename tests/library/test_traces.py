import gzip
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answerkey.errors import InputError
from answerkey_tools.errors import CallError
from answerkey_tools.replay.reading import clients, records, trace_file
from tests.support.traces import BOTH, CLF, GET, IP, ISO, SECOND, TEN, A, B, lines, trace


def read(text, column=None, unit=0):
    return trace(text, column=column, unit=unit).times.tolist()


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
    assert read(f"{moment.isoformat()}\n{logged}") == [exact - exact % SECOND, exact]


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (f"Requests of 2026\ntime\n\n{A}\r\n{B}", None),
        (f"time\n{A}\n{B}\n", "TIME"),
        (f"\ufeffid,Time \n1,{A}\n,\n2,{B}\n", "time"),
        (f"Exported;2026-03-02\n\nid;time\n1;{A}\n2;{B}\n", "time"),
        (f'agent,time\n"a; b\nc","{A}"\n"d; e",{B}\n', "2"),
        (f"200\t{A}\n404\t{B}\n".encode("utf-16"), "2"),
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
            "# log\n" + lines(f"::1 - - {CLF} {GET} 200 5"),
            None,
        ),
        ("time;path\n1772359200,0;/\n1772359201,0;/\n", "1"),
    ],
    ids=ascii,
)
def test_tables(text, column):
    assert read(text, column, SECOND) == BOTH


@pytest.mark.parametrize(
    ("text", "column", "message"),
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
        (f"{A[:-1]},200,/a\n", None, "no known format"),
        (f"time,path\nN/A,/a\n{A},/c\n", None, "line 2: `N/A` is not a time"),
        (f"id,time\n1,\n3,{A}\n", "2", "line 2: the request has no `time`"),
        (f"time\nN/A\n{A}\n", None, "line 2: `N/A` does not fit"),
        (f"1 March 2026 10:00\n{A}\n", None, "line 1: `1 March 2026 10:00` is not a time"),
        (f"time,level\n{A[:-1]},900,INFO\n", "time", "too many cells"),
        (f"{A[:-1]},900,INFO\n", None, "no known format"),
        (f"time,p\n{A},a\ntime,p,q\n{B},a,b\n", "time", "line 3: the row has too many"),
        ("path,status,ts\n/?x=1,2,200,5\n", "ts", "line 2: the row has too many"),
        ("time,status\nMar 1 10:00:00,200\n", None, "line 2: `Mar 1 10:00:00` has no year"),
        (f"time,p\n{A},1\n{B},1\nTotal,2\n", None, "line 4: `Total` is not a time"),
        (f"start,end\n{A},{B}\n", None, "from 1 `start`, 2 `end`"),
        (f"id,time\n1,{A}\n", "when", "no column is named `when`"),
        (f"id,time\n1,{A}\n", "3", "no column is named `3`"),
        (f"id,time\n1,{A}\n2,\n", "time", "line 3: the request has no `time`"),
        (f'time,path\n{A},"/\n{B},/\n', "time", "line 2: the table is broken"),
        (gzip.compress(A.encode(), mtime=0)[:-4], None, "gzip data is damaged"),
    ],
    ids=ascii,
)
def test_refusals(text, column, message):
    with pytest.raises(InputError) as raised:
        read(text, column)
    assert message in str(raised.value)


@pytest.mark.parametrize("row", ["{}\n", "x,{}\n"])
def test_blocks_lose_no_row_and_keep_the_line_numbers(monkeypatch, row):
    monkeypatch.setattr(trace_file, "_BLOCK_SIZE", 50)
    monkeypatch.setattr(records, "_BATCH_SIZE", 7)
    text = "".join(row.format(number) for number in range(100))
    column = "2" if "," in row else None
    assert read(text, column, unit=1) == list(range(100))
    with pytest.raises(InputError, match="line 101: `9x`"):
        read(text + row.format("9x"), column, unit=1)


@given(st.sampled_from([A, "01/Mar/2026:10:00:00 +0000", "17723592.5", f"1,{A}"]), st.data())
def test_a_damaged_trace_gives_times_or_a_refusal(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.sampled_from([0, 1, 99]))
    damage = data.draw(st.text('9-:/.,"T\n\0é', max_size=12))
    try:
        times = read(text[:start] + damage + text[end:], unit=SECOND)
    except InputError as error:
        times = [0] if str(error).isprintable() else []
    assert min(times) >= 0


ENTRIES = f'{{"time":"{A}"}},\n{{"time":"{B}"}}'
MS = {"unit": 10**6}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"[{ENTRIES}]", {}),
        (f'{{"time":"{A}","data":{{"rows":[{ENTRIES}]}}}}', {}),
        (f"[\n{ENTRIES}\n]\n", {}),
        (f'["{A}", "{B}"]', {}),
        ("[\n" + lines(f'{{"time":"{ISO}Z","a":[\n{{}}\n]}},')[:-2] + "\n]", {}),
        (f'{{"count": 2, "requests": [{ENTRIES}]}}'.replace("\n", ""), {}),
        (lines(f'{{\n  "time": "{ISO}Z"\n}}'), {}),
        (
            '{"events":[{"timestamp":1772359200000,"ingestionTime":1772359300000},{"timestamp":1772359201000}]}',
            MS,
        ),
        (
            lines(
                '{"__REALTIME_TIMESTAMP":"177235920§000000","_PID":"7","_SOURCE_REALTIME_TIMESTAMP":"1772359100000000"}'
            ),
            {"unit": 1000},
        ),
        (lines(f'{{"a":{{"b":"{ISO}Z"}},"c":"{A}"}}'), {"column": "a.b"}),
        (lines(f'{{"a.b":"{ISO}Z","c":"{A}"}}'), {"column": "a.b"}),
        (
            '{"type":"Metric","data":{"name":"http_reqs"},"metric":"http_reqs"}\n'
            + lines(f'{{"metric":"http_reqs","data":{{"time":"{ISO}Z"}}}}\n{{"metric":"vus"}}'),
            {"where": ["metric=http_reqs"]},
        ),
        ("timeStamp,elapsed,label,responseCode\n" + lines("177235920§000,12,Home,200"), MS),
        (
            "RUN\tshop.Load\tload\t1772359100000\t \t3.9.5\nUSER\tbuy\tSTART\t1772359150000\n"
            + lines("REQUEST\t\thome\t177235920§000\t1772359300000\tOK\t "),
            {**MS, "column": "4", "where": ["1=REQUEST"]},
        ),
        *[
            ("day,clock,end\n" + lines(f"2026-03-01,10:00:0§,{B}"), {"column": column})
            for column in ("day,clock", "day+clock", "Day Clock", "1,2")
        ],
        ("Date;Time;p\n" + lines("2026-03-01;10:00:0§,000;5"), {}),
        (lines(f"time,p\n{ISO}Z,a"), {}),
        (lines(f"time\n{ISO}Z"), {}),
        ("path,ts\n" + lines("/a,177235920§"), {"unit": SECOND}),
        ("Hello, world\n" + lines("2026-03-01 10:00:0§,000 INFO a"), {"format": "lines"}),
        ("note,when\n" + lines(f",{ISO}Z"), {}),
        (f"Exported {A}\nwhen,status\n" + lines(f"{ISO},200"), {}),
        (lines(f"end={B} start={ISO}Z"), {"column": "start"}),
        (lines(f"{B} {ISO}Z x"), {"format": "lines", "column": "2"}),
        (
            lines(f"{IP} - - {CLF} {GET} 200 5\n{IP} - - {CLF} {GET} 404 5"),
            {"where": ["status=200"]},
        ),
        (
            "#Fields: date time\n2026-03-01 10:00:00\n#Fields: n date time\n5 2026-03-01 10:00:01",
            {},
        ),
    ],
    ids=ascii,
)
def test_fields(text, options):
    assert trace(text, **options).times.tolist() == BOTH


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines("Mar  1 10:00:0§ edge sshd[7]: hello"), "line 1: .* has no year"),
        (lines("I0301 10:00:0§.123456 7 main.go:1] hello"), "line 1: .* has no year"),
        (lines("01/03/2026 10:00:0§ INFO a"), "line 1: .* which is the day"),
        (lines(f"time={ISO}Z") + "\tat Shop.main\n", "line 3: .*--skip-bad-lines"),
        (
            f"0:00 +0000] {GET} 200\n" + lines(f"{IP} - - {CLF} {GET} 200 5"),
            "line 1: .* does not fit",
        ),
        (lines(f'{{"a":"{ISO}Z","b":"{B}"}}'), "more than one column.*--column"),
        (lines(f"{IP} - - {CLF} {GET} 200 5" * 2), "line 1: .* no known format"),
        ("#Fields: date time c-ip\n2026-03-01 10:00", "line 2: .* cut off"),
        (lines('{"status":20§}'), "no field plainly is the time"),
        (lines(f'{{"time":"{ISO}Z"}}') + '{"time":"20', "line 3: .* not one whole JSON object"),
        (f'{{"time":"{A}"}}\n{{"level":"info"}}\n', "line 2: the request has no `time`"),
        (f"[{ENTRIES},{{}}]", "entry 3: the request has no `time`"),
        (f'{{"a":[{ENTRIES}],"b":[{ENTRIES}]}}', "several lists"),
        (f"[\n{ENTRIES},\n", "the JSON is broken or cut off"),
        (f"time,p\n{A},/a{B},/b\n", "line 2: the row has too many cells: it lost a line"),
        (f"{A},a\ntime,p\n{B},b\n", "line 1: a row with a time stands above the header"),
        (f"{A}\n{B}\n{A} {B}\n", "line 3: "),
        (f"time,p\n{A},a\n{'1' * 20_000},b\n", "line 3: "),
        (f"{A}\n{'x' * (trace_file.MAX_LINE + 1)}\n", "line 2: the line is past the limit"),
    ],
    ids=lambda value: ascii(value[:50]),
)
def test_what_is_unclear_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        trace(text, unit=SECOND)


def test_every_line_is_counted_and_keys_stay_with_their_times():
    text = f"Report\n\ntime,who,kind\n{A},a,x\n{A},c,y\nsoon,d,x\n,,\n{B},b,x\n{B},a,x\n"
    options = {"key": "who", "where": ["kind=x"], "skip_bad_lines": True, "repeats": "keep"}
    result = trace(text, "", text, **options)
    assert result.lines == {"requests": 6, "headers": 4, "filtered": 2, "skipped": 2, "blank": 4}
    assert [result.keys["who"].names[key] for key in result.keys["who"].indexes] == list("aababa")
    assert result.formats == [("table", "time", None)]
    assert "0.log, line 6: `soon`" in result.warnings[-1]


@pytest.mark.parametrize("length", [trace_file.MAX_LINE + 1, 5 * trace_file.MAX_LINE])
@pytest.mark.parametrize("line", [A, f"{IP} - - [{A}] {GET} 200 5", f'{{"time":"{A}"}}'])
def test_an_overlong_line_can_be_skipped(line, length):
    result = trace(f"{line}\n{'x' * length}\n{line}\n", skip_bad_lines=True)
    assert result.lines == {"requests": 2, "headers": 0, "filtered": 0, "skipped": 1, "blank": 0}


def test_a_fault_in_one_of_several_files_names_it():
    with pytest.raises(InputError, match=r"1\.log: line 2: `soon`"):
        trace(A, f"{B}\nsoon\n")


def test_a_key_that_does_not_exist():
    with pytest.raises(CallError, match="choose from 1 `time`, 2 `p`"):
        trace(f"time,p\n{A},a\n", key="who")


def test_the_limit_on_keys(monkeypatch):
    monkeypatch.setattr(clients, "MAX_KEYS", 2)
    with pytest.raises(InputError, match="line 5: the trace is past the limit of 2 different keys"):
        trace("time,who\n" + "".join(f"{A},{who}\n" for who in "abac"), key="who")
