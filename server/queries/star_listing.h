#pragma once

#include <string>
#include <vector>

#include "farfield/v1/query.pb.h"
#include "world/scope.h"

namespace farfield {

// The answer to a StarsQuery, a page at a time, in memory that does not grow with it.
//
// The region is halved again and again into *parts* of a bounded number of stars. Which parts there
// are depends on the query alone, never on edits. A part takes one page or several.
class StarListing {
 public:
  // `world` must outlive it. Throws as Region::Of does, and kTooLarge if the query is estimated at
  // over the scope. A `part` from an earlier listing of the same query starts this one there.
  StarListing(const World& world, const v1::StarsQuery& query, const Scope& scope,
              const std::string& part = "");

  bool done() const { return done_; }
  v1::StarPage Next();
  // The part that the last page came from, as a string of 0s and 1s, and whether it has ended.
  const std::string& part() const { return part_.path; }
  bool part_done() const { return edited_.empty() && next_row_ >= batch_.count; }
  // Once it has, its stars that are as they were generated.
  const StarBatch& batch() const { return batch_; }

 private:
  struct Part {
    Box box;
    std::string path;
  };

  // Its halves, or nothing if it is small enough.
  std::vector<Part> Split(const Part& part) const;
  void StartPart();
  void AddEdited(v1::StarPage& page);
  void DropReplacedRows();

  const World& world_;
  // One revision serves the whole answer.
  const Generator& generator_ = world_.generator();
  v1::StarsQuery query_;
  Region region_;
  int min_step_;
  double estimate_;
  double max_stars_;
  double listed_ = 0;
  bool done_ = false;
  // The next is at the back.
  std::vector<Part> waiting_;

  Part part_;
  StarBatch batch_;
  StarMarks marks_;
  size_t next_row_ = 0;
  // The part's chunks whose edits are still to be listed, and the stars that those listed replace.
  std::vector<ChunkKey> edited_;
  std::vector<Cell> replaced_;
};

}  // namespace farfield
