// What every header starts from: the versions of precall and of the language, and the standard headers that nearly all
// of them use. Any other standard header is included where it is needed.
#pragma once

/// major × 10000 + minor × 100 + patch.
#define PRECALL_VERSION 100  // NOLINT(modernize-macro-to-enum): it is for #if

// A missing file stops the compiler at once. After an #error it would go on, and bury the cause under thousands more.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 11
#include "precall needs GCC 11 or later"
#elif __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#include "precall needs C++20: compile with -std=c++20"
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>
