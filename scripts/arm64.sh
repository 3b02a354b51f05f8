#!/usr/bin/env bash
# `make arm64`: builds the layer for arm64, and runs the library's tests on it under qemu.
# qemu and an arm64 Python are unpacked from Debian's packages into build/. Nothing is installed.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$PWD/build/arm64 python=${PYTHON:-python3}

# unpack ARCHITECTURE PACKAGE FOLDER: extracts a package and its dependencies into the folder.
unpack() {
  local state=$work/apt-$1
  mkdir -p "$state"/{lists,archives}/partial
  touch "$state/status"
  local apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1"
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state")
  "${apt[@]}" update
  "${apt[@]}" install --download-only --no-install-recommends "$2"
  for package in "$state"/archives/*.deb; do dpkg -x "$package" "$work/$3"; done
  rm -r "$state"
}

if [[ ! -x $work/python ]]; then
  unpack "$(dpkg --print-architecture)" qemu-user-static qemu
  unpack arm64 python3 sysroot
  # -0 makes this file sys.executable, so that the tests' child processes run under qemu too.
  cat >"$work/python" <<'WRAPPER'
#!/bin/sh
work=$(dirname "$0")
export PYTHONHOME="$work/sysroot/usr"
exec "$work/qemu/usr/bin/qemu-aarch64-static" -L "$work/sysroot" -0 "$0" "$PYTHONHOME/bin/python3" "$@"
WRAPPER
  chmod +x "$work/python"
fi

rm -rf "$work/layer" "$work/pytest"
version=$("$work/python" -c 'import sysconfig; print(sysconfig.get_python_version())')
.venvs/dev/bin/pip install --quiet --disable-pip-version-check --target "$work/pytest" \
  --only-binary=:all: --python-version "$version" --platform=manylinux{2014,_2_28}_aarch64 \
  --constraint requirements/dev.txt pytest pytest-{timeout,xdist} hypothesis rich
LAYER_ARCHITECTURE=arm64 "$python" shared/build_layer.py "$work/layer" tools/answerkey_tools
EXPECT_BUILD=compiled PYTHONPATH=$work/layer/python:$work/pytest \
  "$work/python" -m pytest -q -n auto tests/library
