#!/usr/bin/env bash
# Builds in ./build, tests the tiling and calls the operator. Source the toolkit's set_env.sh first.
set -euo pipefail

cmake -S "$(dirname "$0")" -B build
cmake --build build
build/test_tiling
build/call
