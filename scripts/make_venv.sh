#!/bin/sh
# SPDX-License-Identifier: Apache-2.0
# Makes .venv with the Python given as the first argument.
set -eu
python=$1

"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
  echo "coprime needs Python 3.11 or later; name one with: make PYTHON=python3.11" >&2
  exit 1
}
# Debian keeps part of the standard library in a package of its own.
if ! "$python" -c 'import ensurepip' 2>/dev/null; then
  echo "This Python cannot make virtual environments: installing Debian's python3-venv." >&2
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root apt-get install -y -qq python3-venv
fi
"$python" -m venv .venv
