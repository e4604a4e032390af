#include "access/visibility.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <atomic>
#include <functional>

#include "core/now.h"
#include "edits/properties.h"
#include "wire/convert.h"
#include "world/scope.h"

namespace farfield {
namespace {

namespace pb = google::protobuf;

void RedactMap(const Access& access, pb::Message& holder, const pb::FieldDescriptor* map) {
  const pb::FieldDescriptor* value = map->message_type()->map_value();
  if (value->message_type() != v1::Property::descriptor()) return;
  const pb::Reflection& fields = *holder.GetReflection();
  const pb::FieldDescriptor* owned = holder.GetDescriptor()->FindFieldByName("owner");
  for (int i = fields.FieldSize(holder, map) - 1; i >= 0; --i) {
    pb::Message& entry = *fields.MutableRepeatedMessage(&holder, map, i);
    auto& held = static_cast<v1::Property&>(*entry.GetReflection()->MutableMessage(&entry, value));
    if (const v1::Property* shown = ShownTo(access.player, access.groups,
                                            owned ? fields.GetString(holder, owned) : "", held)) {
      if (shown != &held) held = v1::Property(*shown);
      held.clear_shadowed();
      continue;
    }
    fields.SwapElements(&holder, map, i, fields.FieldSize(holder, map) - 1);
    fields.RemoveLast(&holder, map);
  }
}

}  // namespace

v1::Access ToProto(const Access& access) {
  v1::Access proto;
  proto.set_player(access.player);
  proto.set_role(std::string(kAccessRoleNames[static_cast<size_t>(access.role)]));
  proto.set_expires_ms(access.expires_ms);
  const auto& bodies = *v1::ClientMessage::descriptor()->FindOneofByName("body");
  for (int i = 0; i < bodies.field_count(); ++i) {
    if (access.Allows(bodies.field(i)->name())) proto.add_requests(bodies.field(i)->name());
  }
  for (const char* kind : {"maps", "bans"}) {
    if (access.Allows(kind)) proto.add_requests(kind);
  }
  if (access.region) {
    SetPosition(access.region->low, *proto.mutable_region_from());
    SetPosition(access.region->high, *proto.mutable_region_to());
  }
  proto.mutable_groups()->Add(access.groups.begin(), access.groups.end());
  const auto& [operations, kinds, keys, reach] = access.limits;
  if (operations)
    proto.mutable_operations()->mutable_words()->Add(operations->begin(), operations->end());
  if (kinds) proto.mutable_kinds()->mutable_words()->Add(kinds->begin(), kinds->end());
  if (keys) proto.mutable_keys()->mutable_words()->Add(keys->begin(), keys->end());
  if (reach) {
    proto.mutable_reach()->set_ly(reach->ly);
    proto.mutable_reach()->set_tiles(reach->tiles);
  }
  if (const auto& speed = access.speed) {
    v1::Access::Speed& limit = *proto.mutable_speed();
    if (std::isfinite(speed->ly)) limit.set_ly(speed->ly);
    if (std::isfinite(speed->metres)) limit.set_metres(speed->metres);
    if (std::isfinite(speed->tiles)) limit.set_tiles(speed->tiles);
  }
  return proto;
}

v1::WorldInfo DescribeFor(const Access& access, const World& world, v1::WorldInfo whole) {
  v1::WorldInfo info = Scope(0, access.region).Cut(std::move(whole));
  if (access.admin() && !access.region) info.set_seed(world.generated().settings().seed);
  auto& traits = *info.mutable_traits();
  if (!access.admin())
    traits.erase(std::remove_if(traits.begin(), traits.end(), std::mem_fn(&v1::TraitKind::hidden)),
                 traits.end());
  return info;
}

v1::Error ErrorFor(const Access& access, v1::Error error) {
  const bool storage = error.code() == v1::ERROR_CODE_STORAGE;
  if (!storage && error.code() != v1::ERROR_CODE_INTERNAL) return error;
  // A line a second, since every client may meet the same failure.
  static std::atomic<int64_t> logged_at_s = 0;
  if (const int64_t now_s = NowMs() / 1000; logged_at_s.exchange(now_s) != now_s)
    spdlog::error("a request failed: {}", Quoted(error.message()));
  if (access.admin()) return error;
  error.set_message(fmt::format("{}; its log has the cause", storage
                                                                 ? "the server cannot use its store"
                                                                 : "the server has a fault"));
  return error;
}

// By reflection, so that a message that gains properties later cannot be forgotten.
void Redact(const Access& access, pb::Message& message) {
  if (access.admin()) return;
  // In the log, it would tell of hidden traits.
  if (message.GetDescriptor() == v1::GalaxyTables::descriptor()) return message.Clear();
  const pb::Reflection& fields = *message.GetReflection();
  const pb::Descriptor& type = *message.GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    const pb::FieldDescriptor* field = type.field(i);
    if (!field->message_type()) continue;
    if (field->is_map()) {
      RedactMap(access, message, field);
    } else if (field->is_repeated()) {
      for (int j = 0; j < fields.FieldSize(message, field); ++j)
        Redact(access, *fields.MutableRepeatedMessage(&message, field, j));
    } else if (fields.HasField(message, field)) {
      Redact(access, *fields.MutableMessage(&message, field));
    }
  }
}

}  // namespace farfield
