"""What the students and the coach read."""

import csv
import json
import re
from dataclasses import replace
from pathlib import Path

import polib
import pytest

from answerkey import problems
from answerkey.messages import use_language
from answerkey.operations.plan import plan_of
from answerkey_tools.commands import gradebook as gradebook_command
from answerkey_tools.gradebook import examples
from answerkey_tools.tasks.reason_translations import translate_reason
from tests.gradebook.echoing import RIGHT, SHORT
from tests.support.command import NO_HURRY, answerkey
from tests.support.echo import SOLUTION
from tests.support.files import ROOT
from tests.support.zips import unzipped, zipped


def blocks(page):
    return re.findall(r"<pre>(.*?)</pre>", page, re.DOTALL)


@pytest.mark.parametrize(
    ("language", "says"),
    [
        ("en", "Case 1. Number 6 should be 0, and your output lacks it"),
        ("ru", "Набор 1. На месте 6 должно стоять 0"),
    ],
)
def test_a_page_has_a_smallest_failing_input(gradebook, language, says):
    page = gradebook({"class/ann.py": SHORT}, "--language", language).pages["ann"]
    assert blocks(page) == ["1\n6\n0 0 0 0 0 0", "0 0 0 0 0 0", "0 0 0 0 0"]
    assert (says in page, f'lang="{language}"' in page, "30 / 30" in page) == (
        True,
        True,
        True,
    )
    assert not re.search("src=|href=", page)


def test_names_and_output_stay_text(gradebook):
    name = "=A1<img src=x>\x1b[2J#?"
    files = {f"{name}/<b>.py": b"input(); print('<script>')", f"{name.upper()}/a.py": RIGHT}
    result = gradebook({"class.zip": zipped(files)}, "class.zip", "--layout", "plain")
    pages = [*result.pages.values(), Path("out/index.html").read_text()]
    assert not re.search("<img|<script|<b>.py|\x1b", "".join(pages), re.IGNORECASE)
    assert ("&lt;script&gt;" in result.pages[name], "\x1b" in result.output) == (True, False)
    rows = csv.DictReader(Path("out/marks.csv").read_text("utf-8-sig").splitlines())
    assert {row["name"][:4] for row in rows} == {"'=A1"}
    assert len({page.casefold() for page in unzipped(Path("out/feedback.zip").read_bytes())}) == 2


def test_right_values_in_a_wrong_form_are_listed_with_the_zeros(gradebook):
    files = {
        "class/ann.py": SHORT,
        "class/bob.py": SOLUTION.format("print(row)"),
        "class/cid.py": SOLUTION.format("print(*map(float, row))"),
        "class/dan.py": SOLUTION.format("print(*row)") + "exit(1)",
        "class/eve.py": SOLUTION.format("print([a + 1 for a in row])"),
    }
    result = gradebook(
        {name: data if name.endswith("ann.py") else data.encode() for name, data in files.items()}
    )
    says = {
        "bob": "brackets",
        "cid": "decimals",
        "dan": "exit code",
        "eve": "earns nothing",
    }
    assert [who for who, word in says.items() if word not in result.attention[who]] == []
    assert [
        who
        for who in says
        if "right" in result.pages[who].partition("<main>")[2].partition("<table>")[0]
    ] == ["bob", "cid", "dan"]
    assert Path("out/index.html").read_text().count("</a>: 0 of 100") == 4


@pytest.mark.parametrize(
    ("language", "says"),
    [
        ("en", ["It has 20 numbers.", "tests: a &lt;long&gt; row", "cause: an array is too small"]),
        ("ru", ["В нём 20 чисел.", "Система аварийно остановила", "причина: массив слишком мал"]),
    ],
)
def test_a_large_test_is_described(gradebook, monkeypatch, language, says):
    monkeypatch.setattr(examples, "MAX_SHOWN_VALUES", 5)
    crashes = SOLUTION.format(
        "print(*row) if row != [50] * 20 else __import__('ctypes').string_at(0)"
    )
    page = gradebook({"class/ann.py": crashes.encode()}, "--language", language).pages["ann"]
    assert [words for words in says if words not in page] == []


def test_the_coach_sees_the_files_that_belong_to_nobody(gradebook):
    gradebook({"class/Ann_1_assignsubmission_file/a.py": RIGHT, "class/notes.md": b"#"})
    assert "<code>class/notes.md</code>: it is not a source" in Path("out/index.html").read_text()


def test_a_sample_that_no_statement_shows_is_only_named(gradebook, monkeypatch):
    def load_task(*args, real=gradebook_command.load_task):
        return replace(real(*args), inputs=None)  # It is then marked like a package's task.

    monkeypatch.setattr(gradebook_command, "load_task", load_task)
    page = gradebook({"class/ann.py": SHORT}).pages["ann"]
    assert re.search(r"<p><code>[^<]+</code>: wrong answer</p>", page)
    assert blocks(page) == []


def test_every_test_of_ours_has_its_purpose_in_russian():
    reasons = {test.reason for name in problems.names() for test in plan_of(problems.load(name))}
    catalogue = polib.pofile(ROOT / "tools/answerkey_tools/tasks/locale/ru.po")
    assert {entry.msgid for entry in catalogue.translated_entries()} == reasons
    with use_language("ru"):
        assert not translate_reason("the smallest input").isascii()


def test_messages_name_the_students_own_file(gradebook):
    files = {
        "class/ann_1_7_mine.c": b"int main() { oops }",
        "class/bob_2_8_second try.py": SOLUTION.format(
            "print(*row[:5] + row[5:] * (1 // (len(row) < 6)))"
        ).encode(),
    }
    pages = gradebook(files).pages
    assert ("mine.c:1:" in pages["ann"], "second try.py&#34;, line 2" in pages["bob"]) == (
        True,
        True,
    )
    assert "solution." not in "".join(pages.values())


def test_canvas_gets_plain_text_and_the_coach_is_told_whom_it_cannot_reach(gradebook):
    files = {
        "class/ann_1_7_hw.zip": zipped({"a.py": RIGHT}),
        "class/bob_2_8_hw.zip": zipped({"notes.md": b"#"}),
        "class/bob_2_9_a.py": SHORT,
        "class/cid_3_text.html": b"<pre>" + RIGHT + b"</pre>",
    }
    result, sent = gradebook(files), unzipped(Path("out/feedback.zip").read_bytes())
    text = sent["bob_2_9_feedback.txt"].decode()
    assert ("40 of 100" in text, "\n1\n6\n0 0 0 0 0 0\n" in text, "<" in text) == (
        True,
        True,
        False,
    )
    assert [who for who in result.totals if "cannot reach" in result.attention[who]] == [
        "ann",
        "cid",
    ]


@pytest.mark.slow
def test_the_sanitizer_fails_a_lucky_program(gradebook):
    code = b"""#include <stdio.h>
    int main() { int t, n, a; scanf("%d", &t); while (t--) { scanf("%d", &n);
        while (n--) { scanf("%d", &a); volatile int b = a * 100000000; printf("%d ", a); } } }"""
    assert gradebook({"class/ann.c": code}).totals == {"ann": 100}
    result = gradebook({}, "--sanitize")
    assert (result.totals, "signed integer overflow" in result.attention["ann"]) == (
        {"ann": 20},
        True,
    )
    assert blocks(result.pages["ann"])[0] == "1\n1\n22"


@pytest.mark.slow
def test_the_readmes_class_gets_the_points_and_verdicts_that_grade_gives(tmp_path):
    folder = ROOT / "examples/class"
    graded = answerkey("grade", "rate-limiter", folder, *NO_HURRY, "--json")
    answerkey("gradebook", folder, "--problem", "rate-limiter", *NO_HURRY, "--out", tmp_path)
    every = json.loads(graded.stdout)["submissions"]
    quick = [
        student["problems"]["rate-limiter"]
        for student in json.loads((tmp_path / "gradebook.json").read_bytes())["students"]
    ]
    for name in ("points", "verdict", "subtasks"):
        assert [mark[name] for mark in quick] == [mark[name] for mark in every]
    assert len({mark["points"] for mark in quick}) == 3
