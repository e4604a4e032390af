#include "stream/encoded_edit.h"

#include <google/protobuf/wire_format_lite.h>

#include <array>

#include "edits/rules.h"
#include "stream/sight.h"
#include "system/system.h"
#include "wire/convert.h"
#include "world/systems.h"

namespace farfield {
namespace {

std::string Redacted(auto holder, const std::string& player) {
  Redact({.player = player}, holder);
  return holder.SerializeAsString();
}

}  // namespace

EncodedEdit::EncodedEdit(const Cosmos& cosmos, const ChunkKey& chunk, v1::Object object,
                         bool for_regions)
    : id(object.id()), revision(object.revision()) {
  AttachSystem(cosmos, chunk, object);
  whole = object.SerializeAsString();
  if (HasHidden(object)) {
    hidden = std::make_unique<Hidden>(
        Hidden{object.owner(), Redacted(object, object.owner()), Redacted(object, "")});
  }
  if (!for_regions || OnSurface(chunk)) return;
  whereabouts = std::make_unique<Whereabouts>();
  if (!object.x().empty()) whereabouts->now = PositionOf(object);
  if (const std::optional<v1::Object> star = cosmos.Find(SplitBodyId(id).star))
    whereabouts->generated = PositionOf(*star);
}

EncodedEdit::EncodedEdit(const v1::EditedTile& tile)
    : id{'\0', static_cast<char>(tile.index() >> 8), static_cast<char>(tile.index())},
      revision(tile.revision()),
      whole(tile.SerializeAsString()) {
  if (HasHidden(tile)) hidden = std::make_unique<Hidden>(Hidden{.for_others = Redacted(tile, "")});
}

const std::string& EncodedEdit::For(const Access& access) const {
  if (!hidden || access.admin()) return whole;
  const bool owns = !hidden->owner.empty() && hidden->owner == access.player;
  return owns ? hidden->for_owner : hidden->for_others;
}

size_t EncodedEdit::Bytes() const {
  constexpr size_t kBookkeepingBytes = 96;
  size_t bytes = sizeof *this + kBookkeepingBytes + id.size() + 3 * whole.size();
  if (hidden) bytes += sizeof *hidden + hidden->for_owner.size() + hidden->for_others.size();
  return bytes + (whereabouts ? sizeof *whereabouts : 0);
}

std::string FieldHeader(int number, size_t bytes) {
  using Wire = google::protobuf::internal::WireFormatLite;
  std::array<uint8_t, 15> header;
  uint8_t* end = Wire::WriteTagToArray(number, Wire::WIRETYPE_LENGTH_DELIMITED, header.data());
  return {header.data(), Wire::WriteUInt64NoTagToArray(bytes, end)};
}

void AppendField(int number, std::string_view bytes, std::string& message) {
  message.append(FieldHeader(number, bytes.size())).append(bytes);
}

}  // namespace farfield
