// The routes that are about the server, and tell nothing of its world.

#include "farfield/v1/http.pb.h"
#include "http/openapi.h"
#include "http/route.h"
#include "text/files.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr const char* kMetricsType = "text/plain; version=0.0.4";
constexpr size_t kMaxExplorerBytes = size_t{16} << 20;

// Nothing in it comes from a request or from the world.
Reply RouteList(const HttpCall& /*call*/) {
  std::string page = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Farfield</title>
<meta name="viewport" content="width=device-width,initial-scale=1"><link rel="icon" href="data:,">
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem;
       background: #0b0e16; color: #d5dae6 }
a { color: #8fb8ff } dt { font-family: monospace; margin-top: .7rem } dd { margin: 0 }
</style>
<h1>Farfield</h1>
<p>This server holds an endless world. Each link is an example.</p>
<dl>
)";
  for (const HttpRoute& route : Routes()) {
    page += fmt::format("<dt>{} {}</dt><dd>{}</dd>\n", route.method,
                        route.example.empty()
                            ? route.path
                            : fmt::format("<a href=\"{}\">{}</a>", route.example, route.path),
                        route.summary);
  }
  return HttpResponse{.content_type = "text/html", .body = page + "</dl>\n</html>\n"};
}

// A build tree has the same layout as an installation, so one rule finds the page in both.
Reply Explorer(const HttpCall& call) {
  const std::filesystem::path page = std::filesystem::read_symlink("/proc/self/exe").parent_path() /
                                     FARFIELD_DATA_FROM_BIN / "explorer.html";
  if (!std::filesystem::exists(page)) return RouteList(call);
  return HttpResponse{.content_type = "text/html",
                      .body = ReadFile(page, kMaxExplorerBytes),
                      // In another site's frame, a visitor could be led to click on an edit.
                      .headers = {{"Content-Security-Policy", "frame-ancestors 'none'"}}};
}

Reply Health(const HttpCall& call) {
  v1::Health health;
  health.set_status("ok");
  return call.Json(std::move(health));
}

Reply Readiness(const HttpCall& call) {
  const std::optional<Error> reason = call.vitals.unready();
  if (!reason) return Health(call);
  HttpResponse response = ErrorResponse(FromProto(ErrorFor(call.access, ToProto(*reason))));
  response.refusal = 0;  // no client was turned away
  return response;
}

Reply MetricsText(const HttpCall& call) {
  return HttpResponse{.content_type = kMetricsType, .body = call.vitals.metrics()};
}

Reply Description(const HttpCall& /*call*/) {
  static const std::string kDocument = OpenApi(Routes());
  return HttpResponse{.content_type = kJsonType, .body = kDocument};
}

}  // namespace

std::vector<HttpRoute> ServiceRoutes() {
  return {
      {.name = "explorer",
       .open = true,
       .path = "/",
       .summary = "The browser explorer or, if it was not built, the list of routes.",
       .example = "/",
       .media_type = "text/html",
       .tagged = false,
       .handle = Explorer},
      {.name = "routeList",
       .open = true,
       .path = "/v1",
       .summary = "A page that lists what is here.",
       .media_type = "text/html",
       .tagged = false,
       .lane = kAtOnce,
       .handle = RouteList},
      {.name = "health",
       .open = true,
       .path = "/healthz",
       .summary = "Answers at once for as long as the server is serving.",
       .example = "/healthz",
       .gives = v1::Health::descriptor(),
       .tagged = false,
       .lane = kAtOnce,
       .handle = Health},
      {.name = "readiness",
       .open = true,
       .heeds_token = true,
       .path = "/readyz",
       .summary = "The same, but 503 while edits cannot be stored or the server is stopping.",
       .example = "/readyz",
       .gives = v1::Health::descriptor(),
       .tagged = false,
       .lane = kAtOnce,
       .handle = Readiness},
      {.name = "metrics",
       .open = true,
       .path = "/metrics",
       .summary = "Metrics for Prometheus.",
       .example = "/metrics",
       .media_type = kMetricsType,
       .tagged = false,
       .lane = kAtOnce,
       .handle = MetricsText},
      {.name = "openApi",
       .open = true,
       .path = "/v1/openapi.json",
       .summary = "All of this, with every parameter and answer, as an OpenAPI document.",
       .example = "/v1/openapi.json",
       .media_type = kJsonType,
       .tagged = false,
       .handle = Description},
  };
}

}  // namespace farfield
