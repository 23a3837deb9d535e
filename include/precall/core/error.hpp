// The one way precall fails.
#pragma once

#include <cstdlib>
#include <stdexcept>

#include "precall/detail/support/describe.hpp"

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

PRECALL_COLD inline Message start_message(Site site) {
  Message message;
  for (const char* const part : {"precall::", site.function, ": "}) message.append(part);
  if (site.row != Site::no_row) {
    message.append("row ");
    message.add(site.row);
    message.append(": ");
  }
  return message;
}

[[noreturn]] PRECALL_COLD inline void raise_error(Message& message) {
  const char* const text = message.c_str();
#if defined(PRECALL_ON_ERROR)
  PRECALL_ON_ERROR(text);
  std::abort();
#elif defined(PRECALL_THROWS)
  throw Error(text);
#else
  // fprintf would take much of a microcontroller's flash.
  for (const char* const part : {text, "\n"}) static_cast<void>(std::fputs(part, stderr));
  std::abort();
#endif
}

/// Fails with `parts` joined. Text is taken as it is, so a label goes through `describe` first.
template <class... Parts>
[[noreturn]] PRECALL_COLD void fail(Site site, Parts... parts) {
  Message message = start_message(site);
  (message.add(parts), ...);
  raise_error(message);
}

}  // namespace detail
}  // namespace precall
