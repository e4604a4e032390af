#include "stream/landing.h"

#include "access/metered.h"
#include "generate/planet/planet.h"
#include "stream/session.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// Its calls are for workers.
struct Search {
  void Find(const Scope& scope) {
    if (wanted.expired()) return;
    PlanetPtr ready;
    Step([&] {
      result.found = FindSurface(hub.world(), scope.PlanetOf(hub.world(), result.planet));
      ready = hub.planets().Find(result.found.record.id);
    });
    if (result.error) return Deliver();
    if (ready) return Arrive(std::move(ready));
    hub.runtime().Work(Lane::kPlanet, account, [search = *this]() mutable {
      if (!search.wanted.expired()) search.Arrive(nullptr);
    });
  }

  void Arrive(PlanetPtr planet) {
    Step([&] {
      Surface surface(hub.world(), result.found, std::move(planet));
      result.description = surface.Describe();
      if (hub.world().generated().revisions().recipe())
        result.recipe = std::make_shared<const std::string>(surface.Recipe());
      // Pins must leave the account room for the chunks whose sending ends them.
      if (const size_t bytes = surface.planet().Bytes(); account->HasRoom(4 * bytes)) {
        const auto pin = std::make_shared<std::pair<Hold, Surface>>(account, std::move(surface));
        pin->first.Force(bytes);
        result.surface = {pin, &pin->second};
      }
    });
    Deliver();
  }

  void Step(const std::function<void()>& step) {
    try {
      Hold hold(account);
      const Metered metered(hold, "the landing");
      step();
    } catch (const std::exception& error) {
      result.error = ToProto(error);
    }
  }

  void Deliver() {
    hub.ReturnTo(session, [&shared = hub, found = std::move(result)](Session& client) {
      client.view_sender().Landed(found);
      shared.TrimCache();
    });
  }

  Hub& hub;
  uint64_t session;
  AccountPtr account;
  std::weak_ptr<void> wanted;
  Landing::Result result;
};

}  // namespace

const Landing::Result* Landing::Find(const std::string& planet, const Scope& scope) {
  if (result_ && result_->planet == planet) return &*result_;
  if (!std::exchange(searching_, true)) {
    Search search{hub_, session_.id(), session_.account(), alive_, {planet}};
    hub_.runtime().Work(Lane::kChunk, session_.account(),
                        [search, scope]() mutable { search.Find(scope); });
  }
  return nullptr;
}

bool Landing::Finish(Result result) {
  searching_ = false;
  if (!std::exchange(abandoned_, false)) result_ = std::move(result);
  return std::exchange(outdated_, false);
}

std::shared_ptr<const Surface> Landing::Open(const FoundSurface& found) const {
  // The cache hears of each use and whose it is, even while the planet is pinned.
  PlanetPtr planet = [&] {
    Hold hold(session_.account());
    const Metered metered(hold, "the landing");
    return hub_.planets().Find(found.record.id);
  }();
  if (result_ && result_->surface && result_->found.record.id == found.record.id)
    return result_->surface;
  return planet ? std::make_shared<Surface>(hub_.world(), found, std::move(planet)) : nullptr;
}

}  // namespace farfield
