#include "world/planet_cache.h"

#include "surface/planet.h"

namespace farfield {

PlanetPtr PlanetCache::Find(int64_t id) {
  const std::lock_guard lock(mutex_);
  return FindLocked(id);
}

PlanetPtr PlanetCache::FindLocked(int64_t id) {
  const auto found = index_.find(id);
  if (found == index_.end()) return nullptr;
  recent_.splice(recent_.begin(), recent_, found->second);
  return found->second->planet;
}

PlanetPtr PlanetCache::Get(int64_t id, const std::function<PlanetPtr()>& make) {
  // It outlives the lock, since a planet takes a while to free.
  std::list<Entry> forgotten;
  std::unique_lock lock(mutex_);
  if (PlanetPtr planet = FindLocked(id)) return planet;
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
  while (!recent_.empty() && bytes_ + bytes > max_bytes_) {
    bytes_ -= recent_.back().bytes;
    index_.erase(recent_.back().id);
    forgotten.splice(forgotten.end(), recent_, std::prev(recent_.end()));
  }
  bytes_ += bytes;
  index_[id] = recent_.insert(recent_.begin(), {id, planet, bytes});
  return planet;
}

}  // namespace farfield
