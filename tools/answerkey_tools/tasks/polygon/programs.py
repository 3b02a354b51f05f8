"""The programs that `problem.xml` names, each with the package's headers."""

import re
from dataclasses import replace
from shutil import which

from answerkey.quoting import quote
from answerkey_tools.judge.source import Source
from answerkey_tools.tasks.package import Context, unsupported
from answerkey_tools.tasks.package_tools import JuryProgram, jury_program
from answerkey_tools.tasks.polygon.settings import PolygonSettings, ProgramEntry
from answerkey_tools.tasks.sources import contents_of, headers_in, source_of

_PYTHON_2 = re.compile(r"python\.(pypy)?2")


def tool_of(
    context: Context, settings: PolygonSettings, role: str, entry: ProgramEntry
) -> JuryProgram:
    """It is built with the package's own `testlib.h`. Its binary is for Windows."""
    files = context.files
    if _PYTHON_2.match(entry.kind):
        raise unsupported(f"Python 2, for the {role} {quote(entry.path, 200)}")
    files.path(entry.path)
    resources = [name for name in settings.resources if name in files]
    beside = files.children(entry.path.rpartition("/")[0])
    headers = headers_in(files, [*beside, *resources], context.languages)
    return jury_program(context, role, entry.path, {**headers, **contents_of(files, entry.path)})


def solution_of(context: Context, entry: ProgramEntry) -> Source:
    context.files.path(entry.path)
    source = source_of(entry.path, contents_of(context.files, entry.path), context.languages)
    if _PYTHON_2.match(entry.kind):
        return replace(source, language=None)
    pypy = context.languages.by_key["pypy"]
    return replace(source, language=pypy) if "pypy" in entry.kind and which(pypy.tool) else source
