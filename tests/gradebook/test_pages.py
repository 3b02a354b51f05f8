"""What the students and the coach read."""

import csv
import json
import re
from pathlib import Path

import pytest

from tests.gradebook.echoing import RIGHT, SHORT
from tests.support.command import NO_HURRY, answerkey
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
    assert (says in page, f'lang="{language}"' in page, "30 / 30" in page) == (True, True, True)
    assert not re.search("src=|href=", page)


def test_names_and_output_stay_text(gradebook):
    name = "=A1<img src=x>\x1b[2J#?"
    files = {f"{name}/<b>.py": b"input(); print('<script>')", f"{name.upper()}/a.py": RIGHT}
    found = gradebook({"class.zip": zipped(files)}, "class.zip")
    pages = [*found.pages.values(), Path("out/index.html").read_text()]
    assert not re.search("<img|<script|<b>.py|\x1b", "".join(pages), re.IGNORECASE)
    assert ("&lt;script&gt;" in found.pages[name], "\x1b" in found.said) == (True, False)
    rows = csv.DictReader(Path("out/marks.csv").read_text("utf-8-sig").splitlines())
    assert {row["name"][:4] for row in rows} == {"'=A1"}
    assert len({page.casefold() for page in unzipped(Path("out/feedback.zip").read_bytes())}) == 2


@pytest.mark.slow
def test_the_sanitizer_fails_a_lucky_program(gradebook):
    code = b"""#include <stdio.h>
    int main() { int t, n, a; scanf("%d", &t); while (t--) { scanf("%d", &n);
        while (n--) { scanf("%d", &a); volatile int b = a * 100000000; printf("%d ", a); } } }"""
    assert gradebook({"class/ann.c": code}).totals == {"ann": 100}
    found = gradebook({}, "--sanitize")
    assert (found.totals, "signed integer overflow" in found.attention["ann"]) == (
        {"ann": 20},
        True,
    )
    assert blocks(found.pages["ann"])[0] == "1\n1\n22"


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
        assert [one[name] for one in quick] == [one[name] for one in every]
    assert len({one["points"] for one in quick}) == 3
