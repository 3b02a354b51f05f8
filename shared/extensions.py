"""Finds the modules that Cython compiles, and builds them: extensions.py FOLDER [--checked].

As a script, it compiles the packages of the current folder into FOLDER.
setup.py and cross_compile.py use it too.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

STABLE_ABI = "0x030B0000"  # one build loads on Python 3.11 and every later version
SUPPORT_MODULE = "answerkey._cython"  # Cython's support code, shared by all the modules
GCC_FLAGS = ["-O3", "-g0", "-Wno-unused-function"]  # clang and zig take them too


def extensions(*roots: Path) -> list[Extension]:
    """Lists the support module, every `.pyx`, and every `.py` with a `.pxd` beside it."""
    sources: dict[str, list[Path]] = {SUPPORT_MODULE: []}
    for root in roots:
        for path in sorted(root.glob("answerkey*/**/*.p[xy][dx]")):
            name = ".".join(path.relative_to(root).with_suffix("").parts)
            sources[name] = [path.with_suffix(".py") if path.suffix == ".pxd" else path]
    return [
        Extension(
            name,
            [path.as_posix() for path in paths],
            include_dirs=[path.parent.as_posix() for path in paths],
            define_macros=[("Py_LIMITED_API", STABLE_ABI)],
            py_limited_api=True,
        )
        for name, paths in sources.items()
    ]


def translate(modules: list[Extension], folder: str, checked: bool = False) -> None:
    """Writes each module's C into `folder`, and makes that its source."""
    directives = {
        "language_level": 3,
        "annotation_typing": False,  # the annotations are for mypy; the C types are in the .pxd
        "auto_pickle": False,
        "cdivision": True,
        "wraparound": False,
        **dict.fromkeys(["boundscheck", "initializedcheck", "overflowcheck"], checked),
    }
    translated = cythonize(  # type: ignore[no-untyped-call]
        modules,
        build_dir=folder,
        compiler_directives=directives,
        shared_utility_qualified_name=SUPPORT_MODULE,
        nthreads=os.cpu_count(),
        quiet=True,
    )
    for module, c_module in zip(modules, translated, strict=True):
        module.sources = c_module.sources
        if checked:  # the last flag is needed because Cython's check treats a pointer as an integer
            module.extra_compile_args += ["-fno-wrapv", "-ftrapv", "-Wno-int-conversion"]


class Compile(build_ext):
    """Runs Cython only when modules are built, and not each time that pip reads setup.py."""

    checked = False  # makes a bad index or an overflow raise

    def run(self) -> None:
        self.force = True
        self.parallel = os.cpu_count()
        with TemporaryDirectory() as self.build_temp:
            translate(self.extensions, self.build_temp, self.checked)
            super().run()

    def build_extension(self, module: Extension) -> None:
        if self.compiler.compiler_type != "msvc":
            module.extra_compile_args += GCC_FLAGS
        super().build_extension(module)


if __name__ == "__main__":
    Compile.checked = "--checked" in sys.argv
    command = ["--quiet", "build_ext", f"--build-lib={sys.argv[1]}"]
    setup(ext_modules=extensions(Path()), cmdclass={"build_ext": Compile}, script_args=command)
