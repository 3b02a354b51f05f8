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
    name, text = f"{root}problem.xml", b""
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
    for start, count in declared.items():
        ends = (n.removeprefix(start) for n in inputs if n.startswith(start))
        numbers = {int(m[0]) for end in ends if (m := re.match(r"\d{1,9}", end))}
        if missing := count - sum(1 <= number <= count for number in numbers):
            lack = ngettext(
                "{count} of the {all} tests that {name} declares is missing",
                "{count} of the {all} tests that {name} declares are missing",
                missing,
                all=count,
                name=quote(name, 200),
            )
            yield _(
                "{lack}: download the full package from Polygon, or run its `doall.sh`", lack=lack
            )
