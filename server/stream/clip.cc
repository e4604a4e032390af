#include "stream/clip.h"

#include "system/system.h"
#include "wire/convert.h"

namespace farfield {
namespace {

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
}

}  // namespace

v1::ServerMessage Clip::Content(const Frame& frame) const {
  v1::ServerMessage message;
  message.ParseFromString(*frame);
  v1::ChunkContent& content = *message.mutable_chunk_content();
  if (content.has_stars()) {
    const Position corner = ChunkBounds(world_.info(), FromProto(content.key())).low;
    std::vector<bool> inside;
    for (int row = 0; row < content.stars().x_size(); ++row)
      inside.push_back(scope_.Holds(StarPositionAt(world_.info(), corner, content.stars(), row)));
    KeepRows(*content.mutable_stars(), inside);
  }
  const auto holds = [&](const auto& thing) { return scope_.Holds(PositionOf(thing)); };
  KeepIf(*content.mutable_objects(), holds);
  KeepIf(*content.mutable_systems(), holds);
  return message;
}

bool Clip::Show(v1::Object& object) const {
  if (scope_.Holds(object)) return true;
  const auto [star, suffix] = SplitBodyId(object.id());
  const std::optional<v1::Object> generated = world_.cosmos().Find(star);
  if (!generated || !scope_.Holds(*generated)) return false;
  object = Tombstone(object.id(), object.revision());
  return true;
}

void Clip::Cut(v1::ChunkState& state) {
  KeepIf(*state.mutable_objects(), [&](v1::Object& object) { return Show(object); });
  shown_.clear();
  for (const v1::Object& object : state.objects()) shown_.insert(object.id());
}

bool Clip::Cut(v1::ChunkChange& change) {
  KeepIf(*change.mutable_removed(), [&](const std::string& id) { return shown_.erase(id) > 0; });
  KeepIf(*change.mutable_objects(), [&](v1::Object& object) {
    const bool show = Show(object);
    if (show) shown_.insert(object.id());
    if (!show && shown_.erase(object.id()) > 0) change.add_removed(object.id());
    return show;
  });
  return !change.objects().empty() || !change.removed().empty();
}

}  // namespace farfield
