#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "core/meter.h"

namespace farfield {

// Remembers the results of a pure function, up to a number of bytes, and forgets first the one that
// has gone unused for longest. Any thread may use it; two that miss at once both do the work.
template <typename Key, typename Value>
class Memo {
 public:
  using Weigh = size_t (*)(const Value&);

  Memo(size_t max_bytes, Weigh weigh) : max_bytes_(max_bytes), weigh_(weigh) {}

  template <typename Make>
  std::shared_ptr<const Value> Get(const Key& key, const Make& make) {
    std::unique_lock lock(mutex_);
    if (const auto found = index_.find(key); found != index_.end()) {
      recent_.splice(recent_.begin(), recent_, found->second);
      return found->second->value;
    }
    lock.unlock();
    const Unmetered shared;
    auto value = std::make_shared<const Value>(make());
    lock.lock();
    if (index_.contains(key)) return value;
    index_[key] = recent_.insert(recent_.begin(), {key, value, weigh_(*value) + kEntryBytes});
    for (bytes_ += recent_.front().bytes; bytes_ > max_bytes_; recent_.pop_back()) {
      bytes_ -= recent_.back().bytes;
      index_.erase(recent_.back().key);
    }
    return value;
  }

 private:
  static constexpr size_t kEntryBytes = 160 + 2 * sizeof(Key);

  struct Entry {
    Key key;
    std::shared_ptr<const Value> value;
    size_t bytes;
  };

  const size_t max_bytes_;
  const Weigh weigh_;
  std::mutex mutex_;
  size_t bytes_ = 0;
  std::list<Entry> recent_;
  std::map<Key, typename std::list<Entry>::iterator> index_;
};

}  // namespace farfield
