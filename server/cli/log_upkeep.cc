// The commands under `farfield log` that look after it.

#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "cli/log.h"
#include "cli/world_flags.h"
#include "core/now.h"
#include "history/compact.h"
#include "history/log_file.h"
#include "history/verify.h"
#include "text/files.h"
#include "text/terminal.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

struct UpkeepFlags {
  WorldFlags world;
  std::optional<fs::path> path;
  uint64_t after = 0;
  int64_t keep_ms = 0;
};

Error CannotWrite(const fs::path& path) {
  return {ErrorCode::kStorage, "cannot write to {}: {}", Quoted(path.string()),
          std::generic_category().message(errno)};
}

class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& parent) : path_(parent / "farfield-verify-XXXXXX") {
    if (!mkdtemp(path_.data())) throw CannotWrite(parent);
  }
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  fs::path path() const { return path_; }

 private:
  std::string path_;
};

void RunVerify(const UpkeepFlags& flags) {
  const World world(flags.world.ReadStore(), {});
  const ScratchFolder scratch(flags.path ? *flags.path : fs::temp_directory_path());
  const Verdict verdict = Verify(*world.edits(), world.generated(), scratch.path());
  for (const std::string& fault : verdict.faults) spdlog::error("{}", fault);
  if (verdict.fault_count > 0) {
    throw Error(ErrorCode::kStorage, "the log and the state do not agree; faults found: {}",
                verdict.fault_count);
  }
  PrintLine(fmt::format(R"({{"verified_edits":{},"horizon":"{}","head":"{}"}})",
                        verdict.head - verdict.horizon, verdict.horizon, verdict.head));
}

void RunExport(const UpkeepFlags& flags) {
  for (const char* name : {"world.db", "world.db-wal"}) {
    if (std::error_code ignored; flags.path && flags.world.data &&
                                 equivalent(*flags.path, *flags.world.data / name, ignored)) {
      throw Error(ErrorCode::kInvalidArgument, "--out is the world's own {}", name);
    }
  }
  flags.world.Vet();
  // It holds the seed and every hidden property.
  umask(S_IRWXG | S_IRWXO);
  std::ofstream file;
  ExportLog(*flags.world.ReadStore(), flags.after, [&](std::string_view text) {
    if (!flags.path) return WriteOutput(std::nullopt, text);
    // Only now, so that a refusal leaves an older export as it was.
    if (!file.is_open()) file.open(*flags.path, std::ios::binary);
    if (!(file << text).flush()) throw CannotWrite(*flags.path);
  });
}

void RunImport(const UpkeepFlags& flags) {
  const LogHeading heading = CheckLogFile(*flags.path);
  // Neither of these may leave a new world behind.
  RestoreSettings(heading.settings, {});
  if (heading.after > 0 && !flags.world.HasWorld()) {
    throw Error(ErrorCode::kConflict,
                "the file starts after edit {}, so it needs a world that has those: restore a "
                "backup first",
                heading.after);
  }
  const std::shared_ptr<EditStore> store = flags.world.OpenStore([&] {
    WorldRecord record = NewWorldRecord({});
    record.settings = heading.settings;
    return record;
  });
  const World world(store, {});
  const LogImport done = ImportLog(*flags.path, *store, world.generated());
  PrintLine(fmt::format(R"({{"added_edits":{},"present_edits":{},"head":"{}"}})", done.added_edits,
                        done.present_edits, store->Head()));
}

void RunCompact(const UpkeepFlags& flags) {
  const std::shared_ptr<EditStore> store = flags.world.ShareStore();
  const Compaction done = Compact(*store, NowMs() - flags.keep_ms);
  PrintLine(fmt::format(R"({{"removed_edits":{},"horizon":"{}","head":"{}"}})", done.removed_edits,
                        done.horizon, store->Head()));
}

}  // namespace

Command LogVerifyCommand() {
  const auto flags = std::make_shared<UpkeepFlags>();
  return {"log verify",
          "Replay the log, and check that it leads to the stored state",
          {"farfield log verify --data world"},
          flags->world.AfterStore(
              {TextFlag("--scratch", "DIR", "Has room for a copy of the world (default TMPDIR)",
                        flags->path),
               ServerFileFlag()},
              kLiveFolder),
          [flags] { RunVerify(*flags); }};
}

Command LogExportCommand() {
  const auto flags = std::make_shared<UpkeepFlags>();
  return {
      "log export",
      "Write the world's settings and edits as JSON lines",
      {"farfield log export --data world --out edits.jsonl"},
      flags->world.AfterStore(
          {NumberFlag("--after", "Start after this sequence number", flags->after, 0, INT64_MAX),
           TextFlag("--out", "FILE", "In place of standard output", flags->path), ServerFileFlag()},
          kLiveFolder),
      [flags] { RunExport(*flags); }};
}

Command LogImportCommand() {
  const auto flags = std::make_shared<UpkeepFlags>();
  return {"log import",
          "Make a world from an export, or continue its log with one",
          {"farfield log import --data copy --file edits.jsonl"},
          flags->world.AfterStore(
              {Required(TextFlag("--file", "FILE", "What farfield log export wrote", flags->path)),
               ServerFileFlag()},
              "The world's folder; stop its server first"),
          [flags] { RunImport(*flags); }};
}

Command LogCompactCommand() {
  const auto flags = std::make_shared<UpkeepFlags>();
  const auto set_keep = [&keep_ms = flags->keep_ms](const std::string& text) {
    keep_ms = ParseKeep(text).count();
  };
  return {
      "log compact",
      "Drop old edits from the log; the world stays as it is",
      {"farfield log compact --data world --keep 30d"},
      flags->world.AfterStore(
          {Required({"--keep", "AGE", "How much history to keep, such as 12h or 30d", set_keep}),
           ServerFileFlag()},
          kLiveFolder),
      [flags] { RunCompact(*flags); }};
}

}  // namespace farfield
