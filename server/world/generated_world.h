#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "edits/generated.h"
#include "settings/settings.h"
#include "store/store.h"
#include "wire/content/space_message.h"
#include "world/surface_maker.h"

namespace farfield {

// A world as it is with no edits: what its Generator gives, in the protocol's terms. Any thread may
// use it.
class GeneratedWorld : public Generated {
 public:
  // `record` gives the world's id and epoch, which are empty for a world that is not stored.
  explicit GeneratedWorld(WorldSettings settings, const WorldRecord& record = {});

  const WorldSettings& settings() const { return settings_; }
  const Generator& generator() const { return generator_; }

  const v1::WorldInfo& Info() const override { return info_; }
  const SurfaceMaker& Surfaces() const override { return surfaces_; }
  std::optional<v1::Object> Find(std::string_view id) const override;
  std::optional<Position> PositionOfStar(std::string_view id) const override;
  std::optional<v1::Object> FindBody(const v1::Object& star,
                                     std::string_view suffix) const override;
  v1::Object TypicalStar(std::string_view spectral_type) const override;
  // By generated name.
  std::optional<v1::Object> FindNamed(std::string_view name) const;

  // Of a Star or a Structure.
  v1::Object Describe(const auto& thing) const { return ToProto(generator_.Describe(thing)); }

 private:
  WorldSettings settings_;
  Generator generator_{settings_};
  SurfaceMaker surfaces_{settings_.surface};
  v1::WorldInfo info_ = InfoOf(generator_);
  mutable Memo<std::string, std::optional<Position>> star_positions_{
      size_t{1} << 20, [](const std::optional<Position>& position) { return sizeof position; }};
};

}  // namespace farfield
