#include "history/state_check.h"

#include <fmt/format.h>

#include <utility>
#include "edits/quotas.h"
#include "generate/system/system.h"
#include "store/schema.h"
#include "store/tables.h"
#include "text/matching.h"
#include "wire/content/system_message.h"

namespace farfield {
namespace {

std::string Describe(const ChunkKey& key) {
  return fmt::format("chunk {} of tier {}", fmt::join(key.cell.axes, ","), key.tier);
}

int64_t CountRows(Sql& db, std::string_view table) {
  return db.Number(fmt::format("SELECT count(*) FROM {}", table)).value_or(0);
}

class StateCheck {
 public:
  StateCheck(Sql& db, const Generated& generated, Verdict& verdict)
      : db_(db), generated_(generated), verdict_(verdict) {}

  void Run() {
    ForEachRow("chunks", &StateCheck::CheckChunk);
    ForEachRow("objects", &StateCheck::CheckObject);
    ForEachRow("authors", &StateCheck::CheckAuthor);
    ForEachRow("pins", &StateCheck::CheckPin);
    for (const auto& [author, bytes] : stored_bytes_)
      verdict_.Note(fmt::format("author {} is missing", author));
    CheckCount("tiles", tiles_);
    CheckCount("appearances", appearances_);
    CheckCount("names", names_);
    for (const auto rows = db_.Query("SELECT id FROM objects EXCEPT SELECT id FROM appearances");
         rows->Next();)
      verdict_.Note(fmt::format("{} is in no chunk", Quoted(rows->Bytes(0))));
    std::map<std::string, int64_t> kinds;
    for (const auto rows = db_.Query("SELECT kind, objects FROM kinds"); rows->Next();)
      kinds[rows->Text(0)] = rows->Integer(1);
    kinds_.erase("");
    if (kinds != kinds_) verdict_.Note("the counts of kinds differ from the objects");
    CheckTallies();
  }

 private:
  void ForEachRow(std::string_view table, void (StateCheck::*check)(const SqlRow&)) {
    TableScan scan(db_, TableNamed(table));
    while (const SqlRow* row = scan.Next()) {
      try {
        (this->*check)(*row);
      } catch (const Error& error) {
        verdict_.Note(error.what());
      }
    }
  }

  // The edits that a cell counts may have been compacted away, so its grid is compared with the
  // others.
  void CheckTallies() {
    std::map<std::optional<int64_t>, std::map<int, int64_t>> edits;
    tables::VisitTallies(db_, [&](const TallyKey& key, const Tally& tally) {
      if (key.grid.owners) return AddTally(key, tally, owners_);
      edits[key.grid.surface][key.grid.level] += tally.count;
    });
    if (!owners_.empty())
      verdict_.Note(fmt::format("the map of owners differs from the objects of {}",
                                Quoted(owners_.begin()->first.owner)));
    for (const auto& [surface, levels] : edits) {
      if (std::ranges::count(levels, levels.begin()->second, [](const auto& level) {
            return level.second;
          }) != (surface ? TallyGrid::kLevelsOnSurface : TallyGrid::kLevelsInSpace))
        verdict_.Note("the map of activity counts other edits at one scale than at another");
    }
  }

  void UnmarkOwner(const v1::Object& object) {
    std::optional<Position> star;
    if (object.has_site() && !object.owner().empty()) {
      const std::string_view id = SplitBodyId(object.site().planet()).star;
      const auto edited = tables::FindObject(db_, id);
      star = edited ? PositionOf(edited->state) : generated_.PositionOfStar(id);
    }
    for (const Mark& mark : OwnersMarks(object, star)) AddMark(mark.Negated(), owners_);
  }

  void CheckChunk(const SqlRow& row) {
    const ChunkKey key = ChunkOf(row);
    std::vector<std::string> ids;
    uint64_t revision = 0;
    size_t bytes = 0;
    tables::VisitChunk(db_, key,
                       {.object =
                            [&](const v1::Object& object, auto) {
                              ids.push_back(object.id());
                              revision = std::max(revision, object.revision());
                              bytes += Weight(object) +
                                       SystemWeight(generated_.Info(), key, SystemBytes(object));
                            },
                        .tile =
                            [&](const v1::EditedTile& tile, int64_t author) {
                              ++tiles_;
                              stored_bytes_[author] += static_cast<int64_t>(Cost(tile));
                              revision = std::max(revision, tile.revision());
                              bytes += Weight(tile);
                            }});
    if (std::cmp_less(row[4].integer, revision) || std::cmp_not_equal(row[5].integer, bytes))
      verdict_.Note(
          fmt::format("the revision or the size of {} does not fit what it holds", Describe(key)));
    appearances_ += std::ssize(ids);
    if (tables::SumChecksums(db_, key) == row.back().integer) return;
    verdict_.Note(fmt::format("an object or a tile in {} is damaged or missing{}", Describe(key),
                              ids.empty() ? "" : "; the chunk has " + Quoted(ids.front())));
  }

  void CheckObject(const SqlRow& row) {
    const v1::Object object = tables::ObjectOf(db_, row);
    stored_bytes_[row[2].integer] += static_cast<int64_t>(Cost(object));
    ++kinds_[KindOfGame(object)];
    UnmarkOwner(object);
    // A part's generated name takes long to make, so its own may be listed or not.
    const bool is_part = object.id().find('.') != std::string::npos;
    const bool named = !object.gone() && !is_part &&
                       (IsSpaceSiteId(object.id()) ? generated_.FindSite(ledger_, object.id(), {})
                                                   : generated_.Find(object.id()))
                               .value_or(v1::Object())
                               .name() != object.name();
    std::map<std::string, bool> required;
    const auto add = [&](const std::string& name, bool must) {
      if (!name.empty()) required[Folded(name)] |= must;
    };
    add(object.name(), named);
    for (const v1::StarDesign& star : object.design().stars()) add(star.name(), true);
    for (const v1::BodyDesign& body : object.design().bodies()) add(body.name(), true);
    for (const auto& [name, must] : required) {
      if (db_.Number("SELECT 1 FROM names WHERE name = ? AND id = ?", name, object.id())) {
        ++names_;
      } else if (must) {
        verdict_.Note(fmt::format("{} is not listed under its name", Quoted(object.id())));
      }
    }
  }

  void CheckAuthor(const SqlRow& row) {
    const auto counted = stored_bytes_.extract(row[0].integer);
    if ((counted ? counted.mapped() : 0) == row[2].integer) return;
    verdict_.Note(fmt::format("the stored bytes of {} differ from their objects and tiles",
                              Quoted(row[1].bytes)));
  }

  // A surface's id is a hash of all the rest.
  void CheckPin(const SqlRow& row) {
    const std::vector<uint64_t> digests = tables::RevisionDigests(db_);
    const int64_t revision = row[5].integer;
    const std::optional<SurfaceBasis> basis = SurfaceBasisOf(Parsed<v1::Body>(db_, row[6].bytes));
    if (basis && revision >= 1 && revision <= std::ssize(digests) + 1 &&
        row[4].integer ==
            SurfaceIdOf(row[3].bytes, *basis, revision, revision == 1 ? 0 : digests[revision - 2]))
      return;
    verdict_.Note(fmt::format("the record of the surface of {} is damaged", Quoted(row[3].bytes)));
  }

  void CheckCount(std::string_view table, int64_t explained) {
    if (const int64_t rows = CountRows(db_, table); rows != explained)
      verdict_.Note(fmt::format("{} rows of {} belong to nothing", rows - explained, table));
  }

  Sql& db_;
  const Generated& generated_;
  Verdict& verdict_;
  const GalaxyLedger ledger_{db_};
  // By author, until CheckAuthor takes each out.
  std::map<int64_t, int64_t> stored_bytes_;
  std::map<std::string, int64_t> kinds_;
  // The opposite of what the objects give, until CheckTallies adds what is stored.
  Tallies owners_;
  int64_t tiles_ = 0, appearances_ = 0, names_ = 0;
};

// Which chunks have their shares kept depends on the past, so no replay can check those.
void CheckShares(Sql& db, const v1::WorldInfo& world, Verdict& verdict) {
  std::map<ChunkKey, Shares> stored;
  TableScan scan(db, TableNamed("shares"));
  while (const SqlRow* row = scan.Next())
    stored[ChunkOf(*row)][(*row)[4].integer] = (*row)[5].integer;
  for (const auto& [key, shares] : stored) {
    if (Effort effort; shares == CountShares(world, db, key, effort)) continue;
    verdict.Note(fmt::format("the shares of {} differ from what it holds", Describe(key)));
  }
}

}  // namespace

void CheckState(Sql& db, const Generated& generated, Verdict& verdict) {
  StateCheck(db, generated, verdict).Run();
  CheckShares(db, generated.Info(), verdict);
}

}  // namespace farfield
