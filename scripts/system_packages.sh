#!/usr/bin/env bash
# Installs what pip cannot: system_packages.sh PYTHON python|system|latex|compilers
# Each level includes the one before it. If apt cannot be used, the script names what is missing.
set -eu
python=$1 level=$2

has() { command -v "$1" >/dev/null; }
run_python() { "$python" -c "import os, sys, sysconfig; $1" 2>/dev/null; }

# Lists the missing Debian packages: required ones in `needed`, and optional ones in `wanted`.
find_missing() {
  needed="" wanted=""
  run_python 'import ensurepip' || needed+=" python$version-venv"
  run_python 'os.stat(sysconfig.get_path("include") + "/Python.h")' || needed+=" python$version-dev"
  [[ $level != python ]] || return 0
  for program in make g++ npm curl openssl; do has "$program" || needed+=" $program"; done
  has fpc || wanted+=" fp-compiler"
  has pypy3 || wanted+=" pypy3"
  # Only Debian has this package. Elsewhere Playwright fetches a browser of its own.
  has "${CHROMIUM:-chromium}" || has chromium-browser || has google-chrome ||
    ! grep -qs '^ID=debian' /etc/os-release || needed+=" chromium"
  [[ $level != system ]] || return 0
  if [[ $level == compilers ]]; then
    has mcs || wanted+=" mono-mcs"
    has go || wanted+=" golang-go"
    has kotlinc || wanted+=" kotlin"
  fi
  has "${FIREFOX:-firefox}" || has firefox-esr || wanted+=" firefox-esr"
  has dpkg-query || ! has lualatex || return 0
  for name in texlive-{latex-extra,luatex,plain-generic,fonts-recommended} fonts-cmu; do
    dpkg-query -W -f '${Status}' "$name" 2>/dev/null | grep -q 'ok installed' || wanted+=" $name"
  done
}

version=$(run_python 'assert sys.version_info >= (3, 11); print(sysconfig.get_python_version())') ||
  { echo "Install Python 3.11 or later, or set PYTHON to one." >&2 && exit 1; }
find_missing
if [[ $needed$wanted ]] && has apt-get; then
  echo "Installing with apt:$needed$wanted"
  apt="env DEBIAN_FRONTEND=noninteractive apt-get -qq"
  ((EUID == 0)) || apt="sudo $apt"
  $apt update || true # one broken source need not stop the others
  # shellcheck disable=SC2086
  $apt install --no-install-recommends $needed $wanted >/dev/null || true
  find_missing
fi
# Debian has no .NET, and its Go and Kotlin are old. The tests run both the old and the new.
if [[ $level == compilers && ! -e build/compilers/.ready ]]; then
  if has micromamba; then
    echo "Installing .NET, Go and Kotlin into build/compilers"
    micromamba create -qy -p "$PWD/build/compilers" -c conda-forge dotnet-sdk=10 go-nocgo=1 kotlin=2
    touch build/compilers/.ready
  else
    has dotnet || wanted+=" dotnet-sdk"
  fi
fi
[[ -z $wanted ]] || echo "The tests that need these are skipped:$wanted" >&2
[[ -z $needed ]] || { echo "Install these, by Debian's names, and try again:$needed" >&2 && exit 1; }
