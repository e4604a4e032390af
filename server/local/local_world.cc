#include <boost/asio/executor_work_guard.hpp>
#include <thread>

#include "farfield/local.h"
#include "local/local_pipe.h"
#include "runtime/threaded_runtime.h"
#include "store/sqlite/sqlite_store.h"
#include "store/tables.h"

namespace farfield {
namespace {

// A game is its own backend, and could as well write to the save itself.
class EveryoneIsAdmin final : public TokenChecker {
 public:
  Access Verify(std::string_view /*token*/, int64_t now_ms) override {
    constexpr int64_t kCenturyMs = int64_t{100} * 365 * 24 * 60 * 60 * 1000;
    return {.role = Role::kAdmin, .expires_ms = now_ms + kCenturyMs};
  }
  void Recheck(const Access& /*access*/, int64_t /*now_ms*/) const override {}
};

// Settings that are refused must leave no new folder behind, and an old one as it was.
std::shared_ptr<EditStore> OpenSave(const std::filesystem::path& folder,
                                    const SettingsRequest& settings) {
  std::optional<WorldRecord> stored;
  try {
    stored = ReadWorldFolder(folder)->World();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound) throw;
  }
  stored ? RestoreSettings(stored->settings, settings) : ResolveSettings(settings);
  return OpenWorldFolder(folder, [&] { return NewWorldRecord(settings); });
}

StreamLimits LimitsOf(const client::Save& save) {
  StreamLimits limits;
  limits.cache_bytes = save.cache_mib << 20;
  return limits;
}

class InProcessWorld final : public client::LocalWorld, ThreadedRuntime {
 public:
  InProcessWorld(const client::Save& save, const SettingsRequest& settings)
      : ThreadedRuntime(threads_),
        store_(OpenSave(save.folder, settings)),
        world_(store_, settings),
        unbroken_until_(NoteStart(*store_)),
        hub_(world_, LimitsOf(save), *this),
        threads_(*this, hub_, io_, *store_, save.threads) {
    if (save.client_generation) world_.generated().revisions().ShareRecipe();
    // The only player may use all of the time, and there is no operator to tell.
    hub_.accounts().Hush();
    hub_.Open(Admission(Role::kNone, std::make_shared<EveryoneIsAdmin>()), unbroken_until_);
    hub_thread_ = std::thread([this] {
      io_.run();
      io_.restart();
      DrainHub(Error(ErrorCode::kBusy, "the world is closing"));
    });
  }

  // After all that the pipes have posted.
  ~InProcessWorld() override {
    Post([this] { io_.stop(); });
    hub_thread_.join();
  }

  std::unique_ptr<client::Pipe> Connect() override {
    return OpenLocalPipe(hub_, seats_, {.address = "this process", .token = "any"});
  }

 private:
  static constexpr size_t kSeats = 10000;

  static uint64_t NoteStart(EditStore& store) {
    const std::unique_ptr<EditTransaction> transaction = store.Begin();
    const uint64_t unbroken_until = tables::NoteStart(transaction->db());
    transaction->Commit();
    return unbroken_until;
  }

  const std::shared_ptr<EditStore> store_;
  const World world_;
  const uint64_t unbroken_until_;
  Hub hub_;
  Seats seats_{hub_.accounts(), kSeats};
  boost::asio::io_context io_{1};
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> busy_{
      io_.get_executor()};
  Threads threads_;
  std::thread hub_thread_;
};

}  // namespace

std::shared_ptr<client::LocalWorld> client::OpenWorld(const Save& save) {
  if (save.folder.empty()) throw Error(ErrorCode::kInvalidArgument, "a save needs a folder");
  if (save.threads < 1 || save.threads > 1024)
    throw Error(ErrorCode::kInvalidArgument, "a save's threads must be from 1 to 1024");
  if (save.cache_mib > size_t{1} << 20)
    throw Error(ErrorCode::kInvalidArgument, "a save's cache_mib must be at most {}", 1 << 20);
  return std::make_shared<InProcessWorld>(save,
                                          SettingsRequest{.file = save.config, .seed = save.seed});
}

}  // namespace farfield
