"""How a problem's input is laid out, with the judge's limits and the service's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from answerkey.errors import InputError
from answerkey.messages import N_, _

MAX_VALUES = 20_000_000
MAX_BYTES = 512 << 20

Parameters = tuple[int, ...]
Rows = Sequence[Sequence[int]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Limit:
    """The judge's range for one quantity."""

    name: str
    low: int
    high: int

    def require_low(self, value: int) -> None:
        """Refuses a value below `low`. `solve` ignores a parameter's upper bound, but not this."""
        if value < self.low:
            raise InputError(
                _(
                    "{name} must be at least {low}, not {value}",
                    name=self.name,
                    low=self.low,
                    value=value,
                )
            )


@dataclass(frozen=True, kw_only=True, eq=False)
class Rule:
    """A constraint that a range cannot express. It applies to each row, or to the parameters."""

    name: str
    text: str
    on_parameters: bool = False
    # `fix` returns the nearest numbers that follow the rule. Generators and `holds` both use it.
    fix: Callable[[Sequence[int]], list[int]]
    # The `c++` entry is the same rule as a condition on the vector `v`, for a package's validator.
    translations: Mapping[str, str] = field(default_factory=dict)

    def holds(self, numbers: Sequence[int]) -> bool:
        return self.fix(numbers) == list(numbers)


@dataclass(frozen=True, kw_only=True, eq=False)
class Format:
    """A first line, then for each case a count and that many values.

    The first line is either the number of cases, or `parameters` with slashes between them.
    Exactly one case follows the parameters.
    """

    cases: Limit | None = None
    parameters: tuple[Limit, ...] = ()
    count: Limit
    value: Limit
    total: Limit | None = None
    rules: tuple[Rule, ...] = ()

    @staticmethod
    def of_cases(*, cases: int, total: int, value: Limit) -> "Format":
        """Returns the usual Codeforces format, with bounds on `t` and on the sum of `n`."""
        return Format(
            cases=Limit(name="t", low=1, high=cases),
            count=Limit(name="n", low=1, high=total),
            total=Limit(name=N_("sum of n"), low=1, high=total),
            value=value,
        )

    def limits(self) -> list[Limit]:
        limits = (self.cases, *self.parameters, self.count, self.total, self.value)
        return [limit for limit in limits if limit]

    def first_line(self) -> str:
        """Returns the first line as the statement names it, such as `t` or `X / Y`."""
        if self.cases:
            return self.cases.name
        return " / ".join(parameter.name for parameter in self.parameters)

    def describe(self) -> str:
        case = _("a line with {name} and a line with {name} numbers", name=self.count.name)
        if self.cases:
            return _("a line with the number of cases, then for each case {case}", case=case)
        return _("a line `{first}`, then {case}", first=self.first_line(), case=case)

    def write(self, parameters: Parameters, rows: Rows) -> bytes:
        """Returns an input in the judge's exact layout."""
        first = str(len(rows)) if self.cases else " / ".join(map(str, parameters))
        cases = "".join(f"{len(row)}\n{' '.join(map(str, row))}\n" for row in rows)
        return f"{first}\n{cases}".encode()
