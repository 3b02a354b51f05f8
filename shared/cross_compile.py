"""Compiles the packages of the current folder in place, with zig: cross_compile.py TARGET.

Only Python's headers come from the host. setuptools would add the host's compiler flags.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension

from extensions import GCC_FLAGS, extensions, translate

# Code may choose faster instructions at run time. It must ask with <cpuid.h>: in a library that
# zig has linked, __builtin_cpu_supports("avx2") gives 0 even where the CPU has it.
FLAGS = [
    *GCC_FLAGS,  # these include an -O, without which zig adds its sanitizer
    *("-shared", "-fPIC", "-s", "-mcpu=baseline", "-DNDEBUG", "-fwrapv"),
    *("-Xclang", "-O3", "-fomit-frame-pointer"),  # zig reads a plain -O3 as -O2
]


def main(target: str) -> None:
    host_headers = Path(sysconfig.get_path("include"))
    if not (host_headers / "Python.h").exists():
        sys.exit(
            f"Python.h is not in {host_headers}: install Python's headers, such as python3-dev"
        )
    with TemporaryDirectory() as scratch:
        headers = Path(scratch, "include")
        shutil.copytree(host_headers, headers, ignore=shutil.ignore_patterns("pyconfig.h"))
        shutil.copy(Path(__file__).with_name("pyconfig.h"), headers)
        os.environ["ZIG_LOCAL_CACHE_DIR"] = scratch
        zig = [sys.executable, "-m", "ziglang", "cc", "-target", target, *FLAGS, f"-I{headers}"]
        if target.endswith("macos"):
            zig += ["-undefined", "dynamic_lookup"]  # Python's functions are found at import
        modules = extensions(Path())
        translate(modules, scratch)
        commands = [zig + compiler_arguments(module) for module in modules]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            failed = any(pool.map(subprocess.call, commands))
    sys.exit(failed)


def compiler_arguments(module: Extension) -> list[str]:
    return [
        *(f"-I{folder}" for folder in module.include_dirs),
        *(f"-D{name}={value}" for name, value in module.define_macros),
        *map(str, module.sources),
        *("-o", module.name.replace(".", "/") + ".abi3.so"),
    ]


if __name__ == "__main__":
    main(sys.argv[1])
