"""What solutions to a problem are held to."""

from dataclasses import dataclass

from answerkey.problems import Problem
from answerkey_tools.judge.runner import Limits


@dataclass(frozen=True)
class Rules:
    problem: Problem
    seconds: float
    megabytes: int
    sanitize: bool

    @staticmethod
    def of(
        problem: Problem,
        seconds: float | None = None,
        megabytes: int | None = None,
        *,
        sanitize: bool = False,
    ) -> "Rules":
        """A limit that is not given is the judge's."""
        return Rules(
            problem, seconds or problem.time_limit, megabytes or problem.memory_limit, sanitize
        )

    @property
    def limits(self) -> Limits:
        return Limits.of_judge(self.seconds, self.megabytes)
