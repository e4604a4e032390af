#include "net/server.h"

#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/thread_pool.hpp>

#include "edits/committer.h"
#include "net/api.h"
#include "net/http_connection.h"
#include "net/listener.h"
#include "net/stream_connection.h"
#include "net/tcp_stream.h"
#include "stream/hub.h"

namespace farfield {
namespace {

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

void AllowManyFiles() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

class Server {
 public:
  Server(const World& world, EditStore& store, const ServerOptions& options)
      : hub_(world, options.limits,
             {.load = [this](Runtime::Job job) { loaders_.Run(std::move(job)); },
              .query = [this](Runtime::Job job) { answerers_.Run(std::move(job)); },
              .build = [this](Runtime::Job job) { builders_.Run(std::move(job)); },
              .loads_at_once = 2 * options.threads,
              .post = [this](Runtime::Job job) { asio::post(io_, std::move(job)); },
              .commit =
                  [this](Actor actor, v1::EditBatch batch, Committer::Done done) {
                    committer_.Submit(std::move(actor), std::move(batch), std::move(done));
                  }}),
        api_(hub_, options.http_limits, options.origins,
             {.query = [this](Runtime::Job job) { readers_.Run(std::move(job)); },
              .map = [this](Runtime::Job job) { painters_.Run(std::move(job)); },
              .edit = [this](Runtime::Job job) { editors_.Run(std::move(job)); }}),
        http_port_{api_, hub_, options.http_limits},
        stream_(io_, options.bind, options.port, options.max_connections,
                [this](Socket socket, Listener::Seat seat) {
                  ServeStream(hub_, TcpTransport(std::move(socket)), std::move(seat));
                }),
        http_(io_, options.bind, options.http_port, options.max_connections,
              [this](Socket socket, Listener::Seat seat) {
                ServeHttp(http_port_, std::move(socket), std::move(seat));
              }),
        builders_(options.threads, 5),
        loaders_(options.threads, 0),
        answerers_(options.threads + 1, 10),
        readers_(options.threads + 1, 15),
        painters_(options.threads, 19),
        editors_(1, 0),
        committer_(store, world.cosmos(), {.heard = [this](EditOutcome outcome) {
                     asio::post(io_, [this, outcome = std::move(outcome)]() mutable {
                       hub_.Hear(std::move(outcome));
                     });
                   }}) {
    if (!stream_.loopback())
      spdlog::warn("anyone who can reach {} can edit this world", stream_.address());
  }

  ServerAddresses addresses() const { return {stream_.address(), http_.address()}; }

  void Run() {
    signals_.async_wait(
        [this](boost::system::error_code /*error*/, int /*signal*/) { io_.stop(); });
    io_.run();

    spdlog::info("stopping");
    stream_.Close();
    http_.Close();
    hub_.StopEdits();
    io_.restart();
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    while (hub_.open_edits() > 0 && io_.run_one_until(give_up) > 0) continue;
    io_.run_for(std::chrono::milliseconds(20));  // the last acknowledgements go out
  }

 private:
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

void Serve(const World& world, EditStore& store, const ServerOptions& options,
           const std::function<void(const ServerAddresses&)>& ready) {
  AllowManyFiles();
  Server server(world, store, options);
  ready(server.addresses());
  server.Run();
}

}  // namespace farfield
