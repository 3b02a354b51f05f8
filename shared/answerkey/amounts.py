"""Writes a count with its noun, as in `1 case` and `2 cases`."""

from answerkey.messages import ngettext


def counted(count: int, noun: str) -> str:
    """Writes English only. A message that is translated needs `ngettext`, as below."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def of_cases(count: int) -> str:
    return ngettext("{count} case", "{count} cases", count)


def of_numbers(count: int) -> str:
    return ngettext("{count} number", "{count} numbers", count)
