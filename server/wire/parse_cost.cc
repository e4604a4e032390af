#include "wire/parse_cost.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "core/error.h"
#include "farfield/v1/http.pb.h"
#include "farfield/v1/stream.pb.h"

namespace farfield {
namespace {

namespace pb = google::protobuf;
using Wire = pb::internal::WireFormatLite;

// The allocator's header and rounding, and a pointer in a list that grows by doubling.
constexpr size_t kBlockBytes = 48;
constexpr size_t kTextBytes = sizeof(std::string) + kBlockBytes;
// A string has room for this much within itself.
constexpr int kShortTextBytes = 15;
constexpr size_t kMapNodeBytes = 64;
// A number in a list that grows by doubling.
constexpr size_t kNumberBytes = 16;
constexpr size_t kUnknownBytes = 2 * kTextBytes;

struct Shape;

struct Field {
  size_t bytes = kUnknownBytes;
  // For each byte on the wire.
  size_t factor = 1;
  const Shape* message = nullptr;
  // With any other, the parser keeps it as an unknown field. A list of numbers may also be packed.
  int wire_type = -1;
  bool packable = false;
};

struct Shape {
  size_t bytes = 0;
  // By number.
  std::vector<Field> fields;
};

using Shapes = std::map<const pb::Descriptor*, Shape>;

const Shape& Learn(const pb::Descriptor& type, Shapes& shapes) {
  const auto [entry, is_new] = shapes.try_emplace(&type);
  Shape& shape = entry->second;
  if (!is_new) return shape;
  shape.bytes = kBlockBytes;
  if (!type.options().map_entry()) {
    shape.bytes += pb::MessageFactory::generated_factory()->GetPrototype(&type)->SpaceUsedLong();
  } else {
    // A node has its key and its value, whether or not they were sent.
    const pb::Descriptor* value = type.map_value()->message_type();
    shape.bytes += kMapNodeBytes + (value ? Learn(*value, shapes).bytes : kTextBytes);
  }
  for (int i = 0; i < type.field_count(); ++i) {
    const pb::FieldDescriptor& from = *type.field(i);
    Field field{.bytes = from.is_repeated() ? kNumberBytes + kBlockBytes : 0,
                .factor = kNumberBytes,
                .wire_type = Wire::WireTypeForFieldType(static_cast<Wire::FieldType>(from.type())),
                .packable = from.is_packable()};
    if (from.message_type()) {
      field.message = &Learn(*from.message_type(), shapes);
      field.bytes = type.options().map_entry() ? 0 : field.message->bytes;
    } else if (from.cpp_type() == pb::FieldDescriptor::CPPTYPE_STRING) {
      field.bytes = type.options().map_entry() ? 0 : kTextBytes;
      field.factor = 1;
    }
    shape.fields.resize(std::max<size_t>(shape.fields.size(), from.number() + 1));
    shape.fields[from.number()] = field;
  }
  return shape;
}

const Field& FieldOf(const Shape& shape, uint32_t tag) {
  static constexpr Field kUnknown;
  const size_t number = Wire::GetTagFieldNumber(tag);
  if (number >= shape.fields.size()) return kUnknown;
  const Field& field = shape.fields[number];
  const int wire_type = Wire::GetTagWireType(tag);
  const bool packed = field.packable && wire_type == Wire::WIRETYPE_LENGTH_DELIMITED;
  return packed || wire_type == field.wire_type ? field : kUnknown;
}

class Survey {
 public:
  Survey(std::string_view bytes, size_t most)
      : input_(reinterpret_cast<const uint8_t*>(bytes.data()), static_cast<int>(bytes.size())),
        most_(most) {
    input_.PushLimit(static_cast<int>(bytes.size()));
  }

  size_t Of(const Shape& shape) && {
    bytes_ = shape.bytes;
    const bool whole = Fields(shape);
    if (bytes_ > most_) {
      throw Error(
          ErrorCode::kTooLarge,
          "the message has so many parts that it would take over {} MiB in memory; split it",
          most_ >> 20);
    }
    if (!whole) throw Error(ErrorCode::kMalformed, "that is not a protobuf message");
    return bytes_;
  }

 private:
  // Returns false where there is no need to go on.
  bool Fields(const Shape& shape) {
    static const Shape kGroup;
    while (input_.BytesUntilLimit() != 0) {
      const uint32_t tag = input_.ReadTag();
      if (tag == 0 || bytes_ > most_) return false;
      const Field& field = FieldOf(shape, tag);
      bytes_ += field.bytes;
      switch (Wire::GetTagWireType(tag)) {
        case Wire::WIRETYPE_LENGTH_DELIMITED:
          if (!Delimited(field)) return false;
          break;
        case Wire::WIRETYPE_START_GROUP:
          if (!Within(kGroup)) return false;
          break;
        case Wire::WIRETYPE_END_GROUP:
          return &shape == &kGroup;
        default:
          if (!Wire::SkipField(&input_, tag)) return false;
      }
    }
    return true;
  }

  bool Within(const Shape& shape) {
    if (!input_.IncrementRecursionDepth() || !Fields(shape)) return false;
    input_.DecrementRecursionDepth();
    return true;
  }

  bool Delimited(const Field& field) {
    int length = 0;
    if (!input_.ReadVarintSizeAsInt(&length)) return false;
    if (length > input_.BytesUntilLimit()) return false;
    if (!field.message) {
      bytes_ += field.factor * length + (length > kShortTextBytes ? kBlockBytes : 0);
      return input_.Skip(length);
    }
    const auto limit = input_.PushLimit(length);
    const bool whole = Within(*field.message);
    input_.PopLimit(limit);
    return whole;
  }

  pb::io::CodedInputStream input_;
  const size_t most_;
  size_t bytes_ = 0;
};

}  // namespace

size_t ParsedBytes(const pb::Descriptor& type, std::string_view bytes, size_t most) {
  static const Shapes kShapes = [] {
    Shapes shapes;
    Learn(*v1::ClientMessage::descriptor(), shapes);
    // Any of these may be the body of a request.
    const pb::FileDescriptor& bodies = *v1::BanRequest::descriptor()->file();
    for (int i = 0; i < bodies.message_type_count(); ++i) Learn(*bodies.message_type(i), shapes);
    return shapes;
  }();
  return Survey(bytes, most).Of(kShapes.at(&type));
}

Envelope EnvelopeOf(std::string_view bytes) {
  constexpr int kMostFields = 64;
  pb::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(bytes.data()),
                                 static_cast<int>(bytes.size()));
  Envelope envelope;
  for (int fields = 0; fields < kMostFields; ++fields) {
    const uint32_t tag = input.ReadTag();
    if (tag == 0) break;
    const int number = Wire::GetTagFieldNumber(tag);
    if (tag == Wire::MakeTag(v1::ClientMessage::kRequestIdFieldNumber, Wire::WIRETYPE_VARINT)) {
      if (!input.ReadVarint64(&envelope.request_id)) return envelope;
      continue;
    }
    if (Wire::GetTagWireType(tag) == Wire::WIRETYPE_START_GROUP || !Wire::SkipField(&input, tag))
      return envelope;
    const pb::FieldDescriptor* field = v1::ClientMessage::descriptor()->FindFieldByNumber(number);
    if (!field || !field->message_type() ||
        Wire::GetTagWireType(tag) != Wire::WIRETYPE_LENGTH_DELIMITED)
      continue;
    // A parser would build the first, and then drop it for the second.
    if (envelope.body != 0 && envelope.body != number) return envelope;
    envelope.body = number;
  }
  envelope.whole = std::cmp_equal(input.CurrentPosition(), bytes.size());
  return envelope;
}

}  // namespace farfield
