#pragma once

// Where created objects may go, and what becomes of those that lose their place. docs/building.md
// states the rules.

#include <set>
#include <string>
#include <vector>

#include "edits/surface_plan.h"

namespace farfield {

// Its calls throw the refusal of an edit.
class Placer {
 public:
  Placer(const Generated& generated, Targets& targets, const Permissions& permissions,
         SurfacePlanner& surfaces)
      : generated_(generated), targets_(targets), permissions_(permissions), surfaces_(surfaces) {}

  // Where an edit puts its target, which is `now` so far, once the actor is known to have leave.
  Destination Find(const v1::Edit& edit, const std::optional<v1::Object>& now);
  // Before something that is nobody's is taken, moved, destroyed or filled, which needs the leave
  // that putting it where it is would.
  void CheckTaking(const v1::Object& object);
  // After an edit has put an object in open space.
  void CheckInSpace(const v1::Object& object) const;

  // All that is inside a container, at any depth. The actor must be free to destroy each.
  std::vector<std::string> Doomed(const std::string& container);
  // Leaves the contents of what is no container any more where that was. Gives their ids.
  std::vector<std::string> Spill(const v1::Object& container, uint64_t sequence);

  // Notes that generated buildings may stand again there.
  void Rebuilt(const Whereabouts::Ground& ground, int index) {
    rebuilt_.emplace_back(ground, index);
  }
  // At the batch's end, so that two objects can change places: the ids of those that may overlap
  // something now, each with the edit to blame.
  std::map<std::string, int> Crowded();
  void CheckRoom(const std::string& id);

  // The star of a body, as it is now.
  const v1::Object& LivingStar(std::string_view id);

 private:
  std::optional<v1::Object> Parent(const std::string& id);
  std::pair<v1::Site, v1::SurfacePlace> Ground(const v1::Edit& edit, const v1::Site& given,
                                               const v1::Site& before);
  void CheckContainer(const std::string& id, const std::string& container, bool is_new);
  // How many containers deep its contents go, or more than `most`.
  int Depth(const std::string& id, int most);

  const Generated& generated_;
  Targets& targets_;
  const Permissions& permissions_;
  SurfacePlanner& surfaces_;
  std::vector<std::pair<Whereabouts::Ground, int>> rebuilt_;
};

}  // namespace farfield
