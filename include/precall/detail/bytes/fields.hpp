// Values of users' own choosing as bytes: the members of their accumulators, and the keys of their groups.
#pragma once

#include <tuple>

#include "precall/classes/per_class.hpp"
#include "precall/detail/bytes/envelope.hpp"
#include "precall/groups/grouped.hpp"

namespace precall::detail {

template <class T>
concept HasCodec = requires { Codec<T>::tag; };

/// Such as a vector or a map.
template <class T>
concept Growable = requires(T& all, typename T::value_type element) { all.insert(all.end(), element); };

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
T read_value(Reader& in) {
  if constexpr (HasCodec<T>) {
    return Codec<T>::read(in);
  } else if constexpr (Storable<T>) {
    return in.value<T>();
  } else if constexpr (TupleLike<T>) {
    return [&in]<std::size_t... Index>(std::index_sequence<Index...>) {
      return T{read_value<std::remove_cv_t<std::tuple_element_t<Index, T>>>(in)...};  // braces keep the order
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else {
    T all;
    for (std::size_t left = in.length(1); left > 0; --left)
      all.insert(all.end(), read_value<typename T::value_type>(in));
    return all;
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
    const auto read_all = [&in]<class... Fields>(Fields&... fields) { ((fields = read_value<Fields>(in)), ...); };
    std::apply(read_all, SavedFields<T>::of(accumulator));
    return accumulator;
  }
};

template <class Key, HasCodec Sum>
struct Codec<Grouped<Key, Sum>> : Tagged<'G', std::string, std::uint64_t> {
  using Saved = typename Grouped<Key, Sum>::key_type;

  static void write(Writer& out, const Grouped<Key, Sum>& groups) {
    out.value(signature_of<std::pair<Saved, Sum>>());
    Codec<Sum>::write(out, detail::state_of(groups).empty);
    out.length(groups.size());
    groups.for_each([&out](const Saved& key, const Sum& group) { detail::write_field(out, std::tie(key, group)); });
  }

  static Grouped<Key, Sum> read(Reader& in) {
    expect_signature(in, signature_of<std::pair<Saved, Sum>>());
    Grouped<Key, Sum> groups(Codec<Sum>::read(in));
    auto& state = detail::state_of(groups);
    for (std::size_t left = in.length(1); left > 0; --left) {
      Reader::expect(state.admit(from_bytes_name, detail::read_value<Saved>(in)) == groups.size(),
                     "the keys are not distinct");
      state.groups.push_back(Codec<Sum>::read(in));
      Reader::expect(state.groups.back().total() != 0, "a group is empty");
    }
    return groups;
  }
};

template <HasCodec Sum, class Label>
struct Codec<PerClass<Sum, Label>> : Tagged<'E', std::string, std::uint64_t> {
  static void write(Writer& out, const PerClass<Sum, Label>& each) {
    out.value(signature_of<std::pair<Owned<Label>, Sum>>());
    out.list(each.labels());
    out.value(each.total());
    for (const Sum& sum : detail::state_of(each).sums) Codec<Sum>::write(out, sum);
  }

  static PerClass<Sum, Label> read(Reader& in) {
    expect_signature(in, signature_of<std::pair<Owned<Label>, Sum>>());
    PerClass<Sum, Label> each(in.list<Owned<Label>>());
    *detail::state_of(each).total = in.amount<typename Sum::count_type>();
    for (Sum& sum : detail::state_of(each).sums) {
      sum = Codec<Sum>::read(in);
      Reader::expect(static_cast<double>(sum.total()) / (1 + weight_drift) <= static_cast<double>(each.total()),
                     "a class has more rows than there are");
    }
    return each;
  }
};

}  // namespace precall::detail
