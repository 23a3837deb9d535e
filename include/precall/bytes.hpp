// precall, with to_bytes and from_bytes.
#pragma once

#include "precall/detail/bytes/fields.hpp"
#include "precall/detail/bytes/label_codecs.hpp"
#include "precall/detail/bytes/ranking_codecs.hpp"
#include "precall/precall.hpp"

namespace precall {

/// Any of precall's accumulators, or one with `SavedFields`. Labels of your own type need a `LabelBytes`; `long double`
/// has no portable form.
template <class T>
concept Saveable = detail::HasCodec<T>;

/// Contiguous `std::byte`, `char` or `unsigned char`.
template <class T>
concept ByteRange = InputRange<T> && detail::Contiguous<T> && sizeof(detail::ValueOf<T>) == 1;

/// The same bytes on every machine, which every later release reads.
template <Saveable T>
[[nodiscard]] std::vector<std::byte> to_bytes(const T& accumulator) {
  using namespace detail;
  Writer measure;
  Codec<T>::write(measure, accumulator);
  std::vector<std::byte> bytes(header_size + measure.size() + checksum_size);
  Writer out(bytes.data());
  out.values(magic, format_version);
  out.array(Codec<T>::tag.data(), sizeof(TypeTag));
  out.length(measure.size());
  Codec<T>::write(out, accumulator);
  out.value(crc32({bytes.data(), out.size()}));
  return bytes;
}

/// Bytes that are truncated, damaged, of another type or from a newer release are an error.
template <Saveable T, ByteRange Bytes>
[[nodiscard]] T from_bytes(Bytes&& bytes) {
  using namespace detail;
  Reader in = open_envelope(std::as_bytes(std::span(detail::data_of(bytes), detail::size_of(bytes))), Codec<T>::tag);
  T accumulator = Codec<T>::read(in);
  Reader::expect(in.finished(), "some are left over");
  return accumulator;
}

}  // namespace precall
