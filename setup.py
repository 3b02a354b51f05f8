"""Builds the compiled modules, or none of them where there is no working C compiler."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import setup
from setuptools.errors import CCompilerError, ExecError, PlatformError

sys.path.insert(0, "shared")
from extensions import Compile, extensions

# "required" fails the build rather than fall back; "checked" adds bounds and overflow checks.
MODE = os.environ.get("ANSWERKEY_BUILD", "optional")


class AllOrNothing(Compile):
    checked = MODE == "checked"

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            if MODE != "optional":
                raise
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []
            print(f"answerkey will run uncompiled: {error}", file=sys.stderr)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:  # a folder that is used again would keep deleted files
        setup(
            ext_modules=extensions(Path("shared"), Path("tools")),
            cmdclass={"build_ext": AllOrNothing},
            options={"bdist_wheel": {"py_limited_api": "cp311"}, "build": {"build_base": scratch}},
        )
