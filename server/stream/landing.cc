#include "stream/landing.h"

#include "stream/session.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// These three run on workers.
void Deliver(Hub& hub, uint64_t id, Landing::Result result) {
  hub.runtime().post([&hub, id, result = std::move(result)] {
    if (Session* session = hub.Find(id)) session->feed().Landed(result);
    hub.TrimCache();
  });
}

void Arrive(Hub& hub, uint64_t id, Landing::Result result, PlanetPtr planet) {
  try {
    result.surface = std::make_shared<Surface>(hub.world(), result.found, std::move(planet));
    result.description = result.surface->Describe();
  } catch (const std::exception& error) {
    result.error = ToProto(error);
  }
  Deliver(hub, id, std::move(result));
}

void Search(Hub& hub, uint64_t id, const std::string& planet, const Scope& scope,
            const std::weak_ptr<void>& wanted) {
  Landing::Result result{planet};
  try {
    result.found = FindSurface(hub.world(), scope.PlanetOf(hub.world(), planet));
  } catch (const std::exception& error) {
    result.error = ToProto(error);
    return Deliver(hub, id, std::move(result));
  }
  if (PlanetPtr ready = hub.planets().Find(result.found.record.id))
    return Arrive(hub, id, std::move(result), std::move(ready));
  hub.runtime().build([&hub, id, result, wanted] {
    if (!wanted.expired()) Arrive(hub, id, result, nullptr);
  });
}

}  // namespace

const Landing::Result* Landing::Find(const std::string& planet, const Scope& scope) {
  if (result_ && result_->planet == planet) return &*result_;
  if (!std::exchange(searching_, true)) {
    hub_.runtime().load(
        [&hub = hub_, id = session_, planet, scope, wanted = std::weak_ptr(alive_)] {
          Search(hub, id, planet, scope, wanted);
        });
  }
  return nullptr;
}

bool Landing::Finish(Result result) {
  searching_ = false;
  if (!std::exchange(abandoned_, false)) result_ = std::move(result);
  return std::exchange(outdated_, false);
}

std::shared_ptr<const Surface> Landing::Open(const FoundSurface& found) const {
  if (result_ && result_->surface && result_->found.record.id == found.record.id)
    return result_->surface;
  PlanetPtr planet = hub_.planets().Find(found.record.id);
  return planet ? std::make_shared<Surface>(hub_.world(), found, std::move(planet)) : nullptr;
}

}  // namespace farfield
