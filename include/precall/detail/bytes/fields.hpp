// Values of users' own choosing as bytes: the members of their accumulators.
#pragma once

#include <tuple>

#include "precall/detail/bytes/envelope.hpp"

namespace precall::detail {

template <class T>
concept HasCodec = requires { Codec<T>::tag; };

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

/// Such as a vector or a map.
template <class T>
concept Growable = requires(T& all, typename T::value_type element) { all.insert(all.end(), element); };

/// The key of a map's element is const, and so cannot be read into.
template <class T>
struct Element : std::type_identity<typename T::value_type> {};
template <class T>
  requires requires { typename T::mapped_type; }
struct Element<T> : std::type_identity<std::pair<typename T::key_type, typename T::mapped_type>> {};

/// A type in letters, so that bytes are never read as another type's.
template <class Given, class T = std::remove_cvref_t<Given>>
std::string signature_of() {
  if constexpr (HasCodec<T>) {
    return std::string(1, '<').append(Codec<T>::tag.data(), sizeof(TypeTag)).append(1, '>');
  } else if constexpr (Storable<T>) {
    return {letter_of<T>(), size_digit<T>};
  } else if constexpr (TupleLike<T>) {
    return []<std::size_t... Index>(std::index_sequence<Index...>) {
      return (std::string("(") + ... + signature_of<std::tuple_element_t<Index, T>>()) + ")";
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else {
    static_assert(Growable<T>,
                  "precall: only numbers, text, labels, accumulators, and tuples and containers of those can be saved");
    return std::string(1, '[').append(signature_of<typename T::value_type>()).append(1, ']');
  }
}

template <class T>
void write_field(Writer& out, const T& field) {
  if constexpr (HasCodec<T>) {
    Codec<T>::write(out, field);
  } else if constexpr (Storable<T>) {
    out.value(field);
  } else if constexpr (TupleLike<T>) {
    std::apply([&out](const auto&... members) { (detail::write_field(out, members), ...); }, field);
  } else {
    out.length(field.size());
    for (const typename T::value_type& element : field) detail::write_field(out, element);
  }
}

template <class T>
void read_field(Reader& in, T& field) {
  if constexpr (HasCodec<T>) {
    field = Codec<T>::read(in);
  } else if constexpr (Storable<T>) {
    field = in.value<T>();
  } else if constexpr (TupleLike<T>) {
    std::apply([&in](auto&... members) { (detail::read_field(in, members), ...); }, field);
  } else {
    field.clear();
    for (std::size_t left = in.length(1); left > 0; --left) {
      typename Element<T>::type element{};
      detail::read_field(in, element);
      field.insert(field.end(), std::move(element));
    }
  }
}

inline void expect_signature(Reader& in, const std::string& wanted) {
  const auto found = in.value<std::string>();
  if (found != wanted)
    fail(from_bytes_name, "the bytes hold another type: ", describe(found), ", not ", describe(wanted));
}

template <Accumulator T>
  requires std::default_initializable<T> && requires { SavedFields<T>::name; }
struct Codec<T> : Tagged<'U', std::string, std::uint64_t> {
  static std::string signature() {
    return SavedFields<T>::name + signature_of<decltype(SavedFields<T>::of(std::declval<T&>()))>();
  }

  static void write(Writer& out, const T& accumulator) {
    out.value(signature());
    detail::write_field(out, SavedFields<T>::of(accumulator));
  }

  static T read(Reader& in) {
    expect_signature(in, signature());
    T accumulator{};
    auto fields = SavedFields<T>::of(accumulator);
    detail::read_field(in, fields);
    return accumulator;
  }
};

}  // namespace precall::detail
