"""Subtasks as an olympiad has them: all or nothing, on every test that keeps their limits."""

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
        self.points, self.at_most, self.rules = points, at_most or {}, tuple(rules)

    def narrow(self, form: Format) -> Format:
        """The format of the inputs that count for it."""

        def lowered(limit: Limit, *also: Limit | None) -> Limit:
            bounds = (self.at_most.get(one.name, one.high) for one in (limit, *also) if one)
            return replace(limit, high=min(bounds))

        return Format(
            # No case is empty, so a bound on the total is one on the cases and their lengths.
            cases=form.cases and lowered(form.cases, form.total),
            parameters=tuple(map(lowered, form.parameters)),
            count=lowered(form.count, form.total),
            value=lowered(form.value),
            total=form.total and lowered(form.total),
            rules=form.rules + self.rules,
        )

    def to_json(self) -> dict[str, object]:
        return {
            "points": self.points,
            "limits": [{"name": _(name), "max": str(most)} for name, most in self.at_most.items()],
            "rules": [_(rule.text) for rule in self.rules],
        }


def require_fitting(subtasks: Sequence[Subtask], form: Format) -> None:
    limits = {limit.name: limit for limit in form.limits()}
    for number, subtask in enumerate(subtasks, 1):
        if not (isinstance(subtask.points, int) and subtask.points > 0):
            raise RecordError(f"subtask {number} must have a whole number of points, above 0")
        for name, most in subtask.at_most.items():
            if not (limit := limits.get(name)):
                raise RecordError(f"subtask {number} limits `{name}`, which is not in {[*limits]}")
            if not (isinstance(most, int) and limit.low <= most <= limit.high):
                raise RecordError(
                    f"subtask {number} limits {name} to {most}, "
                    f"which is not an integer from {limit.low} to {limit.high}"
                )
    if (total := sum(subtask.points for subtask in subtasks)) != 100:
        raise RecordError(f"the subtasks' points sum to {total}, not to 100")
    if subtasks[-1].at_most or subtasks[-1].rules:
        raise RecordError("the last subtask must have no limits, or some tests would not count")
