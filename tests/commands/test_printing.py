"""Every row and column of a report reaches paper, and can be reached on a phone."""

import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from answerkey.operations.verdict import Verdict
from answerkey_tools import grades
from answerkey_tools.judge import testcase
from answerkey_tools.judge.evaluation import Evaluation
from answerkey_tools.judge.results import Result
from answerkey_tools.judge.scoring import Group, Outcome
from answerkey_tools.judge.task import Task
from tests.gradebook import echoing
from tests.support.command import answerkey
from tests.support.zips import write_tree
from tests.web.browser import PHONE, launch_chromium

pytestmark = pytest.mark.slow

# A4 is narrower than Letter, and Letter is shorter. Chromium's margins are 0.4 inches.
PAPER = {"width": 716, "height": 979}
LONG = "Wolfeschlegelsteinhausenbergerdorff" * 2
NAMES = [f"student{number:02}{LONG * (number % 20 == 0)}" for number in range(45)]
FAILURES = [Verdict.WRONG_ANSWER, Verdict.TIME_LIMIT, Verdict.UNREADABLE_OUTPUT, Verdict.CRASH]

# This gives each cell that is laid out, with the first cell of its row and its column's heading.
CELLS = """() => [...document.querySelectorAll("td, th")]
    .filter(cell => cell.checkVisibility())
    .map(cell => {
        const box = cell.getBoundingClientRect(), table = cell.closest("table");
        const frame = table.parentElement.getBoundingClientRect(), row = cell.parentElement;
        const text = one => one?.textContent.trim() ?? "";
        return {
            says: [row.cells[0], table.rows[0].cells[cell.cellIndex], cell].map(text),
            right: box.right,
            is_cut_below: box.bottom > frame.bottom + 1,
            is_cut_beside: box.right > frame.right + 1 || cell.scrollWidth > cell.clientWidth + 1,
            points: parseFloat(getComputedStyle(cell).fontSize) * 3 / 4,
        };
    })"""

DARKNESS_OF_RIGHT_EDGE = """async bytes => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(1, picture.height).getContext("2d");
    pen.drawImage(picture, 2 - picture.width, 0);
    const colours = pen.getImageData(0, 0, 1, picture.height).data.filter((_, at) => at % 4 < 3);
    return 1 - colours.reduce((sum, one) => sum + one, 0) / colours.length / 255;
}"""


def write_grade_report(folder):
    """The results are made up, since 45 programs would take minutes on 110 tests."""
    groups = [Group(number, 3.33) for number in range(1, 31)]
    tests = [
        testcase.Test(
            f"{LONG * (at == 109)}{at}", "a reason", folder, folder, frozenset({at // 4 + 1})
        )
        for at in range(110)
    ]
    task = Task(name=LONG, seconds=1, megabytes=256, groups=groups, tests=lambda: tests)
    earned = dict.fromkeys(range(1, 31), 3.33)
    submissions = {}
    for name, failure, missed in zip(NAMES, cycle(FAILURES), cycle([109, 0, 50])):
        results = [Result(Verdict.ACCEPTED, seconds=0.9 * (name == NAMES[1]))] * len(tests)
        results[missed] = Result(failure, LONG, memory_mib=256)
        submissions[name] = Evaluation(
            task,
            list(zip(tests, results, strict=True)),
            earned=earned | {missed // 4 + 1: 0},
            total=Outcome(failure, 96.57),
        )
    submissions["broken.c"] = Evaluation(task, compile_error=LONG)
    submissions["damaged.zip"] = Evaluation(task, not_graded=LONG)
    class_grades = grades.Grades(task, [], submissions, {LONG: LONG}, {}, "none", is_planned=False)
    (folder / "grades.html").write_bytes(grades.to_html(class_grades))
    return folder / "grades.html"


def write_replay_report(folder):
    log = "".join(
        f'192.0.2.{client} - - [01/Mar/2026:10:00:0{at} +0000] "GET /{name} HTTP/1.1" 200 5'
        f' "-" "{name}"\n'
        for at in (0, 0, 0, 1, 5)
        for client, name in enumerate(NAMES)
    )
    write_tree(folder, {LONG: log.encode()})
    words = "--limit 1/s --burst 1,2 --key ip,agent --max-clients 100% --html replay.html"
    done = answerkey("replay", LONG, *words.split(), cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "replay.html"


def write_gradebook_report(folder):
    programs = cycle([echoing.SHORT, echoing.RIGHT, echoing.DOUBLES])
    write_tree(folder, {f"class/{name}/{LONG}.py": next(programs) for name in NAMES})
    command = [sys.executable, "-m", echoing.__name__, "gradebook", folder / "class"]
    words = ["--problem", "rate-limiter", "--out", folder / "out"]
    subprocess.run([*command, *words], check=True, cwd=Path(__file__).parents[2])
    return folder / "out/index.html"


@pytest.fixture(
    scope="module", params=[write_grade_report, write_replay_report, write_gradebook_report]
)
def report(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("report"))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as driver, launch_chromium(driver) as launched:
        yield launched


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=PHONE) as context:
        yield context.new_page()


def test_every_cell_is_on_paper(page, report):
    page.goto(report.as_uri())
    on_screen = {tuple(cell["says"]) for cell in page.evaluate(CELLS)}
    assert {name for name in NAMES if any(name in first for first, *_ in on_screen)} == set(NAMES)
    page.set_viewport_size(PAPER)
    page.emulate_media(media="print")
    cells = page.evaluate(CELLS)
    assert on_screen - {tuple(cell["says"]) for cell in cells} == set()
    assert [cell["says"] for cell in cells if cell["is_cut_below"] or cell["is_cut_beside"]] == []
    assert max(cell["right"] for cell in cells) <= PAPER["width"]
    assert min(cell["points"] for cell in cells) > 7.9


def test_headings_can_be_repeated_on_each_page(page, report):
    """Chromium repeats only a `thead`, and only one that is lower than a quarter of the page."""
    page.set_viewport_size(PAPER)
    page.emulate_media(media="print")
    page.goto(report.as_uri())
    heights = page.locator("table:visible").evaluate_all(
        "tables => tables.map(table => table.tHead?.offsetHeight ?? 0)"
    )
    assert 0 < min(heights) <= max(heights) < PAPER["height"] / 4


def test_a_phone_neither_widens_nor_cuts_a_table_short(page, report):
    page.goto(report.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert [cell["says"] for cell in page.evaluate(CELLS) if cell["is_cut_below"]] == []


def test_a_phone_shows_that_a_table_goes_on_until_its_end(page, report):
    def has_a_dark_edge():
        return page.evaluate(DARKNESS_OF_RIGHT_EDGE, list(box.screenshot())) > 0.35

    page.goto(report.as_uri())
    boxes = page.locator(".wide:visible").all()
    box = next(
        one for one in boxes if one.evaluate("box => box.scrollWidth > box.clientWidth + 50")
    )
    assert has_a_dark_edge()
    box.evaluate("box => box.scrollLeft = box.scrollWidth")
    assert not has_a_dark_edge()


def test_a_lost_subtask_tells_its_verdict_without_colour(page, tmp_path):
    page.goto(write_grade_report(tmp_path).as_uri())
    texts = {tuple(cell["says"]) for cell in page.evaluate(CELLS)}
    assert {(NAMES[0], "subtask 28", "0 W"), (NAMES[1], "subtask 1", "0 T")} <= texts
    assert ("broken.c", "subtask 1", "compile error") in texts
