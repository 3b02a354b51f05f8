"""Compares a Polygon package with the tests that its `problem.xml` declares."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree as ET

from answerkey.errors import InputError
from answerkey.messages import _, ngettext
from answerkey.quoting import quote
from answerkey.testsets.files import Files

_MAX_XML = 8 << 20


def missing_tests(files: Files, root: str, inputs: list[str]) -> Iterator[str]:
    """Yields a message for each declared test set that `inputs` does not complete."""
    name = f"{root}problem.xml"
    text = b""
    try:
        text = files.head(name, _MAX_XML)
        testsets = ET.fromstring(text).iter("testset")
        declared = {
            root + testset.findtext("input-path-pattern", "").partition("%")[0]: int(text_count)
            for testset in testsets
            if (text_count := testset.findtext("test-count"))
        }
    except (InputError, ET.ParseError, ValueError, LookupError):
        if b"<testset" in text:  # other programs use this file name too
            yield _(
                "{name} is damaged, so the tests cannot be counted: copy it again",
                name=quote(name, 200),
            )
        return
    for prefix, count in declared.items():
        suffixes = (path.removeprefix(prefix) for path in inputs if path.startswith(prefix))
        matches = (re.match(r"\d{1,9}", suffix) for suffix in suffixes)
        numbers = {int(match[0]) for match in matches if match}
        missing = count - sum(1 for number in numbers if 1 <= number <= count)
        if missing:
            shortage = ngettext(
                "{count} of the {all} tests that {name} declares is missing",
                "{count} of the {all} tests that {name} declares are missing",
                missing,
                all=count,
                name=quote(name, 200),
            )
            yield _(
                "{lack}: download the full package from Polygon, or run its `doall.sh`",
                lack=shortage,
            )
