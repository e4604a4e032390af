#include "net/server.h"

#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>
#include <condition_variable>
#include <csignal>
#include <thread>

#include "core/now.h"
#include "edits/committer.h"
#include "net/api.h"
#include "net/http_connection.h"
#include "net/listener.h"
#include "net/metrics.h"
#include "net/stream_connection.h"
#include "net/tcp_stream.h"
#include "net/tokens.h"
#include "stream/hub.h"

namespace farfield {
namespace {

using std::chrono::milliseconds;

// While stopping: for edits to be stored, for the last messages to go out, and for all of it.
constexpr milliseconds kEditsTime{5000};
constexpr milliseconds kFarewellTime{500};
constexpr milliseconds kStopTime{8000};

// Threads that give way to the network thread, the more so the higher their niceness.
class Workers {
 public:
  Workers(int threads, int niceness) : pool_(threads), niceness_(niceness) {}

  void Run(Runtime::Job job) {
    asio::post(pool_, [niceness = niceness_, job = std::move(job)] {
      // On Linux this changes the calling thread alone.
      [[maybe_unused]] thread_local const int kOnce = nice(niceness);
      job();
    });
  }

 private:
  asio::thread_pool pool_;
  const int niceness_;
};

// As many as are asked for, if that leaves file descriptors for the store and for the other port.
size_t SeatsOnEachPort(size_t wanted) {
  constexpr size_t kOwnFiles = 64;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NOFILE, &files);
  const size_t kept = kOwnFiles + 2 * Listener::kRefusals;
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

class Server {
 public:
  Server(const World& world, EditStore& store, const ServerOptions& options)
      : options_(options),
        seats_(SeatsOnEachPort(options.max_connections)),
        hub_(world, options.limits, MakeRuntime()),
        api_(hub_, options.http_limits, options.origins,
             {.query = [this](Runtime::Job job) { readers_.Run(std::move(job)); },
              .map = [this](Runtime::Job job) { painters_.Run(std::move(job)); },
              .edit = [this](Runtime::Job job) { editors_.Run(std::move(job)); }},
             {.metrics =
                  [this] {
                    return metrics_.Text(hub_, api_, http_port_, committer_.Status(), !Unready());
                  },
              .unready = [this] { return Unready(); }}),
        http_port_{api_, hub_, options.http_limits},
        stream_(io_, options.bind, options.port, seats_,
                [this](Socket socket, const Listener::Seat& seat) {
                  ServeStream(hub_, TcpTransport(std::move(socket)), seat, {seat.address});
                }),
        http_(io_, options.bind, options.http_port, seats_,
              [this](Socket socket, Listener::Seat seat) {
                ServeHttp(http_port_, std::move(socket), std::move(seat));
              }),
        builders_(options.threads, 5),
        loaders_(options.threads, 0),
        answerers_(options.threads + 1, 10),
        readers_(options.threads + 1, 15),
        painters_(options.threads, 19),
        editors_(1, 0),
        committer_(store, world.cosmos(), MakeHooks()) {
    const Role anonymous = AnonymousRole(options, stream_.ip());
    hub_.Open(Gate(anonymous, [this](std::string_view token) {
      return VerifyToken(token, options_.token_secrets, NowMs());
    }));
    if (anonymous != Role::kAdmin && world.cosmos().settings().seed == WorldSettings().seed)
      spdlog::warn("this world has the default seed, so anyone can generate it: see --seed");
    const bool exposed = anonymous > AnonymousRole({}, stream_.ip());
    spdlog::log(exposed ? spdlog::level::warn : spdlog::level::info,
                "anyone who can reach {} has the role {} without a token", stream_.ip(),
                kAccessRoleNames[static_cast<size_t>(anonymous)]);
  }

  ServerAddresses addresses() const { return {stream_.address(), http_.address()}; }

  void RunUntilSignal() {
    signals_.async_wait(
        [this](boost::system::error_code /*error*/, int /*signal*/) { io_.stop(); });
    io_.run();
    spdlog::info("stopping");
    stopping_ = true;
    io_.restart();
    io_.run_for(options_.stop_delay);
  }

  // HTTP is answered to the last, so that probes see why the server is not ready.
  void Drain() {
    stream_.Close();
    hub_.StopEdits();
    RunWhile([&] { return hub_.open_edits() > 0; }, kEditsTime);
    hub_.CloseSessions(Error(ErrorCode::kBusy, "the server is shutting down"));
    RunWhile([&] { return hub_.sessions() > 0; }, kFarewellTime);
    io_.run_for(milliseconds(20));  // the last acknowledgements over HTTP go out
  }

 private:
  Runtime MakeRuntime() {
    return {.load = [this](Runtime::Job job) { loaders_.Run(std::move(job)); },
            .query = [this](Runtime::Job job) { answerers_.Run(std::move(job)); },
            .build = [this](Runtime::Job job) { builders_.Run(std::move(job)); },
            .loads_at_once = 2 * options_.threads,
            .post = [this](Runtime::Job job) { asio::post(io_, std::move(job)); },
            .commit =
                [this](Actor actor, v1::EditBatch batch, Committer::Done done) {
                  committer_.Submit(std::move(actor), std::move(batch), std::move(done));
                },
            .chunk_ready = [this](auto time) { metrics_.chunk_seconds.Observe(time.count()); }};
  }

  CommitterHooks MakeHooks() {
    return {.heard =
                [this](EditOutcome outcome) {
                  hub_.runtime().post([this, outcome = std::move(outcome)]() mutable {
                    hub_.Hear(std::move(outcome));
                  });
                },
            .committed = [this](auto time) { metrics_.commit_seconds.Observe(time.count()); }};
  }

  std::optional<Error> Unready() const {
    if (stopping_) return Error(ErrorCode::kBusy, "the server is shutting down");
    if (const std::string failure = committer_.Status().failure; !failure.empty())
      return Error(ErrorCode::kStorage, "edits are refused: {}", failure);
    return std::nullopt;
  }

  void RunWhile(const std::function<bool()>& unfinished, milliseconds most) {
    const auto give_up = std::chrono::steady_clock::now() + most;
    while (unfinished() && io_.run_one_until(give_up) > 0) continue;
  }

  const ServerOptions& options_;
  const size_t seats_;
  bool stopping_ = false;
  Metrics metrics_;
  // Threads end first. Connections end with the context, and need the hub to the last.
  Hub hub_;
  Api api_;
  HttpPort http_port_;
  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGINT, SIGTERM};
  Listener stream_;
  Listener http_;
  // Loaders hand work to these, and so end before them.
  Workers builders_;
  Workers loaders_;
  Workers answerers_;
  // For HTTP.
  Workers readers_;
  Workers painters_;
  Workers editors_;
  Committer committer_;
};

}  // namespace

Role AnonymousRole(const ServerOptions& options, const std::string& ip) {
  return options.anonymous.value_or(asio::ip::make_address(ip).is_loopback() ? Role::kAdmin
                                                                             : Role::kRead);
}

void Serve(const World& world, EditStore& store, const ServerOptions& options,
           const std::function<void(const ServerAddresses&)>& ready) {
  // A log that nobody reads any more, or a limit on the size of files, is then only a failed write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::jthread watchdog;
  Server server(world, store, options);
  ready(server.addresses());
  server.RunUntilSignal();
  watchdog = std::jthread(ExitUnlessStopped);
  server.Drain();
}

}  // namespace farfield
