#include "library/messages.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "farfield/surface.h"
#include "wire/chunk_key.h"
#include "wire/convert.h"
#include "wire/sites.h"
#include "wire/surfaces.h"
#include "wire/systems.h"

namespace farfield::client {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

bool FieldHasOnlyUtf8(const Message& message, const FieldDescriptor* field) {
  const bool text = field->type() == FieldDescriptor::TYPE_STRING;
  if (!text && field->type() != FieldDescriptor::TYPE_MESSAGE) return true;
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (!field->is_repeated()) {
    return text ? IsUtf8(reflection.GetString(message, field))
                : HasOnlyUtf8(reflection.GetMessage(message, field));
  }
  for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
    const bool valid = text ? IsUtf8(reflection.GetRepeatedString(message, field, i))
                            : HasOnlyUtf8(reflection.GetRepeatedMessage(message, field, i));
    if (!valid) return false;
  }
  return true;
}

void CheckWorld(const v1::WorldInfo& world) {
  const auto is_width = [](double ly) { return ly >= 0x1p-20 && ly <= 0x1p62; };
  if (!is_width(world.sector_ly()) ||
      !std::ranges::all_of(world.tiers(), is_width, &v1::Tier::chunk_ly)) {
    throw Error(ErrorCode::kMalformed, "the world's grids have impossible widths");
  }
}

void CheckObjects(const google::protobuf::RepeatedPtrField<v1::Object>& objects) {
  for (const v1::Object& object : objects) {
    if (!object.gone()) PositionOf(object);
    if (object.has_system()) CheckSystem(object.system());
  }
}

void CheckSurface(const v1::Surface& surface) {
  if (surface.width() == 0 || surface.width() > kMaxSurfaceWidth)
    throw Error(ErrorCode::kMalformed, "a surface has an impossible width");
}

template <typename Part>
void CheckChunkPart(const v1::WorldInfo& world, const Part& part) {
  if (!InSpace(FromProto(part.key()))) return;
  ChunkBounds(world, FromProto(part.key()));
  CheckObjects(part.objects());
}

}  // namespace

v1::Error MakeError(v1::ErrorCode code, std::string message) {
  v1::Error error;
  error.set_code(code);
  error.set_message(std::move(message));
  return error;
}

bool HasMore(const v1::ServerMessage& reply) {
  if (reply.has_star_page()) return !reply.star_page().last();
  return reply.has_log_page() || reply.objects().more() || reply.systems().more() ||
         reply.settlements().more() || reply.globe().more();
}

bool HasOnlyUtf8(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return std::ranges::all_of(fields, [&](auto* field) { return FieldHasOnlyUtf8(message, field); });
}

void CheckMessage(const v1::WorldInfo& world, const v1::ServerMessage& message) {
  if (message.has_welcome()) CheckWorld(message.welcome().world());
  if (message.has_revised()) CheckWorld(message.revised());
  if (message.has_surface()) CheckSurface(message.surface());
  if (message.chunk_content().key().tier() == kContentsTier)
    throw Error(ErrorCode::kMalformed, "a container has generated content");
  if (message.chunk_content().key().tier() == kSurfaceTier) {
    if (message.chunk_content().has_stars())
      throw Error(ErrorCode::kMalformed, "a surface has stars");
    TileGrid{message.chunk_content().tiles()};
  }
  if (message.has_chunk_content()) {
    CheckColumns(world, message.chunk_content().stars());
    CheckChunkPart(world, message.chunk_content());
  }
  for (const v1::System& system : message.chunk_content().systems()) CheckSystem(system);
  for (const v1::System& system : message.systems().systems()) CheckSystem(system);
  if (message.has_chunk_state()) CheckChunkPart(world, message.chunk_state());
  for (const v1::ChunkChange& change : message.changes().chunks()) CheckChunkPart(world, change);
  if (message.has_star_page()) {
    CheckColumns(world, message.star_page().stars());
    if (message.star_page().stars().x_size() > 0) PositionOf(message.star_page().corner());
    CheckObjects(message.star_page().objects());
  }
}

}  // namespace farfield::client
