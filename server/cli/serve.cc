#include <spdlog/spdlog.h>
#include <unistd.h>

#include "access/tokens.h"
#include "cli/commands.h"
#include "cli/issuer_flags.h"
#include "cli/log.h"
#include "cli/secret_flags.h"
#include "cli/world_flags.h"
#include "cli/world_writer.h"
#include "core/now.h"
#include "flags/local_token.h"
#include "net/cores.h"
#include "net/log_format.h"
#include "net/memory.h"
#include "net/server.h"
#include "store/random_hex.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct ServeFlags {
  WorldFlags world;
  ServerOptions server{.threads = UsableCores()};
  MemoryParts memory;
  bool client_generation = false;
  LogFormat log_format{};
  spdlog::level::level_enum log_level{};
};

Flag SecondsFlag(std::string name, const std::string& help, std::chrono::milliseconds& value,
                 double least) {
  return {std::move(name), "N",
          fmt::format("{} (default {})", help, static_cast<double>(value.count()) / 1000),
          [least, &value](const std::string& text) {
            value =
                std::chrono::milliseconds(std::llround(ParseNumber(text, least, 86400.0) * 1000));
          }};
}

void SetMemory(ServeFlags& flags, const World& world) {
  StreamLimits& limits = flags.server.limits;
  const int threads = flags.server.threads;
  const size_t usable = UsableMemory();
  const MemoryParts parts =
      WithDefaults(flags.memory, usable, threads,
                   SurfaceMaker::MakingBytes(world.NewestSurfaceSettings()->generator.max_width));
  limits.memory_bytes = parts.accounts.value();
  limits.cache_bytes = parts.cache.value();
  const size_t most = limits.memory_bytes + limits.cache_bytes + FixedMemory(threads);
  spdlog::log(most > usable ? spdlog::level::warn : spdlog::level::info,
              "the server may take {} MiB of the {} that it can have, of which {} are for clients",
              most >> 20, usable >> 20, limits.memory_bytes >> 20);
}

// Only to a terminal, since a log is kept, and read by others.
void ShowSignInLink(const ServeFlags& flags, const World& world, std::string address) {
  constexpr int64_t kLifetimeMs = int64_t{24} * 60 * 60 * 1000;
  if (isatty(STDERR_FILENO) == 0) return;
  if (address.starts_with("0.0.0.0:") || address.starts_with("[::]:"))
    address = "localhost" + address.substr(address.rfind(':'));
  const Access admin{.player = "admin", .role = Role::kAdmin, .expires_ms = NowMs() + kLifetimeMs};
  fmt::print(stderr,
             "\nTo explore and edit as an admin, open this link. It is good for a day.\n  "
             "http://{}/#token={}\n\n",
             address,
             SignToken(admin, SigningSecret(*world.edits(), flags.server.tokens.secret),
                       world.info().world_id()));
}

void Start(ServeFlags& flags) {
  CheckIssuerFlags(flags.server.tokens);
  const std::shared_ptr<EditStore> store = flags.world.OpenStore();
  const World world(store, flags.world.settings);
  if (flags.client_generation) world.generated().revisions().ShareRecipe();
  SetMemory(flags, world);
  flags.server.tokens.local_token = RandomHex(32);
  std::optional<ServerNotice> notice;
  std::optional<LocalTokenOffer> offer;
  Serve(world, *store, flags.server, [&](const ServerAddresses& addresses) {
    if (!flags.world.database) notice.emplace(*flags.world.data, addresses.stream);
    try {
      offer.emplace(addresses.stream, flags.server.tokens.local_token);
    } catch (const Error& error) {
      spdlog::warn("farfield-client will not find a token by itself: {}", error.what());
    }
    spdlog::info("serving world {} with {} edits on {} and http://{}/", world.info().world_id(),
                 world.head(), addresses.stream, addresses.http);
    PrintLine(fmt::format(R"({{"stream":"{}","http":"{}"}})", addresses.stream, addresses.http));
    ShowSignInLink(flags, world, addresses.http);
  });
}

void Run(ServeFlags& flags) {
  SetLogFormat(flags.log_format);
  spdlog::set_level(flags.log_level);
  try {
    Start(flags);
  } catch (const std::exception& error) {
    if (flags.log_format == LogFormat::kText) throw;
    spdlog::error("{}", error.what());
    std::exit(1);
  }
}

std::vector<Flag> AddressFlags(ServeFlags& flags) {
  ServerOptions& server = flags.server;
  return flags.world.AfterSettings({
      TextFlag("--data", "DIR", "The world's folder, which is made on first start",
               flags.world.data),
      TextFlag("--database", "URL", "Keep the world in PostgreSQL instead, for several nodes",
               flags.world.database),
      TextFlag("--nats", "URL", "Where such nodes share presence, such as nats://host:4222",
               server.nats),
      TextFlag("--bind", "ADDRESS", "Where to listen (default 127.0.0.1)", server.bind),
      NumberFlag("--port", "For game clients; 0 picks a free one", server.port, 0, 65535),
      NumberFlag("--http-port", "For HTTP; 0 picks a free one", server.http_port, 0, 65535),
  });
}

std::vector<Flag> AccessFlags(ServerOptions& server) {
  return {
      {"--anonymous", "none|read|edit|admin", "The role of clients with no token (default read)",
       [&server](const std::string& text) { server.anonymous = ParseRole(text, Role::kNone); }},
      {.name = "--allow-origin",
       .value = "URL",
       .help = "Let pages from here have that role, such as https://game.example; may be repeated",
       .set = [&server](const std::string& text) { server.origins.AllowOrigin(text); },
       .repeats = true},
      {.name = "--allow-host",
       .value = "NAME",
       .help = "The same for requests to this host name; may be repeated",
       .set = [&server](const std::string& text) { server.origins.AllowHost(text); },
       .repeats = true},
      {.name = "--trusted-proxy",
       .value = "ADDRESS",
       .help =
           "Believe what a proxy here, or in a network such as 10.0.0.0/8, says of its clients' "
           "addresses; may be repeated",
       .set = [&server](const std::string& text) { server.proxies.Trust(text); },
       .repeats = true},
  };
}

std::vector<Flag> LimitFlags(ServerOptions& server) {
  StreamLimits& limits = server.limits;
  return {
      NumberFlag("--max-connections", "On each port", server.max_connections, 1, 1'000'000),
      NumberFlag("--max-player-connections", "Streams for each player; 0 for any",
                 limits.player_connections, 0, 1'000'000),
      NumberFlag("--max-frame-bytes", "The largest message from a client", limits.frame_bytes,
                 limits.hello_bytes, size_t{32} << 20),
      NumberFlag("--max-requests", "Views and queries a second, for each player; 0 for any",
                 limits.requests_per_second, 0, 1'000'000),
      NumberFlag("--max-edits", "Edits a second, for each player; 0 for any",
                 limits.edits_per_second, 0, 1'000'000),
      NumberFlag("--max-publishes", "Entities' moves a second, for each player; 0 for any",
                 limits.presence.publishes_per_second, 0, 1'000'000),
      NumberFlag("--max-signals", "Signals a second, for each player; 0 for any",
                 limits.presence.signals_per_second, 0, 1'000'000),
      NumberFlag("--max-player-bytes", "What one player's edits may keep stored; 0 for any",
                 limits.player_bytes, 0, uint64_t{1} << 50),
      NumberFlag("--max-daily-bytes", "What they may add to the disk in a day; 0 for any",
                 limits.daily_bytes, 0, uint64_t{1} << 50),
      NumberFlag("--max-view", "The longest view distance, in light years", limits.view_ly, 1, 1e5),
      NumberFlag("--max-scan", "The longest scan range, in light years", limits.scan_ly, 0, 1e5),
      NumberFlag("--max-view-tiles", "The longest view distance on a surface", limits.view_tiles, 1,
                 4096),
      NumberFlag("--max-view-stars", "The most stars in one view", limits.star_budget, 1,
                 1'000'000'000),
      NumberFlag("--max-query-stars", "The most stars for one query", limits.query_stars, 1,
                 1'000'000'000'000),
      NumberFlag("--max-http-queue",
                 "The most queries, maps or edits that one client has under way over HTTP",
                 server.http_limits.queued_requests, 1, 1'000'000),
      SecondsFlag("--hello-timeout", "Seconds for a client to say Hello", limits.hello_timeout,
                  0.1),
      SecondsFlag("--idle-timeout", "Seconds before a silent client is dropped",
                  limits.idle_timeout, 0.1),
      SecondsFlag("--stall-timeout", "Seconds before one that does not read is dropped",
                  limits.stall_timeout, 0.1),
      SecondsFlag("--http-timeout", "Seconds for each step of an HTTP request",
                  server.http_limits.timeout, 0.1),
  };
}

std::vector<Flag> RunningFlags(ServeFlags& flags) {
  namespace level = spdlog::level;
  return {
      NumberFlag("--threads", "How many cores each kind of work may use", flags.server.threads, 1,
                 1024),
      NumberFlag("--network-threads", "For connections; 0 follows --threads, up to 16",
                 flags.server.network_threads, 0, 64),
      {"--cache-mib", "N",
       "For chunks and planets, shared by all clients (default 256, or less on a small machine)",
       [&flags](const std::string& text) {
         flags.memory.cache = ParseNumber<size_t>(text, 0, 1 << 20) << 20;
       }},
      {"--memory-mib", "N",
       "For all that clients make it hold (default half of what the machine or cgroup has spare)",
       [&flags](const std::string& text) {
         flags.memory.accounts = ParseNumber<size_t>(text, 16, 1 << 24) << 20;
       }},
      Switch("--client-generation",
             "Give the seed to clients that can generate for themselves, and send them only edits",
             flags.client_generation),
      {"--keep-log", "AGE", "Compact the log by itself, to this much history, such as 30d",
       [&flags](const std::string& text) { flags.server.keep_log = ParseKeep(text); }},
      ChoiceFlag("--log-format", "Of the lines on standard error", flags.log_format,
                 {{"text", LogFormat::kText}, {"json", LogFormat::kJson}}),
      ChoiceFlag("--log-level", "The least that is logged", flags.log_level,
                 {{"info", level::info},
                  {"debug", level::debug},
                  {"warning", level::warn},
                  {"error", level::err}}),
      SecondsFlag("--stop-delay", "Seconds to go on serving, though not ready, after SIGTERM",
                  flags.server.stop_delay, 0),
  };
}

}  // namespace

Command ServeCommand() {
  const auto flags = std::make_shared<ServeFlags>();
  TokenOptions& tokens = flags->server.tokens;
  std::vector<Flag> all;
  for (const std::vector<Flag>& part :
       {AddressFlags(*flags), AccessFlags(flags->server), TokenSecretFlags(tokens.secret),
        SecretFlags("--previous-token-secret", "Also take tokens that are signed with this",
                    tokens.previous_secret),
        IssuerFlags(tokens), LimitFlags(flags->server), RunningFlags(*flags)}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return {"serve",
          "Stream a world to clients, and store their edits",
          {"farfield serve --data world --seed Andromeda"},
          std::move(all),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
