"""The page in real browsers, against the local stack."""

import gzip
import io
import json
import random
import re
import zipfile

import pytest
from playwright.sync_api import expect

from answerkey import problems
from answerkey.operations.solve import solve
from answerkey_tools.client.links import Links
from tests.support.zips import zipped
from tests.web.browser import PHONE, PROJECTOR

SMALL, OTHER = "1\n5\n0 0 9 0 0\n", "1\n2\n8 0\n"
MARKUP = "<img src=x onerror=alert(1)>"


def test_each_problem_has_its_statement_sample_and_steps(user):
    for problem in map(problems.load, problems.names()):
        user.open(problem.statements["en"].title)
        user.sees("#story", problem.statements["en"].output)
        user.sees("#limits", f"≤ {problem.format.count.name} ≤")
        user.press("Sample 1")
        user.sees_answer(problem.samples[0][1].split())
        user.sees("#within", "within the judge's limits")
        user.numbers.nth(1).click()
        user.sees("#player", "Step 1 of")
        user.press("Forward")
        user.sees("#player", "Step 2 of")
        user.press("Back")
        user.sees("#player", "Step 1 of")
    user.press("Русский")
    expect(user.page.locator("#story p[lang=ru]").last).to_have_text(
        problem.statements["ru"].output
    )


def test_a_fourth_problem_appears_with_its_explanation_in_words(user):
    def add_problem(route):
        listed = route.fetch().json()["problems"]
        fourth = {"problem": "sums", "summary": MARKUP, "statements": {}, "time_limit": None}
        fourth["sentences"] = {"limits": [MARKUP], "scoring": "", "subtasks": [MARKUP] * 5}
        route.fulfill(json={"problems": [*listed, listed[0] | fourth]})

    steps = {"case": 1, "at": 1, "answer": "7", "account": [f"3 + 4 {MARKUP}"], "picture": None}
    user.page.route("**/link/problems?*", add_problem)
    user.page.route(
        "**/sums/solve?*", lambda r: r.fulfill(body="7\n", headers={"Judge-Limits": "within"})
    )
    user.page.route("**/sums/steps?*", lambda route: route.fulfill(json=steps))
    user.open("sums")
    for part in ("#story", "#limits", "#subtasks"):
        user.sees(part, MARKUP)
    user.press("Sample 1")
    user.numbers.click()
    user.sees("#player", f"3 + 4 {MARKUP}")


def test_an_answer_is_exact_and_can_be_copied_and_downloaded(user):
    user.open("Rate Limiter")
    user.solve("1 / 1\n2\n999999999999999999 999999999999999999\n")
    answer = "999999999999999999 1000000000999999999\n"
    user.sees_answer(answer.split())
    assert user.download("Download") == answer.encode()
    user.press("Copy")
    user.sees("#copy-status", "Copied")
    assert user.copied() == answer
    user.solve("2 / 2\n1\n5\n")
    user.sees("#within", "Outside the judge's limits: X or Y must be 1")


def test_a_generated_input_is_shown_and_solved(user):
    user.open()
    user.press("Generate…")
    user.page.get_by_label("Shape").select_option("piles")
    user.page.get_by_label("Size").fill("7")
    user.press("Generate")
    expect(user.numbers).to_have_count(7)
    user.sees_answer(
        solve(problems.load("coffee-break"), user.input.input_value()).decode().split()
    )


def test_a_dropped_file_is_read_in_any_encoding(user):
    user.open()
    for data in [SMALL.encode("utf-8-sig"), SMALL.encode("utf-16"), gzip.compress(SMALL.encode())]:
        user.press("Clear: input")
        user.drop(f"{MARKUP}.in", data)
        user.sees_answer([4, 6, 9, 6, 4])
    user.sees("#input-editor", f"{MARKUP}.in")
    for encoding, form in [("utf-16", "UTF-16"), ("utf-8-sig", "byte-order mark")]:
        user.drop("mine.out", "4 6 9 6 4".encode(encoding), on="#output-editor")
        user.sees("#verdict", re.compile(f"Accepted.*{form}: a judge fails", re.S))


def test_a_refusal_points_at_its_line(user):
    user.open()
    user.solve("40\n" + "1\n5\n" * 39 + "1\n<b>x</b>\n")
    user.sees("#solve-status [role=alert]", "Line 81")
    user.sees("#solve-status [role=alert]", "<b>x</b>")
    expect(user.input).to_be_focused()
    assert user.input.evaluate("area => area.value.slice(area.selectionStart)") == "<b>x</b>\n"
    mark = user.page.locator("#input-editor .fault")
    expect(mark).to_be_in_viewport(ratio=0.9)
    user.input.press("1")
    expect(mark).to_be_hidden()


def test_a_skipped_title_is_told(user):
    user.open()
    user.solve("ж<b>\n1\n2\n1\n7\n")
    user.sees("#notice", "Line 1 (ж<b>) was skipped as a title")
    user.input.fill(OTHER)
    expect(user.page.locator("#notice")).to_be_empty()


def test_the_first_wrong_number_is_marked_and_explained(user):
    user.open()
    user.solve("2\n2\n8 0\n5\n0 0 9 0 0\n", "8 4\n4 6 8 6 3\n")
    user.sees("#verdict", re.compile(r"Wrong answer.*case 2, at position 3.*8\s+Right\s+9", re.S))
    wrong = user.page.locator("#numbers .wrong")
    expect(wrong).to_have_accessible_name("Case 2, position 3: 9, but your output has 8")
    user.sees("#steps", re.compile("case 2, position 3.*Step 1 of", re.S))
    for output, verdict in [
        ("8 4 4 6 9 6 4", "Accepted"),
        ("8 4", "ends too early"),
        ("8\n4 6 9 6 4", "case 1, at position 2"),
        ("8 4 4 6 9 6 4 0", "goes on after"),
        ("8 <b>4</b>", "<b>4</b>"),
    ]:
        user.output.fill(output)
        expect(user.page.locator("#verdict")).to_be_empty()
        expect(wrong).to_have_count(0)
        user.press("Solve and check")
        user.sees("#verdict", verdict)


def test_what_was_typed_survives_a_reload_for_each_problem(user):
    user.open("Rate Limiter")
    user.input.fill("1 / 1")
    user.press("MEXanization")
    user.input.fill(OTHER)
    user.output.fill("8 2")
    user.page.reload()
    user.sees("h1", "MEXanization")
    expect(user.input).to_have_value(OTHER)
    expect(user.output).to_have_value("8 2")
    user.press("Rate Limiter")
    expect(user.input).to_have_value("1 / 1")


@pytest.mark.parametrize("operation", ["solve", "check", "steps"])
def test_an_older_reply_is_never_shown(user, operation):
    # Without its signal the request is not cancelled, so the old reply really does arrive.
    user.page.add_init_script(
        "const send = fetch; window.fetch = (url, given) => send(url, {...given, signal: null})"
    )
    user.open()
    arrived = user.hold(f"**/coffee-break/{operation}?*")
    user.solve(SMALL, "4 6 0")
    old = arrived()
    user.solve(OTHER, "8 4")
    user.sees("#verdict", "Accepted")
    with user.page.expect_request_finished():
        old.continue_()
    user.download("Download")  # gives the page time to act on the reply
    user.sees_answer([8, 4])
    user.sees("#verdict", "Accepted")
    expect(user.page.locator("#player")).to_be_empty()


def test_the_largest_input_goes_through_a_job_and_survives_reloads(user, tmp_path):
    rooms = random.Random(1).choices(range(10**8, 10**9), k=10**6)  # too large even if gzipped
    text = b"1\n1000000\n" + b"".join(b"%d  " % room for room in rooms)
    answer = solve(problems.load("coffee-break"), text)
    (tmp_path / "large.in").write_bytes(text)
    user.open()
    uploading = user.hold(lambda url: "execute-api" not in url)
    user.pick(tmp_path / "large.in")
    uploading()
    expect(user.page.get_by_role("progressbar", name="Uploading 10.5 MiB")).to_be_visible()
    polling = user.hold(lambda url: "/jobs/" in url and "execute-api" in url and jobs() == 2)

    def jobs():
        return sum("/jobs?" in url for url in user.requests)

    user.page.reload()  # in the upload, which starts again
    polling()
    user.page.reload()  # after it, so the same job goes on
    user.sees("#count", "1,000,000 numbers")
    user.sees("#within", "within the judge's limits")
    assert jobs() == 2
    assert user.download("Download") == answer
    assert user.page.locator("*").count() < 1000

    user.requests.clear()
    user.page.reload()  # at the end, which costs no second download
    user.page.get_by_label("Position", exact=True).fill("765432")
    user.press("Show")
    right = answer.split()[765431].decode()
    expect(user.button(f"Case 1, position 765432: {right}")).to_be_visible()
    user.sees("#player", "Step 1 of")
    assert not any("/jobs" in url for url in user.requests)

    # No request can carry such an output, so the page compares it.
    for output, verdict in [
        (answer.rsplit(b" ", 1)[0] + b" 7", r"Wrong answer.*position 1,000,000"),
        (answer + b"0", "goes on after"),
        (answer.rsplit(b" ", 1)[0], "ends too early"),
        (b"\xef\xbb\xbf" + answer, "Accepted.*a judge fails"),
        (answer.replace(b" ", b"\r\n"), r"Accepted.*matches the answer\."),
    ]:
        (tmp_path / "mine.out").write_bytes(output)
        user.pick(tmp_path / "mine.out", "output")
        user.sees("#verdict", re.compile(verdict, re.S))
    assert not any("/check" in url for url in user.requests)


def test_a_long_paste_stays_out_of_the_text_area_until_it_is_edited(user):
    user.open()
    text = "1\n90000\n" + "1 " * 89_999 + "x"
    user.input.evaluate("(area, text) => area.value = text", text)
    for keys in ("a", "x", "v"):
        user.input.press(f"ControlOrMeta+{keys}")
    user.sees("#solve-status", "Line 3")
    user.sees("#input-editor .preview", re.compile("Pasted text.*Line 3: …[1 ]+x", re.S))
    expect(user.input).to_have_value("")
    user.press("Edit")
    user.page.keyboard.type("7")
    user.press("Solve")
    user.sees("#count", "90,000 numbers")


def test_a_reply_that_is_too_large_becomes_a_job_but_an_input_past_the_judge_does_not(user):
    user.open("Rate Limiter")
    user.drop("long.in", b"1 / 1\n100500\n" + b"1 " * 100_500)
    user.sees("#solve-status", "judge's size")
    assert not any("/jobs" in url for url in user.requests)
    refusal = {"code": "too_large", "detail": "the result is too large for a Lambda response"}
    user.page.route("**/solve?*", lambda route: route.fulfill(status=413, json=refusal))
    user.press("Clear: input")
    user.solve("2 / 2\n1\n5\n")
    user.sees_answer([5])
    user.sees("#within", "X or Y must be 1")
    user.solve("1 / 1\n1\nx\n")
    user.sees("#solve-status [role=alert]", "Line 3")


def test_a_zip_ends_in_a_report_that_hides_no_failure(user):
    user.open()
    tests = {"1.in": SMALL, "2.in": OTHER, "2.out": "8 5\n", "<i>3.in": "1\n2\n8 x\n"}
    user.drop("tests.zip", zipped(tests))
    user.sees("#report .note.bad", "2 of 3 tests did not pass")
    user.sees("#report tbody", re.compile(r"<i>3.in\s+failed.*2.in\s+disagreed.*1.in", re.S))
    user.page.set_viewport_size(PHONE)
    assert user.barriers() == []
    with zipfile.ZipFile(io.BytesIO(user.download("Download the answers"))) as answers:
        assert answers.read("1.out") == b"4 6 9 6 4\n"
        assert json.loads(answers.read("answerkey-report.json"))["counts"]["failed"] == 1
    user.output.fill("1")
    user.drop("tests.zip", zipped({"1.in": SMALL}))
    user.sees("#verdict", "Your output was not checked")
    user.sees("#report .note.good", "1 test answered")


def test_a_link_that_does_not_work_is_explained(user, stack):
    links = Links(stack)
    expired, revoked = links.create("page-expired", -1), links.create("page-revoked", 1)
    links.revoke("page-revoked")
    for address in [expired, revoked, user.link[:-1]]:
        user.page.goto("about:blank")
        user.page.goto(address)
        user.sees("#start-status", "It has expired, was revoked, or was not copied whole")
    user.page.goto(user.link.partition("#")[0])
    user.sees("#start-status", "This page needs a link")
    assert user.barriers() == []
    user.open()  # only the fragment changes
    expect(user.input).to_be_visible()


def test_a_throttle_a_quota_and_a_lost_connection_are_explained(user):
    def refuse(status, document, times):
        replies[:] = [{"status": status, "json": document}] * times
        user.solve(SMALL)

    replies = []  # one route serves them all, since one that expires can take the next with it
    user.page.route("**/solve?*", lambda r: r.fulfill(**replies.pop()) if replies else r.fallback())
    user.hurry()
    user.open()
    refuse(502, {"message": "Internal server error"}, times=2)
    user.sees_answer([4, 6, 9, 6, 4])
    user.press("Clear: input")
    refuse(
        429,
        {"code": "quota", "detail": "this link has used its daily quota of 20,000 requests"},
        times=1,
    )
    user.sees("#solve-status [role=alert]", "daily quota of 20,000 requests")
    refuse(429, {"message": "Too Many Requests"}, times=4)
    user.sees("#solve-status [role=alert]", "Too many requests")
    user.press("Try again")
    user.sees_answer([4, 6, 9, 6, 4])
    user.page.context.set_offline(True)
    user.solve(OTHER)
    user.sees("#solve-status [role=alert]", "No connection")
    user.page.context.set_offline(False)
    user.sees_answer([8, 4])


def test_the_keyboard_is_enough(user):
    user.open()
    keys = user.page.keyboard
    user.input.focus()
    keys.type(SMALL)
    keys.press("Control+Enter")
    user.sees("#solve-status [role=status]", "Solved: 5 numbers")
    user.button("Download").focus()
    for key in ["Tab", "End", "ArrowLeft", "Enter"]:
        keys.press(key)
    user.sees("#steps", re.compile("position 4.*Step 1 of", re.S))
    keys.press("ArrowRight")
    user.sees("#player", "Step 2 of")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", [PHONE, PROJECTOR], ids=["phone", "projector"])
def test_axe_finds_no_barrier(user, size, scheme):
    user.page.set_viewport_size(size)
    user.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    user.open("Rate Limiter")
    user.press("Generate…")
    user.solve("2 / 2\n150\n" + "999999999999999999 " * 150, "999999999999999999 1")
    user.sees("#player", "Step 1 of")
    for fold in ("Find my mistake", "Hints"):
        user.page.get_by_role("heading", name=fold).click()
    user.page.locator("#next-hint").click()
    user.page.locator("#printed").fill("1")
    user.press("Check")
    user.sees("#hunt-player", "Step 1 of")
    assert user.barriers() == []
