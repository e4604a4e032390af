#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "presence/limits.h"

namespace farfield {

// By ErrorCode, with room for later ones.
using RefusalCounts = std::array<uint64_t, 32>;

// docs/protocol.md states the same numbers.
struct StreamLimits {
  size_t hello_bytes = 4096;
  size_t frame_bytes = size_t{8} << 20;
  // For a client with no token that may only read. It has room for any query.
  size_t reader_frame_bytes = size_t{128} << 10;
  double view_ly = 1000;
  double scan_ly = 50;
  uint32_t view_tiles = 1024;
  uint32_t star_budget = 2'000'000;
  uint64_t query_stars = 20'000'000;
  uint32_t open_queries = 16;
  uint32_t open_edits = 1024;
  // Of any message but an edit or a Resume.
  size_t query_bytes = size_t{64} << 10;
  size_t resumed_chunks = 65536;
  std::chrono::milliseconds idle_timeout{60'000};
  std::chrono::milliseconds hello_timeout{10'000};
  // For a client to take one write, or to make room for the next page of its answers.
  std::chrono::milliseconds stall_timeout{60'000};

  // For each player who is not an admin; 0 for no limit. docs/access.md states these.
  uint32_t player_connections = 32;
  uint32_t requests_per_second = 200;
  uint32_t edits_per_second = 200;
  uint64_t player_bytes = uint64_t{64} << 20;
  uint64_t daily_bytes = uint64_t{256} << 20;

  presence::Limits presence;

  // What happens as one client's unsent bytes pile up: chunks and answers wait; then changes
  // collapse into Stale; then the client's messages are no longer read.
  size_t queue_wait_bytes = size_t{512} << 10;
  size_t queue_stale_bytes = size_t{4} << 20;
  size_t queue_deaf_bytes = size_t{6} << 20;

  // For all accounts together.
  size_t memory_bytes = size_t{2} << 30;
  // Shared by all clients. Planets may take half of it besides the newest; chunks have the rest.
  size_t cache_bytes = size_t{256} << 20;
};

}  // namespace farfield
