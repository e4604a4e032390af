#include "edits/targets.h"

#include <algorithm>

#include "edits/limits.h"
#include "edits/quotas.h"
#include "generate/system/system.h"
#include "store/tables.h"
#include "wire/sites.h"

namespace farfield {

v1::Object Outline(v1::Object& object) {
  Properties properties;
  properties.swap(*object.mutable_properties());
  v1::SystemDesign* design = object.release_design();
  v1::Object outline = object;
  object.set_allocated_design(design);
  properties.swap(*object.mutable_properties());
  return outline;
}

TouchedTarget& Targets::Load(std::string_view id) {
  effort_.Spend(1);
  const auto [entry, is_new] = touched_.try_emplace(std::string(id));
  TouchedTarget& touched = entry->second;
  // A body follows its star, which the batch may have changed since.
  if (is_new || !SplitBodyId(id).suffix.empty()) {
    touched.target.generated = FindGenerated(id);
    if (touched.gifts && touched.target.generated)
      TakeGifts(*touched.gifts, *touched.target.generated);
  }
  if (!is_new) return touched;
  if (auto stored = tables::FindObject(db_, id)) {
    v1::Object& object = touched.target.edited.emplace(std::move(stored->state));
    touched.cost_before = {static_cast<int64_t>(Cost(object)), stored->author};
    touched.backend_before = CountBackend(object.properties());
    touched.checksum_before = tables::ChecksumOf(object);
    touched.bytes_before = Weight(object);
    touched.system_bytes_before = SystemBytes(object);
    touched.outline_before = Outline(object);
  }
  touched.listing_before = ListingOf(generated_.Info(), touched.target);
  effort_.SpendOnBytes(touched.bytes_before);
  loaded_bytes_ += touched.bytes_before;
  if (loaded_bytes_ > kMaxBatchObjectBytes) {
    throw Error(ErrorCode::kTooLarge,
                "the batch edits more than {} bytes of stored objects; split it",
                kMaxBatchObjectBytes);
  }
  return touched;
}

TouchedTarget& Targets::LoadToEdit(std::string_view id) {
  TouchedTarget& touched = Load(id);
  auto& [generated, edited] = touched.target;
  if (!generated || !MayHaveTraits(id)) return touched;
  if (!touched.gifts) touched.gifts = generated_.GiftsTo(galaxy_ledger_, id);
  effort_.Spend(touched.gifts->traits.size());
  TakeGifts(*touched.gifts, *generated);
  if (edited) TakeGifts(*touched.gifts, *edited);
  return touched;
}

std::optional<v1::Object> Targets::MemberOf(const v1::Object& star, std::string_view id) {
  return IsSiteId(id) ? generated_.FindSite(galaxy_ledger_, id, star)
                      : generated_.FindBody(star, SplitBodyId(id).suffix);
}

std::optional<v1::Object> Targets::FindGenerated(std::string_view id) {
  if (SplitSurfaceId(id)) return parts_.FindGenerated(id);
  if (IsSpaceSiteId(id)) return generated_.FindSite(galaxy_ledger_, id, {});
  const auto [star_id, suffix] = SplitBodyId(id);
  if (suffix.empty()) return generated_.Find(id);
  // A feature's id also has a suffix, after its galaxy's.
  const std::optional<v1::Object>& star = Now(star_id);
  if (!star || star->kind() != kStarKind) return generated_.Find(id);
  SpendOnSystem(star);
  return MemberOf(*star, id);
}

void Targets::SpendOnSystem(const std::optional<v1::Object>& star) {
  if (!star) return;
  effort_.Spend(1 + star->design().bodies_size() / 4);
  effort_.SpendOnBytes(star->ByteSizeLong());
}

const v1::Object& Targets::Peek(std::string_view id) {
  if (const auto found = touched_.find(id); found != touched_.end()) {
    const std::optional<v1::Object>& edited = found->second.target.edited;
    return edited ? *edited : v1::Object::default_instance();
  }
  if (const auto found = peeked_.find(id); found != peeked_.end()) return found->second;
  v1::Object& outline = peeked_[std::string(id)];
  if (auto stored = tables::FindObject(db_, id)) {
    effort_.SpendOnBytes(stored->state.ByteSizeLong());
    outline = Outline(stored->state);
  }
  return outline;
}

void Targets::Changed(const std::string& id, int index) {
  auto& [kept_id, touched] = *touched_.find(id);
  touched.last_edit = index;
  const std::optional<v1::Object>& object = touched.target.edited;
  if (!object) return;
  using enum ObjectList::Place;
  if (!object->star().empty()) members_[object->star()].ids.insert(id);
  if (!object->inside().empty())
    lists_[ObjectList{"", kInside, object->inside()}.Number()].ids.insert(id);
  if (object->has_site())
    lists_[ObjectList{"", kSystem, SplitBodyId(object->site().planet()).star}.Number()].ids.insert(
        id);
  const std::vector<Extent> extents = ExtentsOf(*object);
  effort_.Spend(extents.size() / 8);
  // The store tells of those.
  if (extents == touched.listing_before.indexes.extents) return;
  for (const Extent& extent : extents) {
    for (const int trait : {Extent::kOwned, Extent::kTakesRoom}) {
      if (extent.traits & trait) extents_[{trait, extent.cell}].emplace_back(extent, &kept_id);
    }
  }
}

std::vector<std::string> Targets::Members(const std::string& star) {
  Joined& joined = members_[star];
  if (!std::exchange(joined.has_stored, true)) joined.ids.merge(tables::FindMemberIds(db_, star));
  std::vector<std::string> members;
  for (const std::string& id : joined.ids) {
    const std::optional<v1::Object>& member = Load(id).target.edited;
    if (member && member->star() == star) members.push_back(id);
  }
  return members;
}

const std::set<std::string>& Targets::EverIn(const ObjectList& list) {
  Joined& joined = lists_[list.Number()];
  if (!std::exchange(joined.has_stored, true)) {
    for (std::string& id : tables::ReadListIds(db_, list.Number()))
      joined.ids.insert(std::move(id));
  }
  effort_.Spend(1 + joined.ids.size() / 2);
  return joined.ids;
}

std::vector<std::string> Targets::OnGround(const std::string& star) {
  std::vector<std::string> ids;
  for (const std::string& id : EverIn({"", ObjectList::Place::kSystem, star})) {
    if (SplitBodyId(Peek(id).site().planet()).star == star) ids.push_back(id);
  }
  return ids;
}

std::vector<std::string> Targets::Contents(const std::string& container) {
  std::vector<std::string> ids;
  for (const std::string& id : EverIn({"", ObjectList::Place::kInside, container})) {
    if (Peek(id).inside() == container) ids.push_back(id);
  }
  return ids;
}

std::vector<std::string> Targets::Within(const std::string& id) {
  std::vector<std::string> found;
  for (v1::Object& part : tables::FindParts(db_, id)) {
    effort_.SpendOnBytes(part.ByteSizeLong());
    if (touched_.contains(part.id())) continue;
    found.push_back(part.id());
    peeked_.try_emplace(part.id(), Outline(part));
  }
  const std::string prefix = tables::PartsFrom(id);
  for (auto entry = touched_.lower_bound(prefix);
       entry != touched_.end() && entry->first.starts_with(prefix); ++entry) {
    effort_.Spend(1);
    if (entry->second.target.edited) found.push_back(entry->first);
  }
  if (SplitSurfaceId(id)) return found;
  const std::string star(SplitBodyId(id).star);
  for (const std::string& member : Members(star)) {
    if (GoesRound(Peek(member).body().parent(), id)) found.push_back(member);
  }
  for (const std::string& standing : OnGround(star)) {
    if (GoesRound(Peek(standing).site().planet(), id)) found.push_back(standing);
  }
  return found;
}

bool Targets::GoesRound(std::string body, const std::string& id) {
  while (body != id && !body.starts_with(tables::PartsFrom(id))) {
    if (SplitBodyId(body).suffix.empty()) return false;
    const std::optional<v1::Object>& object = Now(body);
    body = object ? object->body().parent() : "";
  }
  return true;
}

std::set<std::string> Targets::Meeting(std::vector<Extent> extents, int trait) {
  std::set<std::string> ids;
  for (Extent& extent : extents) {
    extent.traits = trait;
    std::vector<std::string> found = tables::FindMeeting(db_, extent);
    if (const auto own = extents_.find({trait, extent.cell}); own != extents_.end()) {
      effort_.Spend(own->second.size() / 256);
      for (const auto& [other, id] : own->second) {
        if (other.Meets(extent)) found.push_back(*id);
      }
    }
    effort_.Spend(1 + found.size() / 2);
    const auto meets = [&](const Extent& other) {
      return (other.traits & trait) && other.Meets(extent);
    };
    for (std::string& id : found) {
      if (ids.contains(id)) continue;
      if (!touched_.contains(id) || std::ranges::any_of(ExtentsOf(Peek(id)), meets))
        ids.insert(std::move(id));
    }
  }
  return ids;
}

std::optional<Position> Targets::PositionOfStar(std::string_view star, bool before) {
  const auto found = before ? touched_.find(star) : touched_.end();
  const v1::Object& edited = found == touched_.end()        ? Peek(star)
                             : found->second.outline_before ? *found->second.outline_before
                                                            : v1::Object::default_instance();
  return edited.x().empty() ? generated_.PositionOfStar(star) : PositionOf(edited);
}

Whereabouts Targets::Locate(const v1::Object& object) {
  const v1::Object* outermost = &object;
  for (int depth = 0; !outermost->inside().empty(); ++depth) {
    if (depth == kMaxNesting) throw db_.Damaged("its containers are nested too deeply");
    outermost = &Peek(outermost->inside());
  }
  if (!outermost->has_place())
    return {outermost->x().empty() ? std::nullopt : std::optional(PositionOf(*outermost))};
  const std::string_view planet = outermost->has_site()
                                      ? outermost->site().planet()
                                      : SplitSurfaceId(outermost->id()).value().planet;
  const v1::SurfacePlace& place = outermost->place();
  return {PositionOfStar(SplitBodyId(planet).star),
          Whereabouts::Ground{std::string(planet), place.surface(),
                              static_cast<int>(place.surface_width()), AreaOf(*outermost)}};
}

}  // namespace farfield
