"""The docs' worked examples give the output that they show, and every link leads somewhere."""

import re

import pytest

from tests.docs.examples import check, examples_in, make_checkout
from tests.support.files import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if examples_in(page)], ids=name_of)
def test_the_examples_of_a_page(page, tmp_path):
    environment = make_checkout(tmp_path)
    for example in examples_in(page):
        check(example, tmp_path, environment)


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^-\w ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_of_a_page(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(f"{path}#{anchor}")
    assert not broken


def test_each_make_target_in_the_docs_exists():
    text = "".join(page.read_text() for page in PAGES)
    named = set(re.findall(r"(?:^|`)make ([a-z0-9]+)", text, re.MULTILINE))
    targets = re.findall(r"^([a-z0-9]+):.*## ", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert {"demo", "test"} <= named <= set(targets)


def test_the_readme_shows_no_command_that_no_test_runs():
    """The tests run its `console` blocks as they stand, and each other command as listed here."""
    run_elsewhere = [
        "make demo",  # tests/deployment/test_local_stack.py runs its steps
        "make test",
        "sam build",  # the local stack is built with it
        # test_stack_examples.py sends this event to this function.
        "sam local invoke CoffeeBreakFunction -e events/coffee-break/direct.json",
        "pip install .",  # tests/deployment/test_package.py
    ]
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / "README.md").read_text(), re.DOTALL | re.M)
    shown = [line.partition("#")[0].strip() for block in blocks for line in block.splitlines()]
    assert shown == run_elsewhere
