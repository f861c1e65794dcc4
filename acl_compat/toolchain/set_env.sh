# shellcheck shell=bash
# Source this file, in bash or zsh, to make Foothill the CANN toolkit of your shell.

# Puts the directory $2 first in the list that the variable $1 holds, once.
_foothill_prepend() {
  local rest
  eval "rest=:\${$1-}:"
  rest=${rest//":$2:"/:}
  rest=${rest%:}
  [ "$rest" = : ] && rest=
  export "$1=$2$rest"
}

ASCEND_HOME_PATH=$(dirname -- "$(readlink -f -- "${BASH_SOURCE:-$0}")")
export ASCEND_HOME_PATH
export ASCEND_TOOLKIT_HOME="$ASCEND_HOME_PATH"
export ASCEND_AICPU_PATH="$ASCEND_HOME_PATH"
export ASCEND_OPP_PATH="$ASCEND_HOME_PATH/opp"
export TOOLCHAIN_HOME="$ASCEND_HOME_PATH/toolkit"
export ATB_HOME_PATH="$ASCEND_HOME_PATH/nnal/atb"

_foothill_prepend PATH "$ASCEND_HOME_PATH/bin"
_foothill_prepend LD_LIBRARY_PATH "$ASCEND_HOME_PATH/lib64"
_foothill_prepend PKG_CONFIG_PATH "$ASCEND_HOME_PATH/lib/pkgconfig"
_foothill_prepend CMAKE_PREFIX_PATH "$ASCEND_HOME_PATH/tools/tikicpulib/lib/cmake"
_foothill_prepend CMAKE_PREFIX_PATH "$ASCEND_HOME_PATH"
unset -f _foothill_prepend
