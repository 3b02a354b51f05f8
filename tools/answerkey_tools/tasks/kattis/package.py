"""Puts the parts of a Kattis package together."""

from collections.abc import Callable, Sequence
from posixpath import dirname

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey_tools.judge.checkers import Checker, Interactor
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.judge.testcase import Test
from answerkey_tools.tasks.kattis.data import CURRENT_KEYS, DataFolder, read_data
from answerkey_tools.tasks.kattis.includes import Includes
from answerkey_tools.tasks.kattis.legacy_scoring import LegacyScoringReader
from answerkey_tools.tasks.kattis.scoring import read_scoring
from answerkey_tools.tasks.kattis.settings import FormatVersion, KattisSettings, read_settings
from answerkey_tools.tasks.kattis.submissions import find_submissions
from answerkey_tools.tasks.kattis.validators import (
    CombinedValidator,
    Validator,
    default_validator,
    token_checker_for,
)
from answerkey_tools.tasks.package import (
    Package,
    PackageContext,
    Scoring,
    output_limit,
    unsupported,
)
from answerkey_tools.tasks.package_tools import (
    PackageTool,
    is_program,
    make_tool,
    memoize_checker,
    once,
)
from answerkey_tools.tasks.sources import read_headers, read_program

_MIN_OUTPUT_LIMIT = 8 << 20  # This is the format's usual limit, in bytes.
_DOMJUDGE_SCORE_MARKER = b"@EXPECTED_SCORE@"


def read(context: PackageContext) -> Package:
    settings = read_settings(context.files)
    if context.files.is_folder("static_validator"):
        raise unsupported("a static validator")
    data = read_data(context.files, settings)
    accepted, wrong_in_time = _read_solutions(context, settings)
    scoring = _choose_scoring(context, settings, data, accepted)
    tests = list(scoring.tree.tests())
    solutions = [*accepted, *wrong_in_time]
    if settings.constants:  # Every submission of the package may use them.
        solutions = [submission.read_source(context) for submission in find_submissions(context)]
    validators = _read_validators(context, settings) if settings.has_validator else []
    secret = data.folders[-1]
    asks_to_show = any(folder.settings.get("full_feedback") for folder in secret.walk())
    note = _("It asks to show secret tests, which needs --show-tests.")
    task = Task(
        name=context.name,
        title=settings.title,
        notes=[note] if asks_to_show else [],
        seconds=0,  # `with_time_limit` sets the real limit.
        megabytes=settings.megabytes,
        output_bytes=settings.output_bytes or output_limit(tests, _MIN_OUTPUT_LIMIT),
        groups=scoring.groups,
        scoring=lambda _groups, _tests: scoring.tree,
        full_points=scoring.max_points,
        tests=lambda: tests,
        checker=_checker_builder(validators, settings, tests),
        is_interactive=settings.is_interactive,
        has_driver=context.files.is_folder("include"),
        adapt=Includes(context, settings, solutions).adapt,
    )
    return Package(
        task=task,
        time_rule=settings.time_rule,
        has_scoring=settings.is_scoring,
        checkers=[tool.name for tool in validators],
        accepted=accepted,
        wrong_in_time=wrong_in_time,
    )


def _read_solutions(
    context: PackageContext, settings: KattisSettings
) -> tuple[list[Source], list[Source]]:
    """Returns the solutions that must pass, and the wrong ones that must still finish in time."""
    timed = [entry for entry in find_submissions(context) if entry.bounds_time_limit]
    accepted = [entry.read_source(context) for entry in timed if entry.label == "accepted"]
    if settings.version is not FormatVersion.CURRENT or settings.time_rule.stated:
        return accepted, []
    return accepted, [entry.read_source(context) for entry in timed if entry.label != "accepted"]


def _choose_scoring(
    context: PackageContext, settings: KattisSettings, data: DataFolder, accepted: Sequence[Source]
) -> Scoring:
    """Chooses by the keys in use, since real packages in the draft format have the legacy keys."""
    has_current_keys = any(CURRENT_KEYS & folder.settings.keys() for folder in data.walk())
    if settings.version is FormatVersion.CURRENT or has_current_keys:
        return read_scoring(data, is_scoring=settings.is_scoring)
    graders = _read_tools(context, settings, "graders", "grader")
    if len(graders) > 1:
        raise InputError("`graders` has several programs: keep one")
    grader = graders[0] if graders else None
    has_marker = any(_DOMJUDGE_SCORE_MARKER in source.code for source in accepted)
    is_domjudge = settings.is_scoring and has_marker
    return LegacyScoringReader(settings, context.pool, grader, is_domjudge).read(data)


def _read_validators(context: PackageContext, settings: KattisSettings) -> list[PackageTool]:
    tools = _read_tools(context, settings, "output_validators", "validator")
    if children := context.files.children("output_validator"):
        name = children[0] if len(children) == 1 else "output_validator"
        tools.append(_read_tool(context, settings, name, "validator"))
    if not tools:
        raise InputError("it needs an output validator of its own, and has none")
    if len(tools) > 1 and (settings.is_interactive or settings.is_scoring):
        raise unsupported("several validators in an interactive or a scoring problem")
    return tools


def _checker_builder(
    tools: Sequence[PackageTool], settings: KattisSettings, tests: Sequence[Test]
) -> Callable[[], Checker | Interactor]:
    if not tools:
        for test in tests:
            token_checker_for(test.arguments)  # A wrong flag must raise before any program runs.
        return lambda: default_validator
    limits = settings.validator_limits
    validators = [Validator(tool, limits, settings.validator_must_score) for tool in tools]

    def build_checker() -> Checker | Interactor:
        for tool in tools:
            tool.build()
        if settings.is_interactive:
            return validators[0]
        return memoize_checker(CombinedValidator(validators))

    return once(build_checker)


def _read_tools(
    context: PackageContext, settings: KattisSettings, folder: str, role: str
) -> list[PackageTool]:
    children = context.files.children(folder)
    if f"{folder}/build" in children or f"{folder}/run" in children:
        return [_read_tool(context, settings, folder, role)]
    names = [name for name in children if is_program(context, name)]
    return [_read_tool(context, settings, name, role) for name in names]


def _read_tool(
    context: PackageContext, settings: KattisSettings, name: str, role: str
) -> PackageTool:
    files = context.files
    siblings = files.children(dirname(name)) if name in files else []
    contents = {**read_headers(files, siblings, context.languages), **read_program(files, name)}
    expanded = {path: settings.expand_constants(data) for path, data in contents.items()}
    return make_tool(context, role, name, expanded)
