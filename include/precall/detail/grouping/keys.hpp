// The key of a group: a label, or a pair or tuple of them.
#pragma once

#include <tuple>

#include "precall/core/label.hpp"

namespace precall::detail {

/// It keeps its own copy of any text.
template <class T>
struct OwnedKey : std::type_identity<Owned<T>> {
  static constexpr bool compound = false;
};
template <class A, class B>
struct OwnedKey<std::pair<A, B>> : std::type_identity<std::pair<Owned<std::decay_t<A>>, Owned<std::decay_t<B>>>> {
  static constexpr bool compound = true;
};
template <class... Parts>
struct OwnedKey<std::tuple<Parts...>> : std::type_identity<std::tuple<Owned<std::decay_t<Parts>>...>> {
  static constexpr bool compound = true;
};

/// `value` as a key, with no part of it changed, or an error.
template <class Key, class Value>
Viewed<Key> as_key(Site site, const Value& value) {
  if constexpr (OwnedKey<Key>::compound) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return Key(
          detail::as_label<std::tuple_element_t<Index, Key>>(site, "a part of the key", std::get<Index>(value))...);
    }(std::make_index_sequence<std::tuple_size_v<Key>>());
  } else {
    if constexpr (Number<Key>) {
      if (!is_whole(detail::as_number(value)))
        fail(site, "the key is ", detail::as_number(value), ", which is not a whole number; the keys come first");
    }
    return detail::as_label<Key>(site, "the key", value);
  }
}

template <class Value, class Key>
concept KeyFor = (OwnedKey<Key>::compound && OwnedKey<std::remove_cv_t<Value>>::compound &&
                  std::tuple_size_v<Value> == std::tuple_size_v<Key>) ||
                 (!OwnedKey<Key>::compound && LabelFor<Value, Key>);

template <class Key>
[[noreturn]] PRECALL_COLD void fail_unknown_key(const char* function, const Viewed<Key>& key, std::size_t groups) {
  detail::fail(function, "the key ", detail::describe(key), " is unknown; there are ", groups, " groups");
}

}  // namespace precall::detail
