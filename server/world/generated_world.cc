#include "world/generated_world.h"

#include "world/systems.h"

namespace farfield {

GeneratedWorld::GeneratedWorld(WorldSettings settings, const WorldRecord& record)
    : settings_(std::move(settings)) {
  info_.set_world_id(record.world_id);
  info_.set_history_epoch(record.history_epoch);
  info_.mutable_clock()->set_epoch_ms(settings_.clock_epoch_ms);
  info_.mutable_clock()->set_rate(settings_.clock_rate);
}

std::optional<v1::Object> GeneratedWorld::Find(std::string_view id) const {
  return ToProto(generator_.Find(id));
}

std::optional<Position> GeneratedWorld::PositionOfStar(std::string_view id) const {
  return *star_positions_.Get(std::string(id), [&] { return Generated::PositionOfStar(id); });
}

std::optional<v1::Object> GeneratedWorld::FindBody(const v1::Object& star,
                                                   std::string_view suffix) const {
  return DescribeBody(*this, star, suffix);
}

v1::Object GeneratedWorld::TypicalStar(std::string_view spectral_type) const {
  return ToProto(Generator::TypicalStar(spectral_type));
}

std::optional<v1::Object> GeneratedWorld::FindNamed(std::string_view name) const {
  return ToProto(generator_.FindNamed(name));
}

}  // namespace farfield
