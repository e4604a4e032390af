#pragma once

// What a client is told: of itself, of the world, and of hidden properties.

#include "access/access.h"
#include "farfield/v1/stream.pb.h"
#include "world/world.h"

namespace farfield {

v1::Access ToProto(const Access& access);
// With the seed for an admin who may see everywhere.
v1::WorldInfo DescribeFor(const Access& access, const World& world, v1::WorldInfo whole);

// The cause of a failure of the server's own names its files or its database. That goes to the log,
// and only an admin is told it.
v1::Error ErrorFor(const Access& access, v1::Error error);

// Takes out, at any depth, the properties that it may not see.
void Redact(const Access& access, google::protobuf::Message& message);

}  // namespace farfield
