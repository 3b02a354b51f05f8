"""The setter's strict check: the judge's own limits, in the judge's exact layout.

The validator goes line by line and never stops at a violation, so it reports every kind.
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

# These are well past any file that a judge allows, and small enough to examine in seconds.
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
    """The first violation of its kind. `count` is the number of lines that have this kind."""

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
    """The smallest and largest values of a quantity. They are None if it was never read."""

    limit: Limit
    least: int | None = None
    most: int | None = None

    def __str__(self) -> str:
        limit = self.limit
        allowed = f"{limit.name} may be {limit.low} to {limit.high}"
        if self.least is None:
            return f"{allowed}; none was read"
        ends = []
        if self.least == limit.low:
            ends.append("the minimum")
        if self.most == limit.high:
            ends.append("the maximum")
        reached = " and ".join(ends) or "neither"
        return f"{allowed}, is {self.least} to {self.most}: reaches {reached}"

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
    """What the validator has found so far, and the line and case that it has reached."""

    violations: dict[str, Violation] = field(default_factory=dict)
    ranges: dict[str, tuple[int, int]] = field(default_factory=dict)
    line: int = 1
    case: int | None = None

    def add(self, kind: str, detail: str) -> None:
        if kind in self.violations:
            self.violations[kind].count += 1
        else:
            self.violations[kind] = Violation(kind, detail, self.line, self.case)

    def check_range(self, limit: Limit, numbers: Sequence[int]) -> None:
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
        least, most = self.ranges.get(limit.name, (low, high))
        self.ranges[limit.name] = min(least, low), max(most, high)

    def check_rules(self, rules: Sequence[Rule], numbers: Sequence[int]) -> None:
        for rule in rules:
            if not rule.holds(numbers):
                self.add(rule.name, _(rule.text))


def validate(problem: Problem, data: bytes | str) -> Validation:
    findings = Findings()
    lines, is_complete = _check_lines(unpack(data), findings)
    if lines:
        _check_structure(problem.format, lines, is_complete, findings)
    else:
        findings.add(
            "empty",
            _("the input is empty: it should be {format}", format=problem.format.describe()),
        )
    violations = sorted(findings.violations.values(), key=lambda violation: violation.line)
    bounds = [
        Bound(limit, *findings.ranges.get(limit.name, ())) for limit in problem.format.limits()
    ]
    return Validation(violations, bounds)


def _check_lines(data: bytes, findings: Findings) -> tuple[list[tuple[int, str]], bool]:
    """Checks the layout. Returns the numbered non-blank lines, and whether all were read."""
    text = "".join(decode.pieces(data[:MAX_BYTES]))
    if (encoding := decode.encoding_of(data)) != "utf-8":
        findings.add(
            "encoding", _("the file is {encoding}: save it as ASCII", encoding=encoding.upper())
        )
    if text.startswith("\ufeff"):
        findings.add("byte-order-mark", _("the file starts with a byte-order mark"))
    lines: list[tuple[int, str]] = []
    is_complete = len(data) <= MAX_BYTES
    for findings.line, match in enumerate(_LINE.finditer(text.removeprefix("\ufeff")), 1):
        line, end = match.groups()
        if findings.line > MAX_LINES or not (end or is_complete):
            findings.add(
                "size", _("the file is far past the judge's size, and was not read further")
            )
            return lines, False
        if not match[0]:
            break
        if not end:
            findings.add("final-newline", _("the last line has no end"))
        elif end != "\n":
            findings.add("line-end", _("lines must end with LF alone"))
        if not line.strip():
            findings.add("blank-line", _("the line is blank"))
            continue
        for kind, (pattern, detail) in _SPELLING.items():
            if pattern.search(line):
                findings.add(kind, _(detail))
        lines.append((findings.line, line))
    return lines, True


def _check_structure(
    form: Format, lines: list[tuple[int, str]], is_complete: bool, findings: Findings
) -> None:
    (findings.line, first), *rest = lines
    cases = _check_first_line(form, first, findings)
    if cases is None:
        cases = (len(rest) + 1) // 2
    total, count = 0, None
    for index, (findings.line, line) in enumerate(rest[: 2 * cases]):
        findings.case = index // 2 + 1
        if index % 2 == 0:
            count = _check_count_line(form.count, line, findings)
            total += count or 0
            continue
        words = line.split()
        if count is not None and len(words) != count:
            findings.add(
                "row-length",
                _(
                    "the line holds {numbers}, but {name} is {size}",
                    numbers=amounts.of_numbers(len(words)),
                    name=form.count.name,
                    size=count,
                ),
            )
        row = _parse_integers(words, findings)
        findings.check_range(form.value, row)
        findings.check_rules([rule for rule in form.rules if not rule.on_parameters], row)
    findings.case = None
    if form.total and total:
        findings.check_range(form.total, [total])
    if len(rest) > 2 * cases:
        findings.line, line = rest[2 * cases]
        findings.add("extra-data", _("data after the last case, from {line}", line=quote(line)))
    elif len(rest) < 2 * cases and is_complete:
        findings.add(
            "cut-off",
            _(
                "{expected} expected, {found} found",
                expected=amounts.of_cases(cases),
                found=len(rest) // 2,
            ),
        )


def _check_first_line(form: Format, line: str, findings: Findings) -> int | None:
    """Returns the number of cases, if the line gives a usable one."""
    if form.cases:
        cases = _check_count_line(form.cases, line, findings)
        return cases if cases and cases > 0 else None
    words = line.replace("/", " ").split()
    if len(words) != len(form.parameters) or " / ".join(words) != " ".join(line.split()):
        findings.add(
            "first-line",
            _("the line must be `{shape}`, not {line}", shape=form.first_line(), line=quote(line)),
        )
    parameters = _parse_integers(words, findings)
    if len(parameters) == len(words) == len(form.parameters):
        for limit, parameter in zip(form.parameters, parameters, strict=True):
            findings.check_range(limit, [parameter])
        findings.check_rules([rule for rule in form.rules if rule.on_parameters], parameters)
    return 1


def _check_count_line(limit: Limit, line: str, findings: Findings) -> int | None:
    words = line.split()
    if len(words) > 1:
        findings.add(
            "count-line",
            _("{name} must be alone on its line, not {line}", name=limit.name, line=quote(line)),
        )
    numbers = _parse_integers(words[:1], findings)
    findings.check_range(limit, numbers)
    return numbers[0] if numbers else None


def _parse_integers(words: list[str], findings: Findings) -> list[int]:
    numbers = list(map(int, filter(_INTEGER.fullmatch, words)))
    if len(numbers) < len(words):
        bad_word = next(word for word in words if not _INTEGER.fullmatch(word))
        findings.add("not-a-number", why_not_a_number(bad_word))
    return numbers
