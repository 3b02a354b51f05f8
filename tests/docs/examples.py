"""Runs the `console` blocks of a page, and compares each command's output with the page's."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from typing import NamedTuple

from tests.support.command import COMMAND
from tests.support.files import ROOT


class Example(NamedTuple):
    command: str
    output: str  # `...` stands for any text


def examples_in(page, title=None):
    """A command starts with `$ `, and goes on after a backslash at the end of a line."""
    fence = re.escape(f'```console title="{title}"' if title else "```console")
    blocks = re.findall(rf"^{fence}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    entries = r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)"
    return [Example(*one) for block in blocks for one in re.findall(entries, block, re.MULTILINE)]


def make_checkout(folder):
    """Copies the files that the examples read. Returns an environment with the command in it."""
    for name in ("examples", "samples", "events"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "bin").mkdir()
    (folder / "bin/answerkey").write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    (folder / "bin/answerkey").chmod(0o755)
    path = f"{folder / 'bin'}:{os.environ['PATH']}"
    return os.environ | {"PATH": path, "XDG_CACHE_HOME": str(folder / "cache")}


def check(example, folder, environment):
    """A command must exit 0, unless a comment after it says `# exits N`."""
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", example.command],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    stated = re.search(r"# exits (\d+)", example.command)
    report = f"$ {example.command}\n{done.stdout}"
    assert done.returncode == (int(stated[1]) if stated else 0), report
    loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(example.output, done.stdout, loosely), report
