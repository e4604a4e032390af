#include "stream/output/watchers.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <utility>

namespace farfield {

class Watchers::List {
 public:
  List(Watchers& watchers, const ChunkKey& key) : watchers_(watchers), key_(key) {}
  ~List() {
    const auto lists = watchers_.Lock(key_);
    // Another may have taken its place already.
    if (const auto found = lists->find(key_); found != lists->end() && found->second.expired())
      lists->erase(found);
  }

  uint32_t Add(uint64_t session) {
    const std::lock_guard lock(mutex_);
    if (first_free_ == places_.size()) places_.push_back(kFree | (first_free_ + 1));
    const uint64_t next_free = std::exchange(places_[first_free_], session);
    return std::exchange(first_free_, static_cast<uint32_t>(next_free));
  }

  void Remove(uint32_t place) {
    const std::lock_guard lock(mutex_);
    places_[place] = kFree | std::exchange(first_free_, place);
  }

  std::vector<uint64_t> Sessions() {
    const std::lock_guard lock(mutex_);
    std::vector<uint64_t> sessions;
    sessions.reserve(places_.size());
    std::ranges::copy_if(places_, std::back_inserter(sessions),
                         [](uint64_t entry) { return entry < kFree; });
    return sessions;
  }

 private:
  static constexpr uint64_t kFree = uint64_t{1} << 63;

  std::mutex mutex_;
  uint32_t first_free_ = 0;
  // Each has a session, or kFree and the next free place. The last of those is past the end.
  absl::InlinedVector<uint64_t, 4> places_;
  Watchers& watchers_;
  const ChunkKey key_;
};

Watchers::Watch::Watch(ListPtr list, uint64_t session)
    : list_(std::move(list)), place_(list_->Add(session)) {}

Watchers::Watch& Watchers::Watch::operator=(Watch&& other) noexcept {
  End();
  list_ = std::move(other.list_);
  place_ = other.place_;
  return *this;
}

void Watchers::Watch::End() {
  if (list_) list_->Remove(place_);
}

Watchers::ListPtr Watchers::Of(const ChunkKey& key) {
  const auto lists = Lock(key);
  std::weak_ptr<List>& known = (*lists)[key];
  ListPtr list = known.lock();
  if (!list) known = list = std::make_shared<List>(*this, key);
  return list;
}

std::vector<uint64_t> Watchers::SessionsOf(const ChunkKey& key) {
  ListPtr list;
  if (const auto lists = Lock(key); lists->contains(key)) list = lists->at(key).lock();
  return list ? list->Sessions() : std::vector<uint64_t>();
}

}  // namespace farfield
