#pragma once

// How a command edits a stored world, whether or not a server is running on it.

#include <filesystem>
#include <memory>
#include <string>

#include "cli/world_flags.h"

namespace farfield {

// While it lives, tells commands where the server that holds a world's folder listens.
class ServerNotice {
 public:
  // The caller must hold the folder's lock. Only warns if the disk refuses.
  ServerNotice(const std::filesystem::path& dir, const std::string& stream_address);
  ~ServerNotice();
  ServerNotice(const ServerNotice&) = delete;
  ServerNotice& operator=(const ServerNotice&) = delete;

 private:
  std::filesystem::path file_;
};

struct WriterFlags : WorldFlags {
  // That of a running server, if it does not use the world's own.
  std::optional<std::string> token_secret;

  // Adds --data, --database and the flags for the secret.
  std::vector<Flag> AfterWriting(std::vector<Flag> flags);
  // The same for a command that may make the world, with --seed, --config and --create.
  std::vector<Flag> AfterMaking(std::vector<Flag> flags);

  // A mistyped folder must not become a new world, so one is made only if that is clearly meant.
  bool creates = false;
};

class WorldWriter {
 public:
  // Opens the store, and makes the world if there is none. If a server has the folder, edits go
  // through that server, so its players see them at once. Throws as WorldFlags::OpenStore does.
  explicit WorldWriter(const WriterFlags& flags);

  // A running server's players may change it at any time.
  const World& world() const { return *world_; }

  // Returns once the batch is durable, and throws its refusal. An empty edit id is filled in.
  v1::EditAck Commit(const std::string& author, v1::EditBatch batch);

 private:
  v1::EditAck CommitHere(const std::string& author, v1::EditBatch batch);
  v1::EditAck CommitThroughServer(const std::string& author, v1::EditBatch batch);

  // Null if a server has the folder.
  std::shared_ptr<EditStore> store_;
  std::string server_;
  std::string token_secret_;
  std::unique_ptr<World> world_;
};

}  // namespace farfield
