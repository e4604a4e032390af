#pragma once

#include <bit>
#include <protozero/pbf_writer.hpp>
#include <span>
#include <string>
#include <string_view>

namespace farfield {

// Writes one protobuf message, by the numbers of its fields. It leaves out what proto3 does, except
// with the calls that are named Present, which are for optional and repeated fields.
class FieldWriter {
 public:
  void Text(int field, std::string_view text) {
    if (!text.empty()) Present(field, text);
  }
  void Whole(int field, uint64_t value) {
    if (value != 0) Writer().add_uint64(field, value);
  }
  void Signed(int field, int64_t value) {
    if (value != 0) PresentSigned(field, value);
  }
  void Number(int field, double value) {
    if (std::bit_cast<uint64_t>(value) != 0) PresentNumber(field, value);
  }

  // Text, or another message.
  void Present(int field, std::string_view bytes) {
    Writer().add_bytes(field, bytes.data(), bytes.size());
  }
  void PresentFlag(int field, bool value) { Writer().add_bool(field, value); }
  void PresentSigned(int field, int64_t value) { Writer().add_sint64(field, value); }
  void PresentNumber(int field, double value) { Writer().add_double(field, value); }

  void Packed(int field, std::span<const uint32_t> values) {
    // Far quicker than a packed field that grows byte by byte.
    thread_local std::string varints;
    if (varints.size() < 5 * values.size()) varints.resize(5 * values.size());
    char* end = varints.data();
    for (const uint32_t value : values) end += protozero::add_varint_to_buffer(end, value);
    Text(field, {varints.data(), end});
  }
  void PackedSigned(int field, std::span<const int32_t> values) {
    Writer().add_packed_sint32(field, values.begin(), values.end());
  }
  void PackedNumbers(int field, std::span<const double> values) {
    Writer().add_packed_double(field, values.begin(), values.end());
  }

  std::string Take() { return std::move(bytes_); }

 private:
  protozero::pbf_writer Writer() { return protozero::pbf_writer(bytes_); }

  std::string bytes_;
};

// A message whose only field is this other one.
inline std::string Wrapped(int field, std::string_view message) {
  FieldWriter outer;
  outer.Present(field, message);
  return outer.Take();
}

}  // namespace farfield
