"""`statement`, and the prose that it prints."""

import json
import os
import re
import subprocess
from dataclasses import replace
from html import unescape

import pytest

from answerkey import problems
from answerkey.messages import _, use_language
from answerkey.operations.describe import describe
from answerkey.problems.statement import Statement
from answerkey_tools.statements.page import pages_of, render_html
from answerkey_tools.templates import to_latex
from tests.support.command import answerkey, started
from tests.support.echo import SCORED
from tests.support.files import PROBLEMS

EACH = [(name, language) for name in PROBLEMS for language in ("en", "ru")]


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize("flags", [[], ["--hints"], ["--editorial"], ["--hints", "--editorial"]])
def test_it_gives_away_only_what_is_asked_for(flags, tmp_path):
    done = answerkey("statement", "rate-limiter", *flags, "--html", tmp_path / "a.html")
    assert (done.returncode, done.stderr) == (0, b"")
    for shown in flat(done.stdout.decode()), flat((tmp_path / "a.html").read_text()):
        assert "X ≤ 10, Y = 1, N ≤ 100, every time ≤ 10¹⁵" in shown
        assert ("Think of X turnstiles" in shown) == ("--hints" in flags)
        assert ("leaving early never hurts" in shown) == ("--editorial" in flags)


def test_in_russian():
    shown = answerkey("statement", "mexanization", "--language", "ru", "--hints").stdout.decode()
    assert all(
        part in shown for part in ("## Подзадачи", "все элементы массива различны", "## Подсказки")
    )
    assert set(re.findall("[A-Za-z]{3,}", shown)) == {"MEX", "Codeforces"}


@pytest.mark.parametrize(("name", "language"), EACH)
def test_the_page_is_whole_and_needs_nothing_else(name, language):
    problem = problems.load(name)
    [page] = pages_of(problem, language, scoring=True)
    shown = render_html([page], hints=True, editorial=True)
    assert not re.search(r"<(script|link|img)|(src|href)=|url\(|\*\*\D|`|\|-", shown)
    assert all(text in shown for text in (problem.source, *sum(problem.samples, ())))
    limits = len(problem.format.limits()) + len(problem.format.rules)
    assert len(page.prose.hints) in (3, 4)
    assert shown.count("<li>") == limits + len(page.prose.hints)
    steps = re.findall(r"<h3>\w+ (\d):", shown)
    assert steps == [str(number) for number in range(1, len(problem.subtasks) + 1)]


@pytest.mark.parametrize(("name", "language"), EACH)
def test_the_latex_has_no_sign_that_a_font_may_lack(name, language):
    [page] = pages_of(problems.load(name), language, scoring=True)
    latex = "".join(page.render(f"kattis-{part}.tex") for part in ("statement", "solution"))
    assert {sign for sign in latex if not (sign.isascii() or "А" <= sign <= "ё")} <= set("—–«»Ё")


@pytest.mark.parametrize("name", PROBLEMS)
def test_describe_gives_nothing_away(name):
    problem = problems.load(name)
    described = describe(problem)
    assert sum(subtask["points"] for subtask in described["subtasks"]) == 100
    told = json.dumps(described, ensure_ascii=False)
    for language, text in problem.statements.items():
        assert described["statements"][language].keys() == {"title", "story", "input", "output"}
        assert not any(flat(part)[:40] in told for part in (*text.hints, text.editorial))
        assert not re.search(r"[^\n]\n[^\n]", described["statements"][language]["story"])


def test_text_stays_text_in_latex():
    assert to_latex("{1} 5% a_b $ \\") == r"\{1\} 5\% a\_b \$ $\backslash$"
    assert to_latex("aₙ₋₁ ≤ 2·10¹⁸") == r"$a_{n-1}$ $\le$ 2$\cdot 10^{18}$"


@pytest.mark.parametrize(
    "summary",
    ["# a*b*c <b> [x](y) &amp; `a` _i_ \\. <a:b>", "1. one", "2) two", "- a", "> a", "~~~ a"],
)
def test_a_summary_that_stands_in_for_a_statement_is_plain_text(summary):
    [page] = pages_of(replace(SCORED, summary=summary), scoring=False)
    assert f"<p>{summary}</p>" in unescape(render_html([page]))
    assert to_latex(summary) in page.render("kattis-statement.tex")


def test_an_ordinary_summary_is_printed_with_no_escapes():
    summary = "For each i < n, find the left-most (or only) peak."
    [page] = pages_of(replace(SCORED, summary=summary), scoring=False)
    assert summary in page.render("statement.md", hints=False, editorial=False)


def test_a_statement_written_in_code_is_markdown_and_the_catalogue_words_its_rules():
    prose = Statement(title="<T>", story="*a* <b>", input="", output="")
    problem = replace(problems.load("rate-limiter"), statements={"ru": prose})
    html = render_html(pages_of(problem, scoring=False))
    assert "<h1>&lt;T&gt;</h1>" in html
    assert "<p><em>a</em> &lt;b&gt;</p>" in html
    with use_language("ru"):
        assert f"<li>{_('times must not decrease')}</li>" in html


def test_each_language_of_one_document_has_its_own_headings():
    html = render_html(pages_of(problems.load("mexanization"), scoring=True))
    assert html.index("<h2>Samples</h2>") < html.index("<h2>Примеры</h2>")


def test_a_link_or_a_pipe_is_written_through(tmp_path):
    link, pipe = tmp_path / "link.html", tmp_path / "pipe"
    link.symlink_to("real.html")
    os.mkfifo(pipe)
    assert answerkey("statement", "mexanization", "--html", link).returncode == 0
    with started("statement", "mexanization", "--html", pipe, stdout=subprocess.DEVNULL):
        assert pipe.read_bytes() == (tmp_path / "real.html").read_bytes()
    assert (link.is_symlink(), pipe.is_fifo()) == (True, True)
