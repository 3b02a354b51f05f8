"""The C++ programs that a judge runs in place of answerkey: the validator and the checker."""

from answerkey.quoting import quote
from answerkey.text.format import Format
from answerkey_tools.errors import CallError
from answerkey_tools.templates import render


def checker() -> str:
    return render("check.cpp")


def validator(*groups: Format, valid: int, invalid: int) -> str:
    """It takes the first format, unless given `--group N`. `valid` and `invalid` are exit codes."""
    return render("validator.cpp", groups=groups, valid=valid, invalid=invalid)


def require_rules(*groups: Format) -> None:
    """A validator that left a rule out would pass bad tests."""
    for rule in (rule for form in groups for rule in form.rules):
        if "c++" not in rule.translations:
            raise CallError(
                f"the rule {quote(rule.name)} cannot go into the validator: "
                "add `c++` to its translations"
            )
