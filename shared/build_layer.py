"""Builds the Lambda layer: build_layer.py FOLDER [EXTRA_PACKAGE ...].

The runtime and the architecture are the template's. For tests, LAYER_ARCHITECTURE names another
architecture, or `host`, which builds for this machine as the local stack needs.
"""

from __future__ import annotations  # so that an old Python reaches the version check in `main`

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

HERE = Path(__file__).resolve().parent
MACHINES = {"x86_64": "x86_64", "arm64": "aarch64"}  # maps Lambda's names to zig's and pip's
LAMBDA_SYSTEM = "linux-gnu.2.34"  # Amazon Linux 2023 has glibc 2.34
SELF_TEST = """
import sys
sys.path.insert(0, sys.argv[1])
import answerkey.aws.handler, answerkey.aws.http
for name in answerkey.problems.names():
    for given, answer in answerkey.problems.load(name).samples:
        assert answerkey.solve(name, given) == answer.encode(), f"{name} is wrong"
assert answerkey.COMPILED or sys.argv[2] == "source", "the compiled modules were not loaded"
"""


def main(folder: str, *extra_packages: str) -> None:
    if sys.version_info < (3, 11):  # SAM runs whichever python3 is first on PATH
        newer = next(filter(None, map(find_python, ("3.13", "3.12", "3.11", "3.14"))), None)
        if not newer:
            fail(
                f"it needs Python 3.11 or later, and found {platform.python_version()}: install "
                "Python 3.13 (on macOS, `brew install python@3.13`), or set PYTHON to one"
            )
        sys.exit(subprocess.call([newer, __file__, folder, *extra_packages]))
    runtime, target = choose_target((HERE.parent / "template.yaml").read_text("utf-8"))
    layer = Path(folder, "python").resolve()
    for package in (HERE / "answerkey", *map(Path, extra_packages)):
        skipped = shutil.ignore_patterns("__pycache__", "*.so", "solutions")
        shutil.copytree(package, layer / package.name, ignore=skipped)
    runtime_python = find_python(runtime)
    self_test = [runtime_python or sys.executable, "-BIS", "-c", SELF_TEST, str(layer)]
    with tempfile.TemporaryDirectory() as scratch:
        run("making a virtual environment", sys.executable, "-m", "venv", scratch)
        python = str(Path(scratch, "Scripts" if os.name == "nt" else "bin", "python"))
        install(python, "requirements.txt", f"--target={layer}", *wheel_options(runtime, target))
        shutil.rmtree(layer / "bin", ignore_errors=True)
        if target != host_target():  # the compiled modules will not load here, so test their source
            run("testing the layer's source", *self_test, "source")
        install(python, "requirements-build.txt")
        install(python, "requirements-zig.txt")
        run("compiling", python, "-B", str(HERE / "cross_compile.py"), target, folder=layer)
    for source in layer.glob("answerkey*/**/*.*"):
        if source.suffix in {".pxd", ".pyx", ".h"}:
            source.unlink()
    if runtime_python:  # bytecode is the same on every machine
        # /opt is read-only and a zip rounds file times, so the bytecode must not depend on them.
        options = ["--invalidation-mode=unchecked-hash", f"-s{layer}", "-p/opt/python", str(layer)]
        run("writing bytecode", runtime_python, "-m", "compileall", "-qf", "-j0", *options)
    else:
        print(f"Python {runtime} is missing: without bytecode, starts are slow", file=sys.stderr)
    if target == host_target():
        run("testing the layer", *self_test, "compiled")


def choose_target(template: str) -> tuple[str, str]:
    """Reads Python's version and zig's target from the template, since SAM passes on neither."""
    [runtime] = re.findall(r"&runtime +python([\d.]+)", template)
    [architecture] = re.findall(r"&architecture +(\w+)", template)
    architecture = os.environ.get("LAYER_ARCHITECTURE", architecture)
    if architecture == "host":
        return runtime, host_target()
    if architecture not in MACHINES:
        fail(f"the architecture is {architecture}, and Lambda has {' and '.join(MACHINES)}")
    return runtime, f"{MACHINES[architecture]}-{LAMBDA_SYSTEM}"


def host_target() -> str:
    """Returns zig's target for this machine."""
    has_glibc = platform.libc_ver()[0] == "glibc"
    system = LAMBDA_SYSTEM if has_glibc else sys.platform.replace("darwin", "macos")
    return f"{MACHINES.get(platform.machine(), platform.machine())}-{system}"


def wheel_options(runtime: str, target: str) -> list[str]:
    machine, _, system = target.partition("-")
    tags = ["manylinux2014", "manylinux_2_28", "manylinux_2_34"] if system == LAMBDA_SYSTEM else []
    return [f"--python-version={runtime}", *(f"--platform={tag}_{machine}" for tag in tags)]


def install(python: str, requirements: str, *options: str) -> None:
    pip = [python, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", "--only-binary=:all:"]
    run(f"installing {requirements}", *pip, "-r", requirements, *options)


def find_python(runtime: str) -> str | None:
    """Looks on PATH, then where pyenv and uv keep versions that are not active."""
    name = f"python{runtime}"
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"), "versions")
    uv = Path.home() / ".local/share/uv/python"
    inactive = (str(path) for root in (pyenv, uv) for path in sorted(root.glob(f"*/bin/{name}")))
    for python in filter(None, (shutil.which(name), *inactive)):
        if subprocess.run([python, "-V"], capture_output=True, check=False).returncode == 0:
            return python
    return None


def run(step: str, *command: str, folder: Path = HERE) -> None:
    if subprocess.run(command, cwd=folder, check=False).returncode:
        fail(f"{step} failed")


def fail(cause: str) -> NoReturn:
    sys.exit(f"The layer cannot be built: {cause}")


if __name__ == "__main__":
    main(*sys.argv[1:])
