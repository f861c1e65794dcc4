#!/usr/bin/env bash
# Builds in the current folder and runs. Source the toolkit's set_env.sh first.
set -euo pipefail
: "${ATB_HOME_PATH:?source set_env.sh first}"

"${CXX:-g++}" -std=c++17 -O1 -Wall -Wextra -Werror "$(dirname "$0")/mla_decode.cpp" -o mla_decode \
  -I"$ATB_HOME_PATH/include" -L"$ATB_HOME_PATH/lib" -latb -lascendcl
./mla_decode
