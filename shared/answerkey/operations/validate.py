"""The setter's strict check: the judge's own limits, in the judge's exact layout.

It goes line by line and never stops at a fault, so it reports every kind that it meets.
"""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from answerkey import amounts
from answerkey.errors import located
from answerkey.messages import N_, _
from answerkey.problems import Problem
from answerkey.quoting import quote
from answerkey.text import decode
from answerkey.text.format import Format, Limit, Rule
from answerkey.text.number_errors import why_not_a_number
from answerkey.text.unpack import unpack

# Well past any file that a judge allows, and small enough to examine in seconds.
MAX_BYTES, MAX_LINES = 16 << 20, 200_000

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_SPELLING = {
    "leading-space": (re.compile(r"\A\s"), N_("the line starts with a space")),
    "trailing-space": (re.compile(r"\s\Z"), N_("the line ends with a space")),
    "double-space": (re.compile(r"  (?<=\S  ) *\S"), N_("numbers must be one space apart")),
    "other-space": (re.compile(r"[^\S ]"), N_("a tab or another space that is not the plain one")),
    "leading-zero": (re.compile(r"0(?<!\S0)[0-9]"), N_("a number has a leading zero")),
    "sign": (re.compile(r"\+(?<!\S\+)[0-9]|-(?<!\S-)0"), N_("a number has a needless sign")),
}


@dataclass
class Violation:
    """The first of its kind, and the number of lines that have one."""

    kind: str
    detail: str
    line: int
    case: int | None
    count: int = 1

    def __str__(self) -> str:
        more = f" (and {self.count - 1} more)" if self.count > 1 else ""
        return located(self.detail, self.line, self.case) + more


@dataclass(frozen=True)
class Bound:
    """The least and the most that a quantity was, or None if it was never read."""

    limit: Limit
    least: int | None = None
    most: int | None = None

    def __str__(self) -> str:
        limit = self.limit
        allowed = f"{limit.name} may be {limit.low} to {limit.high}"
        if self.least is None:
            return f"{allowed}; none was read"
        ends = ["the minimum"] * (self.least == limit.low) + ["the maximum"] * (
            self.most == limit.high
        )
        return (
            f"{allowed}, is {self.least} to {self.most}: reaches {' and '.join(ends) or 'neither'}"
        )

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.limit.name,
            "min": str(self.limit.low),
            "max": str(self.limit.high),
            "least": None if self.least is None else str(self.least),
            "most": None if self.most is None else str(self.most),
            "reaches_min": self.least == self.limit.low,
            "reaches_max": self.most == self.limit.high,
        }


@dataclass(frozen=True)
class Validation:
    violations: list[Violation]
    bounds: list[Bound]

    @property
    def valid(self) -> bool:
        return not self.violations

    def to_json(self) -> dict[str, object]:
        return {
            "valid": self.valid,
            "violations": list(map(asdict, self.violations)),
            "bounds": [bound.to_json() for bound in self.bounds],
        }


@dataclass
class Findings:
    violations: dict[str, Violation] = field(default_factory=dict)
    seen: dict[str, tuple[int, int]] = field(default_factory=dict)
    line: int = 1
    case: int | None = None

    def add(self, kind: str, detail: str) -> None:
        if kind in self.violations:
            self.violations[kind].count += 1
        else:
            self.violations[kind] = Violation(kind, detail, self.line, self.case)

    def measure(self, limit: Limit, numbers: Sequence[int]) -> None:
        if not numbers:
            return
        low, high = min(numbers), max(numbers)
        if low < limit.low:
            self.add(
                f"{limit.name} too small",
                _("{name} is {value}, below {low}", name=_(limit.name), value=low, low=limit.low),
            )
        if high > limit.high:
            self.add(
                f"{limit.name} too large",
                _(
                    "{name} is {value}, above {high}",
                    name=_(limit.name),
                    value=high,
                    high=limit.high,
                ),
            )
        least, most = self.seen.get(limit.name, (low, high))
        self.seen[limit.name] = min(least, low), max(most, high)

    def apply(self, rules: Sequence[Rule], numbers: Sequence[int]) -> None:
        for rule in rules:
            if not rule.holds(numbers):
                self.add(rule.name, _(rule.text))


def validate(problem: Problem, data: bytes | str) -> Validation:
    found = Findings()
    lines, whole = _lines(unpack(data), found)
    if lines:
        _check_structure(problem.format, lines, whole, found)
    else:
        found.add(
            "empty",
            _("the input is empty: it should be {format}", format=problem.format.describe()),
        )
    violations = sorted(found.violations.values(), key=lambda violation: violation.line)
    bounds = [Bound(limit, *found.seen.get(limit.name, ())) for limit in problem.format.limits()]
    return Validation(violations, bounds)


def _lines(data: bytes, found: Findings) -> tuple[list[tuple[int, str]], bool]:
    """Checks the spelling. Returns the numbered lines that hold text, and whether that is all."""
    text = "".join(decode.pieces(data[:MAX_BYTES]))
    if (encoding := decode.encoding_of(data)) != "utf-8":
        found.add(
            "encoding", _("the file is {encoding}: save it as ASCII", encoding=encoding.upper())
        )
    if text.startswith("\ufeff"):
        found.add("byte-order-mark", _("the file starts with a byte-order mark"))
    lines: list[tuple[int, str]] = []
    whole = len(data) <= MAX_BYTES
    for found.line, match in enumerate(_LINE.finditer(text.removeprefix("\ufeff")), 1):
        line, end = match.groups()
        if found.line > MAX_LINES or not (end or whole):
            found.add("size", _("the file is far past the judge's size, and was not read further"))
            return lines, False
        if not match[0]:
            break
        if end != "\n":
            kind = "line-end" if end else "final-newline"
            found.add(
                kind, _("lines must end with LF alone") if end else _("the last line has no end")
            )
        if not line.strip():
            found.add("blank-line", _("the line is blank"))
            continue
        for kind, (pattern, detail) in _SPELLING.items():
            if pattern.search(line):
                found.add(kind, _(detail))
        lines.append((found.line, line))
    return lines, True


def _check_structure(
    form: Format, lines: list[tuple[int, str]], whole: bool, found: Findings
) -> None:
    (found.line, first), *rest = lines
    cases = _check_first_line(form, first, found)
    if cases is None:
        cases = (len(rest) + 1) // 2
    total, count = 0, None
    for index, (found.line, line) in enumerate(rest[: 2 * cases]):
        found.case = index // 2 + 1
        if index % 2 == 0:
            count = _check_alone(form.count, line, found)
            total += count or 0
            continue
        words = line.split()
        if count is not None and len(words) != count:
            holds = amounts.of_numbers(len(words))
            found.add(
                "row-length",
                _(
                    "the line holds {numbers}, but {name} is {size}",
                    numbers=holds,
                    name=form.count.name,
                    size=count,
                ),
            )
        row = _integers(words, found)
        found.measure(form.value, row)
        found.apply([rule for rule in form.rules if not rule.on_parameters], row)
    found.case = None
    if form.total and total:
        found.measure(form.total, [total])
    if len(rest) > 2 * cases:
        found.line, line = rest[2 * cases]
        found.add("extra-data", _("data after the last case, from {line}", line=quote(line)))
    elif len(rest) < 2 * cases and whole:
        found.add(
            "cut-off",
            _(
                "{expected} expected, {found} found",
                expected=amounts.of_cases(cases),
                found=len(rest) // 2,
            ),
        )


def _check_first_line(form: Format, line: str, found: Findings) -> int | None:
    """Returns the number of cases, if the line gives a usable one."""
    if form.cases:
        cases = _check_alone(form.cases, line, found)
        return cases if cases and cases > 0 else None
    words = line.replace("/", " ").split()
    if len(words) != len(form.parameters) or " / ".join(words) != " ".join(line.split()):
        found.add(
            "first-line",
            _("the line must be `{shape}`, not {line}", shape=form.first_line(), line=quote(line)),
        )
    parameters = _integers(words, found)
    if len(parameters) == len(words) == len(form.parameters):
        for limit, parameter in zip(form.parameters, parameters, strict=True):
            found.measure(limit, [parameter])
        found.apply([rule for rule in form.rules if rule.on_parameters], parameters)
    return 1


def _check_alone(limit: Limit, line: str, found: Findings) -> int | None:
    words = line.split()
    if len(words) > 1:
        found.add(
            "count-line",
            _("{name} must be alone on its line, not {line}", name=limit.name, line=quote(line)),
        )
    numbers = _integers(words[:1], found)
    found.measure(limit, numbers)
    return numbers[0] if numbers else None


def _integers(words: list[str], found: Findings) -> list[int]:
    numbers = list(map(int, filter(_INTEGER.fullmatch, words)))
    if len(numbers) < len(words):
        found.add(
            "not-a-number", why_not_a_number(next(w for w in words if not _INTEGER.fullmatch(w)))
        )
    return numbers
