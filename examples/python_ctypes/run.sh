#!/usr/bin/env bash
# Builds in ./build and runs the script. Source the toolkit's set_env.sh first.
set -euo pipefail
: "${ASCEND_HOME_PATH:?source set_env.sh first}"

here=$(dirname "$0")
cmake -S "$here" -B build
cmake --build build
python3 "$here/clamp.py" build/lib/libclamp.so
