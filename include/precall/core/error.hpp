// The one way precall fails.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "precall/core/compiler.hpp"
#include "precall/core/describe.hpp"

namespace precall {

/// Bad input. The message names the function, the cause and, in a batch, the zero-based row.
class Error : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

namespace detail {

/// Where input came from: a function and, in a batch, a row.
struct Site {
  static constexpr std::size_t no_row = ~std::size_t{0};

  // NOLINTNEXTLINE(google-explicit-constructor): a function's name alone is a site
  constexpr Site(const char* function_name, std::size_t row_number = no_row)
      : function(function_name), row(row_number) {}

  const char* function;
  std::size_t row;
};

[[noreturn]] PRECALL_COLD inline void raise_error(Site site, const std::string& cause) {
  std::string message = "precall::";
  message.append(site.function).append(": ");
  if (site.row != Site::no_row) message.append("row ").append(describe(site.row)).append(": ");
  message += cause;
#if defined(PRECALL_ON_ERROR)
  PRECALL_ON_ERROR(message.c_str());
  std::abort();
#elif defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw Error(message);
#else
  static_cast<void>(std::fputs(message.append("\n").c_str(), stderr));
  std::abort();
#endif
}

/// Fails with `parts` joined. Text is taken as it is, so a label goes through `describe` first.
template <class... Parts>
[[noreturn]] PRECALL_COLD void fail(Site site, Parts... parts) {
  std::string cause;
  const auto append = [&cause]<class Part>(const Part& part) {
    if constexpr (Text<Part>) cause += part;
    else cause += detail::describe(part);
  };
  (append(parts), ...);
  raise_error(site, cause);
}

}  // namespace detail
}  // namespace precall
