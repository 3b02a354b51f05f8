"""Says quickly whether an input that was read is within a format's limits."""

from itertools import islice
from operator import sub

from answerkey.text.format import Format
from answerkey.text.reader import Input


def past_limits(form: Format, given: Input) -> str | None:
    """The first limit that it breaks, in words. `validate` checks the exact layout as well."""
    lengths = list(
        islice(map(sub, given.bounds[1:], given.bounds), form.cases.high if form.cases else 1)
    )
    quantities = [
        (form.cases, [given.cases]),
        *((limit, [value]) for limit, value in zip(form.parameters, given.parameters, strict=True)),
        (form.total, [len(given.values)]),
        (form.count, lengths),
        (form.value, given.values),
    ]
    for limit, numbers in quantities:
        if limit and (most := max(numbers)) > limit.high:
            return f"{limit.name} is {most}, above {limit.high}"
        if limit and limit.low and (least := min(numbers)) < limit.low:
            return f"{limit.name} is {least}, below {limit.low}"
    for rule in form.rules:
        rows = [given.parameters] if rule.on_parameters else map(given.row, range(given.cases))
        if not all(map(rule.holds, rows)):
            return rule.text
    return None
