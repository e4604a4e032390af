#include "wire/convert.h"

#include <google/protobuf/stubs/common.h>
#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <utf8_validity.h>
#endif

#include <algorithm>
#include <cmath>

#include "core/luminosity.h"

namespace farfield {

void CheckInWorld(const v1::WorldInfo& world, const Position& position) {
  const Ticks limit = ParseLy(world.limit_ly());
  for (const Ticks coordinate : position.axes) {
    if (coordinate < -limit || coordinate > limit) {
      throw Error(ErrorCode::kOutOfRange,
                  "{} ly is past the edge of the world, which is {} ly from the origin",
                  FormatLy(coordinate), world.limit_ly());
    }
  }
}

v1::Error ToProto(const std::exception& error) {
  const auto* refusal = dynamic_cast<const Error*>(&error);
  v1::Error proto;
  proto.set_code(refusal ? static_cast<v1::ErrorCode>(refusal->code()) : v1::ERROR_CODE_INTERNAL);
  proto.set_message(error.what());
  if (!refusal) return proto;
  proto.set_retry_after_ms(refusal->retry_after_ms);
  proto.set_fence(refusal->fence);
  return proto;
}

Error FromProto(const v1::Error& error) {
  Error refusal(static_cast<ErrorCode>(error.code()), "{}", error.message());
  refusal.retry_after_ms = error.retry_after_ms();
  refusal.fence = error.fence();
  return refusal;
}

bool IsUtf8(std::string_view text) {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  return utf8_range::IsStructurallyValid(text);
#else
  return google::protobuf::internal::IsStructurallyValidUTF8(text.data(),
                                                             static_cast<int>(text.size()));
#endif
}

Position StarPositionAt(const v1::WorldInfo& world, const Position& corner,
                        const v1::StarColumns& stars, int index) {
  const Ticks step = PowerOfTwoLy(std::ilogb(world.sector_ly()) - 12);
  return {corner[0] + stars.x(index) * step, corner[1] + stars.y(index) * step,
          corner[2] + stars.z(index) * step};
}

v1::Object StarAt(const v1::WorldInfo& world, const Position& corner, const v1::StarColumns& stars,
                  int index) {
  const Position position = StarPositionAt(world, corner, stars, index);
  v1::Object star;
  star.set_id(SectorId(kStarIdPrefix, Cell::Of(position, std::ilogb(world.sector_ly()))));
  star.set_kind(std::string(kStarKind));
  if (index < stars.name_size()) star.set_name(stars.name(index));
  SetPosition(position, star);
  star.set_spectral_type(world.spectral_types(static_cast<int>(stars.spectral_type(index))));
  star.set_temperature_k(stars.temperature_k(index));
  star.set_luminosity_solar(LuminositySolar(static_cast<int>(stars.luminosity_step(index))));
  star.set_population((stars.traits(index) & 4) != 0 ? "II" : "I");
  star.set_star_count((stars.traits(index) & 3) + 1);
  if (!stars.realm_names().empty())
    star.set_realm(
        stars.realm_names(stars.realm().empty() ? 0 : static_cast<int>(stars.realm(index))));
  for (const v1::StarColumns::Trait& trait : stars.with_trait()) {
    if (std::ranges::binary_search(trait.rows(), static_cast<uint32_t>(index)))
      star.add_traits(trait.name());
  }
  return star;
}

void CheckColumns(const v1::WorldInfo& world, const v1::StarColumns& stars) {
  const auto all_below = [](const auto& column, int limit) {
    return std::ranges::all_of(column, [&](int64_t value) { return value < limit; });
  };
  const auto sizes = {stars.y_size(),
                      stars.z_size(),
                      stars.spectral_type_size(),
                      stars.temperature_k_size(),
                      stars.luminosity_step_size(),
                      stars.traits_size()};
  if (std::ranges::any_of(sizes, [&](int size) { return size != stars.x_size(); }) ||
      (!stars.realm().empty() && stars.realm_size() != stars.x_size()) ||
      !all_below(stars.realm(), stars.realm_names_size()) ||
      !all_below(stars.spectral_type(), world.spectral_types_size()) ||
      !all_below(stars.luminosity_step(), kLuminositySteps)) {
    throw Error(ErrorCode::kMalformed, "a chunk's columns differ in length or are out of range");
  }
}

}  // namespace farfield
