#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "farfield/v1/query.pb.h"
#include "store/indexes.h"
#include "world/scope.h"

namespace farfield {

// The answer to a ListQuery, read from the store's lists a few objects at a time. So its cost
// follows what it gives, and not what is stored.
class ObjectListing {
 public:
  // The world must outlive it. Throws for a query that is wrong.
  ObjectListing(const World& world, const v1::ListQuery& query, const Scope& scope);

  // Up to about `most_bytes`, with `more` and `next` set.
  v1::ObjectList Next(size_t most_bytes);

 private:
  // Returns whether there is another object.
  bool Fill();
  // Gives it the position of its star or its container.
  void Locate(Sql& db, v1::Object& object, std::map<std::string, v1::Object>& hosts) const;

  const World& world_;
  const Scope scope_;
  int64_t list_ = 0;
  // Those still to be read, the next last. Unset for any.
  std::optional<std::vector<std::string>> kinds_;
  ListPlace after_;
  bool at_end_ = false;
  std::deque<v1::Object> ready_;
  // How many more may be given, and passed over for being outside the fence.
  uint64_t wanted_;
  int64_t may_skip_;
};

}  // namespace farfield
