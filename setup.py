"""Builds the compiled modules, or none of them where there is no working C compiler."""

import os
import runpy
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

# "required" fails the build rather than fall back; "checked" adds bounds and overflow checks.
MODE = os.environ.get("ANSWERKEY_BUILD", "optional")


class AllOrNothing(build_ext):
    def run(self) -> None:
        self.force, self.parallel = True, os.cpu_count()
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            if MODE != "optional":
                raise
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []
            print(f"answerkey will run uncompiled: {error}", file=sys.stderr)


extensions = runpy.run_path("shared/extensions.py")["extensions"]
scratch = Path("build", f"setup-{MODE}")
setup(
    ext_modules=extensions([Path("shared"), Path("tools")], scratch / "c", MODE == "checked"),
    cmdclass={"build_ext": AllOrNothing},
    options={"bdist_wheel": {"py_limited_api": "cp311"}, "build": {"build_base": str(scratch)}},
)
