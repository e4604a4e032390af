#pragma once

// The traits and properties that a game's tables give one thing.

#include <map>

#include "encode/fields.h"
#include "generate/generator.h"

namespace farfield {

// Whether a message has the properties that only admins are shown.
enum class Hidden { kLeftOut, kIncluded };

struct Given {
  struct Property {
    PropertyValue value;
    bool hidden;
  };

  static Given To(const GeneratedObject& object, Hidden hidden);
  // `body` indexes System::bodies.
  static Given ToBody(const SystemExtras& extras, int body, Hidden hidden);
  static Given ToSite(const SiteRule& rule, uint64_t seed, Hidden hidden);

  // A key that is there already keeps its value.
  void Add(const Gift& gift, Hidden hidden);
  // As a map<string, Property>, and as a repeated string.
  void WriteProperties(int field, FieldWriter& message) const;
  void WriteTraits(int field, FieldWriter& message) const;

  // Both point into the tables.
  std::vector<std::string_view> traits;
  std::map<std::string_view, Property> properties;
};

}  // namespace farfield
