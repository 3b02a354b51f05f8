"""The C++ programs that a judge runs in place of answerkey: the validator and the checker."""

from answerkey.quoting import quote
from answerkey.text.format import Format
from answerkey_tools.errors import CallError
from answerkey_tools.templates import render


def checker() -> str:
    return render("check.cpp")


def validator(*groups: Format, valid: int, invalid: int) -> str:
    """Returns a validator's source. It checks the first format, unless it is given `--group N`.

    `valid` and `invalid` are its exit codes.
    """
    return render("validator.cpp", groups=groups, valid=valid, invalid=invalid)


def require_cpp_rules(*groups: Format) -> None:
    """Refuses a rule that has no C++ form, since a validator without it would pass bad tests."""
    for rule in (rule for form in groups for rule in form.rules):
        if "c++" not in rule.translations:
            raise CallError(
                f"the rule {quote(rule.name)} cannot go into the validator: "
                "add `c++` to its translations"
            )
