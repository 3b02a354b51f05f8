"""Puts the parts of a Polygon package together."""

from dataclasses import replace

from answerkey.errors import InputError
from answerkey_tools.judge.checkers import Checker, Interactor
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.package import Context, Package, Timing, output_limit, pass_or_fail
from answerkey_tools.tasks.package_files import new_test
from answerkey_tools.tasks.package_tools import once, one_line, remembering
from answerkey_tools.tasks.polygon.building import TestBuilder
from answerkey_tools.tasks.polygon.programs import solution_of, tool_of
from answerkey_tools.tasks.polygon.scoring import scoring_of
from answerkey_tools.tasks.polygon.settings import read_settings
from answerkey_tools.tasks.testlib import OUTPUT_BYTES, Testlib, TestlibInteractor


def read(context: Context) -> Package:
    settings = read_settings(context.files.read("problem.xml"))
    if all(entry.is_sample for entry in settings.tests):
        raise InputError("it has no secret tests, so any program could pass")
    if not settings.checker:
        raise InputError("problem.xml names no checker")
    checker = tool_of(context, settings, "checker", settings.checker)
    entry = settings.interactor
    interactor = tool_of(context, settings, "interactor", entry) if entry else None
    built_tests = TestBuilder(context, settings, interactor).build()
    members = []
    for listed, found in zip(settings.tests, built_tests, strict=True):
        test = new_test(listed.input, *found, is_sample=listed.is_sample)
        shown = None if interactor else test.shown
        members.append((listed, replace(test, reason=one_line(listed.description), shown=shown)))
    own = scoring_of(members, settings.groups)
    scoring = own or pass_or_fail(test for _entry, test in members)
    tests = list(scoring.tree.tests())

    def built() -> Checker | Interactor:
        for tool in filter(None, [checker, interactor]):
            tool.program()
        check = remembering(Testlib(checker, settings.gives_percent))
        return TestlibInteractor(interactor, check, settings.gives_percent) if interactor else check

    task = Task(
        name=context.name,
        title=settings.title,
        seconds=settings.seconds,
        megabytes=settings.megabytes,
        output_bytes=output_limit(tests, OUTPUT_BYTES),
        groups=scoring.groups,
        scoring=lambda _groups, _tests: scoring.tree,
        full_points=scoring.max_points,
        tests=lambda: tests,
        checker=once(built),
        files=None if interactor else settings.files,
        is_interactive=bool(interactor),
    )
    return Package(
        task=task,
        timing=Timing(settings.seconds),
        has_scoring=bool(own),
        checkers=[tool.name for tool in (interactor, checker) if tool],
        accepted=[solution_of(context, entry) for entry in settings.accepted],
        answers_are_outputs=True,
    )
