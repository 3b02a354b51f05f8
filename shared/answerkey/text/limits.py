"""Says quickly whether an input that was read is within a format's limits."""

from itertools import islice
from operator import sub

from answerkey.messages import _
from answerkey.text.format import Format
from answerkey.text.reader import Input


def describe_broken_limit(form: Format, given: Input) -> str | None:
    """Describes the first limit or rule that the input breaks. The layout is not checked."""
    max_cases = form.cases.high if form.cases else 1
    row_lengths = list(islice(map(sub, given.bounds[1:], given.bounds), max_cases))
    quantities = [
        (form.cases, [given.cases]),
        *((limit, [value]) for limit, value in zip(form.parameters, given.parameters, strict=True)),
        (form.total, [len(given.values)]),
        (form.count, row_lengths),
        (form.value, given.values),
    ]
    for limit, numbers in quantities:
        if not limit:
            continue
        if (largest := max(numbers)) > limit.high:
            return _(
                "{name} is {value}, above {high}",
                name=_(limit.name),
                value=largest,
                high=limit.high,
            )
        if limit.low and (smallest := min(numbers)) < limit.low:  # no number is below 0
            return _(
                "{name} is {value}, below {low}", name=_(limit.name), value=smallest, low=limit.low
            )
    for rule in form.rules:
        rows = [given.parameters] if rule.on_parameters else map(given.row, range(given.cases))
        if not all(map(rule.holds, rows)):
            return _(rule.text)
    return None
