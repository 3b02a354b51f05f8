"""What Cython compiles, and how. Both the package's setup.py and the layer's recipe use this."""

import inspect
import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension

STABLE_ABI = "0x030B0000"  # one build loads on Python 3.11 and every later version

CODE_FLAGS = [(name, str(flag)) for name, flag in vars(inspect).items() if name.startswith("CO_")]


def extensions(roots: list[Path], generated: Path, checked: bool = False) -> list[Extension]:
    """Every `.pyx`, and every `.py` with a `.pxd` beside it. `checked` makes mistakes raise."""
    sources = {
        path.with_suffix(".py") if path.suffix == ".pxd" else path: root
        for root in roots
        for path in root.glob("answerkey*/**/*.p[xy][dx]")
    }
    modules = [
        Extension(
            ".".join(source.relative_to(root).with_suffix("").parts),
            [source.as_posix()],
            include_dirs=[source.parent.as_posix()],
            define_macros=[("Py_LIMITED_API", STABLE_ABI), *CODE_FLAGS],
            py_limited_api=True,
            extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0", "-Wno-unused-function"],
        )
        for source, root in sorted(sources.items())
    ]
    directives = {
        "language_level": 3,
        "annotation_typing": False,  # the annotations are for mypy; the C types are in the .pxd
        "auto_pickle": False,
        "cdivision": True,
        "wraparound": False,
        "boundscheck": checked,
        "initializedcheck": checked,
        "overflowcheck": checked,
    }
    compiled: list[Extension] = cythonize(  # type: ignore[no-untyped-call]
        modules,
        build_dir=str(generated),
        include_path=[str(root) for root in roots],
        compiler_directives=directives,
        force=True,
        quiet=True,
    )
    for module in compiled:
        for source in module.sources:
            _spare_inspect(Path(source))
    return compiled


def _spare_inspect(source: Path) -> None:
    """For the stable ABI, Cython imports `inspect` at load to read CODE_FLAGS, which takes as
    long as Python's own start. With the flags defined it reads nothing, so any module will do.
    """
    code = source.read_bytes()
    source.write_bytes(
        code.replace(
            b'inspect = PyImport_ImportModule("inspect")', b'inspect = PyImport_ImportModule("sys")'
        )
    )
