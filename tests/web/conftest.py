import secrets
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from answerkey_tools.client.links import Links
from tests.web.browser import PATIENCE_MS, Visitor, launch


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def address(stack):
    return Links(stack).create(f"page-{secrets.token_hex(4)}", 1)


@pytest.fixture
def user(browser, address):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(PATIENCE_MS)
        visitor = Visitor(context.new_page(), address)
        yield visitor
    assert visitor.faults == []
    fetched = [urlsplit(url) for url in visitor.requests if not url.startswith(("blob:", "data:"))]
    assert {url.hostname for url in fetched} == {"127.0.0.1"}
    assert not any(urlsplit(address).fragment in url.path + url.query for url in fetched)
