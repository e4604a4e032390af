#include "store/tables.h"

#include "core/hash.h"
#include "core/meter.h"
#include "core/text.h"
#include "store/schema.h"
#include "text/matching.h"

namespace farfield::tables {
namespace {

constexpr int kWalkRows = 64;

std::vector<v1::Object> ObjectsOf(const std::unique_ptr<Rows>& rows) {
  std::vector<v1::Object> objects;
  while (rows->Next()) objects.push_back(ObjectOf(*rows));
  return objects;
}

// The first cell of the box that does not sort before `cell`, which must not sort before `low`.
std::optional<Cell> FirstInBoxFrom(const Cell& cell, const Cell& low, const Cell& high) {
  int axis = 0;
  while (axis < 3 && cell[axis] >= low[axis] && cell[axis] <= high[axis]) ++axis;
  if (axis == 3) return cell;
  Cell next = cell;
  if (cell[axis] > high[axis]) {
    // Carry into the nearest earlier axis that has room, as an odometer does.
    while (axis > 0 && cell[axis - 1] == high[axis - 1]) --axis;
    if (axis == 0) return std::nullopt;
    ++next[axis - 1];
  }
  for (; axis < 3; ++axis) next[axis] = low[axis];
  return next;
}

void WriteState(Sql& db, uint64_t sequence, int64_t author, const ObjectWrite& write) {
  const bool existed = write.bytes_before > 0;
  if (existed) {
    db.Execute(
        "INSERT INTO past_objects SELECT ?, id, revision, author, state FROM objects WHERE id = ?",
        sequence, write.id);
  }
  if (!write.state) return db.About(write.id).Execute("DELETE FROM objects WHERE id = ?", write.id);
  v1::Object rest = *write.state;
  rest.clear_id();
  rest.clear_revision();
  db.About(write.id).Execute(
      existed ? "UPDATE objects SET revision = ?, author = ?, state = ? WHERE id = ?"
              : "INSERT INTO objects (revision, author, state, id) VALUES (?, ?, ?, ?)",
      write.state->revision(), write.author == kThisAuthor ? author : write.author, rest, write.id);
}

void WriteNames(Sql& db, const ObjectWrite& write) {
  if (write.before.given_names == write.after.given_names) return;
  for (const std::string& name : write.before.given_names)
    db.Execute("DELETE FROM names WHERE name = ? AND id = ?", Folded(name), write.id);
  for (const std::string& name : write.after.given_names)
    db.Execute("INSERT INTO names VALUES (?, ?) ON CONFLICT DO NOTHING", Folded(name), write.id);
}

void WriteKind(Sql& db, const ObjectWrite& write) {
  const std::string& before = write.before.kind;
  const std::string& after = write.after.kind;
  if (before == after) return;
  if (!before.empty()) {
    db.Execute("DELETE FROM kinds WHERE kind = ? AND objects = 1", before);
    db.Execute("UPDATE kinds SET objects = objects - 1 WHERE kind = ?", before);
  }
  if (after.empty()) return;
  db.Execute(
      "INSERT INTO kinds VALUES (?, 1) ON CONFLICT (kind) DO UPDATE SET objects = kinds.objects + "
      "1",
      after);
}

// Sums of these fit any database's integers.
int64_t ShortHash(const google::protobuf::MessageLite& state) {
  return static_cast<uint32_t>(Hash(0, std::string_view(StableBytes(state))));
}

void WriteMembership(Sql& db, const ObjectWrite& write) {
  const std::string& before = write.before.star;
  const std::string& after = write.after.star;
  if (before == after) return;
  if (!before.empty())
    db.Execute("DELETE FROM members WHERE star = ? AND id = ?", before, write.id);
  if (!after.empty()) db.Execute("INSERT INTO members VALUES (?, ?)", after, write.id);
}

void WriteAppearances(Sql& db, const ObjectWrite& write) {
  if (write.before.appearances == write.after.appearances) return;
  for (const Appearance& old : write.before.appearances) {
    db.Execute("DELETE FROM appearances WHERE (tier, x, y, z, id) = (?, ?, ?, ?, ?)", old.chunk,
               write.id);
  }
  for (const Appearance& appearance : write.after.appearances) {
    db.Execute("INSERT INTO appearances VALUES (?, ?, ?, ?, ?, ?)", appearance.chunk, write.id,
               appearance.gone);
  }
}

}  // namespace

v1::Object ObjectOf(const Rows& row) {
  v1::Object object;
  row.Parse(2, object);
  object.set_id(row.Text(0));
  object.set_revision(row.Integer(1));
  return object;
}

v1::Object ObjectOf(const Sql& db, std::span<const SqlValue> row) {
  v1::Object object;
  if (!object.ParseFromString(row.back().bytes))
    throw db.Damaged(fmt::format("the state of {} cannot be parsed", Quoted(row[0].bytes)));
  object.set_id(row[0].bytes);
  object.set_revision(row[1].integer);
  return object;
}

std::optional<Charged<v1::Object>> FindObject(Sql& db, std::string_view id) {
  const auto row =
      db.About(id).Query("SELECT id, revision, state, author FROM objects WHERE id = ?", id);
  if (!row->Next()) return std::nullopt;
  return Charged<v1::Object>{ObjectOf(*row), row->Integer(3)};
}

std::vector<v1::Object> FindByName(Sql& db, std::string_view name, size_t limit,
                                   std::string_view after) {
  const std::string key = FormatOf(db) < 2 ? Lowered(name) : Folded(name);
  return ObjectsOf(
      db.Query("SELECT objects.id, revision, state FROM names CROSS JOIN objects "
               "WHERE name = ? AND names.id > ? AND objects.id = names.id "
               "ORDER BY names.id LIMIT ?",
               key, after, Saturated(limit)));
}

std::vector<std::string> Kinds(Sql& db, std::string_view first, size_t limit) {
  std::vector<std::string> kinds;
  if (FormatOf(db) < TableNamed("kinds").since) {
    for (const auto& [kind, count] : CountKinds(db)) {
      if (kind >= first && kinds.size() < limit) kinds.push_back(kind);
    }
    return kinds;
  }
  for (const auto rows = db.Query("SELECT kind FROM kinds WHERE kind >= ? ORDER BY kind LIMIT ?",
                                  first, Saturated(limit));
       rows->Next();)
    kinds.push_back(rows->Text(0));
  return kinds;
}

std::map<std::string, int64_t> CountKinds(Sql& db) {
  std::map<std::string, int64_t> counts;
  TableScan scan(db, TableNamed("objects"));
  while (const SqlRow* row = scan.Next()) ++counts[KindOfGame(ObjectOf(db, *row))];
  counts.erase("");
  return counts;
}

int64_t ChecksumOf(const v1::Object& object) { return ShortHash(object); }
int64_t ChecksumOf(const v1::EditedTile& tile) {
  return tile.revision() == 0 ? 0 : ShortHash(tile);
}

int64_t SumChecksums(Sql& db, const ChunkKey& key) {
  int64_t sum = 0;
  for (const auto rows =
           db.Query("SELECT objects.id, revision, state FROM appearances CROSS JOIN objects "
                    "WHERE (tier, x, y, z) = (?, ?, ?, ?) AND objects.id = appearances.id",
                    key);
       rows->Next();)
    sum += ChecksumOf(ObjectOf(*rows));
  if (OnSurface(key))
    VisitTiles(db, key,
               {.tile = [&](const v1::EditedTile& tile, auto) { sum += ChecksumOf(tile); }});
  return sum;
}

std::vector<v1::Object> FindMembers(Sql& db, std::string_view star) {
  return ObjectsOf(
      db.Query("SELECT objects.id, revision, state FROM members CROSS JOIN objects "
               "WHERE star = ? AND objects.id = members.id ORDER BY members.id",
               star));
}

std::set<std::string> FindMemberIds(Sql& db, std::string_view star) {
  std::set<std::string> ids;
  for (const auto rows = db.Query("SELECT id FROM members WHERE star = ?", star); rows->Next();)
    ids.insert(rows->Text(0));
  return ids;
}

std::vector<v1::Object> FindParts(Sql& db, std::string_view id) {
  return ObjectsOf(
      db.Query("SELECT id, revision, state FROM objects WHERE id > ? AND id < ? ORDER BY id",
               PartsFrom(id), PartsTo(id)));
}

bool HasEditsWithin(Sql& db, std::string_view star) {
  const int64_t system = ObjectList{"", ObjectList::Place::kSystem, star}.Number();
  return (FormatOf(db) >= TableNamed("lists").since &&
          db.Number("SELECT 1 FROM lists WHERE list = ? LIMIT 1", system)) ||
         db.Number("SELECT 1 FROM members WHERE star = ? LIMIT 1", star) ||
         db.Number("SELECT 1 FROM objects WHERE id > ? AND id < ? LIMIT 1", PartsFrom(star),
                   PartsTo(star)) ||
         db.Number(
             "SELECT 1 FROM pins CROSS JOIN tiles "
             "WHERE planet > ? AND planet < ? AND tiles.pin = pins.pin LIMIT 1",
             PartsFrom(star), PartsTo(star));
}

uint64_t ChunkRevision(Sql& db, const ChunkKey& key) {
  return db.Number("SELECT revision FROM chunks WHERE (tier, x, y, z) = (?, ?, ?, ?)", key)
      .value_or(0);
}

ChunkAge AgeOf(Sql& db, const ChunkKey& key) {
  const auto row = db.Query(
      "SELECT (SELECT revision FROM chunks WHERE (tier, x, y, z) = (?, ?, ?, ?)),"
      "  coalesce((SELECT max(sequence) FROM log), compacted) FROM history",
      key);
  if (!row->Next()) throw db.Damaged("its history is missing");
  return {static_cast<uint64_t>(row->Integer(0)), static_cast<uint64_t>(row->Integer(1))};
}

v1::ChunkState ReadChunk(Sql& db, const ChunkKey& key) {
  v1::ChunkState state;
  *state.mutable_key() = ToProto(key);
  state.set_revision(ChunkRevision(db, key));
  VisitChunk(db, key,
             {.object = [&](v1::Object object, auto) { *state.add_objects() = std::move(object); },
              .tile = [&](v1::EditedTile tile, auto) { *state.add_tiles() = std::move(tile); }});
  return state;
}

void VisitChunk(Sql& db, const ChunkKey& key, const ChunkVisitor& visitor) {
  const auto rows = db.Query(
      "SELECT objects.id, revision, CASE WHEN gone = 0 THEN state END, author "
      "FROM appearances CROSS JOIN objects "
      "WHERE (tier, x, y, z) = (?, ?, ?, ?) AND objects.id = appearances.id "
      "ORDER BY appearances.id",
      key);
  while (rows->Next()) {
    visitor.object(rows->IsNull(2) ? Tombstone(rows->Bytes(0), rows->Integer(1)) : ObjectOf(*rows),
                   rows->Integer(3));
  }
  if (OnSurface(key)) VisitTiles(db, key, visitor);
}

uint64_t ChunkBytes(Sql& db, const ChunkKey& key) {
  return db.About(key)
      .MostlyEmpty()
      .Number("SELECT bytes FROM chunks WHERE (tier, x, y, z) = (?, ?, ?, ?)", key)
      .value_or(0);
}

// Walks the index, and seeks past each run of chunks that lies outside the box.
std::vector<ChunkKey> EditedChunks(Sql& db, uint32_t tier, const Cell& low, const Cell& high) {
  std::vector<ChunkKey> found;
  if (low[0] > high[0] || low[1] > high[1] || low[2] > high[2]) return found;
  for (std::optional<Cell> from = low; from;) {
    const auto rows = db.Query(
        "SELECT x, y, z, bytes FROM chunks WHERE (tier, x, y, z) >= (?, ?, ?, ?) AND tier <= ? "
        "ORDER BY tier, x, y, z LIMIT ?",
        ChunkKey{tier, *from}, tier, kWalkRows);
    Meter::Check();
    for (int row = 1; row <= kWalkRows; ++row) {
      if (!rows->Next()) return found;
      const Cell cell{rows->Integer(0), rows->Integer(1), rows->Integer(2)};
      from = FirstInBoxFrom(cell, low, high);
      // The last row comes again as the first of the next query.
      if (from != cell || row == kWalkRows) break;
      // Format 1 kept the rows of chunks that had been emptied.
      if (rows->Integer(3) > 0) found.push_back({tier, cell});
    }
  }
  return found;
}

void WriteObjects(Sql& db, uint64_t sequence, int64_t author, const StateWrites& writes) {
  for (const ObjectWrite& write : writes.objects) {
    WriteState(db, sequence, author, write);
    WriteNames(db, write);
    WriteKind(db, write);
    WriteMembership(db, write);
    WriteAppearances(db, write);
    WriteIndexes(db, write.id, write.before.indexes, write.after.indexes);
  }
  for (const ChunkWrite& chunk : writes.chunks) {
    if (chunk.bytes == 0) {
      db.About(chunk.key).Execute("DELETE FROM chunks WHERE (tier, x, y, z) = (?, ?, ?, ?)",
                                  chunk.key);
      continue;
    }
    db.About(chunk.key).Execute(
        "INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (tier, x, y, z) "
        "DO UPDATE SET revision = excluded.revision, bytes = excluded.bytes,"
        "  checksum = chunks.checksum + excluded.checksum",
        chunk.key, chunk.revision, chunk.bytes, chunk.checksum_change);
  }
}

}  // namespace farfield::tables
