# What tests/toolchains and the scripts here share. They run from the repository's root.
work=$PWD/build/toolchains
mkdir -p "$work"
strict=(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Werror)

# Installs packages from conda-forge into a folder of the given name, once, and sets env to it.
conda() {
  env=$work/$1-env
  [[ -d $env ]] || micromamba create -y -q -p "$env" -c conda-forge "${@:2}"
}

# Sets tour to the arguments that compile a file which calls every part of precall, with fmt as headers alone.
# They come from the given folder, or from Debian.
prepare_tour() {
  mkdir -p "$work/tour"
  ln -sfn "${1:-/usr/include}/fmt" "$work/tour/"
  cmake -E chdir "$work/tour" cmake -P "$PWD/tests/flags/rivals.cmake"
  tour=(-std=c++20 -Iinclude -isystem "$work/tour" -DFMT_HEADER_ONLY tests/flags/lookup.cpp)
}
