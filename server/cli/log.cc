// Lists and follows the log.

#include "cli/log.h"

#include <absl/time/time.h>

#include <chrono>
#include <thread>

#include "cli/world_flags.h"
#include "core/now.h"
#include "history/target_histories.h"
#include "store/tables.h"
#include "text/json.h"
#include "text/terminal.h"

namespace farfield {
namespace {

constexpr size_t kPageBytes = size_t{256} << 10;
constexpr std::chrono::milliseconds kFollowEvery{200};

struct LogFlags {
  WorldFlags world;
  std::optional<uint64_t> after;
  std::optional<int64_t> since_ms;
  std::optional<std::string> player;
  std::optional<std::string> target;
  uint64_t limit = 0;
  bool follow = false;
};

std::optional<int64_t> AgeMs(std::string_view text) {
  constexpr std::pair<std::string_view, double> kUnits[] = {
      {"s", 1e3}, {"m", 6e4}, {"min", 6e4}, {"h", 36e5}, {"d", 864e5}};
  for (const auto& [unit, unit_ms] : kUnits) {
    if (!text.ends_with(unit)) continue;
    const std::optional<double> count = NumberIn<double>(text.substr(0, text.size() - unit.size()));
    if (count && *count >= 0 && *count <= 1e9) return static_cast<int64_t>(*count * unit_ms);
  }
  return std::nullopt;
}

int64_t ParseTimeMs(const std::string& text) {
  // Any less is 1973 or earlier, and far likelier to be in seconds.
  constexpr int64_t kLeastMs = 100'000'000'000;
  if (const std::optional<int64_t> age = AgeMs(text)) return NowMs() - *age;
  if (const auto ms = NumberIn<int64_t>(text); ms && (*ms == 0 || *ms >= kLeastMs)) return *ms;
  if (absl::Time time; absl::ParseTime(absl::RFC3339_full, text, &time, nullptr))
    return absl::ToUnixMillis(time);
  throw Error(ErrorCode::kInvalidArgument,
              "{} is not an age such as 30m, 12h or 7d, a time with its zone such as "
              "2026-03-01T18:00:00Z, or milliseconds since 1970",
              Quoted(text));
}

bool Matches(const LogFlags& flags, const v1::LogRecord& record) {
  const std::string& target = record.edit().target();
  return record.time_ms() >= flags.since_ms.value_or(INT64_MIN) &&
         (!flags.player || record.author() == *flags.player) &&
         (!flags.target || target == *flags.target || target.starts_with(*flags.target + '.'));
}

// The sequence number after which the listing starts.
uint64_t Start(Sql& db, const LogFlags& flags) {
  if (flags.after) return *flags.after;
  if (!flags.since_ms) return tables::ReadHorizon(db).sequence;
  CheckLogReaches(db, *flags.since_ms);
  const std::optional<int64_t> first = db.Number(
      "SELECT sequence FROM log WHERE time_ms >= ? ORDER BY sequence LIMIT 1", *flags.since_ms);
  return first ? *first - 1 : tables::Head(db);
}

void Run(const LogFlags& flags) {
  const std::shared_ptr<const EditReader> world = flags.world.ReadStore();
  uint64_t after = 0;
  world->Inspect([&](Sql& db) { after = Start(db, flags); });
  const uint64_t head = world->Head();
  HistoryMark last;
  for (uint64_t shown = 0; flags.follow || after < head;) {
    v1::LogPage page;
    world->Inspect([&](Sql& db) {
      if (!db.Number("SELECT 1 FROM history WHERE epoch = ?", world->World().history_epoch) ||
          tables::IsOwnMark(db, last) == false)
        throw Error(ErrorCode::kConflict, "the world has started a new history");
      page = tables::ReadLog(db, after, kPageBytes);
    });
    if (page.records().empty()) std::this_thread::sleep_for(kFollowEvery);
    after += page.records_size();
    for (const v1::LogRecord& record : page.records()) {
      last = {record.sequence(), record.time_ms()};
      if (!Matches(flags, record)) continue;
      PrintLine(ToJson(record));
      if (++shown == flags.limit) return;
    }
  }
}

}  // namespace

int64_t ParseAgeMs(const std::string& text) {
  if (const std::optional<int64_t> age = AgeMs(text)) return *age;
  throw Error(ErrorCode::kInvalidArgument, "{} is not an age such as 90s, 30min, 12h or 7d",
              Quoted(text));
}

std::chrono::milliseconds ParseKeep(const std::string& text) {
  const std::chrono::milliseconds age(ParseAgeMs(text));
  if (text.ends_with('m')) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} could be minutes or months: write {}in for minutes, or give days, such as 180d",
                Quoted(text), text);
  }
  return age;
}

Flag SinceFlag(std::string help, std::optional<int64_t>& time_ms) {
  return {"--since", "TIME", std::move(help) + ", such as 2h or 2026-03-01T18:00:00Z",
          [&time_ms](const std::string& text) { time_ms = ParseTimeMs(text); }};
}

Command LogCommand() {
  const auto flags = std::make_shared<LogFlags>();
  return {"log",
          "List a world's edits as JSON lines; or verify, export, import, compact or roll back",
          {"farfield log --data world --player Ada --since 2h",
           "farfield log --data world --since 0s --follow", "farfield log rollback --help"},
          flags->world.AfterStore(
              {{"--after", "N", "Start after this sequence number",
                [&after = flags->after](const std::string& text) {
                  after = ParseNumber<uint64_t>(text, 0, INT64_MAX);
                }},
               SinceFlag("Only edits from then on", flags->since_ms),
               TextFlag("--player", "ID", "Only this author's", flags->player),
               TextFlag("--target", "ID", "Only those to this object and its parts", flags->target),
               NumberFlag("--limit", "Stop after this many", flags->limit, 1, INT64_MAX),
               Switch("--follow", "Go on with new edits as they come", flags->follow),
               ServerFileFlag()},
              "The world's folder; a server may be running on it"),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
