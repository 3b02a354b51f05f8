"""Names the files that a command left out."""

from collections import defaultdict

from answerkey.quoting import quote
from answerkey_tools import console

_MAX_NAMED = 20  # for each reason; a judge's package has hundreds of files that are not tests


def announce(skipped: dict[str, str]) -> None:
    """Writes one line to standard error for each reason."""
    by_reason = defaultdict(list)
    for name, reason in skipped.items():
        by_reason[reason].append(quote(name, 200))
    for reason, names in by_reason.items():
        rest = len(names) - _MAX_NAMED
        more = f" and {rest} more, which --json lists" if rest > 0 else ""
        console.say(f"skipped {', '.join(names[:_MAX_NAMED])}{more}: {reason}")


def to_json(skipped: dict[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "reason": reason} for name, reason in skipped.items()]
