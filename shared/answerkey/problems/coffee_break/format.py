"""The judge's format and limits."""

from answerkey.text.format import Format, Limit

CASES = 10**4
FORMAT = Format.of_cases(cases=CASES, total=10**6, value=Limit(name="a", low=0, high=10**9))
