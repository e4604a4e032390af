// The handlers of both ports.

#include <absl/strings/str_split.h>

#include <nlohmann/json.hpp>

#include "http/api.h"
#include "http/presence_routes.h"
#include "net/proxies.h"
#include "tests/fuzz/conversations.h"
#include "wire/parse_cost.h"

namespace farfield {
namespace {

// Most damage to a conversation breaks its Hello or its framing. This reaches a handler every time.
void SendOne(const std::string& token, std::string_view message) {
  const auto hello =
      Parse<v1::ClientMessage>("hello { protocol_version: 1 token: '" + token + "' }");
  Converse(Framed({hello.SerializeAsString(), std::string(message)}));
}

void WeighMessage(std::string_view bytes) {
  const size_t most = ParsedBytes(*v1::ClientMessage::descriptor(), bytes, SIZE_MAX);
  v1::ClientMessage message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return;
  Require(message.SpaceUsedLong() <= most, "a message takes no more than was charged");
  const Envelope envelope = EnvelopeOf(bytes);
  Require(!envelope.whole || envelope.body == message.body_case(), "its body is known beforehand");
}

Texts ProxyHeaders() {
  using namespace std::string_literals;
  return {"PROXY TCP4 192.0.2.7 10.0.0.1 4711 7400\r\n",
          "\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x07\x0a\0\0\x01\x12\x67\x1c\xe8"s,
          "PROXY TCP6 2001:db8::1 ::1 4711 7400\r\n",
          "PROXY UNKNOWN\r\n",
          "\r\n\r\n\0\r\nQUIT\n\x21\x21\0\x28"s + std::string(36, '\1') + "\4\0\1x"s,
          "192.0.2.7:1, [2001:db8::1]:443, 10.0.0.1"};
}

void ReadAsProxy(std::string_view text) {
  Proxies proxies;
  proxies.Trust("::/0");
  AccountAddress(proxies.ClientOf({}, text));
  Require(ReadProxyHeader(text).value_or(ProxyHeader()).bytes <= text.size(),
          "a header has come whole");
}

// A target, any headers' names and values after tabs, and for a POST a body on the next line.
void AskOverHttp(std::string_view text) {
  Rig& rig = SharedRig();
  Seat seat(rig.seats, "192.0.2.1");
  Api api(rig.hub, {}, {}, {.metrics = [] { return ""; }, .unready = [] { return std::nullopt; }},
          *rig.committer);
  const size_t end = text.find('\n');
  const bool post = end != std::string_view::npos;
  const Texts head = absl::StrSplit(std::string(text.substr(0, end)), '\t');
  // These wait for the hub's thread, which here is their own. The stream asks presence the same.
  if (const HttpTarget target = ParseTarget(head[0]);
      std::ranges::count(target.segments, "players") > 0 || MatchPath(LocateRoute(), target)) {
    ReadParameters(LocateRoute(), {}, target.query);
    return;
  }
  HttpRequest request{.method = post ? "POST" : "GET",
                      .target = head[0],
                      .headers = {{"host", "127.0.0.1"}, {"content-type", "application/json"}},
                      .body = std::string(post ? text.substr(end + 1) : ""),
                      .seat = &seat,
                      .abandoned = [] { return false; }};
  if (head.size() > 1) request.headers.clear();
  for (size_t i = 1; i + 1 < head.size(); i += 2)
    request.headers.emplace_back(head[i], head[i + 1]);
  int answers = 0;
  std::string refusal;
  api.Handle(std::move(request), [&](const HttpResponse& response) {
    Require(response.status != 500, response.body);
    ++answers;
    if (response.status >= 400) refusal = response.body;
  });
  rig.Settle();
  Require(answers == 1, "every request is answered once");
  if (!refusal.empty()) throw Error(ErrorCode::kInvalidArgument, "it was refused: {}", refusal);
}

// A route that is not among these is tried with its example.
Texts HttpRequests() {
  const v1::Spawn& spawn = SharedRig().info().spawn();
  Texts seeds = {
      "/v1/stars?from=0,0&to=900,900&min_luminosity_solar=0.1&limit=2",
      "/v1/nearest?position=0,0&count=1&where=kind%20%3D%20moon",
      "/v1/sky?position=0,0&magnitude=-2",
      "/v1/find?id=" + spawn.planet(),
      "/v1/objects?owner=red&kinds=base,box&planet=spawn&limit=1",
      "/v1/route?jump_ly=9&from=" + spawn.star() + "&to=" + spawn.star(),
      "/v1/systems?centre=0,0,0&radius_ly=40",
      "/v1/entities?frame=surface&id=spawn&centre=1,2,0&range=9",
      "/v1/surfaces/" + spawn.planet() + "/settlements?limit=2",
      "/v1/globes/spawn?latitude=20&longitude=30&altitude_m=1e9&max_error=1",
      "/v1/maps/density/3/1/2.png",
      "/v1/maps/owners/0/0/0.json?centre=0,0,0&span_ly=1024",
      "/v1/edits?after_sequence=0",
      "/v1/info\thost\tlocalhost:80\taccept\tapplication/x-protobuf\tif-none-match\t\"a\"",
      "/v1/access\thost\t[::1]:80\torigin\thttp://localhost:3\tauthorization\tBearer player",
      std::string("/v1/bans\n") + R"({"player":"blue","action":"ban","seconds":5})",
      "/v1/catalogue/check\n" +
          nlohmann::json{{"toml", CatalogueToml(surface::DefaultCatalogue())}}.dump(),
      "/v1/edits\n" +
          fmt::format(
              R"({{"edit_id":"h","edits":[{{"target":"{}","rename":{{"name":"Haven"}}}}]}})",
              spawn.planet())};
  for (const HttpRoute& route : Routes()) {
    const bool has_seed = std::ranges::any_of(seeds, [&](const std::string& seed) {
      const std::string target = seed.substr(0, seed.find_first_of("\t\n"));
      return (route.method == "POST") == (seed.find('\n') != std::string::npos) &&
             MatchPath(route, ParseTarget(target));
    });
    if (!has_seed && !route.example.empty()) seeds.push_back(route.example);
  }
  return seeds;
}

}  // namespace

std::vector<FuzzTarget> RequestTargets() {
  return {{"stream", Conversations, Converse},
          {"message", Messages, [](std::string_view message) { SendOne("", message); }},
          {"player", Messages, [](std::string_view message) { SendOne("player", message); }},
          {"cost", Messages, WeighMessage},
          {"proxy", ProxyHeaders, ReadAsProxy},
          {"http", HttpRequests, AskOverHttp}};
}

}  // namespace farfield
