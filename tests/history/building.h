#pragma once

// A played world, with words for putting objects on the ground, in space and in each other.

#include "queries/object_listing.h"
#include "store/tallies.h"
#include "tests/history/played_world.h"
#include "wire/sites.h"

namespace farfield {

class Building : public PlayedWorld {
 protected:
  static std::string New(std::string_view id, std::string_view kind, std::string_view more) {
    return Do(id, fmt::format("create {{ kind: '{}' {} }}", kind, more));
  }
  static std::string In(std::string_view id, std::string_view container,
                        std::string_view more = "") {
    return New(id, "box", fmt::format("inside: '{}' {}", container, more));
  }
  static std::string Move(std::string_view id, std::string_view to) {
    return Do(id, fmt::format("move {{ {} }}", to));
  }
  static std::string At(double x) { return fmt::format("position {{ x: '{}' y: '0' }}", x); }

  // The rows near the pole have no settlements.
  std::string Base(std::string_view id, std::string_view owner, int x, int y, int side,
                   std::string_view more = "") const {
    return New(id, "base",
               fmt::format("owner: '{}' {}", owner, Site(planet_, x, y, side, side, more)));
  }
  std::string Claim(std::string_view id, std::string_view owner, int x, int y, int side) const {
    return Base(id, owner, x, y, side, "takes_no_room: true");
  }
  std::string Paint(int x, int y) const { return TilesText(planet_, x, y, "cover: 'road'"); }

  std::optional<v1::Error> By(const Actor& actor, const std::vector<std::string>& edits) {
    return Commit(actor, Batch(edits)).error;
  }
  v1::Object Stored(const std::string& id) const { return store->FindObject(id).value(); }
  int64_t Amount(const std::string& id) const {
    return Stored(id).properties().at("ore").integer();
  }

  std::vector<std::string> InChunkOf(int x, int y) const {
    const Surface surface(world, planet_);
    std::vector<std::string> ids;
    const auto chunk = store->ReadChunk(AddressOf(surface.record().id, 2048, x, y).chunk);
    for (const v1::Object& object : chunk.objects()) ids.push_back(object.id());
    return ids;
  }

  v1::ObjectList Page(const v1::ListQuery& query, const Scope& scope = Scope(1e9)) const {
    return ObjectListing(world, query, scope).Next(SIZE_MAX);
  }
  std::vector<std::string> List(const std::string& query, const Scope& scope = Scope(1e9)) const {
    std::vector<std::string> ids;
    const v1::ObjectList page = Page(Parse<v1::ListQuery>(query), scope);
    for (const v1::Object& object : page.objects()) ids.push_back(object.id());
    return ids;
  }

  // Over the widest grid of space.
  int64_t Tallied(bool owners) const {
    int64_t count = 0;
    store->Inspect([&](Sql& db) {
      for (const auto& [key, tally] : tables::ReadTallies(
               db, TallyGrid::For(owners, std::nullopt, 1e9), {-9, -9, -9}, {9, 9, 9}))
        count += tally.count;
    });
    return count;
  }
};

}  // namespace farfield
