"""The C++ programs that a judge runs in place of answerkey: the validator and the checker."""

import json
import re
from pathlib import Path
from string import Template

from answerkey.errors import quote
from answerkey.text.format import Format, Limit, Rule
from answerkey_tools.errors import CallError

_TEMPLATES = Path(__file__).with_name("templates")


def checker() -> str:
    return (_TEMPLATES / "check.cpp").read_text("utf-8")


def validator(form: Format, *, valid: int, invalid: int) -> str:
    """`valid` and `invalid` are its exit codes."""
    if form.cases:
        first_line = [f"cases = number({_range(form.cases)});"]
    else:
        reads = (f"v.push_back(number({_range(limit)}));" for limit in form.parameters)
        first_line = [line for read in reads for line in ('expect(" / ");', read)][1:]
        first_line += [_check(rule) for rule in form.rules if rule.on_parameters]
    total = form.total
    code = Template((_TEMPLATES / "validator.cpp").read_text("utf-8")).substitute(
        valid=valid,
        invalid=invalid,
        first_line="\n    ".join(first_line),
        count=_range(form.count),
        value=_range(form.value),
        row_rules="\n        ".join(_check(rule) for rule in form.rules if not rule.on_parameters),
        total=f"within(total, {_range(total)});" if total else "",
    )
    return re.sub(r"\n +(?=\n)", "", code)  # the lines that this format does not need


def require_rules(form: Format) -> None:
    """A validator that left a rule out would pass bad tests."""
    for rule in form.rules:
        if "c++" not in rule.translations:
            raise CallError(
                f"the rule {quote(rule.name)} cannot go into the validator: "
                "add `c++` to its translations"
            )


def _range(limit: Limit) -> str:
    return f"{json.dumps(limit.name)}, {limit.low}, {limit.high}"


def _check(rule: Rule) -> str:
    return f"require({rule.translations['c++']}, {json.dumps(rule.text)});"
