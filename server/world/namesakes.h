#pragma once

#include <deque>
#include <set>
#include <string>
#include <vector>

#include "world/world.h"

namespace farfield {

// Everything that has a name, however many: what was generated with it, what players gave it to,
// and the bodies that are named after those. What is destroyed comes only if nothing else does.
class Namesakes {
 public:
  // `world` must outlive it. What `counts` refuses does not exist.
  Namesakes(const World& world, std::string_view name, ObjectTest counts);

  std::optional<v1::Object> Next();

 private:
  // Looks a little further. Returns false once there is nowhere left.
  bool Search();
  void OfferNamed(v1::Object object);
  // The star is given under the name that it was found by, which it may no longer have.
  void OfferBodies(const v1::Object& star);
  void Offer(v1::Object object);

  const World& world_;
  const std::string name_;
  const ObjectTest counts_;
  // The name less its last few words, which may be a body's designation.
  std::string stem_ = name_;
  int dropped_words_ = 0;
  // The last id that the store gave for the stem.
  std::string after_;
  std::set<std::string> offered_;
  std::deque<v1::Object> living_, destroyed_;
  bool any_living_ = false;
};

}  // namespace farfield
