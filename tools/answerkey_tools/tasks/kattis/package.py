"""Puts the parts of a Kattis package together."""

from collections.abc import Callable, Sequence

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey_tools.judge.cases import Test
from answerkey_tools.judge.checkers import Checker, Interactor
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.kattis.data import CURRENT_KEYS, DataFolder, read_data
from answerkey_tools.tasks.kattis.includes import Includes
from answerkey_tools.tasks.kattis.legacy_scoring import LegacyScoring
from answerkey_tools.tasks.kattis.scoring import scoring_of
from answerkey_tools.tasks.kattis.settings import FormatVersion, KattisSettings, read_settings
from answerkey_tools.tasks.kattis.submissions import submissions_in
from answerkey_tools.tasks.kattis.validators import AllOf, Validator, default_validator, tokens_by
from answerkey_tools.tasks.package import Context, Package, Scoring, output_limit, unsupported
from answerkey_tools.tasks.package_tools import (
    JuryProgram,
    is_program,
    jury_program,
    once,
    remembering,
)
from answerkey_tools.tasks.sources import contents_of, headers_in

_OUTPUT_BYTES = 8 << 20  # the format's usual limit
_DOMJUDGES_SCORE = b"@EXPECTED_SCORE@"


def read(context: Context) -> Package:
    settings = read_settings(context.files)
    if context.files.is_folder("static_validator"):
        raise unsupported("a static validator")
    data = read_data(context.files, settings)
    accepted, in_time = _solutions(context, settings)
    scoring = _scoring(context, settings, data, accepted)
    tests = list(scoring.tree.tests())
    own = [*accepted, *in_time]
    if settings.constants:
        own = [one.source(context) for one in submissions_in(context)]
    validators = _validators(context, settings) if settings.has_validator else []
    asks_to_show = any(one.settings.get("full_feedback") for one in data.folders[-1].walk())
    note = _("It asks to show secret tests, which needs --show-tests.")
    task = Task(
        name=context.name,
        title=settings.title,
        notes=[note] if asks_to_show else [],
        seconds=0,
        megabytes=settings.megabytes,
        output_bytes=settings.output_bytes or output_limit(tests, _OUTPUT_BYTES),
        groups=scoring.groups,
        scoring=lambda _groups, _tests: scoring.tree,
        full_points=scoring.max_points,
        tests=lambda: tests,
        checker=_checker(validators, settings, tests),
        is_interactive=settings.is_interactive,
        has_driver=context.files.is_folder("include"),
        adapt=Includes(context, settings, own).adapt,
    )
    return Package(
        task=task,
        timing=settings.timing,
        has_scoring=settings.is_scoring,
        checkers=[tool.name for tool in validators],
        accepted=accepted,
        in_time=in_time,
    )


def _solutions(context: Context, settings: KattisSettings) -> tuple[list[Source], list[Source]]:
    """Those that must pass, and the wrong ones that the time limit is also derived from."""
    timed = [one for one in submissions_in(context) if one.bounds_time_limit]
    accepted = [one.source(context) for one in timed if one.label == "accepted"]
    if settings.version is not FormatVersion.CURRENT or settings.timing.stated:
        return accepted, []
    return accepted, [one.source(context) for one in timed if one.label != "accepted"]


def _scoring(
    context: Context, settings: KattisSettings, data: DataFolder, accepted: Sequence[Source]
) -> Scoring:
    """Real drafts score by the legacy keys."""
    has_current_keys = any(CURRENT_KEYS & folder.settings.keys() for folder in data.walk())
    if settings.version is FormatVersion.CURRENT or has_current_keys:
        return scoring_of(data, is_scoring=settings.is_scoring)
    graders = _programs_in(context, settings, "graders", "grader")
    if len(graders) > 1:
        raise InputError("`graders` has several programs: keep one")
    is_domjudges = settings.is_scoring and any(_DOMJUDGES_SCORE in one.code for one in accepted)
    return LegacyScoring(settings, context.pool, next(iter(graders), None), is_domjudges).of(data)


def _validators(context: Context, settings: KattisSettings) -> list[JuryProgram]:
    tools = _programs_in(context, settings, "output_validators", "validator")
    if context.files.is_folder(folder := "output_validator"):
        children = context.files.children(folder)
        tools.append(_program(context, settings, children[0] if len(children) == 1 else folder))
    if not tools:
        raise InputError("it needs an output validator of its own, and has none")
    if len(tools) > 1 and (settings.is_interactive or settings.is_scoring):
        raise unsupported("several validators in an interactive or a scoring problem")
    return tools


def _checker(
    tools: Sequence[JuryProgram], settings: KattisSettings, tests: Sequence[Test]
) -> Callable[[], Checker | Interactor]:
    if not tools:
        for test in tests:
            tokens_by(test.arguments)  # a wrong flag must show before any program runs
        return lambda: default_validator
    limits = settings.validator_limits
    validators = [Validator(tool, limits, settings.validator_must_score) for tool in tools]

    def built() -> Checker | Interactor:
        for tool in tools:
            tool.program()
        return validators[0] if settings.is_interactive else remembering(AllOf(validators))

    return once(built)


def _programs_in(
    context: Context, settings: KattisSettings, folder: str, role: str
) -> list[JuryProgram]:
    names = context.files.children(folder)
    if {f"{folder}/build", f"{folder}/run"} & set(names):
        names = [folder]
    return [_program(context, settings, name, role) for name in names if is_program(context, name)]


def _program(
    context: Context, settings: KattisSettings, name: str, role: str = "validator"
) -> JuryProgram:
    files = context.files
    beside = files.children(name.rpartition("/")[0]) if name in files else []
    contents = {**headers_in(files, beside, context.languages), **contents_of(files, name)}
    filled = {path: settings.filled(data) for path, data in contents.items()}
    return jury_program(context, role, name, filled)
