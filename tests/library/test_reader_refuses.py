"""A broken or ambiguous input is refused with its cause, and any bytes at all are safe."""

import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import answerkey
from answerkey.text import normalize
from tests.support.files import PROBLEMS, REFUSED, ROOT, SAMPLES, stem
from tests.support.twin import load_uncompiled, outcome

uncompiled = load_uncompiled()

MESSAGES = {
    "empty": "the input is empty: it should be a line with the number of cases",
    "no-test-count": "line 1: the first line is the number of cases: for one case, add a line `1`",
    "cut-off": "line 3, case 1: 1000 numbers expected, 7 found; the text looks cut off",
    "row-too-long": "line 3, case 1: `8 0 2` holds more numbers than its n of 2",
    "thousands-separators": "line 3, case 1: `1,000,000` seems to have thousands separators",
    "negative": "line 3, case 1: `-1` is below 0",
    "sum-past-64-bits": "line 3, case 1: `9000000000000000000` takes the case's sum past the limit",
    "answer-pasted-too": "line 10, case 4: data after the last case, from `179 2 3",
    "huge-count": "line 2, case 1: n is 99999999999, which takes the input past the limit",
    "letter-for-digit": "line 3, case 1: `O` is not a number",
    "line-breaks-lost": "line 1: a line break must follow `X / Y` in `1 / 141 2 3 4`; `curl -d`",
    "spreadsheet-exponent": "line 3, case 1: `1.7E+18` is in floating-point form",
    "out-of-order": "line 3, case 1: time 3 is earlier than time 2",
    "zero-rate": "line 1: X must be at least 1",
}


@pytest.mark.parametrize("path", REFUSED, ids=stem)
def test_the_broken_files(path):
    assert outcome(answerkey, path.parent.name, path.read_bytes()).startswith(MESSAGES[path.stem])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        # A reader that ignored line breaks and separators would accept each of these.
        ("2\n3\n1 2\n2\n1 5\n", "line 3, case 1: `1 2` holds 2 numbers, but its n is 3"),
        ("2\n1\n5\n1 7\n", "line 4, case 2: `1 7` should be this case's n"),
        ("2\n1 7\n3 1 2\n2 1 5\n", "line 4, case 2: `2 1 5` holds more numbers"),
        ("1\n1 2 3\n", "line 2, case 1: `1 2 3` has no n above it"),
        ("1\n8 0\n", "line 2, case 1: `8 0` has no n above it: add a line `2` there"),
        ("2\n0 0 9\n2 2\n", "line 2, case 1: `0 0 9` has no n above it: add a line `3`"),
        ("2\n3\n2\n7 1\n1\n5\n", "line 3, case 1: `2` falls inside a row, but looks like the n"),
        ("2\n2 0\n4\n3 3 1 9\n", "line 2, case 1: `2 0` has no n above it"),
        ("1\n3\n1,000,000\n", "thousands separators"),
        ("1\n4\n1,500 2,500\n", "thousands separators"),
        ("1\n4\n1\u202f500 2\u202f500\n", "`1\\u202f500` seems to have thousands separators"),
        ("1\n4\n1,5;2,5\n", "`1,5` seems to be a fraction"),
        ('1\n3\n"1,5",2\n', "`1,5` seems to be a fraction"),
        ("1\n2\n1'000\n", "thousands separators"),
        ("1\n2\n1\u200b2\n", "`1\\u200b2` is not a number"),
        ("1\n2\n1+2\n", "`1+2` is not a number"),
        # No data is skipped, above or below.
        ("t = 2\n1\n1\n5\n", "never skipped as a title"),
        ("2 cases\n1\n1\n5\n", "`cases` is not a number"),
        ("\uff12\n1\n1\n5\n", "not written in the digits 0 to 9"),
        ("l\n1\n1\n5\n", "`l` is not a number"),
        ("1\n1\n5\nOutput\n", "line 4, case 1: data after the last case, from `Output`"),
        ("1\n1\n5\n\x1a\n7\n", "data after the last case"),
        ("1\n1\n5...", "line 3, case 1: `5...` shows that the judge's page cut the test off"),
        ("1\n3\n5 6\u2026", "2 found; the text looks cut off, and `...` shows that the judge's"),
        ("2\n1\n5\n...\n", "1 found; the text looks cut off, and `...` shows that the judge's"),
        ("Time: 15 ms\nInput\n1\n3\n5 6...\n", "its input; `...` shows that the judge's page"),
        ("1\n1\n5\n### Sample Output 1\n5\n", "an input with its output"),
        ("1\n1\n5\nВыходные данные\n5\n", "an input with its output"),
        ('```json\n[{"input": "1\\n1\\n5"}]\n```', "the text is JSON"),
        (b"1\n2\n8\x000\n", "line 3, case 1: `8\\x000` is not a number"),
        ("1\n1\n1_000\n", "thousands separators"),
        ("1\n1\n1.000\n", "thousands separators"),
        ("1\n1\n1700000000000000000.0\n", "may have lost digits"),
        ("1\n1\n12x\n", "`12x` is not a number"),
        (f"1\n1\n{2**63}\n", "past the limit of 2^63 - 1"),
        ("1\n1\n" + "9" * 5000, f"`{'9' * 40}...` is past the limit of 100 digits"),
        ("0\n", "the number of cases is 0"),
        ("2\n0\n", "line 2, case 1: n is 0"),
        (f"{10**18}\n1\n5\n", "cases expected, 1 found"),
        ("328 052 2 2 2 250 0 9 0 0", "`curl -d` drops line breaks"),
        ("Ввод\r\n1\r\n2\r\n8\xa0х\r\n".encode("utf-16"), "line 4, case 1: `х` is not"),
        (b"1\n1\n\xff\n", "`\\xff` is not a number"),
        (b"PK\x03\x04", "a zip archive"),
        (gzip.compress(b"1\n1\n5\n", mtime=0)[:-3], "the gzip data is damaged or cut off"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_the_message_names_the_cause(text, message):
    with pytest.raises(answerkey.InputError) as raised:
        answerkey.solve("coffee-break", text)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("companion.json", "the text is JSON: keep only the input"),
        ("input-and-output.txt", "the text is an input with its output, so keep only the input"),
        ("submission-page.txt", "the text is a judge's report: keep only the lines of its input"),
    ],
)
def test_a_paste_is_named_with_what_to_keep(name, message):
    result = outcome(answerkey, "coffee-break", (ROOT / "tests/inputs/pastes" / name).read_bytes())
    assert message in result
    assert "raise t" not in result


@pytest.mark.parametrize("row", ["1,500 2,500", "1,050", "1,500,,25", "1,5;2", '"1,5",2', "2 1,5"])
@pytest.mark.parametrize("step", range(4, 12))
def test_an_ambiguous_row_is_found_after_many_plain_ones(row, step, monkeypatch):
    monkeypatch.setattr(normalize, "_CHUNK", step)
    result = outcome(answerkey, "coffee-break", "101\n" + "2\n1,500\n" * 100 + f"4\n{row}\n")
    assert result.startswith("line 203, case 101")
    assert "seems to" in result


@pytest.mark.parametrize("title", [b"", "Пример 1\n".encode("cp1251")], ids=["bare", "titled"])
def test_no_byte_of_a_code_page_becomes_a_space_but_the_no_break_space(title):
    texts = {byte: title + b"1\n2\n8 %c 0\n" % byte for byte in [0, *range(128, 256)]}
    read = [b for b, text in texts.items() if outcome(answerkey, "coffee-break", text) == b"8 4\n"]
    assert read == [0xA0]


FRAGMENTS = st.one_of(
    st.sampled_from(
        [b" ", b"\n", b"\r", b"/", b",", b".", b"...", b"\0", b"\xc2\xa0", b"\xff\xfe"]
    ),
    st.integers(0, 9).map(b"%d".__mod__),
    st.integers(-1, 2**64).map(b"%d".__mod__),
    st.binary(max_size=3),
)


@st.composite
def damaged_samples(draw):
    _, data, _ = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(FRAGMENTS) + data[at + draw(st.sampled_from([0, 1, 2, 99])) :]
    return data


@settings(max_examples=1000)
@given(st.binary() | st.lists(FRAGMENTS).map(b"".join) | damaged_samples())
def test_any_bytes_give_the_same_outcome_compiled_and_not(data):
    for problem in PROBLEMS:
        result = outcome(answerkey, problem, data)
        assert result == uncompiled(problem, data)
        assert isinstance(result, bytes) or result.isprintable()
