#include "net/server.h"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <condition_variable>
#include <csignal>
#include <thread>

#include "core/now.h"
#include "history/compact.h"
#include "http/api.h"
#include "net/http_connection.h"
#include "net/listener.h"
#include "net/memory.h"
#include "net/metrics.h"
#include "net/nats_bus.h"
#include "net/network_threads.h"
#include "net/stream_connection.h"
#include "net/tcp_stream.h"
#include "runtime/threaded_runtime.h"
#include "stream/hub.h"
#include "stream/session.h"

namespace farfield {
namespace {

using std::chrono::milliseconds;

// For all of stopping.
constexpr milliseconds kStopTime{8000};

int NetworkThreadsFor(const ServerOptions& options) {
  constexpr int kMostUnasked = 16;
  return options.network_threads > 0 ? options.network_threads
                                     : std::min(options.threads, kMostUnasked);
}

// As many as are asked for, if that leaves file descriptors for the store and for the other port.
size_t SeatsOnEachPort(const ServerOptions& options) {
  constexpr size_t kOwnFiles = 64;
  constexpr size_t kThreadFiles = 3;
  const size_t wanted = options.max_connections;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NOFILE, &files);
  const size_t kept =
      kOwnFiles + kThreadFiles * (NetworkThreadsFor(options) - 1) + 2 * Seats::kStandingRoom;
  const size_t seats = (std::max<size_t>(files.rlim_cur, kept + 2) - kept) / 2;
  if (seats >= wanted) return wanted;
  spdlog::info("each port takes {} connections, since the limit on open files is {}", seats,
               files.rlim_cur);
  return seats;
}

// A query or a planet cannot be interrupted, and nothing that was acknowledged depends on either.
void ExitUnlessStopped(const std::stop_token& stopped) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stopped, kStopTime, [] { return false; });
  if (stopped.stop_requested()) return;
  spdlog::warn("leaving unfinished work behind");
  std::_Exit(0);
}

// What a start must store, and what it then knows.
struct Start {
  Start(EditStore& store, const TokenOptions& tokens) {
    const std::unique_ptr<EditTransaction> transaction = store.Begin();
    SettleSecret(transaction->db(), tokens);
    unbroken_until = tables::NoteStart(transaction->db());
    access = tables::ReadAccess(transaction->db(), -1);
    transaction->Commit();
  }

  uint64_t unbroken_until;
  AccessRecord access;
};

class Server final : ThreadedRuntime {
 public:
  Server(const World& world, EditStore& store, const ServerOptions& options, const Start& start)
      : ThreadedRuntime(threads_),
        options_(options),
        store_(store),
        credentials_(std::make_shared<Credentials>(options.tokens, world.info(), start.access)),
        access_version_(start.access.version),
        hub_(world, options.limits, *this),
        stream_seats_(hub_.accounts(), SeatsOnEachPort(options)),
        http_seats_(hub_.accounts(), stream_seats_.total()),
        api_(hub_, options.http_limits, options.origins,
             {.metrics =
                  [this] {
                    return metrics_.Text(hub_, api_, http_port_, stream_seats_, http_seats_,
                                         !Unready());
                  },
              .unready = [this] { return Unready(); }},
             threads_.committer),
        http_port_{api_, hub_, network_, options.http_limits, options.proxies},
        network_(hub_, io_, NetworkThreadsFor(options)),
        stream_(io_, options.bind, options.port, stream_seats_,
                [this](Socket socket, std::unique_ptr<Seat> seat, const IpAddress& peer) {
                  TakeStream(std::move(socket), std::move(seat), peer);
                }),
        http_(io_, options.bind, options.http_port, http_seats_,
              [this](Socket socket, std::unique_ptr<Seat> seat, const IpAddress& peer) {
                ServeHttp(http_port_, std::move(socket), std::move(seat), peer);
              }),
        threads_(*this, hub_, io_, store, options.threads) {
    const Role anonymous = options.anonymous;
    hub_.Open(Admission(anonymous, credentials_), start.unbroken_until);
    if (!options.nats.empty()) JoinOtherNodes();
    if (anonymous != Role::kAdmin && world.generated().settings().seed == WorldSettings().seed)
      spdlog::warn("this world has the default seed, so anyone can generate it: see --seed");
    if (anonymous == Role::kNone) {
      spdlog::info("every client needs a token");
      return;
    }
    const bool exposed = anonymous > Role::kRead;
    spdlog::log(exposed ? spdlog::level::warn : spdlog::level::info,
                "anyone who can reach {} has the role {} without a token", stream_.ip(),
                kAccessRoleNames[static_cast<size_t>(anonymous)]);
  }

  ~Server() override { network_.Stop(); }

  ServerAddresses addresses() const { return {stream_.address(), http_.address()}; }

  void RunUntilSignal() {
    signals_.async_wait(
        [this](boost::system::error_code /*error*/, int /*signal*/) { io_.stop(); });
    network_.Run();
    spdlog::info("stopping");
    stopping_ = true;
    io_.restart();
    io_.run_for(options_.stop_delay);
  }

  // HTTP is answered to the last, so that probes see why the server is not ready.
  void Drain() {
    stream_.Close();
    DrainHub(Error(ErrorCode::kBusy, "the server is shutting down"));
    io_.run_for(milliseconds(20));  // the last acknowledgements over HTTP go out
  }

 private:
  void TakeStream(Socket socket, std::unique_ptr<Seat> seat, const IpAddress& peer) {
    network_.Hand(std::move(socket), std::move(seat),
                  [peer, from_proxy = options_.proxies.Trusts(peer)](Shard& shard, Socket moved,
                                                                     std::unique_ptr<Seat> its) {
                    ServeStream(shard, TcpTransport(std::move(moved), from_proxy), std::move(its),
                                {AccountAddress(peer)});
                  });
  }

  void JoinOtherNodes() {
    bus_ = NatsBus(options_.nats, [this](std::shared_ptr<const v1::Relayed> heard) {
      Post([this, heard = std::move(heard)] {
        Turn(hub_.accounts().own(), [this, heard] { hub_.presence().relay()->Hear(*heard); });
      });
    });
    hub_.presence().Connect(*bus_);
  }

  void Synced(std::chrono::duration<double> time) override {
    metrics_.commit_seconds.Observe(time.count());
  }

  bool KeepUp() override {
    Compaction done;
    return options_.keep_log && CompactSome(store_, NowMs() - options_.keep_log->count(), done);
  }

  // A command or another node may have changed the secret or a ban.
  void Look() override {
    AccessRecord stored;
    store_.Inspect([&](Sql& db) { stored = tables::ReadAccess(db, access_version_); });
    if (std::exchange(access_version_, stored.version) == stored.version) return;
    Post([this, stored] {
      credentials_->Update(stored);
      hub_.TellAll([now_ms = NowMs()](Session& session) { session.CheckToken(now_ms); });
    });
  }

  std::optional<Error> Unready() const {
    if (stopping_) return Error(ErrorCode::kBusy, "the server is shutting down");
    if (const std::string failure = threads_.committer.Failure(); !failure.empty())
      return Error(ErrorCode::kStorage, "edits are refused: {}", failure);
    return std::nullopt;
  }

  const ServerOptions& options_;
  EditStore& store_;
  const std::shared_ptr<Credentials> credentials_;
  // Only for the committer's thread.
  int64_t access_version_;
  bool stopping_ = false;
  Metrics metrics_;
  // Threads end first. Connections end with the context, and need the hub to the last.
  Hub hub_;
  Seats stream_seats_;
  Seats http_seats_;
  Api api_;
  HttpPort http_port_;
  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  std::unique_ptr<presence::Bus> bus_;
  NetworkThreads network_;
  Listener stream_;
  Listener http_;
  Threads threads_;
  std::jthread sweeper_{ReturnFreedMemory, std::cref(hub_.accounts()), options_.limits.cache_bytes};
};

}  // namespace

void Serve(const World& world, EditStore& store, const ServerOptions& options,
           const std::function<void(const ServerAddresses&)>& ready) {
  // A log that nobody reads any more, or a limit on the size of files, is then only a failed write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::jthread watchdog;
  Server server(world, store, options, Start(store, options.tokens));
  ready(server.addresses());
  server.RunUntilSignal();
  watchdog = std::jthread(ExitUnlessStopped);
  server.Drain();
}

}  // namespace farfield
