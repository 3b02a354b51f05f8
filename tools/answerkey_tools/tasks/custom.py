"""Makes a task of a coach's own problem, which is a folder or a zip."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from posixpath import basename, dirname

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey.testsets.pairing import NoTestsError, pair_by_names
from answerkey_tools.digests import digest_of
from answerkey_tools.judge.errors import JudgeError
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.options import TaskOptions
from answerkey_tools.tasks.package import Package, PackageContext
from answerkey_tools.tasks.package_files import PackageFiles
from answerkey_tools.tasks.plain_text import PlainTextConverter
from answerkey_tools.tasks.timing import with_time_limit
from answerkey_tools.tasks.unzipping import unzip

_KATTIS_MARKERS = {"problem.yaml", "domjudge-problem.ini"}
_POLYGON_MARKER = "problem.xml"


def load_custom_task(
    path: Path,
    name: str,
    pool: Pool,
    folder: Path,
    options: TaskOptions,
    submissions: Sequence[Source],
) -> Task:
    """Reads a problem and settles its time limit. `folder` caches what is built and measured."""
    try:
        converter = PlainTextConverter(folder / "plain")
        root = path if path.is_dir() else unzip(path, folder / "unpacked")
        files = _find_package_files(root, converter, options)
        context = PackageContext(name, files, folder, pool, options.languages)
        package = _read_package(context)
        converter.delete_unused_copies()
        digest = digest_of(files.digest, [test.key for test in package.task.tests()])
        task = replace(
            package.task,
            title=package.task.title or name,
            notes=[_summary(package), *package.task.notes],
            digest=digest,
            megabytes=options.megabytes or package.task.megabytes,
            time_factors=options.time_factors,
        )
        task = with_time_limit(replace(package, task=task), context, options.seconds, submissions)
    except (InputError, JudgeError) as error:
        raise InputError(f"the problem {quote(str(path), 200)}: {error}") from None
    return options.apply_to(task, has_scoring=package.has_scoring)


def _summary(package: Package) -> str:
    tests = package.task.tests()
    return _(
        "Tests: {tests}. Samples among them: {samples}. Checker: {checker}.",
        tests=len(tests),
        samples=sum(not test.is_secret for test in tests),
        checker=", ".join(quote(name, 200) for name in package.checkers) or _("by words"),
    )


def _find_package_files(
    root: Path, converter: PlainTextConverter, options: TaskOptions
) -> PackageFiles:
    """Lists the problem's files. A package may be in a subfolder of `root`, as in most zips.

    A plain folder of tests is listed without the hand-ins, so that a student's `checker.py` is not
    taken for the checker. Hand-ins inside a package are its own submissions, so they are listed.
    """
    markers = {*_KATTIS_MARKERS, _POLYGON_MARKER}
    if any((root / name).exists() for name in markers):
        return PackageFiles(root, converter, options.output_paths)
    hand_in_folders = {path for path in options.hand_ins if path.is_dir()}
    files = PackageFiles(root, converter, options.output_paths | hand_in_folders)
    package_folders = sorted({dirname(name) for name in files.names if basename(name) in markers})
    if not package_folders:
        return files
    first = package_folders[0]
    if others := [folder for folder in package_folders[1:] if not folder.startswith(f"{first}/")]:
        raise InputError(
            f"it holds several problems, such as {quote(first, 200)} and "
            f"{quote(others[0], 200)}: give each by its own folder"
        )
    with suppress(NoTestsError):
        outside = pair_by_names(name for name in files.names if not name.startswith(f"{first}/"))
        if any(test.has_answer for test in outside.tests):
            raise InputError(f"it has tests, and also a package in {quote(first, 200)}: give one")
    return PackageFiles(files.root / first, converter, options.output_paths)


def _read_package(context: PackageContext) -> Package:
    """Imports only the reader that the format needs, so that a cached run starts quickly."""
    files = context.files
    if any(name in files for name in _KATTIS_MARKERS):
        from answerkey_tools.tasks.kattis.package import read
    elif _POLYGON_MARKER in files:
        from answerkey_tools.tasks.polygon.package import read
    elif any("/data/secret/" in f"/{name}" for name in files.names):
        raise InputError("it has `data/secret`, as a Kattis package does, but no `problem.yaml`")
    else:
        from answerkey_tools.tasks.folder import read
    return read(context)
