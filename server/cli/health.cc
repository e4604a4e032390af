#include "cli/commands.h"
#include "net/probe.h"
#include "net/server.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct HealthFlags {
  ServerOptions server;
  bool ready = false;
};

}  // namespace

Command HealthCommand() {
  const auto flags = std::make_shared<HealthFlags>();
  return {"health",
          "Exit with 0 if the server on this machine answers, and else with 1",
          {"farfield health", "farfield health --ready --http-port 8080"},
          {Switch("--ready", "It must also be taking edits", flags->ready),
           NumberFlag("--http-port", "The server's", flags->server.http_port, 1, 65535),
           TextFlag("--bind", "ADDRESS", "The server's (default 127.0.0.1)", flags->server.bind)},
          [flags] {
            PrintLine(Probe(flags->server.bind, flags->server.http_port,
                            flags->ready ? "/readyz" : "/healthz"));
          }};
}

}  // namespace farfield
