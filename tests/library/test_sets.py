import gzip
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest

from answerkey import InputError
from answerkey.problems.coffee_break import PROBLEM
from answerkey.testsets import files
from answerkey.testsets.pairing import find_tests
from tests.support.files import sample
from tests.support.zips import write_tree, zipped

GIVEN, ANSWER = sample("coffee-break")


@pytest.mark.parametrize(
    ("names", "pairs"),
    [
        (
            "p/problem.xml p/tests/01 p/tests/01.a p/tests/02 p/files/1.in p/statements/1",
            "p/tests/01:p/tests/01.a p/tests/02:p/tests/02.a",
        ),
        (
            "data/sample/x.in data/sample/x.ans data/secret/x.in",
            "data/sample/x.in:data/sample/x.ans data/secret/x.in:data/secret/x.ans",
        ),
        (
            "problem.yaml data/secret/x.in data/invalid_input/y.in",
            "data/secret/x.in:data/secret/x.ans",
        ),
        ("in/x.in out/x.out in/y.in", "in/x.in:out/x.out in/y.in:out/y.out"),
        ("in/x.in in/x.ans in/y.in", "in/x.in:in/x.ans in/y.in:in/y.ans"),
        ("in/01.txt out/01.txt in/02.txt", "in/01.txt:out/01.txt in/02.txt:out/02.txt"),
        ("input/01 output/01", "input/01:output/01"),
        (
            "input01.txt output01.txt input02.txt",
            "input01.txt:output01.txt input02.txt:output02.txt",
        ),
        ("input/input00.txt", "input/input00.txt:output/output00.txt"),
        ("a.in.1 a.out.1 001.dat", "001.dat:001.ans a.in.1:a.out.1"),
        ("10.in 2.in 1.in notes.txt main.cpp", "1.in:1.out 2.in:2.out 10.in:10.out"),
        ("1.in __MACOSX/._1.in .DS_Store Thumbs.db 1.in~", "1.in:1.out"),
        ("big.txt small.txt small.ans README.txt", "big.txt:big.ans small.txt:small.ans"),
        ("In/a/1.in Out/a/1.OUT", "In/a/1.in:Out/a/1.OUT"),
        ("in/1.in ans/1.ans in/2.inp", "in/1.in:ans/1.ans in/2.inp:ans/2.ans"),
        ("1.in.gz 1.out.gz 2.in 2.in.out", "1.in.gz:1.out.gz 2.in:2.in.out"),
        ("INPUT1.TXT input_large.txt", "INPUT1.TXT:OUTPUT1.TXT input_large.txt:output_large.txt"),
        ("problem.xml 1.in 1.out 1.ans", "1.in:1.ans"),
        ("1.in 1.in.gz", "1.in:1.out 1.in.gz:1.in.gz.out"),
    ],
)
def test_layouts(names, pairs):
    names, pairs = names.split(), pairs.split()
    inputs = [pair.partition(":")[0] for pair in pairs]
    found = find({name: GIVEN if name in inputs else b"" for name in names})
    assert [f"{test.input}:{test.answer}" for test in found.tests] == pairs
    assert all(test.has_answer == (test.answer in names) for test in found.tests)
    assert set(found.skipped) == set(names) - {name for pair in pairs for name in pair.split(":")}
    assert not found.faults


@pytest.mark.parametrize(
    "scheme",
    [
        "#.q #.r",
        "test#.txt result#.txt",
        "#.in #.exp",
        "case_#.input case_#.expected",
        "in# sol#",
        "tests/#.txt keys/#.txt",
        "tests/# keys/#",
        "#.in 0#.out",
        "#/question #/reply",
    ],
)
@pytest.mark.parametrize("odd", [(GIVEN, b""), (GIVEN, b"crash"), (GIVEN, GIVEN), (b"?", ANSWER)])
def test_unlisted_names_pair_even_when_a_file_is_broken(scheme, odd):
    first, second = (scheme.replace("#", number).split() for number in "12")
    others = dict.fromkeys(["1.cpp", "1.desc", "1.hint", "1.yaml", "1.pdf"], ANSWER)
    found = find(dict(zip(first + second, [GIVEN, ANSWER, *odd], strict=True)) | others)
    assert [[test.input, test.answer] for test in found.tests] == [first, second]
    assert (set(found.skipped), found.faults) == (set(others), ())


@pytest.mark.parametrize("names", ["big.in keys/big.txt", "tests/big.txt keys/big.txt"])
def test_names_without_a_number_pair(names):
    given, answer = names.split()
    [test] = find({given: GIVEN, answer: ANSWER}).tests
    assert (test.input, test.answer) == (given, answer)


def test_a_broken_input_is_not_taken_for_an_answer():
    found = find({"big.txt": b"1\n5\n1 2", "small.txt": GIVEN})
    assert [test.answer for test in found.tests] == ["big.out", "small.out"]


@pytest.mark.parametrize("names", ["a.in b.out", "t1/a.in t1/b.out", "1.in 2.exp", "1.q keys.txt"])
def test_an_answer_without_an_input_is_a_fault(names):
    given, answer = names.split()
    found = find({given: GIVEN, answer: ANSWER})
    assert [test.has_answer for test in found.tests] == [False]
    assert f"`{answer}`" in found.faults[0]


def test_large_gzipped_files_in_utf16_are_told_apart():
    row = " ".join(str(n * n) for n in range(50_000))
    texts = {"1.q.gz": f"1\n50000\n{row}", "1.r.gz": row}
    found = find({name: gzip.compress(text.encode("utf-16")) for name, text in texts.items()})
    assert [(test.input, test.answer) for test in found.tests] == [tuple(texts)]


def test_plain_names_need_no_reading():
    names = ["1.in", "1.out", "t/01", "t/01.a", "in/2.txt", "out/2.txt"]
    assert len(find_tests(PROBLEM, SimpleNamespace(names=names)).tests) == 3


def test_a_set_without_tests():
    with pytest.raises(InputError, match="no tests were found"):
        find({"main.cpp": b"", "README": b""})


def find(tree):
    return find_tests(PROBLEM, SimpleNamespace(names=list(tree), head=lambda n, k: tree[n][:k]))


def open_zip(tmp_path, data):
    (tmp_path / "set.zip").write_bytes(data)
    return closing(files.open_files(tmp_path / "set.zip"))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("тесты\\1.in", "cp866"), ("тесты/1.in", "utf-8"), ("café\\1.in", "cp437")],
)
def test_names_written_without_the_utf8_flag(tmp_path, name, encoding):
    raw = name.encode(encoding)
    data = zipped({"#" * len(raw): b"text"}).replace(b"#" * len(raw), raw)
    with open_zip(tmp_path, data) as source:
        assert source.names == [name.replace("\\", "/")]
        assert source.read(source.names[0]) == b"text"


def encrypted():
    data = bytearray(zipped({"1.in": b""}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Rar!\x1a\x07\0", "RAR"),
        (b"7z\xbc\xaf\x27\x1c", "7z"),
        (zipped({"1.in": b"1"})[:-10], "cut off"),
        (encrypted(), "encrypted"),
        (zipped({"a/../../1.in": b""}), "points outside"),
        (zipped({"..\\1.in": b""}), "points outside"),
        (zipped({"/1.in": b""}), "points outside"),
        (zipped({"1.in": b"", "./1.in": b""}), "twice"),
        (zipped({"1.in": b""}, zipfile.ZIP_LZMA), "compression method"),
        (zipped(dict.fromkeys("abcd", b"")), "limit of 3 entries"),
        (zipped({"1.in": b" " * 101}), "unpacks past the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "zip",
)
def test_refused_archives(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(files, "MAX_ENTRIES", 3)
    monkeypatch.setattr(files, "MAX_UNPACKED", 100)
    with pytest.raises(InputError, match=cause):
        open_zip(tmp_path, data)


def test_a_damaged_entry_spares_the_others(tmp_path):
    data = zipped({"1.in": b"first", "2.in": b"second"}, zipfile.ZIP_STORED).replace(
        b"first", b"FIRST"
    )
    with open_zip(tmp_path, data) as source:
        assert source.read("2.in") == b"second"
        with pytest.raises(InputError, match="damaged"):
            source.read("1.in")


def test_a_link_back_into_the_folder_is_not_followed(tmp_path):
    write_tree(tmp_path, {"a/1.in": b""})
    (tmp_path / "a/up").symlink_to(tmp_path)
    assert sorted(files.open_files(tmp_path).names) == ["a/1.in", "a/up"]
