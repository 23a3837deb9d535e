// A function passed without its type, so that the kernel that calls it is compiled once for all its callers.
#pragma once

#include "precall/detail/support/prelude.hpp"

namespace precall::detail {

/// Refers to the function, which must outlive it.
template <class Argument>
class Callback {
 public:
  template <class Function>
    requires(!std::same_as<Function, Callback>) &&
                requires(const Function& function, Argument argument) { function(argument); }
  Callback(const Function& function)  // NOLINT(google-explicit-constructor): it stands in for the function
      : function_(&function), call_(call<Function>) {}

  void operator()(Argument argument) const { call_(function_, argument); }

 private:
  template <class Function>
  static void call(const void* function, Argument argument) {
    (*static_cast<const Function*>(function))(argument);
  }

  const void* function_;
  void (*call_)(const void* function, Argument argument);
};

}  // namespace precall::detail
