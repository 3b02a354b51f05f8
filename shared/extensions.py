"""What Cython compiles, and how. Both the package's setup.py and the layer's recipe use this."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension

STABLE_ABI = "0x030B0000"  # one build loads on Python 3.11 and every later version


def extensions(root: Path, generated: Path, *, checked: bool = False) -> list[Extension]:
    """Every `.pyx`, and every `.py` with a `.pxd` beside it. `checked` makes mistakes raise."""
    package = root / "answerkey"
    sources = [*package.rglob("*.pyx"), *(pxd.with_suffix(".py") for pxd in package.rglob("*.pxd"))]
    modules = [
        Extension(
            ".".join(source.relative_to(root).with_suffix("").parts),
            [source.as_posix()],
            include_dirs=[source.parent.as_posix()],
            define_macros=[("Py_LIMITED_API", STABLE_ABI)],
            py_limited_api=True,
            extra_compile_args=[] if os.name == "nt" else ["-O3", "-g0"],
        )
        for source in sorted(sources)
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
        include_path=[str(root)],
        compiler_directives=directives,
        force=True,
        quiet=True,
    )
    return compiled
