"""Finds the browsers, and drives the page as a user does."""

import base64
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
TIMEOUT_MS = 60_000  # this only ends a failing test; no test depends on speed
PHONE, PROJECTOR = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
_DROP = """(target, [name, encoded]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(encoded), c => c.charCodeAt(0))], name));
    target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def launch_firefox(playwright, **options):
    """Launches the system's Firefox, which WebDriver BiDi drives."""
    path = os.environ.get("FIREFOX") or shutil.which("firefox") or shutil.which("firefox-esr")
    if not path:
        pytest.skip("Firefox is not installed")
    return playwright.firefox.launch(channel="moz-firefox", executable_path=path, **options)


def launch_chromium(playwright, **options):
    """Takes $CHROMIUM, then a Chromium on the PATH, then Playwright's own."""
    names = ["chromium", "chromium-browser", "google-chrome"]
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS, **options)


class Visitor:
    """Drives one tab. `faults` collects script errors, and whatever the page's policy blocked."""

    def __init__(self, page, link, downloads=None):
        self.downloads = downloads
        self.page = page
        self.link = link
        self.faults = []
        self.requests = []
        self.input = page.locator("#input")
        self.output = page.locator("#output")
        self.numbers = page.locator("#numbers button")
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("console", self._note_blocked)

    def _note_blocked(self, message):
        if re.search("Content.Security.Policy|Trusted", message.text):
            self.faults.append(message.text)

    def open(self, title="Coffee Break"):
        self.page.goto(self.link)
        self.press(title)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def solve(self, text, output=""):
        self.input.fill(text)
        self.output.fill(output)
        self.page.locator("#run").click()

    def drop(self, name, data, on="h1"):
        self.page.locator(on).evaluate(_DROP, [name, base64.b64encode(data).decode()])

    def pick(self, path, editor="input"):
        with self.page.expect_file_chooser() as chooser:
            self.press(f"Open a file: {editor}")
        chooser.value.set_files(path)

    def copied(self):
        """Reads the clipboard by pasting, since not every browser lets a script read it."""
        self.page.evaluate("document.body.append(document.createElement('textarea'))")
        area = self.page.locator("body > textarea")
        area.press("ControlOrMeta+v")
        text = area.input_value()
        area.evaluate("area => area.remove()")
        return text

    def download(self, name):
        """Reads the file from the browser's folder, since Firefox has no event for the download."""
        before = set(self.downloads.iterdir())
        self.press(name)

        def finished():
            new = set(self.downloads.iterdir()) - before
            is_partial = any(path.suffix in {".part", ".crdownload"} for path in new)
            return not is_partial and b"".join(path.read_bytes() for path in new)

        return self.wait_for(finished)

    def sees(self, where, text):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def sees_answer(self, numbers):
        labels = [re.compile(rf"^Case \d+, position \d+: {number}$") for number in numbers]
        expect(self.numbers).to_have_count(len(labels))
        for button, label in zip(self.numbers.all(), labels, strict=True):
            expect(button).to_have_accessible_name(label)

    def hold(self, pattern):
        """Keeps the next such request from the server. Returns a function that waits for it."""
        held = []
        self.page.route(pattern, lambda route, _: held.append(route), times=1)
        return lambda: self.wait_for(lambda: held)[0]

    def wait_for(self, condition):
        for _ in range(TIMEOUT_MS // 50):
            if result := condition():
                return result
            self.page.wait_for_timeout(50)
        raise TimeoutError

    def hurry(self, below=10_000):
        """Shortens the page's waits, by default not its time-outs. Call it before `open`."""
        self.page.add_init_script(
            "const wait = setTimeout;"
            f"window.setTimeout = (then, ms) => wait(then, ms < {below} ? ms / 100 : ms)"
        )

    def barriers(self):
        """Lists the violations that axe finds, and "too wide" if the page scrolls sideways."""
        violations = Axe().run(self.page).response["violations"]
        barriers = [(violation["id"], violation["nodes"][0]["html"]) for violation in violations]
        if self.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            barriers.append("too wide")
        return barriers
