"""The errors that a user can cause, and the place in the input that each one names."""

from answerkey.messages import _


class InputError(ValueError):
    """An input that gets no answer. `line` and `case` count from 1, and are None if unknown.

    `code` names the kind of refusal. Programs branch on it, since the wording may change.
    """

    code = "bad_input"
    column: int | None = None  # where in its line the faulty word starts

    def __init__(self, reason: str, line: int | None = None, case: int | None = None) -> None:
        super().__init__(reason, line, case)
        self.reason = reason
        self.line = line
        self.case = case

    def __str__(self) -> str:
        return located(self.reason, self.line, self.case)

    def at_column(self, column: int) -> "InputError":
        self.column = column
        return self


class ArgumentError(InputError):
    """The input is fine, but an argument names a case, position or shape that does not exist."""

    code = "bad_argument"


class RecordError(ValueError):
    """A problem's record or folder is faulty, which only its author can mend."""


def located(reason: str, line: int | None, case: int | None) -> str:
    parts = (
        None if line is None else _("line {line}", line=line),
        None if case is None else _("case {case}", case=case),
    )
    place = ", ".join(filter(None, parts))
    return f"{place}: {reason}" if place else reason


def place_of(error: InputError) -> dict[str, int]:
    place = {"line": error.line, "case": error.case}
    return {name: number for name, number in place.items() if number is not None}
