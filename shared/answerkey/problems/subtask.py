"""Subtasks. Each gives all of its points or none, judged on every test within its limits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from answerkey.errors import RecordError
from answerkey.messages import _
from answerkey.text.format import Format, Limit, Rule


class Subtask:
    """`at_most` lowers the judge's limits, by their names, and `rules` add to the judge's."""

    def __init__(
        self, points: int, at_most: Mapping[str, int] | None = None, *, rules: Sequence[Rule] = ()
    ) -> None:
        self.points = points
        self.at_most = at_most or {}
        self.rules = tuple(rules)

    def narrow(self, form: Format) -> Format:
        """Returns the format of the inputs that count for this subtask."""

        def lower(limit: Limit, total: Limit | None = None) -> Limit:
            high = self.at_most.get(limit.name, limit.high)
            if total:
                high = min(high, self.at_most.get(total.name, total.high))
            return replace(limit, high=high)

        return Format(
            # No case is empty, so a bound on the total also bounds t and each n.
            cases=lower(form.cases, form.total) if form.cases else None,
            parameters=tuple(map(lower, form.parameters)),
            count=lower(form.count, form.total),
            value=lower(form.value),
            total=lower(form.total) if form.total else None,
            rules=form.rules + self.rules,
        )

    def to_json(self) -> dict[str, object]:
        return {
            "points": self.points,
            "limits": [{"name": _(name), "max": str(high)} for name, high in self.at_most.items()],
            "rules": [_(rule.text) for rule in self.rules],
        }


def validate_subtasks(subtasks: Sequence[Subtask], form: Format) -> None:
    """Raises RecordError unless the subtasks fit the format and their points sum to 100."""
    limits = {limit.name: limit for limit in form.limits()}
    for number, subtask in enumerate(subtasks, 1):
        if not (isinstance(subtask.points, int) and subtask.points > 0):
            raise RecordError(f"subtask {number} must have a whole number of points, above 0")
        for name, high in subtask.at_most.items():
            if not (limit := limits.get(name)):
                raise RecordError(f"subtask {number} limits `{name}`, which is not in {[*limits]}")
            if not (isinstance(high, int) and limit.low <= high <= limit.high):
                raise RecordError(
                    f"subtask {number} limits {name} to {high}, "
                    f"which is not an integer from {limit.low} to {limit.high}"
                )
    if (total := sum(subtask.points for subtask in subtasks)) != 100:
        raise RecordError(f"the subtasks' points sum to {total}, not to 100")
    if subtasks[-1].at_most or subtasks[-1].rules:
        raise RecordError("the last subtask must have no limits, or some tests would not count")
