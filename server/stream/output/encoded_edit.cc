#include "stream/output/encoded_edit.h"

#include <google/protobuf/wire_format_lite.h>

#include <array>

#include "access/visibility.h"
#include "edits/properties.h"
#include "generate/system/system.h"
#include "wire/convert.h"
#include "wire/sites.h"
#include "wire/systems.h"
#include "world/systems.h"

namespace farfield {
namespace {

std::string Redacted(auto holder, const Access& access) {
  Redact(access, holder);
  return holder.SerializeAsString();
}

// A player, or any member of a group.
Access ReaderNamed(const std::string& name) {
  // No owner or keeper has a control character.
  return name.starts_with(kGroupPrefix) ? Access{.player = "\n", .groups = {name}}
                                        : Access{.player = name};
}

std::unique_ptr<EncodedEdit::Hidden> HiddenOf(const auto& holder, const std::string& owner) {
  constexpr size_t kMostKept = 4;
  std::unique_ptr<EncodedEdit::Hidden> hidden;
  const auto note = [&](const v1::Property& value) {
    if (value.visibility() == v1::VISIBILITY_UNSPECIFIED) return;
    if (!hidden) hidden = std::make_unique<EncodedEdit::Hidden>();
    const std::string& reader = value.has_keeper() ? value.keeper() : owner;
    if (!IsBackend(value) && !reader.empty()) hidden->for_readers[reader];
  };
  for (const auto& [key, held] : holder.properties()) {
    note(held);
    std::ranges::for_each(held.shadowed(), note);
  }
  // The bodies of a star's system have what was generated, of which only the backend's is hidden.
  if constexpr (requires { holder.system(); }) {
    for (const BodyList* list : BodyLists(holder.system())) {
      for (const v1::Body& body : *list) {
        for (const auto& [key, held] : body.properties()) note(held);
      }
    }
  }
  if (!hidden) return nullptr;
  hidden->for_others = Redacted(holder, {});
  if (hidden->for_readers.size() > kMostKept) return hidden;
  for (auto& [reader, bytes] : hidden->for_readers) bytes = Redacted(holder, ReaderNamed(reader));
  return hidden;
}

template <typename Holder>
std::string RedactedAgain(const std::string& whole, const Access& access) {
  Holder holder;
  holder.ParseFromString(whole);
  return Redacted(std::move(holder), access);
}

}  // namespace

EncodedEdit::EncodedEdit(const GeneratedWorld& generated_world, const ChunkKey& chunk,
                         v1::Object object, bool for_regions)
    : id(object.id()), revision(object.revision()) {
  generated_world.Complete(object);
  AttachSystem(generated_world, chunk, object);
  whole = object.SerializeAsString();
  hidden = HiddenOf(object, object.owner());
  if (!for_regions || !InSpace(chunk)) return;
  whereabouts = std::make_unique<Whereabouts>();
  if (!object.x().empty()) whereabouts->now = PositionOf(object);
  if (const std::optional<v1::Object> star = IsSpaceSiteId(id)
                                                 ? generated_world.Shown(id)
                                                 : generated_world.Find(SplitBodyId(id).star))
    whereabouts->generated = PositionOf(*star);
}

EncodedEdit::EncodedEdit(const v1::EditedTile& tile)
    : id{'\0', static_cast<char>(tile.index() >> 8), static_cast<char>(tile.index())},
      revision(tile.revision()),
      whole(tile.SerializeAsString()),
      hidden(HiddenOf(tile, "")) {}

const std::string& EncodedEdit::For(const Access& access, std::string& scratch) const {
  if (!hidden || access.admin()) return whole;
  const std::vector<std::string_view> names = access.NamesAmong(hidden->for_readers);
  if (names.empty()) return hidden->for_others;
  if (const std::string& kept = hidden->for_readers.at(std::string(names[0]));
      names.size() == 1 && !kept.empty())
    return kept;
  return scratch = is_tile() ? RedactedAgain<v1::EditedTile>(whole, access)
                             : RedactedAgain<v1::Object>(whole, access);
}

size_t EncodedEdit::Bytes() const {
  constexpr size_t kBookkeepingBytes = 96;
  size_t bytes = sizeof *this + kBookkeepingBytes + id.size() + 3 * whole.size();
  if (hidden) {
    bytes += sizeof *hidden + hidden->for_others.size();
    for (const auto& [reader, shown] : hidden->for_readers)
      bytes += 2 * (kBookkeepingBytes + reader.size()) + shown.size();
  }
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
