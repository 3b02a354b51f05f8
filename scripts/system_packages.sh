#!/usr/bin/env bash
# Installs what the tests need and pip cannot give: system_packages.sh PYTHON [system|latex]
# Without apt or the right to use it, it names what is missing.
set -eu
python=${1:-python3} needed="" wanted=""

has() { command -v "$1" >/dev/null; }

for program in make g++ npm curl openssl; do has "$program" || needed+=" $program"; done
"$python" -c 'import ensurepip' 2>/dev/null || needed+=" python3-venv"
headers=$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))' 2>/dev/null || true)
[[ -f $headers/Python.h ]] || needed+=" python3-dev"

# Without these, the tests of the sandbox and of statements are skipped, and Playwright fetches
# a browser of its own.
has bwrap || wanted+=" bubblewrap"
if [[ ${2:-} == latex ]]; then
  for name in texlive-{latex-extra,luatex,plain-generic,fonts-recommended} fonts-cmu; do
    dpkg-query -W -f '${Status}' "$name" 2>/dev/null | grep -q 'ok installed' || wanted+=" $name"
  done
fi
has "${CHROMIUM:-chromium}" || has chromium-browser || has google-chrome ||
  ! grep -qs '^ID=debian' /etc/os-release || wanted+=" chromium"

[[ $needed$wanted ]] || exit 0
if has apt-get; then
  echo "Installing with apt:$needed$wanted"
  apt="env DEBIAN_FRONTEND=noninteractive apt-get -qq"
  ((EUID == 0)) || apt="sudo $apt"
  $apt update || true # one broken source need not stop the others
  # shellcheck disable=SC2086
  $apt install --no-install-recommends $needed $wanted >/dev/null && exit 0
  [[ -z $wanted ]] || echo "Going on without$wanted: the tests that need them are skipped." >&2
fi
[[ -z $needed ]] || { echo "Install these, by Debian's names, and try again:$needed" >&2 && exit 1; }
