"""The docs' examples that need `make dev` give the output that they show, on the local stack."""

import json
import re
import textwrap

import pytest

from answerkey_tools.client.links import Links
from scripts import demo
from tests.docs.examples import Example, check, examples_in, make_checkout
from tests.support.files import ROOT, sample

pytestmark = pytest.mark.stack

TITLE = "with make dev running"
GUIDE = ROOT / "docs/run-the-application.md"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.fixture(scope="module")
def link(stack):
    yield Links(stack).create("the docs", days=1)
    Links(stack).revoke("the docs")


@pytest.mark.parametrize("page", [page for page in PAGES if examples_in(page, TITLE)], ids=name_of)
def test_the_examples_of_a_page(stack, link, page, tmp_path):
    environment = make_checkout(tmp_path) | demo.variables(stack, link)
    for example in examples_in(page, TITLE):
        check(example, tmp_path, environment)


def test_no_example_is_left_out_by_a_misspelt_title():
    fences = {one for page in PAGES for one in re.findall(r"```console(.+)", page.read_text())}
    assert fences == {f' title="{TITLE}"'}


def test_what_make_dev_prints_can_be_pasted_and_is_in_the_guide(stack, link, tmp_path):
    shown = [one for one in examples_in(GUIDE, TITLE) if one.command in demo.WAYS_IN]
    assert "".join(f"{one.command}\n" for one in shown) == demo.WAYS_IN
    to_paste = demo.commands(stack, link).partition(link)[2]
    script = textwrap.dedent("".join(re.findall(r"^  .*\n", to_paste, re.MULTILINE)))
    outputs = "...".join(one.output.strip() for one in shown if one.output)
    check(Example(f"set -eu\n{script}", outputs), tmp_path, make_checkout(tmp_path))


def test_each_sam_local_invoke_names_a_function_and_an_event_that_it_answers(stack):
    """`sam local` needs Docker, so the same function gets the same event on the local stack."""
    text = "".join(page.read_text() for page in PAGES)
    calls = re.findall(r"^[ $]*sam local invoke (.*)", text, re.MULTILINE)
    assert calls
    for call in calls:
        function, option, path = call.partition("#")[0].split()
        assert option in {"-e", "--event"}
        event = ROOT / path
        reply = stack.session.client("lambda").invoke(
            FunctionName=stack.outputs[f"{function}Name"], Payload=event.read_bytes()
        )
        assert json.load(reply["Payload"]) == {"output": sample(event.parent.name)[1].decode()}


def test_the_guide_shows_the_whole_handler():
    handler = (ROOT / "functions/coffee_break/app.py").read_text()
    assert f"```python\n{handler}```" in GUIDE.read_text()
