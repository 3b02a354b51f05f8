"""Builds the Lambda layer: build_layer.py RUNTIME ARCHITECTURE FOLDER.

If the layer does not load, or loads uncompiled, the build fails here rather than later on AWS.
The architecture `host` builds for this machine, and is meant only for the local stack.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
MACHINES = {"x86_64": ("x86_64", 62), "arm64": ("aarch64", 183)}  # the name, and ELF's number
GLIBC = 34  # Amazon Linux 2023 has 2.34

SELF_TEST = """
import sys
sys.path.insert(0, sys.argv[1])
import answerkey.aws.handler, answerkey.aws.http
for name in answerkey.problems.names():
    for given, answer in answerkey.problems.load(name).samples:
        assert answerkey.solve(name, given) == answer.encode(), f"{name} is wrong"
assert answerkey.COMPILED, "the compiled modules were not loaded"
"""


def main(runtime: str, architecture: str, folder: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - SAM runs whichever python3 is first on PATH
        fail("it needs Python 3.11 or later: set PYTHON to one")
    portable = architecture != "host"
    if portable and (sys.platform, platform.machine()) != ("linux", MACHINES[architecture][0]):
        fail(f"this is not {architecture} Linux: use `sam build --use-container`")
    layer = Path(folder, "python").resolve()
    wheels = [f"--python-version={runtime}"]
    if portable:
        wheels += [f"--platform=manylinux2014_{MACHINES[architecture][0]}"]
    with tempfile.TemporaryDirectory() as scratch:
        run("making a virtual environment", sys.executable, "-m", "venv", scratch)
        python = f"{scratch}/bin/python"
        install(python, "requirements-build.txt")
        install(python, "requirements.txt", "--only-binary=:all:", f"--target={layer}", *wheels)
        shutil.rmtree(layer / "bin", ignore_errors=True)
        skipped = shutil.ignore_patterns("__pycache__", "*.so", "*.pxd", "*.pyx", "*.h")
        shutil.copytree(HERE / "answerkey", layer / "answerkey", ignore=skipped)
        run("compiling", python, "extensions.py", str(layer))
    if portable:
        for library in layer.rglob("*.so"):
            if fault := why_unloadable(library.read_bytes(), architecture):
                fail(f"{library.name} {fault}: use `sam build --use-container`")
    target = find_python(runtime)
    if target:
        # /opt is read-only and a zip rounds file times, so the bytecode must not depend on them.
        options = ["--invalidation-mode=unchecked-hash", f"-s{layer}", "-p/opt/python"]
        run("writing bytecode", target, "-m", "compileall", "-qf", "-j0", *options, str(layer))
    else:
        print(f"Python {runtime} is missing: without bytecode, starts are slow", file=sys.stderr)
    run("testing the layer", target or sys.executable, "-BIS", "-c", SELF_TEST, str(layer))


def install(python: str, requirements: str, *options: str) -> None:
    pip = [python, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    run(f"installing {requirements}", *pip, "-r", requirements, *options)


def why_unloadable(library: bytes, architecture: str) -> str | None:
    machine = int.from_bytes(library[18:20], "little")
    if library[:4] != b"\x7fELF" or machine != MACHINES[architecture][1]:
        return f"is not built for {architecture} Linux"
    if b"libc.musl" in library:
        return "needs musl, and Lambda has glibc"
    needed = max(map(int, re.findall(rb"GLIBC_2\.([0-9]+)", library)), default=0)
    return f"needs glibc 2.{needed}, and Lambda has 2.{GLIBC}" if needed > GLIBC else None


def find_python(runtime: str) -> str | None:
    """Looks on PATH, then where pyenv and uv keep versions that are not active."""
    name = f"python{runtime}"
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"), "versions")
    uv = Path.home() / ".local/share/uv/python"
    kept = (str(path) for root in (pyenv, uv) for path in sorted(root.glob(f"*/bin/{name}")))
    for python in filter(None, (shutil.which(name), *kept)):
        if subprocess.run([python, "-V"], capture_output=True, check=False).returncode == 0:
            return python
    return None


def run(step: str, *command: str) -> None:
    if subprocess.run(command, cwd=HERE, check=False).returncode:
        fail(f"{step} failed")


def fail(cause: str) -> None:
    sys.exit(f"The layer cannot be built: {cause}")


if __name__ == "__main__":
    main(*sys.argv[1:])
