"""Counts with their nouns, in the spoken language."""

from answerkey.messages import ngettext


def of_cases(count: int) -> str:
    return ngettext("{count} case", "{count} cases", count)


def of_numbers(count: int) -> str:
    return ngettext("{count} number", "{count} numbers", count)
