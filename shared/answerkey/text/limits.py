"""Says quickly whether an input that was read is within a format's limits."""

from itertools import islice
from operator import sub

from answerkey.messages import _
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
            return _(
                "{name} is {value}, above {high}", name=_(limit.name), value=most, high=limit.high
            )
        if limit and limit.low and (least := min(numbers)) < limit.low:
            return _(
                "{name} is {value}, below {low}", name=_(limit.name), value=least, low=limit.low
            )
    for rule in form.rules:
        rows = [given.parameters] if rule.on_parameters else map(given.row, range(given.cases))
        if not all(map(rule.holds, rows)):
            return _(rule.text)
    return None
