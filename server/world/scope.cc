#include "world/scope.h"

#include "wire/convert.h"

namespace farfield {
namespace {

std::vector<v1::Object> Inside(const Scope& scope, const World& world, const v1::Lookup& lookup) {
  try {
    std::vector<v1::Object> found = world.Find(lookup);
    std::erase_if(found, [&](const v1::Object& object) { return !scope.Holds(object); });
    return found;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound) throw;
    return {};
  }
}

// It is the same whether or not there is such a thing outside.
Error Missing(const std::string& key) {
  return {ErrorCode::kNotFound, "{} is nowhere in the token's region", Quoted(key)};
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

std::vector<v1::Object> Scope::Find(const World& world, const v1::Lookup& lookup) const {
  if (!fence) return world.Find(lookup);
  std::vector<v1::Object> found = Inside(*this, world, lookup);
  if (found.empty()) throw Missing(lookup.has_id() ? lookup.id() : lookup.name());
  return found;
}

v1::WorldInfo Scope::Cut(v1::WorldInfo info) const {
  if (Holds(PositionOf(info.spawn()))) return info;
  Position centre = fence->Centre();
  if (info.dimensions() == 2) centre[2] = 0;
  info.clear_spawn();
  SetPosition(centre, *info.mutable_spawn());
  return info;
}

std::string Scope::KeyOf(const World& world, const std::string& id_or_name) const {
  if (!fence || id_or_name.empty()) return id_or_name;
  v1::Lookup lookup;
  lookup.set_id(id_or_name);
  std::vector<v1::Object> found = Inside(*this, world, lookup);
  lookup.set_name(id_or_name);
  if (found.empty()) found = Find(world, lookup);
  if (found.size() > 1) {
    throw Error(ErrorCode::kConflict, "several things are named {}: give an id, such as {}",
                Quoted(id_or_name), found.front().id());
  }
  return found.front().id();
}

std::string Scope::PlanetOf(const World& world, const std::string& planet) const {
  if (!fence || (!planet.empty() && planet != "spawn")) return KeyOf(world, planet);
  const std::optional<v1::Object> spawn = world.Find(world.info().spawn().planet());
  if (!spawn || !Holds(*spawn)) throw Missing("spawn");
  return spawn->id();
}

}  // namespace farfield
