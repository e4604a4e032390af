#pragma once

// A game's values on objects and tiles, and who is shown each. docs/access.md states the rules.
//
// One key may hold a value for the backend, one that goes with its object, and one for each keeper.
// An edit reaches only the value that its sender is shown, so it can neither harm nor reveal
// another.

#include <string>
#include <string_view>

#include "edits/actor.h"
#include "farfield/v1/edits.pb.h"

namespace farfield {

using Properties = google::protobuf::Map<std::string, v1::Property>;

// Whose edit it is.
struct PropertyWriter {
  std::string_view author;
  v1::SentAs sent_as;
};

// `owner` is the object's own; empty for nobody, and for a tile.
void SetProperties(const v1::SetProperties& change, const PropertyWriter& writer,
                   std::string_view owner, Properties& properties);
// A secret goes to the new owner only from someone who was shown it.
void SetOwner(const std::string& owner, const PropertyWriter& writer, v1::Object& object);

// Gives the sum. Throws kConflict, and then may have left the key in disorder.
int64_t AddTo(const v1::Add& add, const PropertyWriter& writer, std::string_view owner,
              Properties& properties);

// The value under a key that one who is no admin is shown; null if there is none.
const v1::Property* ShownTo(std::string_view player, const Words& groups, std::string_view owner,
                            const v1::Property& held);

// Adds each of the `given` values, unless its holder has one under that key already.
void AddMissing(const Properties& given, Properties& properties);

// Puts the values under a key in the order that the rest of this takes for granted.
void Restack(v1::Property& held);

inline bool IsBackend(const v1::Property& property) {
  return property.visibility() == v1::VISIBILITY_BACKEND;
}
size_t CountBackend(const Properties& properties);
// Takes out all the others.
void KeepBackend(Properties& properties);

// The room that the backend's values take, or all the others, if each had its key to itself. So the
// figure does not tell whether a key is in use.
size_t BytesApart(const Properties& properties, bool backends);

// With a key of its own for each value, and back.
Properties ByHolder(const Properties& properties);
Properties ByKey(const Properties& apart);
// Between such a key and the add that undoes others on its value.
v1::Add UndoingAddFor(std::string_view apart);
std::string ApartKeyOf(const v1::Add& undoing);

}  // namespace farfield
