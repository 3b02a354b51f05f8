"""A coach's own problem, in a folder or a zip, as a task."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from answerkey.errors import InputError
from answerkey.messages import _
from answerkey.quoting import quote
from answerkey.testsets.pairing import NoTestsError, pair_by_names
from answerkey_tools.digests import digest_of
from answerkey_tools.judge.errors import JudgeError
from answerkey_tools.judge.pool import Pool
from answerkey_tools.judge.source import Source
from answerkey_tools.judge.task import Task
from answerkey_tools.tasks.package import Context, Package
from answerkey_tools.tasks.package_files import PackageFiles
from answerkey_tools.tasks.plain_text import PlainFiles
from answerkey_tools.tasks.terms import Terms
from answerkey_tools.tasks.timing import with_time_limit
from answerkey_tools.tasks.unzipping import unzipped

_KATTIS, _POLYGON = {"problem.yaml", "domjudge-problem.ini"}, "problem.xml"


def task_at(
    path: Path, name: str, pool: Pool, folder: Path, terms: Terms, upcoming: Sequence[Source]
) -> Task:
    """What it builds and measures is kept in `folder`. `upcoming` are the programs to be graded."""
    try:
        plain = PlainFiles(folder / "plain")
        root = path if path.is_dir() else unzipped(path, folder / "unpacked")
        files = _files_of(root, plain, terms)
        context = Context(name, files, folder, pool, terms.languages)
        package = _read(context)
        plain.drop_unused()
        digest = digest_of(files.digest, [test.key for test in package.task.tests()])
        task = replace(
            package.task,
            title=package.task.title or name,
            notes=[_summary(package), *package.task.notes],
            digest=digest,
            megabytes=terms.megabytes or package.task.megabytes,
            time_factors=terms.time_factors,
        )
        task = with_time_limit(replace(package, task=task), context, terms.seconds, upcoming)
    except (InputError, JudgeError) as error:
        raise InputError(f"the problem {quote(str(path), 200)}: {error}") from None
    return terms.applied_to(task, has_scoring=package.has_scoring)


def _summary(package: Package) -> str:
    tests = package.task.tests()
    return _(
        "Tests: {tests}. Samples among them: {samples}. Checker: {checker}.",
        tests=len(tests),
        samples=sum(not test.is_secret for test in tests),
        checker=", ".join(quote(name, 200) for name in package.checkers) or _("by words"),
    )


def _files_of(root: Path, plain: PlainFiles, terms: Terms) -> PackageFiles:
    """A package may lie in a folder of its own, as in most zips.

    Hand-ins may lie in a plain folder, where a student's `checker.py` must not count. In a
    package they are its own submissions.
    """
    marks = {*_KATTIS, _POLYGON}
    if any((root / name).exists() for name in marks):
        return PackageFiles(root, plain, terms.written)
    files = PackageFiles(root, plain, terms.written | {*filter(Path.is_dir, terms.hand_ins)})
    paths = (name.rpartition("/") for name in files.names)
    if not (roots := sorted({folder for folder, _slash, name in paths if name in marks})):
        return files
    if others := [one for one in roots[1:] if not one.startswith(f"{roots[0]}/")]:
        raise InputError(
            f"it holds several problems, such as {quote(roots[0], 200)} and "
            f"{quote(others[0], 200)}: give each by its own folder"
        )
    with suppress(NoTestsError):
        beside = pair_by_names(name for name in files.names if not name.startswith(f"{roots[0]}/"))
        if any(test.has_answer for test in beside.tests):
            raise InputError(
                f"it has tests, and also a package in {quote(roots[0], 200)}: give one"
            )
    return PackageFiles(files.root / roots[0], plain, terms.written)


def _read(context: Context) -> Package:
    """Only the reader that is needed is imported, for a quick second run."""
    files = context.files
    if any(name in files for name in _KATTIS):
        from answerkey_tools.tasks.kattis.package import read
    elif _POLYGON in files:
        from answerkey_tools.tasks.polygon.package import read
    elif any("/data/secret/" in f"/{name}" for name in files.names):
        raise InputError("it has `data/secret`, as a Kattis package does, but no `problem.yaml`")
    else:
        from answerkey_tools.tasks.folder import read
    return read(context)
