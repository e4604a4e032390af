#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <mutex>

namespace farfield {
namespace surface {
class Planet;
}

using PlanetPtr = std::shared_ptr<const surface::Planet>;

// The planets that were used most recently, by their surfaces' ids. Any thread may use it.
//
// A tour of new planets must not push out those that others are walking on. So a use counts as a
// while ago if the planet is new, or if no light account pays for it. And a new planet takes the
// place only of those that count as older: failing that, it stays on top of the limit.
class PlanetCache {
 public:
  using Clock = std::chrono::steady_clock;

  explicit PlanetCache(std::function<Clock::time_point()> now = Clock::now)
      : now_(std::move(now)) {}

  // For all but the newest planet.
  void set_max_bytes(size_t bytes) { max_bytes_ = bytes; }
  size_t bytes() const { return bytes_; }
  // How many planets it has made.
  uint64_t made() const { return made_; }

  // Null unless it is ready. It never waits for a planet to be made.
  PlanetPtr Find(int64_t id);
  // Of those who ask at once, one calls `make` and the rest wait. All get what it throws. The
  // making is not metered, so the caller must see to its charge.
  PlanetPtr Get(int64_t id, const std::function<PlanetPtr()>& make);

 private:
  struct Entry {
    PlanetPtr planet;
    size_t bytes;
    Clock::time_point made;
    Clock::time_point used;
  };

  PlanetPtr FindLocked(int64_t id, bool for_light_payer);

  const std::function<Clock::time_point()> now_;
  std::atomic<size_t> max_bytes_ = size_t{128} << 20;
  std::atomic<size_t> bytes_ = 0;
  std::atomic<uint64_t> made_ = 0;

  std::mutex mutex_;
  std::map<int64_t, Entry> entries_;
  std::map<int64_t, std::shared_future<PlanetPtr>> making_;
};

}  // namespace farfield
