#include "world/scope.h"

#include "wire/convert.h"

namespace farfield {
namespace {

// The answer is the same whether or not there is such a thing outside.
template <typename Search>
auto InRegion(const std::string& key, const Search& search) {
  try {
    return search();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound) throw;
    throw Error(ErrorCode::kNotFound, "{} is nowhere in the token's region", Quoted(key));
  }
}

}  // namespace

bool Scope::Holds(const v1::Object& object) const {
  return !fence || (!object.x().empty() && fence->Contains(PositionOf(object)));
}

void Scope::CheckViewpoint(const Position& position) const {
  if (!Holds(position))
    throw Error(ErrorCode::kForbidden, "{} is outside the token's region",
                FormatPosition(position));
}

Region Scope::Narrowed(Region region) const {
  if (!fence || region.box().Empty()) return region;
  region.CutTo(*fence);
  if (region.box().Empty())
    throw Error(ErrorCode::kForbidden, "that is outside the token's region");
  return region;
}

ObjectSource Scope::Find(const World& world, const v1::Lookup& lookup) const {
  if (!fence) return world.Find(lookup, {});
  return InRegion(lookup.has_id() ? lookup.id() : lookup.name(), [&] {
    return world.Find(lookup,
                      [scope = *this](const v1::Object& object) { return scope.Holds(object); });
  });
}

v1::WorldInfo Scope::Cut(v1::WorldInfo info) const {
  // A realm's centre and radius tell of what is outside.
  for (v1::Realm& realm : *info.mutable_realms()) {
    if (Holds(PositionOf(realm.centre()))) continue;
    realm.clear_centre();
    realm.clear_radius_ly();
  }
  if (Holds(PositionOf(info.spawn()))) return info;
  Position centre = fence->Centre();
  if (info.dimensions() == 2) centre[2] = 0;
  info.clear_spawn();
  SetPosition(centre, *info.mutable_spawn());
  return info;
}

std::string Scope::KeyOf(const World& world, const std::string& id_or_name) const {
  if (!fence || id_or_name.empty()) return id_or_name;
  return InRegion(id_or_name, [&] {
    return world.Resolve(id_or_name, [&](const v1::Object& object) { return Holds(object); }).id();
  });
}

std::string Scope::PlanetOf(const World& world, const std::string& planet) const {
  if (!fence || (!planet.empty() && planet != "spawn")) return KeyOf(world, planet);
  const std::optional<v1::Object> spawn = world.Find(world.info().spawn().planet());
  if (!spawn || !Holds(*spawn))
    throw Error(ErrorCode::kNotFound, "the spawn is not in the token's region");
  return spawn->id();
}

}  // namespace farfield
