"""Opening the page: by a whole class, under a throttle, and with what an older page saved."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import answerkey
from tests.released import stored_by
from tests.web.browser import TIMEOUT_MS, Visitor

_RESTORE = """async ({ localStorage: texts, sessionStorage: tabTexts, database }) => {
    const revived = (_, value) => {
        if (!value?.$blob) return value;
        const bytes = [Uint8Array.from(atob(value.$blob), (char) => char.charCodeAt(0))];
        return value.name ? new File(bytes, value.name) : new Blob(bytes);
    };
    Object.assign(localStorage, texts);
    Object.assign(sessionStorage, tabTexts);
    const opening = indexedDB.open(database.name, database.version);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore(database.store);
        const entries = JSON.parse(JSON.stringify(database.entries), revived);
        for (const [key, value] of Object.entries(entries)) store.put(value, key);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
}"""


@pytest.mark.parametrize("path", ["/app", "/app/"])
def test_the_page_is_one_response_and_one_call(user, path):
    user.link = user.link.replace("/app#", f"{path}#")
    user.open()
    fetched = {urlsplit(url).path.partition("/v1")[2] for url in user.requests if "://" in url[:8]}
    assert fetched == {path, "/link/problems"}
    expect(user.page.locator(".brand")).to_have_css("display", "flex")
    assert user.page.locator(".brand img").evaluate("icon => icon.naturalWidth") > 0


def test_thirty_students_at_once(browser, address):
    with browser.new_context(locale="en-US") as context:
        context.set_default_timeout(TIMEOUT_MS)
        students = [Visitor(context.new_page(), address) for _ in range(30)]
        for student in students:  # each waits for the same signal, so the loads start together
            student.page.goto(address.replace("/app#", "/nothing#"))
            student.page.evaluate(
                "to => { new BroadcastChannel('bell').onmessage = () => location = to }", address
            )
        students[0].page.evaluate("new BroadcastChannel('bell').postMessage('')")
        for student in students:
            expect(student.button("Sample 1")).to_be_visible()
    assert [student.faults for student in students] == [[]] * 30


def test_a_throttled_call_is_tried_again(user):
    user.hurry()
    for call in ("**/link/problems?*", "**/solve?*"):
        user.page.route(call, lambda route: route.fulfill(status=429, json={}), times=3)
    user.open()
    user.solve("1\n2\n8 0\n")
    user.sees_answer([8, 4])
    assert sum(bool(re.search("/problems|/solve", url)) for url in user.requests) >= 8


def open_with_the_work_of(release, user):
    saved = json.loads((stored_by(release) / "browser.json").read_bytes())
    user.page.goto(user.link.replace("/app#", "/nothing#"))
    user.page.evaluate(_RESTORE, saved)
    user.page.goto(user.link)


def test_the_work_that_5501466_saved_opens(user):
    open_with_the_work_of("5501466", user)
    user.sees("#input-editor", "rooms.in.gz")
    expect(user.button("Русский")).to_have_attribute("aria-pressed", "true")
    user.press("English")
    user.sees_answer([4, 6, 9, 6, 4])
    assert not any(re.search("/solve|/jobs", url) for url in user.requests)
    user.press("MEXanization")
    user.sees("#input-editor", "mine.in.gz")
    user.press("Solve and check")
    user.sees("#verdict", re.compile(r"position 2.*nothing\s+Right\s+2", re.S))
    user.press("Rate Limiter")
    expect(user.input).to_have_value("1 / 1\n2\n5 5\n")
    expect(user.output).to_have_value("5 6")


def test_the_work_that_3087f81_saved_opens_in_its_tab_and_in_a_new_one(user, visit):
    open_with_the_work_of("3087f81", user)
    expect(user.button("Русский")).to_have_attribute("aria-pressed", "true")
    user.press("English")
    expect(user.input).to_have_value("1 / 1\n2\n5 5\n")
    expect(user.output).to_have_value("5 6")
    user.page.get_by_role("heading", name="Hints", exact=True).click()
    expect(user.page.locator("#hints li")).to_have_count(2)
    user.press("MEXanization")
    user.sees("#input-editor", "mine.in.gz")
    user.press("Solve and check")
    user.sees("#verdict", re.compile(r"position 2.*nothing\s+Right\s+2", re.S))
    user.press("Coffee Break")
    user.sees("#input-editor", "tests.zip")
    user.sees("#report", "1 of 2 tests did not pass")
    other = visit(beside=user)
    other.open("Rate Limiter")
    expect(other.input).to_have_value("1 / 1\n1\n7\n")


def test_the_hunts_that_3087f81_saved_go_on(user):
    def answer_with(output):
        user.page.locator("#printed").fill(output)
        user.press("Check")
        expect(user.page.locator("#printed")).to_have_value("")

    open_with_the_work_of("3087f81", user)
    user.press("English")
    asked = "1 / 5\n6\n1 5000000000 10000000001 15000000002 15000000002 45000000000\n"
    expect(user.page.locator("#hunt-input")).to_have_text(asked)
    expect(user.page.locator("#printed")).to_have_value("1 2")
    answer_with(answerkey.solve("rate-limiter", asked).decode())
    user.sees("#hunt-result", "That output is right")
    expect(user.page.locator("#hunt-input")).not_to_have_text(asked)

    user.press("MEXanization")
    user.sees("#ladder", "✗ Small cases")
    expect(user.page.locator("#hunt-result pre")).to_have_text(["1\n1\n3\n", "3\n", "2"])
    user.sees("#hunt-player", "Step 1 of")
    expect(user.page.locator("#hunt-input")).to_have_text("4\n1\n3\n1\n0\n1\n1\n1\n2\n")
    answer_with("3\n1\n1\n2\n")
    user.sees("#hunt-result", "Did you change your program?")
    expect(user.page.locator("#hunt-input")).to_have_text("2\n1\n2\n1\n3\n")


@pytest.mark.parametrize("after", [".", ").", "»,"])
def test_a_link_works_with_the_end_of_its_sentence(user, after):
    user.link += after
    user.open()
    expect(user.input).to_be_visible()


def test_a_page_without_its_token_asks_for_the_link(user):
    user.page.goto(user.link.partition("#")[0] + "/#")
    user.page.get_by_label("Paste your link here").fill(f"Lesson #3: {user.link}. #maths")
    user.press("Open")
    expect(user.button("Sample 1")).to_be_visible()
