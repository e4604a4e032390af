#pragma once

#include <memory>

#include "farfield/v1/stream.pb.h"
#include "world/scope.h"

namespace farfield {

// A question that is answered a message at a time. One thread at a time may use it.
class Query {
 public:
  virtual ~Query() = default;

  // Fills in the body of the next message, and returns whether another follows. It may throw an
  // Error, which ends the answer.
  virtual bool Next(v1::ServerMessage& answer) = 0;
};

// Takes any ClientMessage that asks about the world, which must outlive the result. Throws
// kUnsupported for any other, and an Error for a query that is wrong or is past its scope.
std::unique_ptr<Query> StartQuery(const World& world, const v1::ClientMessage& question,
                                  const Scope& scope);

}  // namespace farfield
