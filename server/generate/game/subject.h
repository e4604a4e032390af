#pragma once

// What a filter is tried on: a star, a body, a site or anything else, of which only part may be
// known.

#include <bitset>
#include <cmath>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "generate/game/tables.h"
#include "generate/system/system.h"

namespace farfield {

// By their places in GameTables::traits.
using TraitSet = std::bitset<kMostRules>;

// What the game and its players have given one thing.
struct Marks {
  TraitSet traits;
  std::string_view owner;
  // Those that whoever asks may see.
  std::vector<std::pair<std::string_view, PropertyValue>> properties;
};

// A site or a created object in orbit.
struct Satellite {
  std::string_view kind;
  Marks marks;
};

// It refers to all that it is given.
struct Subject {
  enum Facts {
    kKind = 1,
    kType = 2,
    kLight = 4,
    kTemperature = 8,
    // The population, and the count of stars.
    kCompany = 16,
    kPlace = 32,
    kSystem = 64,
    kBody = 128,
    kTraits = 256,
    kOwner = 512,
    kProperties = 1024,
    kAll = 2047,
    // Never known of a subject: see Condition::OnTiles.
    kTile = 2048,
    // What a chunk of stars tells.
    kFromAfar = kKind | kType | kLight | kTemperature | kCompany | kPlace,
  };

  // With what is known of it from afar.
  static Subject Of(const Star& star, const Realms& realms);
  // One that has nothing but a kind and a place.
  static Subject Lightless(std::string_view kind, const Position& position, const Realms& realms);
  // Makes it one of the bodies of its `system`.
  void Become(int index);
  void Become(const Satellite& satellite);
  // As of a revision.
  int Realm(int revision) const;

  int known = 0;
  // As Object.kind.
  std::string_view kind;
  std::optional<BodyKind> nature;
  double temperature_k = 0;

  // Of its system's star. The count is 0 for what is in no system.
  int star_count = 0;
  bool old = false;
  // Indexes SpectralTypes(), or is -1 for one that is written out.
  int type = -1;
  std::string_view written_type;
  // Equal, once it is known.
  double least_solar = 0, most_solar = INFINITY;

  const Realms* realms = nullptr;
  Position position;
  // Where it is, if its place is not known.
  const Box* within = nullptr;
  // The last answer of Realm, and the revision that it was for.
  mutable int realm = Realms::kNone;
  mutable int realm_revision = 0;

  const System* system = nullptr;
  const Body* body = nullptr;
  // Null for none.
  const Marks* marks = nullptr;
  // By body; empty for none.
  std::span<const Marks> marks_of_bodies;
  // Only a search knows them.
  std::span<const Satellite> satellites;
};

}  // namespace farfield
