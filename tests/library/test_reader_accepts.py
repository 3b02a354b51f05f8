"""Any ordinary spelling of an input gives the clean file's answer."""

import gzip
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import answerkey
from answerkey.text import decode, normalize
from tests.support.files import ACCEPTED, ROOT, cases, sample, stem

ROWS = st.lists(st.lists(st.integers(0, 10**12), min_size=1, max_size=6), min_size=1, max_size=4)
SEPARATORS = [" ", "  ", "\t", "\xa0", "\u2009", "\u3000", ",", ", ", ";", " | ", '","', " +"]
LINE_ENDS = ["\n", "\r\n", "\r", "\r\r\n", "\n\n", " \n ", "\x85", "\u2028", ";;\r\n", "\u200b\n"]
# With inline counts, a wrapped row may end in a lone number that counts the next line.
WRAPPINGS = [(1, False), (4, False), (100, False), (100, True)]
BRACKETS = ["{}", "[{}]", "({})", "{{{}}}", '"{}"', "| {} |"]
FRAMES = [
    "{}",
    "Input\n{}",
    "Входные данные\n{}",
    "Sample Input 2\n{}",
    "```py3\n{}\n```",
    "~~~\n{}\n~~~\n",
    "{}\x1a",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("path", ACCEPTED, ids=stem)
def test_the_ordinary_files(path):
    assert answerkey.solve(path.parent.name, path.read_bytes()) == sample(path.parent.name)[1]


@settings(max_examples=600)
@given(st.sampled_from(["coffee-break", "mexanization", "rate-limiter"]), ROWS, st.data())
def test_any_accepted_spelling(problem, rows, data):
    def any_of(choices):
        return data.draw(st.sampled_from(choices))

    first, clean = str(len(rows)), cases(*rows)
    if problem == "rate-limiter":
        rows, first = [sorted(rows[0])], any_of(["2 / 1", "2/1", "2\t/\xa01"])
        clean = b"2 / 1" + cases(*rows)[1:]
    separator, brackets = any_of(SEPARATORS), any_of(BRACKETS)
    width, counts_inline = data.draw(st.sampled_from(WRAPPINGS))
    lines = [first]
    for row in rows:
        wrapped = [
            brackets.format(separator.join(map(str, row[i : i + width])))
            for i in range(0, len(row), width)
        ]
        lines += (
            [f"{len(row)} ({wrapped[0]})", *wrapped[1:]]
            if counts_inline
            else [str(len(row)), *wrapped]
        )
    text = any_of(FRAMES).format(any_of(LINE_ENDS).join(lines)).encode(any_of(ENCODINGS))
    assert answerkey.solve(problem, any_of([bytes, gzip.compress])(text)) == answerkey.solve(
        problem, clean
    )


@pytest.mark.parametrize(
    "text",
    [
        "Пример 1\n1\n2\n8\xa00\n".encode("cp1251"),
        "Ввод\n1\n2\n8 0\n".encode("cp866"),
        "Пример 1\n1\n2\n8 0\n".encode("cp866"),
        "ТЕСТ 1\n1\n2\n8 0\n".encode("koi8-r"),
        "Пример 1\n".encode("cp1251") + "1\n2\n8\xa00\n".encode(),
        b'```text title="1.in"\n1\n2\n8 0\n```',
        b"In\0put\n1\n2\n8 0\n",
        "入力例\n1\n2\n8 0\n".encode("shift-jis"),
        "\ud800 title\n1\n2\n8 0\n",
        b"Sample Input 1 Copy\n1\n2 8\n0\n",
        b"sep=;\n1.0;\n2.0;\n8.0;0.00\n",
        b"1\n2\n'8;'0\n",
        b"1\n2\n008 000\n",
        gzip.compress(b"1\n2\n", mtime=0) + gzip.compress(b"8 0\n", mtime=0),
        gzip.compress(gzip.compress(b"1\n2\n8 0\n", mtime=0), mtime=0),
    ],
    ids=ascii,
)
def test_rarer_spellings(text):
    assert answerkey.solve("coffee-break", text) == b"8 4\n"


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("blanks", [1023, 2047, 4095, 5000])
def test_the_sample_may_end_inside_or_before_a_character(blanks, encoding):
    text = "\n" * blanks + "\U0001f600 Пример 1\n1\n2\n8\xa00\n"
    assert answerkey.solve("coffee-break", text.encode(encoding)) == b"8 4\n"


def test_a_code_fence_may_have_any_label():
    text = (ROOT / "tests/inputs/pastes/fence-with-label.md").read_bytes()
    assert answerkey.solve("coffee-break", text) == sample("coffee-break")[1]


def test_no_encoding_is_guessed_for_utf8_or_after_a_byte_order_mark():
    program = """import sys, answerkey
for text in ("1 1 5", "Пример 1\\n1\\n2\\n8,0", "1 1 5".encode("utf-16")):
    answerkey.solve("coffee-break", text)
print("charset_normalizer" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


@pytest.mark.parametrize("step", range(4, 12))
def test_pieces_may_end_anywhere(step, monkeypatch):
    monkeypatch.setattr(decode, "_PIECE", step)
    monkeypatch.setattr(normalize, "_CHUNK", step)
    text = "1\r\n4\r\n10.00\u3000200.0\u30003.00\u30004\r\n"
    assert answerkey.solve("coffee-break", text) == answerkey.solve(
        "coffee-break", "1 4 10 200 3 4"
    )


def test_clean_text_is_never_normalized(monkeypatch):
    monkeypatch.delattr(normalize, "normalize")
    assert answerkey.solve("coffee-break", b"1\r\n\r\n2 \r\n8\t0") == b"8 4\n"
