#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "cli/world_writer.h"
#include "formats/terminal.h"
#include "net/cores.h"
#include "net/server.h"

namespace farfield {
namespace {

struct ServeFlags {
  WorldFlags world;
  ServerOptions server{.threads = UsableCores()};
  size_t cache_mib = server.limits.cache_bytes >> 20;
  double idle_seconds = std::chrono::duration<double>(server.limits.idle_timeout).count();
  double http_seconds = std::chrono::duration<double>(server.http_limits.timeout).count();
};

void Run(ServeFlags& flags) {
  flags.server.limits.cache_bytes = flags.cache_mib << 20;
  flags.server.limits.idle_timeout =
      std::chrono::milliseconds(static_cast<int64_t>(flags.idle_seconds * 1000));
  flags.server.http_limits.timeout =
      std::chrono::milliseconds(static_cast<int64_t>(flags.http_seconds * 1000));
  if (!flags.world.data && !flags.world.database)
    throw Error(ErrorCode::kInvalidArgument, "--data is required, or else --database");
  // Wrong settings must not leave a new folder behind.
  if (std::error_code ignored; !flags.world.database && !exists(*flags.world.data, ignored))
    ResolveSettings(flags.world.settings);
  const std::shared_ptr<EditStore> store = flags.world.OpenStore();
  const World world(store, flags.world.settings);
  std::optional<ServerNotice> notice;
  Serve(world, *store, flags.server, [&](const ServerAddresses& addresses) {
    if (!flags.world.database) notice.emplace(*flags.world.data, addresses.stream);
    spdlog::info("serving world {} with {} edits on {} and http://{}/", world.info().world_id(),
                 world.head(), addresses.stream, addresses.http);
    PrintLine(fmt::format(R"({{"stream":"{}","http":"{}"}})", addresses.stream, addresses.http));
  });
}

}  // namespace

Command ServeCommand() {
  const auto flags = std::make_shared<ServeFlags>();
  ServerOptions& server = flags->server;
  return {
      "serve",
      "Stream a world to clients, and store their edits",
      {"farfield serve --data world --seed Andromeda"},
      flags->world.AfterSettings({
          TextFlag("--data", "DIR", "The world's folder, which is made on first start",
                   flags->world.data),
          TextFlag("--database", "URL", "Keep the world in PostgreSQL instead, for several nodes",
                   flags->world.database),
          NumberFlag("--port", "For game clients; 0 picks a free one", server.port, 0, 65535),
          NumberFlag("--http-port", "For HTTP; 0 picks a free one", server.http_port, 0, 65535),
          TextFlag("--bind", "ADDRESS", "Where to listen (default 127.0.0.1)", server.bind),
          NumberFlag("--threads", "For generating chunks", server.threads, 1, 1024),
          NumberFlag("--cache-mib", "For chunks and planets, shared by all clients",
                     flags->cache_mib, 0, 1 << 20),
          NumberFlag("--max-connections", "On each port", server.max_connections, 1, 1'000'000),
          NumberFlag("--max-view", "The longest view distance, in light years",
                     server.limits.view_ly, 1, 1e5),
          NumberFlag("--max-scan", "The longest scan range, in light years", server.limits.scan_ly,
                     0, 1e5),
          NumberFlag("--max-view-tiles", "The longest view distance on a surface",
                     server.limits.view_tiles, 1, 4096),
          NumberFlag("--max-view-stars", "The most stars in one view", server.limits.star_budget, 1,
                     1'000'000'000),
          NumberFlag("--max-query-stars", "The most stars for one query", server.limits.query_stars,
                     1, 1'000'000'000'000),
          NumberFlag("--idle-timeout", "Seconds before a silent client is dropped",
                     flags->idle_seconds, 0.1, 86400),
          NumberFlag("--http-timeout", "Seconds for each step of an HTTP request",
                     flags->http_seconds, 0.1, 86400),
          NumberFlag("--max-http-queue", "The most queries, maps or edits under way over HTTP",
                     server.http_limits.queued_requests, 1, 1'000'000),
          {.name = "--allow-origin",
           .value = "URL",
           .help = "Let pages from here edit, such as https://game.example; may be repeated",
           .set = [&server](const std::string& text) { server.origins.AllowOrigin(text); },
           .repeats = true},
          {.name = "--allow-host",
           .value = "NAME",
           .help = "Take HTTP edits that are sent to this host name; may be repeated",
           .set = [&server](const std::string& text) { server.origins.AllowHost(text); },
           .repeats = true},
      }),
      [flags] { Run(*flags); }};
}

}  // namespace farfield
