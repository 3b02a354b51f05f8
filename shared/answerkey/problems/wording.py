"""Words a problem's limits and subtasks in the current language, for statements and the page.

A limit or a rule is named by `## Terms` in that language's statement, or else by the catalogue.
"""

import re
from collections.abc import Mapping

from answerkey.messages import _, current_language
from answerkey.problems import Problem
from answerkey.problems.subtask import Subtask
from answerkey.text.format import Format, Limit, Rule

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def describe_limits(problem: Problem) -> list[str]:
    """Returns a phrase for each of the judge's ranges, and then for each of its rules."""
    form, terms = problem.format, _terms(problem)
    ranges = [_describe_range(form, limit) for limit in form.limits()]
    return ranges + [_describe_rule(rule, terms) for rule in form.rules]


def describe_subtask(problem: Problem, subtask: Subtask) -> str:
    """Returns the limits that the subtask adds to the judge's, such as `X = 1, N ≤ 100`."""
    form, terms = problem.format, _terms(problem)
    phrases = []
    for limit in form.limits():
        if limit.name in subtask.at_most:
            name = terms.get(limit.name) or _limit_name(form, limit)
            maximum = subtask.at_most[limit.name]
            sign = "=" if maximum == limit.low else "≤"
            phrases.append(f"{name} {sign} {_format_number(maximum)}")
    phrases += [_describe_rule(rule, terms) for rule in subtask.rules]
    return ", ".join(phrases) or _("none")


def describe_scoring() -> str:
    return _(
        "A subtask gives all of its points or none. To earn it, pass every test that keeps "
        "its limits. A test may count for several subtasks."
    )


def _terms(problem: Problem) -> Mapping[str, str]:
    statement = problem.statements.get(current_language())
    return statement.terms if statement else {}


def _describe_range(form: Format, limit: Limit) -> str:
    low, high = _format_number(limit.low), _format_number(limit.high)
    values = {"count": form.count.name, "low": low, "high": high}
    if limit is form.value:
        return _("each of the {count} numbers is from {low} to {high}", **values)
    if limit is form.total:
        return _("the sum of {count} over all cases is from {low} to {high}", **values)
    return f"{low} ≤ {_(limit.name)} ≤ {high}"


def _describe_rule(rule: Rule, terms: Mapping[str, str]) -> str:
    return terms.get(rule.name) or _(rule.text)


def _limit_name(form: Format, limit: Limit) -> str:
    if limit is form.total:
        return _("sum of {count}", count=form.count.name)
    return _(limit.name)


def _format_number(number: int) -> str:
    """Writes a large round number with a power of ten: 200000 is 2·10⁵, and 100000 is 10⁵."""
    match = re.fullmatch(r"([1-9])(0{4,})", str(number))
    if not match:
        return str(number)
    digit, zeros = match.groups()
    power = "10" + str(len(zeros)).translate(_SUPERSCRIPTS)
    return power if digit == "1" else f"{digit}·{power}"
