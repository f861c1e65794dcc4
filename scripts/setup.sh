# shellcheck shell=bash
# Finds out what a task lacks, and installs it. Each probe tries the thing itself, so tools and
# libraries from conda-forge or a source build serve as well as Debian's.

# The first version whose x86 back end has _Float16. Its formatter also defines the code's layout.
readonly LLVM_VERSION=16

have() { command -v "$1" >/dev/null; }

# Prints a compiler that can build the library.
find_cxx() {
  local candidate candidates=(g++ c++ "clang++-$LLVM_VERSION" clang++)
  [[ -z ${CXX:-} ]] || candidates=("$CXX")
  for candidate in "${candidates[@]}"; do
    if "$candidate" -std=c++20 -fsyntax-only -x c++ - 2>/dev/null \
      <<<$'#include <version>\n_Float16 half = __cpp_lib_ranges != 0;'; then
      command -v "$candidate"
      return
    fi
  done
  return 1
}

# find_llvm TOOL: prints the path of LLVM_VERSION's TOOL, else that of a later one.
find_llvm() {
  local candidate
  for candidate in "$1-$LLVM_VERSION" "$1" $(compgen -c "$1-" | grep -E -- '-[0-9]+$'); do
    if [[ $("$candidate" --version 2>/dev/null) =~ version\ ([0-9]+) ]] &&
      ((BASH_REMATCH[1] >= LLVM_VERSION)); then
      command -v "$candidate"
      return
    fi
  done
  return 1
}

# llvm_package NAME [SUFFIX]: Debian 12's unversioned LLVM is too old; later releases drop ours.
llvm_package() {
  if apt-cache show clang &>/dev/null && ! apt-cache show "clang-$LLVM_VERSION" &>/dev/null; then
    echo "$1${2:-}"
  else
    echo "$1-$LLVM_VERSION${2:-}"
  fi
}

# need PACKAGE PROBE...: adds PACKAGE to `missing` unless the probe succeeds.
need() { "${@:2}" &>/dev/null || missing+=("$1"); }

need_llvm() { find_llvm "$2" >/dev/null || missing+=("$(llvm_package "$1")"); }

# Looks where CMake will: on the compiler's own path, and under the prefixes of the environment.
has_header() {
  local prefix prefixes flags=()
  IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}"
  for prefix in "${prefixes[@]}"; do flags+=("-I$prefix/include"); done
  "${cxx:-false}" "${flags[@]}" -E -x c++ - <<<$'#if !__has_include(<'"$1"$'>)\n#error\n#endif'
}

has_cmake() {
  [[ $(cmake --version) =~ ([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 321))
}

links_with_sanitizers() {
  local program status=0
  program=$(mktemp)
  "$(find_llvm clang++)" -fsanitize=thread -x c++ - -o "$program" <<<'int main() {}' || status=$?
  rm -f "$program"
  return "$status"
}

probe_build() {
  need g++ test -n "$cxx"
  need gcc have "${CC:-cc}"
  need binutils have objcopy
  need cmake has_cmake
  need ninja-build have ninja
  need libtbb-dev has_header tbb/task_arena.h
  need libabsl-dev has_header absl/functional/any_invocable.h
  need libhwy-dev has_header hwy/highway.h
  need libboost-context-dev has_header boost/context/fiber.hpp
  need libdw-dev has_header elfutils/libdwfl.h
  need nlohmann-json3-dev has_header nlohmann/json.hpp
}

probe_package() {
  # Only Debian and its relatives make a .deb.
  if have dpkg; then
    need dpkg-dev have dpkg-shlibdeps
    need file have file
  fi
}

probe_test() {
  need libgtest-dev has_header gtest/gtest.h
  need libgmock-dev has_header gmock/gmock.h
  need_llvm clang clang++
  need "$(llvm_package libclang-rt -dev)" links_with_sanitizers
  need make have make
  need gdb have gdb
  need git have git
  need pkgconf have pkg-config
  need python3 have python3
}

probe_bench() {
  need libbenchmark-dev has_header benchmark/benchmark.h
  need libopenblas-dev has_header openblas_config.h
}

probe_lint() {
  need_llvm clang-format clang-format
  need_llvm clang-tidy clang-tidy
  need shellcheck have shellcheck
  need flake8 have flake8
  need mypy have mypy
}

# find_missing GROUP...: sets `missing` to the Debian packages that the groups lack.
find_missing() {
  local group cxx
  cxx=$(find_cxx) || cxx=
  missing=()
  for group in "$@"; do "probe_$group"; done
}

# Fails without asking for anything when there is no way to become root.
install_packages() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if (($(id -u) != 0)); then
    have sudo && { sudo -n true 2>/dev/null || [[ -t 0 ]]; } || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  echo "dev: installing $*"
  # One unreachable source must not stop an install from the others.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" apt-get install -qq -y --no-install-recommends "$@"
}

stop_set_up() {
  printf '%s\n' "$@" >&2
  exit 1
}

# set_up GROUP...: returns once all that the groups need is there, or ends the script.
set_up() {
  local missing conda="Without root or apt, environment.yml has the same from conda-forge."
  if [[ -n ${CXX:-} ]] && ! find_cxx >/dev/null; then
    stop_set_up "dev: CXX is '$CXX', which is not GCC 12, Clang $LLVM_VERSION or a later one."
  fi
  find_missing "$@"
  ((${#missing[@]} > 0)) || return 0
  have apt-get || stop_set_up "dev: this needs what Debian calls: ${missing[*]}" "$conda"
  install_packages "${missing[@]}" >&2 || stop_set_up \
    "dev: some packages are missing, and could not be installed. Run this, then try again:" \
    "  sudo apt-get update && sudo apt-get install --no-install-recommends ${missing[*]}" "$conda"
  hash -r
  find_missing "$@"
  ((${#missing[@]} == 0)) || stop_set_up \
    "dev: this system's version of these packages is too old: ${missing[*]}" "$conda"
}
