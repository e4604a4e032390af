#include <google/protobuf/struct.pb.h>
#include <spdlog/spdlog.h>

#include "cli/log.h"
#include "cli/world_writer.h"
#include "history/rollback.h"
#include "text/json.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct RollbackFlags {
  WriterFlags world;
  std::string player;
  std::optional<int64_t> since_ms;
  bool dry_run = false;
  size_t max_changes = kUsualMostChanges;
  std::string author = "rollback";
};

std::string JsonText(const std::string& text) {
  google::protobuf::Value value;
  value.set_string_value(text);
  return ToJson(value);
}

std::string Describe(const Undoing& item, std::string_view done) {
  std::string json = fmt::format(R"({{"target":{})", JsonText(item.edit.target()));
  if (item.tiles) {
    json += fmt::format(R"(,"x":{},"y":{},"width":{})", item.tiles->x(), item.tiles->y(),
                        item.tiles->width());
  }
  if (const v1::Add& add = item.edit.add(); item.edit.has_add())
    json += fmt::format(R"(,"key":{},"delta":"{}")", JsonText(add.key()), add.delta());
  if (item.skipped.empty()) return fmt::format(R"({},"result":"{}"}})", json, done);
  return fmt::format(R"({},"result":"skipped","reason":{}}})", json, JsonText(item.skipped));
}

void Run(const RollbackFlags& flags) {
  if (flags.author == flags.player)
    throw Error(ErrorCode::kInvalidArgument, "--author must not be the player");
  const World world(flags.world.ReadStore(), {});
  std::vector<Undoing> plan = PlanRollback(*world.edits(), world.generated(), flags.player,
                                           *flags.since_ms, flags.max_changes);
  if (plan.empty())
    return spdlog::warn("{} has changed nothing since then that stands", Quoted(flags.player));
  const std::string_view done = flags.dry_run ? "would be restored" : "restored";
  size_t restored = 0;
  size_t skipped = 0;
  const auto report = [&](const Undoing& item) {
    PrintLine(Describe(item, done));
    (item.skipped.empty() ? restored : skipped) += item.tiles ? item.tiles->width() : 1;
  };
  if (flags.dry_run) {
    std::ranges::for_each(plan, report);
  } else {
    WorldWriter writer(flags.world);
    const auto commit = [&](v1::EditBatch batch) {
      return writer.Commit(flags.author, std::move(batch));
    };
    RollBack(*world.edits(), std::move(plan), commit, report);
  }
  spdlog::info("objects and tiles: {} {}, {} skipped", restored, done, skipped);
}

}  // namespace

Command LogRollbackCommand() {
  const auto flags = std::make_shared<RollbackFlags>();
  return {"log rollback",
          "Undo one player's edits since a time, leaving what others edited later",
          {"farfield log rollback --data world --player Mallory --since 2h --dry-run"},
          flags->world.AfterWriting(
              {Required(TextFlag("--player", "ID", "Whose edits to undo", flags->player)),
               Required(SinceFlag("From when", flags->since_ms)),
               Switch("--dry-run", "Only say what it would do", flags->dry_run),
               NumberFlag("--max-changes", "To follow in memory, by anyone, to objects and tiles",
                          flags->max_changes, 1, 10'000'000'000),
               TextFlag("--author", "NAME", "For the log (default rollback)", flags->author),
               ServerFileFlag()}),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
