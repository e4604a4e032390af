#include "stream/output/clip.h"

#include <numeric>
#include <utility>

#include "store/store.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// A place in the set, besides the text.
constexpr size_t kIdBytes = 96;

// `keep` is called once for each, in order, and may change it.
template <typename List>
void KeepIf(List& list, const auto& keep) {
  int kept = 0;
  for (int i = 0; i < list.size(); ++i) {
    if (keep(list[i])) list.SwapElements(kept++, i);
  }
  list.erase(list.begin() + kept, list.end());
}

void KeepRows(v1::StarColumns& stars, const std::vector<bool>& inside) {
  const auto cut = [&](auto* column) {
    size_t row = 0;
    KeepIf(*column, [&](const auto& /*value*/) { return inside[row++]; });
  };
  for (auto* column :
       {stars.mutable_x(), stars.mutable_y(), stars.mutable_z(), stars.mutable_spectral_type(),
        stars.mutable_temperature_k(), stars.mutable_luminosity_step(), stars.mutable_traits()}) {
    cut(column);
  }
  cut(stars.mutable_name());
  cut(stars.mutable_realm());
  std::vector<uint32_t> kept_before(inside.size());
  std::exclusive_scan(inside.begin(), inside.end(), kept_before.begin(), uint32_t{0});
  KeepIf(*stars.mutable_with_trait(), [&](v1::StarColumns::Trait& trait) {
    KeepIf(*trait.mutable_rows(),
           [&](uint32_t& row) { return inside[std::exchange(row, kept_before[row])]; });
    return !trait.rows().empty();
  });
}

}  // namespace

void ClipContent(const v1::WorldInfo& world, const Box& part, v1::ChunkContent& content) {
  if (content.has_stars()) {
    const Position corner = ChunkBounds(world, FromProto(content.key())).low;
    std::vector<bool> inside;
    for (int row = 0; row < content.stars().x_size(); ++row)
      inside.push_back(part.Contains(StarPositionAt(world, corner, content.stars(), row)));
    KeepRows(*content.mutable_stars(), inside);
  }
  const auto holds = [&](const auto& thing) { return part.Contains(PositionOf(thing)); };
  KeepIf(*content.mutable_objects(), holds);
  KeepIf(*content.mutable_systems(), holds);
}

std::string Clip::Show(const EncodedEdit& object, const Access& access) {
  const auto holds = [&](const std::optional<Position>& at) { return at && region_.Contains(*at); };
  const bool inside = holds(object.whereabouts->now);
  if (!inside && !holds(object.whereabouts->generated)) return "";
  if (shown_.insert(object.id).second) hold_.Force(hold_.bytes() + kIdBytes + object.id.size());
  std::string scratch;
  return inside ? object.For(access, scratch)
                : Tombstone(object.id, object.revision).SerializeAsString();
}

bool Clip::Forget(const std::string& id) {
  if (shown_.erase(id) == 0) return false;
  hold_.Force(hold_.bytes() - kIdBytes - id.size());
  return true;
}

}  // namespace farfield
