import secrets
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from answerkey_tools.client.links import Links
from tests.web.browser import TIMEOUT_MS, Visitor, launch_chromium, launch_firefox

BROWSERS = [
    pytest.param(launch_chromium, id="chromium"),
    pytest.param(launch_firefox, id="firefox", marks=pytest.mark.slow),
]


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, downloads):
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as driver, request.param(driver, downloads_path=downloads) as launched:
        yield launched


@pytest.fixture(scope="module")
def address(stack):
    return Links(stack).create(f"page-{secrets.token_hex(4)}", 1)


@pytest.fixture
def visit(browser, address, downloads):
    """Makes visitors, each with its own browser settings, or in a new tab `beside` another."""
    visitors = []

    def new_visitor(beside=None, **settings):
        if beside:
            context = beside.page.context
        else:
            context = contexts.enter_context(browser.new_context(**{"locale": "en-US"} | settings))
            context.set_default_timeout(TIMEOUT_MS)
        visitors.append(Visitor(context.new_page(), address, downloads))
        return visitors[-1]

    with ExitStack() as contexts:
        yield new_visitor
    for visitor in visitors:
        assert visitor.faults == []
        fetched = [
            urlsplit(url) for url in visitor.requests if not url.startswith(("blob:", "data:"))
        ]
        assert {url.hostname for url in fetched} == {"127.0.0.1"}
        assert not any(urlsplit(address).fragment in url.path + url.query for url in fetched)


@pytest.fixture
def user(visit):
    return visit()
