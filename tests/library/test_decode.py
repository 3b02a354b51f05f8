"""Sources and inputs come back as the text that was saved."""

import pytest

from answerkey.text import decode
from answerkey_tools.judge.source import decode_source

PROGRAM = "import sys\n\nfor line in sys.stdin:\n    values = list(map(int, line.split()))\n"


@pytest.mark.parametrize("copies", [0, 1, 100])
@pytest.mark.parametrize(
    ("line", "encoding"),
    [
        ("# Lösung", "cp1252"),
        ('print("möglich" if ok else "unmöglich")', "cp1252"),
        ("größe = int(input())", "cp1252"),
        ("# résultat déjà calculé", "cp1252"),
        ('print("Да" if ok else "Нет")', "cp1251"),
        ("число_комнат = int(input())", "cp1251"),
        ("число, b = map(int, input().split())", "cp1251"),
        ("11,20%,Ещё раз", "cp1251"),
        ("Дарья Ким;70", "cp1251"),
        ("# считаем ответ", "cp866"),
        ('print("НЕТ" if n % 2 else "ДА")', "cp866"),
        ("# Lösung и решение", "utf-16"),
    ],
    ids=ascii,
)
def test_a_source_keeps_its_language(line, encoding, copies):
    source = f"{PROGRAM * copies}{line}\n{PROGRAM * copies}"
    assert decode_source(source.encode(encoding)) == source


@pytest.mark.parametrize("encoding", decode.UNICODE)
@pytest.mark.parametrize(
    "text", ["\ufeff", "\ufeff8", "8 4\n", "Ввод\r\n" + "1 7\r\n" * 40_000], ids=len
)
def test_each_unicode_encoding_is_recognised(text, encoding):
    assert "".join(decode.pieces(text.encode(encoding))) == text


@pytest.mark.parametrize(
    "data", [b"1\n2\n8\x000\n", b"1\n3\n8 0\0 \x002\n", b"8 5 4\0\n\0"], ids=ascii
)
def test_stray_zero_bytes_do_not_make_a_file_utf16(data):
    assert decode.encoding_of(data) == "utf-8"


@pytest.mark.parametrize("encoding", decode.UNICODE)
def test_a_sample_may_end_inside_an_emoji(encoding):
    data = f"{PROGRAM}\U0001f600".encode(encoding)
    assert {decode.encoding_of(data[:-cut]) for cut in (1, 2, 3)} == {encoding}


def test_a_byte_order_mark_holds_when_the_file_is_cut_inside_a_character():
    assert decode.encoding_of("1 \U0001f600".encode("utf-16")[:-1]) == "utf-16-le"


@pytest.mark.parametrize("encoding", decode.UNICODE)
def test_a_file_with_no_mark_may_be_a_byte_short(encoding):
    assert decode.encoding_of(PROGRAM.encode(encoding)[:-1]) == encoding
