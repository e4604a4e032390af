#include "world/planet_cache.h"

#include <algorithm>
#include <vector>

#include "core/meter.h"
#include "generate/planet/planet.h"

namespace farfield {
namespace {

std::chrono::steady_clock::time_point TimeOfUse() {
  constexpr std::chrono::seconds kHandicap{30};
  return std::chrono::steady_clock::now() - (Meter::IsForHeavyPayer() ? 1 : 0) * kHandicap;
}

}  // namespace

PlanetPtr PlanetCache::Find(int64_t id) {
  const std::lock_guard lock(mutex_);
  return FindLocked(id, TimeOfUse());
}

PlanetPtr PlanetCache::FindLocked(int64_t id, Clock::time_point used) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) return nullptr;
  found->second.used = std::max(found->second.used, used);
  return found->second.planet;
}

PlanetPtr PlanetCache::Get(int64_t id, const std::function<PlanetPtr()>& make) {
  if (PlanetPtr planet = Find(id)) return planet;
  Meter::Expect(kMakingBytes);
  const Clock::time_point used = TimeOfUse();
  const Unmetered shared;
  // It outlives the lock, since a planet takes a while to free.
  std::vector<PlanetPtr> forgotten;
  std::unique_lock lock(mutex_);
  if (PlanetPtr planet = FindLocked(id, used)) return planet;
  if (const auto found = making_.find(id); found != making_.end()) {
    const std::shared_future<PlanetPtr> coming = found->second;
    lock.unlock();
    return coming.get();
  }
  std::promise<PlanetPtr> promise;
  making_[id] = promise.get_future().share();
  lock.unlock();

  PlanetPtr planet;
  try {
    planet = make();
  } catch (...) {
    promise.set_exception(std::current_exception());
    lock.lock();
    making_.erase(id);
    throw;
  }
  const size_t bytes = planet->Bytes();
  promise.set_value(planet);

  lock.lock();
  making_.erase(id);
  ++made_;
  while (!entries_.empty() && bytes_ + bytes > max_bytes_) {
    const auto oldest =
        std::ranges::min_element(entries_, {}, [](const auto& entry) { return entry.second.used; });
    bytes_ -= oldest->second.bytes;
    forgotten.push_back(std::move(oldest->second.planet));
    entries_.erase(oldest);
  }
  bytes_ += bytes;
  entries_[id] = {planet, bytes, used};
  return planet;
}

}  // namespace farfield
