#pragma once

// What an edit may ask for. docs/edits.md states the same numbers.

#include <cstddef>
#include <cstdint>

namespace farfield {

inline constexpr int kMaxBatchEdits = 100'000;
inline constexpr size_t kMaxBatchBytes = size_t{32} << 20;
// Of all the objects that one batch edits: a small edit to a large object rewrites it whole.
inline constexpr size_t kMaxBatchObjectBytes = size_t{64} << 20;

// A tile counts each time that an edit of the batch covers it.
inline constexpr size_t kMaxBatchTiles = 512 * 512;
inline constexpr size_t kMaxBatchTileBytes = size_t{16} << 20;
inline constexpr size_t kMaxBatchSettlements = 64;
inline constexpr size_t kMaxSurfaceRevisions = 1000;
inline constexpr size_t kMaxGalaxyRevisions = 200;

// Of the work of planning a player's batch: so many of Effort's steps, and more for each edit.
inline constexpr uint64_t kMaxBatchSteps = 200'000;
inline constexpr uint64_t kMaxStepsForEdit = 20;

inline constexpr size_t kMaxEditIdBytes = 64;
inline constexpr size_t kMaxIdBytes = 128;
// A star's id leaves room for those of its bodies, such as ".p12.m3".
inline constexpr size_t kMaxSuffixBytes = 10;
inline constexpr size_t kMaxNameBytes = 128;
// Of an author or an owner.
inline constexpr size_t kMaxPlayerBytes = 128;
inline constexpr size_t kMaxKindBytes = 64;
inline constexpr size_t kMaxKeyBytes = 64;
inline constexpr size_t kMaxValueBytes = size_t{16} << 10;

inline constexpr size_t kMaxObjectBytes = size_t{64} << 10;
// Of the objects and tiles in one ChunkState.
inline constexpr size_t kMaxOverlayBytes = size_t{4} << 20;
// A star is sent with its system in a chunk of systems, where it counts this much more, and again
// for each ten bodies of its design.
inline constexpr size_t kSystemBytes = 4096;

// Along either side of a site. The radius of a claim in space.
inline constexpr uint32_t kMaxSiteTiles = 512;
inline constexpr double kMaxClaimLy = 128;
// How many containers an object may be in, one inside another.
inline constexpr int kMaxNesting = 8;
inline constexpr int kMaxGuests = 64;
// Of a tile's elevation, and of how far it is raised, up or down.
inline constexpr int kMaxElevation = 16'000;

inline constexpr uint32_t kMaxTemperatureK = 10'000'000;
inline constexpr uint32_t kMaxStarCount = 4;

// How long the refusal of a resend stops other copies, and for how many of a player's at once.
inline constexpr int64_t kFenceMs = int64_t{60} * 60 * 1000;
inline constexpr int kMaxPlayerFences = 1024;

// Of the batches that await a Committer's answer.
inline constexpr size_t kMaxQueuedBatches = 16'384;
inline constexpr size_t kMaxQueuedBytes = size_t{64} << 20;

}  // namespace farfield
