# Foothill's dependencies from conda-forge, for machines without root or apt. See docs/install.md.
name: foothill
channels:
  - conda-forge
  - nodefaults
dependencies:
  # ./dev run, install and package
  - c-compiler
  - cxx-compiler
  - binutils
  - cmake >=3.21
  - ninja
  - tbb-devel
  - libabseil
  - libhwy
  - libboost-devel
  - elfutils
  - nlohmann_json
