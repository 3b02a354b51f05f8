"""The judge's format and limits."""

from answerkey.text.format import Format, Limit, Rule

SECOND = 10**9

REQUESTS = Limit(name="X", low=1, high=10**4)
SECONDS = Limit(name="Y", low=1, high=10**4)

FORMAT = Format(
    parameters=(REQUESTS, SECONDS),
    count=Limit(name="N", low=1, high=10**5),
    value=Limit(name="time", low=1, high=10**18),
    rules=(
        Rule(name="rate", text="X or Y must be 1", on_parameters=True, holds=lambda xy: 1 in xy),
        Rule(name="order", text="times must not decrease", holds=lambda t: list(t) == sorted(t)),
    ),
)
