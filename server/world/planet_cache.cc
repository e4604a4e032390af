#include "world/planet_cache.h"

#include <algorithm>
#include <vector>

#include "core/meter.h"
#include "generate/planet/planet.h"

namespace farfield {
namespace {

using Clock = PlanetCache::Clock;

// When a use counts as having been. An account makes several planets before it is seen to be heavy,
// and the handicap of a new planet covers that time.
Clock::time_point TimeOfUse(Clock::time_point now, Clock::time_point made, bool for_light_payer) {
  constexpr std::chrono::seconds kNewFor{1}, kNewHandicap{3}, kHeavyHandicap{30};
  if (!for_light_payer) return now - kHeavyHandicap;
  return now - made < kNewFor ? now - kNewHandicap : now;
}

}  // namespace

PlanetPtr PlanetCache::Find(int64_t id) {
  const std::lock_guard lock(mutex_);
  return FindLocked(id, Meter::IsForLightPayer());
}

PlanetPtr PlanetCache::FindLocked(int64_t id, bool for_light_payer) {
  const auto found = entries_.find(id);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  entry.used = std::max(entry.used, TimeOfUse(now_(), entry.made, for_light_payer));
  return entry.planet;
}

PlanetPtr PlanetCache::Get(int64_t id, const std::function<PlanetPtr()>& make) {
  const bool for_light_payer = Meter::IsForLightPayer();
  const Unmetered shared;
  // It outlives the lock, since a planet takes a while to free.
  std::vector<PlanetPtr> forgotten;
  std::unique_lock lock(mutex_);
  if (PlanetPtr planet = FindLocked(id, for_light_payer)) return planet;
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
  const Clock::time_point now = now_();
  const Clock::time_point used = TimeOfUse(now, now, for_light_payer);
  while (!entries_.empty() && bytes_ + bytes > max_bytes_) {
    const auto oldest =
        std::ranges::min_element(entries_, {}, [](const auto& entry) { return entry.second.used; });
    if (oldest->second.used > used && bytes_ <= max_bytes_) break;
    bytes_ -= oldest->second.bytes;
    forgotten.push_back(std::move(oldest->second.planet));
    entries_.erase(oldest);
  }
  bytes_ += bytes;
  entries_[id] = {planet, bytes, now, used};
  return planet;
}

}  // namespace farfield
