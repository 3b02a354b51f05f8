"""Reads the tools and solutions that `problem.xml` names."""

import re
from dataclasses import replace
from posixpath import dirname
from shutil import which

from answerkey.quoting import quote
from answerkey_tools.judge.source import Source
from answerkey_tools.tasks.package import PackageContext, unsupported
from answerkey_tools.tasks.package_tools import PackageTool, make_tool
from answerkey_tools.tasks.polygon.settings import PolygonSettings, ProgramEntry
from answerkey_tools.tasks.sources import make_source, read_headers, read_program

_PYTHON_2 = re.compile(r"python\.(pypy)?2")


def read_tool(
    context: PackageContext, settings: PolygonSettings, role: str, entry: ProgramEntry
) -> PackageTool:
    """Reads a tool's source and the package's headers, since the tool's binary is for Windows."""
    files = context.files
    if _PYTHON_2.match(entry.kind):
        raise unsupported(f"Python 2, for the {role} {quote(entry.path, 200)}")
    files.require_file(entry.path)
    resources = [name for name in settings.resources if name in files]
    siblings = files.children(dirname(entry.path))
    headers = read_headers(files, [*siblings, *resources], context.languages)
    return make_tool(context, role, entry.path, {**headers, **read_program(files, entry.path)})


def read_solution(context: PackageContext, entry: ProgramEntry) -> Source:
    context.files.require_file(entry.path)
    source = make_source(entry.path, read_program(context.files, entry.path), context.languages)
    if _PYTHON_2.match(entry.kind):
        return replace(source, language=None)
    pypy = context.languages.by_key["pypy"]
    return replace(source, language=pypy) if "pypy" in entry.kind and which(pypy.tool) else source
