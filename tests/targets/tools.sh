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

# Checks syntax for an Apple target, with the libc++ and the C library that zig carries. zig itself turns off the marks
# that say which system has which function of libc++, so its Clang is called directly.
check_with_zig() {
  conda zig zig=0.15
  local headers=$env/lib/zig
  "$env/bin/zig" clang --driver-mode=g++ -target "$1" -fsyntax-only -nostdinc -isystem "$headers/libcxx/include" \
    -isystem "$headers/libcxxabi/include" -isystem "$headers/include" -isystem "$headers/libc/include/any-macos-any" \
    -D_LIBCPP_HAS_{VENDOR_AVAILABILITY_ANNOTATIONS,THREADS,MONOTONIC_CLOCK,LOCALIZATION,WIDE_CHARACTERS,UNICODE}=1 \
    -D_LIBCPP_ABI_VERSION=1 -D_LIBCPP_ABI_NAMESPACE=__1 -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_NONE \
    -D_LIBCPP_PSTL_BACKEND_SERIAL "${@:2}"
}
