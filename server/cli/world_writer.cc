#include "cli/world_writer.h"

#include <spdlog/spdlog.h>

#include <chrono>

#include "edits/committer.h"
#include "edits/sqlite_store.h"
#include "farfield/client.h"
#include "formats/files.h"
#include "wire/convert.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNoticeName = "server-address";
constexpr size_t kMaxNoticeBytes = 256;

}  // namespace

ServerNotice::ServerNotice(const fs::path& dir, const std::string& stream_address)
    : file_(dir / kNoticeName) {
  try {
    WriteFile(file_, stream_address + '\n');
  } catch (const Error& error) {
    spdlog::warn("commands that write will not find this server: {}", error.what());
  }
}

ServerNotice::~ServerNotice() {
  std::error_code ignored;
  fs::remove(file_, ignored);
}

WorldWriter::WorldWriter(const fs::path& dir, const SettingsRequest& settings) {
  try {
    store_ = OpenOrCreate(dir, settings);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kConflict || !fs::exists(dir / kNoticeName)) throw;
    server_ = ReadFile(dir / kNoticeName, kMaxNoticeBytes);
    std::erase(server_, '\n');
    world_ = std::make_unique<World>(ReadWorldFolder(dir), settings);
    return;
  }
  // One that is there is from a server that was killed.
  fs::remove(dir / kNoticeName);
  world_ = std::make_unique<World>(store_, settings);
}

v1::EditAck WorldWriter::Commit(const std::string& author, v1::EditBatch batch) {
  if (batch.edit_id().empty()) batch.set_edit_id(RandomId());
  return store_ ? CommitHere(author, std::move(batch))
                : CommitThroughServer(author, std::move(batch));
}

v1::EditAck WorldWriter::CommitHere(const std::string& author, v1::EditBatch batch) {
  EditOutcome outcome;
  // A committer finishes its batches before it ends.
  Committer(*store_, world_->cosmos())
      .Submit(Actor::Admin(author), std::move(batch),
              [&](EditOutcome done) { outcome = std::move(done); });
  if (outcome.error) throw FromProto(*outcome.error);
  return outcome.ack;
}

v1::EditAck WorldWriter::CommitThroughServer(const std::string& author, v1::EditBatch batch) {
  constexpr std::chrono::milliseconds kWait{25};
  std::optional<v1::Error> lost;
  client::Client client({.server = server_, .player = author, .timeout = std::chrono::seconds(30)},
                        {.disconnected = [&](const v1::Error& why) { lost = why; }});
  while (!lost && client.state() != client::State::kConnected) client.Poll(kWait);
  if (lost) {
    throw Error(ErrorCode::kConflict, "a server has the folder, but cannot be reached at {}: {}",
                Quoted(server_), lost->message());
  }
  if (client.welcome()->world().world_id() != world_->info().world_id()) {
    throw Error(ErrorCode::kConflict,
                "the folder is in use, and the server at {} has another world", Quoted(server_));
  }
  const bool too_long = batch.ByteSizeLong() > client.welcome()->limits().frame_bytes();
  std::optional<v1::EditAck> ack;
  client.Edit(std::move(batch), [&](const v1::EditAck& answer, const v1::Error* error) {
    if (error && too_long) {
      throw Error(ErrorCode::kTooLarge, "{}: split the work, or stop the server first",
                  error->message());
    }
    if (error) throw FromProto(*error);
    ack = answer;
  });
  while (!ack && !lost) client.Poll(kWait);
  if (ack) return *ack;
  throw Error(ErrorCode::kTimeout,
              "the server went away ({}), so the world has either all of the edits or none",
              lost->message());
}

}  // namespace farfield
