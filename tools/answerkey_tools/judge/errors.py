"""The errors that leave a program not graded, which is different from failed."""

from answerkey_tools.errors import CallError


class NotGradedError(CallError):
    """Something that may be the machine's fault kept a program from being judged."""


class JudgeError(NotGradedError):
    """A package's own program, such as its checker, failed."""


class LanguageNotAllowedError(NotGradedError):
    """The problem takes no program in this language."""
