#include "edits/quotas.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <cmath>

#include "edits/limits.h"
#include "edits/permissions.h"
#include "store/tables.h"
#include "wire/convert.h"
#include "wire/sites.h"

namespace farfield {
namespace {

// Up to half a chunk, nobody can hold more than is free. So shares are kept only from there on, and
// most edits write none. They are dropped well below that, since counting them anew takes a while.
constexpr uint64_t kCountedFromBytes = kMaxOverlayBytes / 2;
constexpr uint64_t kCountedDownToBytes = kMaxOverlayBytes / 4;

// A chunk's key, or a few numbers.
constexpr size_t kKeyBytes = 32;

// Pages are at least two thirds full. A row that is over a quarter of one spills onto its own.
uint64_t RowBytes(size_t bytes) {
  constexpr size_t kHeaderBytes = 24;
  constexpr size_t kPageBytes = 4096;
  return bytes + kHeaderBytes < kPageBytes / 5 ? (bytes + kHeaderBytes) * 3 / 2
                                               : bytes + kPageBytes + kPageBytes / 4;
}

uint64_t ObjectBytes(const ObjectWrite& write) {
  uint64_t bytes = write.state ? RowBytes(Weight(*write.state)) : 0;
  if (write.bytes_before > 0) bytes += RowBytes(write.bytes_before);
  if (write.after.given_names != write.before.given_names) {
    for (const std::string& name : write.after.given_names)
      bytes += RowBytes(name.size() + write.id.size());
  }
  if (write.after.kind != write.before.kind) bytes += RowBytes(write.after.kind.size());
  if (write.after.star != write.before.star)
    bytes += RowBytes(write.after.star.size() + write.id.size());
  if (write.after.appearances != write.before.appearances)
    bytes += write.after.appearances.size() * RowBytes(kKeyBytes + write.id.size());
  const IndexRows& rows = write.after.indexes;
  for (const int64_t list : rows.lists) {
    if (std::ranges::count(write.before.indexes.lists, list) == 0)
      bytes += RowBytes(sizeof list + rows.kind.size() + write.id.size());
  }
  if (rows.extents != write.before.indexes.extents)
    bytes += rows.extents.size() * RowBytes(kKeyBytes + write.id.size());
  return bytes;
}

// None is the backend's, or shares its key.
bool AllStandAlone(const Properties& properties) {
  return std::all_of(properties.begin(), properties.end(), [](const auto& entry) {
    return !IsBackend(entry.second) && entry.second.shadowed().empty();
  });
}

}  // namespace

size_t Weight(const v1::Object& object) {
  constexpr size_t kRevisionAndFramingBytes = 16;
  const size_t revision_bytes =
      object.revision() == 0
          ? 0
          : 1 + google::protobuf::io::CodedOutputStream::VarintSize64(object.revision());
  return object.ByteSizeLong() - revision_bytes + kRevisionAndFramingBytes;
}

size_t Weight(const v1::EditedTile& tile) {
  constexpr size_t kPlainBytes = 28;
  if (tile.revision() == 0) return 0;
  constexpr size_t kHeightBytes = 8;
  return kPlainBytes + (tile.has_elevation() || tile.raised() != 0 ? kHeightBytes : 0) +
         (tile.properties().empty() ? 0 : tile.ByteSizeLong());
}

size_t Cost(const v1::Object& object) {
  if (AllStandAlone(object.properties())) return Weight(object);
  v1::Object bare = object;
  bare.clear_properties();
  return Weight(bare) + BytesApart(object.properties(), /*backends=*/false);
}

size_t Cost(const v1::EditedTile& tile) {
  if (AllStandAlone(tile.properties())) return Weight(tile);
  v1::EditedTile bare = tile;
  bare.clear_properties();
  const size_t shown = BytesApart(tile.properties(), /*backends=*/false);
  return Weight(bare) + (shown == 0 ? 0 : bare.ByteSizeLong() + shown);
}

bool IsTooLarge(size_t cost, const Properties& properties) {
  return cost > kMaxObjectBytes || (!AllStandAlone(properties) &&
                                    BytesApart(properties, /*backends=*/true) > kMaxObjectBytes);
}

size_t SystemBytes(const v1::Object& object) {
  return object.kind() == kStarKind ? kSystemBytes * (1 + object.design().bodies_size() / 10) : 0;
}

size_t SystemWeight(const v1::WorldInfo& world, const ChunkKey& chunk, size_t system_bytes) {
  const bool of_systems =
      InSpace(chunk) && world.tiers(static_cast<int>(chunk.tier)).content() == kSystemsContent;
  return of_systems ? system_bytes : 0;
}

Shares CountShares(const v1::WorldInfo& world, Sql& db, const ChunkKey& chunk, Effort& effort) {
  Shares shares;
  size_t rows = 0;
  tables::VisitChunk(
      db, chunk,
      {.object =
           [&](v1::Object object, int64_t author) {
             shares[author] += static_cast<int64_t>(
                 Cost(object) + SystemWeight(world, chunk, SystemBytes(object)));
             ++rows;
           },
       .tile = [&](const v1::EditedTile& tile,
                   int64_t author) { shares[author] += static_cast<int64_t>(Cost(tile)); }});
  // Whoever happens to fill the chunk pays, so it is cheap.
  effort.Spend(rows / 8);
  std::erase_if(shares, [](const auto& share) { return share.second == 0; });
  return shares;
}

void PlanShares(const v1::WorldInfo& world, Sql& db, const Actor& actor, int64_t payer,
                uint64_t bytes_before, const Shares& changes, Effort& effort, ChunkWrite& write) {
  const bool counted = bytes_before > kCountedDownToBytes && tables::HasShares(db, write.key);
  write.drops_shares = counted && write.bytes <= kCountedDownToBytes;
  if (write.drops_shares || (!counted && write.bytes <= kCountedFromBytes)) return;
  Shares& shares = write.shares;
  if (!counted) shares = CountShares(world, db, write.key, effort);
  int64_t gain = 0;
  for (const auto& [number, change] : changes) {
    const int64_t author = number == kThisAuthor ? payer : number;
    if (counted && !shares.contains(author))
      shares[author] = tables::ShareOf(db, write.key, author);
    shares[author] += change;
    if (author == payer) gain += change;
  }
  const auto free = static_cast<int64_t>(kMaxOverlayBytes) - static_cast<int64_t>(write.bytes);
  if (actor.admin || gain <= 0 || write.bytes <= bytes_before || shares[payer] <= free) return;
  throw Error(ErrorCode::kTooLarge,
              "{} would have {} bytes of edits in chunk {},{},{} of tier {}, and a player may have "
              "only as much of a chunk as is left free for others; reset or move something first",
              Quoted(actor.player), shares[payer], write.key.cell[0], write.key.cell[1],
              write.key.cell[2], write.key.tier);
}

uint64_t TallyBytes(const Mark& mark) {
  const int cells = mark.surface ? TallyGrid::kLevelsOnSurface : TallyGrid::kLevelsInSpace;
  return cells * RowBytes(kKeyBytes / 2 + mark.owner.size());
}

uint64_t DiskBytes(const LoggedBatch& logged, const StateWrites& writes) {
  // Its edit id is in the log and in an index, and its sender may be new to both of theirs.
  uint64_t bytes = 2 * RowBytes(logged.batch.edit_id().size() + kKeyBytes);
  if (writes.is_first || !logged.payer.empty()) bytes += 4 * RowBytes(logged.sender.size());
  for (const v1::Edit& edit : logged.batch.edits()) bytes += RowBytes(edit.ByteSizeLong());
  for (const ObjectWrite& write : writes.objects) bytes += ObjectBytes(write);
  for (const ChunkWrite& write : writes.chunks)
    bytes += ((write.is_new ? 1 : 0) + write.shares.size()) * RowBytes(kKeyBytes);
  for (const SurfaceRecord& pin : writes.pins)
    bytes += 3 * RowBytes(pin.planet.size() + kKeyBytes) + pin.body.ByteSizeLong() + TallyBytes({});
  for (const TileWrite& write : writes.tiles)
    bytes += write.tile.revision() == 0 ? 0 : RowBytes(Weight(write.tile));
  for (const auto& [weight, count] : writes.past_tiles) bytes += count * RowBytes(weight);
  return bytes + writes.tally_bytes;
}

// Half of a day's bytes can be spent at once, and the other half comes back over a day. So no 24
// hours hold more than the whole.
int64_t SpendAllowance(const Actor& actor, int64_t whole_at_ms, int64_t now_ms, uint64_t bytes) {
  constexpr int64_t kDayMs = int64_t{24} * 60 * 60 * 1000;
  const uint64_t at_once = actor.max_daily_bytes / 2;
  if (bytes > at_once) {
    throw Error(ErrorCode::kTooLarge,
                "the batch would add more than {} bytes to the disk, which is the most that a "
                "player may add at once; split it",
                at_once);
  }
  const auto price_ms = static_cast<int64_t>(
      std::ceil(static_cast<double>(bytes) / static_cast<double>(at_once) * kDayMs));
  const int64_t after_ms = std::max(whole_at_ms, now_ms) + price_ms;
  const int64_t wait_ms = std::min(after_ms - kDayMs - now_ms, kDayMs);
  if (wait_ms <= 0) return after_ms;
  Error refusal(ErrorCode::kRateLimited,
                "a player may add {} bytes a day to the disk, with the log: try again in {} s",
                actor.max_daily_bytes, (wait_ms + 999) / 1000);
  refusal.retry_after_ms = wait_ms;
  throw Error(std::move(refusal));
}

}  // namespace farfield
