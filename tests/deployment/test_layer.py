"""The recipe builds for the template's target on any host, and fails rather than ship less."""

import os
import platform
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from tests.support.files import ROOT

RECIPE = runpy.run_path(ROOT / "shared/build_layer.py")
TEMPLATE = (ROOT / "template.yaml").read_text()
AARCH64 = 183  # in an ELF header


def for_architecture(name):
    return re.sub(r"&architecture \w+", f"&architecture {name}", TEMPLATE)


@pytest.mark.parametrize(("name", "machine"), [("x86_64", "x86_64"), ("arm64", "aarch64")])
def test_the_template_picks_the_target(name, machine):
    assert RECIPE["choose_target"](for_architecture(name)) == ("3.13", f"{machine}-linux-gnu.2.34")


def test_an_unknown_architecture_is_named():
    with pytest.raises(SystemExit, match="is aarch64, and Lambda has x86_64 and arm64"):
        RECIPE["choose_target"](for_architecture("aarch64"))


def test_a_mac_builds_for_lambda_unless_the_local_stack_asks(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    monkeypatch.setattr(platform, "libc_ver", lambda: ("", ""))
    for_lambda = RECIPE["choose_target"](for_architecture("x86_64"))
    assert "--platform=manylinux2014_x86_64" in RECIPE["wheel_options"](*for_lambda)
    monkeypatch.setenv("LAYER_ARCHITECTURE", "host")
    for_host = RECIPE["choose_target"](TEMPLATE)
    assert for_host == ("3.13", "aarch64-macos")
    assert RECIPE["wheel_options"](*for_host) == ["--python-version=3.13"]


def test_zig_optimises_whatever_the_hosts_compiler_takes():
    """Without an -O, zig builds with its sanitizer, which is several times slower."""
    program = "import cross_compile; print(*cross_compile.FLAGS)"
    flags = subprocess.check_output(
        [sys.executable, "-Bc", program], cwd=ROOT / "shared", text=True
    )
    assert "-O3" in flags.replace("-Xclang -O3", "").split()


@pytest.mark.parametrize("has_newer", [False, True])
def test_an_old_python_hands_over_or_says_what_to_install(tmp_path, has_newer):
    if has_newer:
        (tmp_path / "python3.12").write_text('#!/bin/sh\necho "ran with $2"')
        (tmp_path / "python3.12").chmod(0o755)
    if not (old := RECIPE["find_python"]("3.9")):
        pytest.skip("Python 3.9 is not installed")
    python = subprocess.check_output([old, "-c", "import sys; print(sys.executable)"]).strip()
    command, env = [python, "shared/build_layer.py", "out"], {"PATH": tmp_path, "HOME": tmp_path}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, check=False)
    if has_newer:
        assert (done.returncode, done.stdout) == (0, b"ran with out\n")
    else:
        assert (done.returncode, b"install Python 3.13" in done.stderr) == (1, True)


@pytest.mark.slow
def test_one_setting_builds_an_arm64_layer_without_the_hosts_compiler(tmp_path):
    for folder in ("shared", "functions"):
        shutil.copytree(ROOT / folder, tmp_path / "my project" / folder)
    (tmp_path / "my project/template.yaml").write_text(for_architecture("arm64"))
    env = {**os.environ, "PYTHON": sys.executable, "CC": "false", "LDSHARED": "false"}
    sam = [ROOT / ".venvs/sam/bin/sam", "build", "--build-dir", tmp_path / "built"]
    subprocess.run(sam, cwd=tmp_path / "my project", env=env, check=True)
    libraries = {path.name: path.read_bytes() for path in tmp_path.glob("built/**/*.so")}
    assert "digits.abi3.so" in libraries
    assert {library[18] for library in libraries.values()} == {AARCH64}
    versions = re.findall(rb"GLIBC_([\w.]+)", b"".join(libraries.values()))
    assert max(int(version.split(b".")[1]) for version in versions) <= 34
    [folder] = tmp_path.glob("built/SharedLayer/**/problems/coffee_break")
    assert [(folder / name).exists() for name in ("ru.md", "solutions")] == [True, False]
    assert "x86_64" not in (tmp_path / "built/template.yaml").read_text()


@pytest.mark.slow
def test_a_failed_compile_fails_the_build(tmp_path):
    shutil.copy(ROOT / "template.yaml", tmp_path)
    shared = shutil.copytree(ROOT / "shared", tmp_path / "shared")
    (shared / "pyconfig.h").write_text("#include <missing.h>\n")
    command = [sys.executable, shared / "build_layer.py", tmp_path / "layer"]
    built = subprocess.run(command, capture_output=True, check=False)
    assert built.returncode == 1
    assert b"missing.h" in built.stderr
    assert b"The layer cannot be built: compiling failed" in built.stderr
