"""The recipe must fail rather than ship a layer that would not work."""

import os
import runpy
import subprocess
import sys

import pytest

from tests.support.files import ROOT

RECIPE = ROOT / "shared/build_layer.py"
why_unloadable = runpy.run_path(RECIPE)["why_unloadable"]
X86_64 = b"\x7fELF".ljust(18, b"\0") + b"\x3e\0"


@pytest.mark.parametrize(
    ("library", "architecture", "cause"),
    [
        (b"\xcf\xfa\xed\xfe".ljust(20), "x86_64", "not built for x86_64 Linux"),
        (X86_64, "arm64", "not built for arm64 Linux"),
        (X86_64 + b"GLIBC_2.4\0GLIBC_2.38\0", "x86_64", "needs glibc 2.38"),
        (X86_64 + b"libc.musl-x86_64.so.1", "x86_64", "needs musl"),
    ],
)
def test_a_library_that_lambda_cannot_load(library, architecture, cause):
    assert cause in why_unloadable(library, architecture)


def test_a_failed_compile_fails_the_build(tmp_path):
    command = [sys.executable, RECIPE, "3.13", "host", tmp_path]
    built = subprocess.run(
        command, env={**os.environ, "CC": "false"}, capture_output=True, check=False
    )
    assert built.returncode == 1
    assert b"The layer cannot be built: compiling failed" in built.stderr
