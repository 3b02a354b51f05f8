"""Puts the parts of a Polygon package together."""

from dataclasses import replace

from answerkey.errors import InputError
from answerkey_tools.judge.checkers import Checker, Interactor
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.package import (
    Package,
    PackageContext,
    TimeLimitRule,
    output_limit,
    pass_or_fail,
)
from answerkey_tools.tasks.package_files import make_package_test
from answerkey_tools.tasks.package_tools import memoize_checker, once, one_line
from answerkey_tools.tasks.polygon.building import TestBuilder
from answerkey_tools.tasks.polygon.programs import read_solution, read_tool
from answerkey_tools.tasks.polygon.scoring import read_scoring
from answerkey_tools.tasks.polygon.settings import read_settings
from answerkey_tools.tasks.testlib import MIN_OUTPUT_LIMIT, TestlibChecker, TestlibInteractor


def read(context: PackageContext) -> Package:
    settings = read_settings(context.files.read("problem.xml"))
    if all(entry.is_sample for entry in settings.tests):
        raise InputError("it has no secret tests, so any program could pass")
    if not settings.checker:
        raise InputError("problem.xml names no checker")
    checker_tool = read_tool(context, settings, "checker", settings.checker)
    interactor = None
    if settings.interactor:
        interactor = read_tool(context, settings, "interactor", settings.interactor)
    test_files = TestBuilder(context, settings, interactor).build()
    members = []
    for entry, (data, answer) in zip(settings.tests, test_files, strict=True):
        test = make_package_test(entry.input, data, answer, is_sample=entry.is_sample)
        shown = None if interactor else test.sample_files
        members.append(
            (entry, replace(test, reason=one_line(entry.description), sample_files=shown))
        )
    stated_scoring = read_scoring(members, settings.groups)
    scoring = stated_scoring or pass_or_fail(test for _entry, test in members)
    tests = list(scoring.tree.tests())

    def build_checker() -> Checker | Interactor:
        checker_tool.build()
        checker = memoize_checker(TestlibChecker(checker_tool, settings.gives_percent))
        if not interactor:
            return checker
        interactor.build()
        return TestlibInteractor(interactor, checker, settings.gives_percent)

    task = Task(
        name=context.name,
        title=settings.title,
        seconds=settings.seconds,
        megabytes=settings.megabytes,
        output_bytes=output_limit(tests, MIN_OUTPUT_LIMIT),
        groups=scoring.groups,
        scoring=lambda _groups, _tests: scoring.tree,
        full_points=scoring.max_points,
        tests=lambda: tests,
        checker=once(build_checker),
        files=None if interactor else settings.files,
        is_interactive=bool(interactor),
    )
    return Package(
        task=task,
        time_rule=TimeLimitRule(settings.seconds),
        has_scoring=bool(stated_scoring),
        checkers=[tool.name for tool in (interactor, checker_tool) if tool],
        accepted=[read_solution(context, entry) for entry in settings.accepted],
        answers_are_outputs=True,
    )
