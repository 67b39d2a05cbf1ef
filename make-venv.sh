#!/bin/sh
# make-venv.sh PYTHON FOLDER: an environment with pip, also where Python lacks ensurepip.
set -e
if "$1" -c 'import ensurepip' 2> /dev/null; then
    "$1" -m venv "$2"
elif command -v uv > /dev/null; then
    uv venv --quiet --seed --allow-existing --python "$1" "$2"
elif pip=$("$1" -c 'import pip; print(pip.__path__[0])' 2> /dev/null); then
    "$1" -m venv --without-pip "$2"
    "$2/bin/python" "$pip" install --quiet pip
else
    echo "$1 has neither ensurepip nor pip. Install uv, which needs no root:" \
        "https://docs.astral.sh/uv/getting-started/installation/" >&2
    exit 1
fi
