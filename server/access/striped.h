#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>

namespace farfield {

// A table in many parts, each with a lock of its own, so that threads seldom meet.
template <typename Part>
class Striped {
 public:
  static constexpr size_t kParts = 64;

  class Locked {
   public:
    Locked(std::mutex& mutex, Part& part) : lock_(mutex), part_(part) {}

    Part& operator*() const { return part_; }
    Part* operator->() const { return &part_; }

   private:
    const std::lock_guard<std::mutex> lock_;
    Part& part_;
  };

  // It mixes the hash again, since a part's own table goes by the same one.
  static size_t IndexOf(uint64_t hash) { return hash * 0x9e3779b97f4a7c15 >> 58; }

  Locked Lock(uint64_t hash) { return LockAt(IndexOf(hash)); }
  Locked LockAt(size_t index) { return {stripes_[index].mutex, stripes_[index].part}; }

 private:
  struct alignas(64) Stripe {
    std::mutex mutex;
    Part part;
  };

  std::array<Stripe, kParts> stripes_;
};

}  // namespace farfield
