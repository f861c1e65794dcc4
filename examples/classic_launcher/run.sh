#!/usr/bin/env bash
# usage: run.sh [-r npu|sim|cpu] [-v SOC_VERSION] [-i TOOLKIT]
# Builds in ./build and runs the program.
set -euo pipefail

mode=npu chip=Ascend910B1 toolkit=${ASCEND_HOME_PATH:-}
while getopts r:v:i: option; do
  case $option in
    r) mode=$OPTARG ;;
    v) chip=$OPTARG ;;
    i) toolkit=$OPTARG ;;
    *) exit 2 ;;
  esac
done

# shellcheck source=/dev/null
source "${toolkit:?pass -i TOOLKIT, or source its set_env.sh}/bin/setenv.bash"
cmake -S "$(dirname "$0")" -B build \
  -DRUN_MODE="$mode" -DSOC_VERSION="$chip" -DASCEND_CANN_PACKAGE_PATH="$ASCEND_HOME_PATH"
cmake --build build
build/affine
