#include "cli/world_writer.h"

#include <spdlog/spdlog.h>

#include <chrono>

#include "access/tokens.h"
#include "cli/secret_flags.h"
#include "core/now.h"
#include "edits/apply.h"
#include "farfield/client.h"
#include "text/files.h"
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

std::vector<Flag> WriterFlags::AfterWriting(std::vector<Flag> flags) {
  flags = AfterStore(std::move(flags), "The world's folder; a server may be running on it");
  std::ranges::move(TokenSecretFlags(token_secret), std::back_inserter(flags));
  return flags;
}

std::vector<Flag> WriterFlags::AfterMaking(std::vector<Flag> flags) {
  flags = AfterSettings(std::move(flags));
  for (Flag& flag : flags) {
    if (flag.name == "--seed" || flag.name == "--config") flag.typed = [this] { creates = true; };
  }
  flags.push_back(
      Switch("--create", "Make the world if there is none; so do --seed and --config", creates));
  return AfterWriting(std::move(flags));
}

WorldWriter::WorldWriter(const WriterFlags& flags) {
  if (!flags.creates && !flags.HasWorld()) {
    throw Error(ErrorCode::kNotFound,
                "there is no world in {}. To make one, start a server there, or import with "
                "--seed, --config or --create",
                flags.database ? "the database" : Quoted(flags.data->string()));
  }
  const fs::path notice = flags.data.value_or("") / kNoticeName;
  try {
    store_ = flags.OpenStore();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kConflict || flags.database || !fs::exists(notice)) throw;
    server_ = ReadFile(notice, kMaxNoticeBytes);
    std::erase(server_, '\n');
    world_ = flags.Open();
    token_secret_ = SigningSecret(*world_->edits(), flags.token_secret);
    return;
  }
  // One that is there is from a server that was killed.
  if (!flags.database) fs::remove(notice);
  world_ = std::make_unique<World>(store_, flags.settings);
}

v1::EditAck WorldWriter::Commit(const std::string& author, v1::EditBatch batch) {
  if (batch.edit_id().empty()) batch.set_edit_id(RandomId());
  return store_ ? CommitHere(author, std::move(batch))
                : CommitThroughServer(author, std::move(batch));
}

v1::EditAck WorldWriter::CommitHere(const std::string& author, v1::EditBatch batch) {
  const std::unique_ptr<EditTransaction> transaction = store_->Begin();
  const EditOutcome outcome = ApplyBatch(world_->generated(), *transaction, Actor::Admin(author),
                                         std::move(batch), NowMs());
  if (outcome.error) throw FromProto(*outcome.error);
  transaction->Commit();
  return outcome.ack;
}

v1::EditAck WorldWriter::CommitThroughServer(const std::string& author, v1::EditBatch batch) {
  constexpr std::chrono::milliseconds kWait{25};
  std::optional<v1::Error> lost;
  constexpr int64_t kTokenMs = 3'600'000;
  const Access admin{.player = author, .role = Role::kAdmin, .expires_ms = NowMs() + kTokenMs};
  client::Client client({.server = server_,
                         .player = author,
                         .token = SignToken(admin, token_secret_, world_->info().world_id()),
                         .timeout = std::chrono::seconds(30)},
                        {.disconnected = [&](const v1::Error& why) { lost = why; }});
  while (!lost && client.state() != client::State::kConnected) client.Poll(kWait);
  if (lost && lost->code() == v1::ERROR_CODE_UNAUTHENTICATED) {
    throw Error(ErrorCode::kUnauthenticated,
                "the server at {} has another token secret: give it with --token-secret-file ({})",
                Quoted(server_), lost->message());
  }
  if (lost) {
    throw Error(ErrorCode::kBusy, "a server has the folder, but cannot be reached at {}: {}",
                Quoted(server_), lost->message());
  }
  if (client.welcome()->world().world_id() != world_->info().world_id()) {
    throw Error(ErrorCode::kBusy, "the folder is in use, and the server at {} has another world",
                Quoted(server_));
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
