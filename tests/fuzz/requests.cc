#include <absl/strings/escaping.h>
#include <absl/strings/str_split.h>

#include <jwt/jwt.hpp>

#include "access/public_keys.h"
#include "access/tokens.h"
#include "history/log_file.h"
#include "http/api.h"
#include "net/proxies.h"
#include "tests/fuzz/targets.h"
#include "tests/stream/rig.h"
#include "wire/framing.h"
#include "wire/parse_cost.h"

namespace farfield {
namespace {

using Texts = std::vector<std::string>;

// So that the time of an input has a bound.
constexpr int kMostMessages = 16;

const std::string kSecret(kMinSecretBytes, 's');

// Generating has tests of its own, and would take nearly all of the time. So this world is all but
// empty, its planets are the smallest there are, and its limits keep each request short.
Rig& SharedRig() {
  static Rig rig(
      "galaxy = { shape = 'uniform', dimensions = 2, density_per_ly3 = 1e-5 }\n"
      "surface = { earth_width = 1024, max_width = 1024 }",
      {.view_ly = 40,
       .scan_ly = 10,
       .view_tiles = 8,
       .star_budget = 500,
       .query_stars = 20000,
       .memory_bytes = size_t{256} << 20});
  return rig;
}

void RequireNothingHeld(Rig& rig) {
  rig.Settle();
  rig.LetTimePass();
  Require(rig.hub.accounts().held_bytes() == 0, "a client that has left holds no memory");
}

void Talk(Rig& rig, std::string_view bytes) {
  Seat seat(rig.seats, "192.0.2.1");
  Session session(rig.hub.shards().front(), seat, [](bool /*at_once*/) {});
  FrameReader reader;
  reader.Append(bytes);
  for (int count = 0; count < kMostMessages; ++count) {
    const auto request = reader.Next(session.frame_limit());
    if (!request) return;
    session.Receive(*request);
    rig.hub.presence().Beat();
    do {
      while (const Frame frame = session.Take()) {
        v1::ServerMessage answer;
        Require(answer.ParseFromString(*frame), "every answer can be read");
        Require(answer.error().code() != v1::ERROR_CODE_INTERNAL, answer.error().message());
        session.Pump();
      }
    } while (rig.StepAny());
  }
}

void Converse(std::string_view bytes) {
  Talk(SharedRig(), bytes);
  RequireNothingHeld(SharedRig());
}

// Most damage to a conversation breaks its Hello or its framing. This reaches a handler every time.
void SendOne(std::string_view message) {
  static const std::string kHello =
      Parse<v1::ClientMessage>("hello { protocol_version: 1 }").SerializeAsString();
  std::string bytes;
  AppendFrame(kHello, bytes);
  AppendFrame(message, bytes);
  Converse(bytes);
}

void WeighMessage(std::string_view bytes) {
  const size_t most = ParsedBytes(*v1::ClientMessage::descriptor(), bytes, SIZE_MAX);
  v1::ClientMessage message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return;
  Require(message.SpaceUsedLong() <= most, "a message takes no more than was charged");
  const Envelope envelope = EnvelopeOf(bytes);
  Require(!envelope.whole || envelope.body == message.body_case(), "its body is known beforehand");
}

Texts Conversations() {
  const v1::Spawn& spawn = SharedRig().info().spawn();
  const std::string here = "{ x: '0' y: '0' z: '0' }";
  const std::string box = "from " + here + " to { x: '900' y: '900' }";
  const auto edit = [](const std::string& id, const std::string& target, const std::string& what) {
    return fmt::format("edit {{ edit_id: '{}' edits {{ target: '{}' {} }} }}", id, target, what);
  };
  const std::vector<Texts> talks = {
      {"resume { chunks { key { tier: 1 } revision: 1 } }",
       "view { position " + here + " distance_ly: 30 scan_ly: 10 }", "credit { bytes: 9 }"},
      {"view { surface { distance_tiles: 8 } }",
       edit("a", spawn.planet(), "set_tiles { x: 5 y: 5 width: 2 ground: 'sand' }")},
      {"publish { entities { id: 'a' place { position " + here +
           " } velocity: [1, 2] state: 's' } }",
       "publish { entities { place { frame: 'body' id: 'spawn' position " + here +
           " } facing: 1 } }",
       "watch { count: 3 place { frame: 'surface' id: 'spawn' position " + here + " } }",
       "signal { entity: 'a' data: 'd' }", "locate { centre " + here + " range: 5 }",
       "watch { " + box + " }", "publish { withdrawn { id: 'a' } }"},
      {edit("h", "o-base",
            "create { kind: 'base' owner: 'red' site { planet: 'spawn' x: -1 width: 2 } }"),
       edit("i", "o-box", "create { kind: 'box' inside: 'o-base' }"),
       edit("j", "o-box", "add { key: 'ore' delta: 2 max: 9 }"),
       "objects { owner: 'red' count: 2 }", "view { containers: 'o-base' }",
       edit("k", "o-base", "destroy { with_contents: true }")},
      {"stars { " + box + " }", "scan { " + box + " }", "cancel { request_id: 1 }", "follow {}"},
      {"nearest { position " + here + " count: 3 }", "sky { magnitude: 2 }", "settlements {}"},
      {"lookup { id: '" + spawn.planet() + "' }", "surface {}", "features { " + box + " }"},
      {edit("b", spawn.star(), "set_properties { set { key: 'k' value { text: 'v' } } }"),
       edit("c", spawn.star(), "move { position " + here + " }"),
       edit("d", spawn.star(), "reset {}")},
      {edit(
           "e", "o-a",
           "create { kind: 'star' name: 'A' star { spectral_type: 'G2V' } position " + here + " }"),
       edit("f", "o-b",
            "create { kind: 'probe' name: 'B' orbit { parent: 'o-a' semi_major_axis_au: 1 } }"),
       edit("g", "o-a", "destroy {}")}};
  Texts seeds;
  for (Texts talk : talks) {
    talk.insert(talk.begin(), "hello { protocol_version: 1 player: 'red' }");
    std::string& bytes = seeds.emplace_back();
    for (const std::string& text : talk)
      AppendFrame(Parse<v1::ClientMessage>(text).SerializeAsString(), bytes);
  }
  return seeds;
}

Texts Messages() {
  Texts messages;
  for (const std::string& talk : Conversations()) {
    FrameReader reader;
    reader.Append(talk);
    while (const auto message = reader.Next(SIZE_MAX)) messages.emplace_back(*message);
  }
  return messages;
}

Texts ProxyHeaders() {
  using namespace std::string_literals;
  return {"PROXY TCP4 192.0.2.7 10.0.0.1 4711 7400\r\n",
          "\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x07\x0a\0\0\x01\x12\x67\x1c\xe8"s,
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
  api.Handle(std::move(request), [&](const HttpResponse& response) {
    Require(response.status != 500, response.body);
    answers += response.status < 400 ? 1 : 2;
  });
  rig.Settle();
  Require(answers > 0, "every request is answered");
  if (answers > 1) throw Error(ErrorCode::kInvalidArgument, "it was refused");
}

Texts HttpRequests() {
  const v1::Spawn& spawn = SharedRig().info().spawn();
  return {"/v1/stars?from=0,0&to=900,900&min_luminosity_solar=0.1",
          "/v1/nearest?position=0,0&count=1",
          "/v1/find?id=" + spawn.planet(),
          "/v1/systems?centre=0,0,0&radius_ly=40",
          "/v1/surfaces/" + spawn.planet() + "/settlements?limit=2",
          "/v1/maps/density/3/1/2.png",
          "/v1/edits?after_sequence=0",
          "/v1/info\thost\tlocalhost:80\taccept\tapplication/x-protobuf\tif-none-match\t\"a\"",
          "/v1/edits\n" +
              fmt::format(
                  R"({{"edit_id":"h","edits":[{{"target":"{}","rename":{{"name":"Haven"}}}}]}})",
                  spawn.planet())};
}

Texts SignedTokens() {
  return {SignToken({.player = "red", .role = Role::kEdit, .expires_ms = 9000}, kSecret, "w")};
}

// Claims are read only once their signature holds.
void ReadClaims(std::string_view claims) {
  const std::string signed_part = absl::WebSafeBase64Escape(R"({"alg":"HS256"})") + '.' +
                                  absl::WebSafeBase64Escape(std::string(claims));
  const std::string signature = jwt::HMACSign<jwt::algo::HS256>::sign(kSecret, signed_part).first;
  VerifyToken(signed_part + '.' + absl::WebSafeBase64Escape(signature), {kSecret}, "w", 1000);
}

Texts Claims() {
  return {R"({"sub":"red","role":"edit","exp":9,"nbf":1,"aud":["farfield"],"requests":["view"],
             "region":{"from":"0,0,0","to":"9,9,9"}})"};
}

void ReadIssuersClaims(std::string_view claims) {
  ReadIssuedToken("e30." + absl::WebSafeBase64Escape(std::string(claims)) + ".e30",
                  {.issuer = "studio", .role = "realm.roles"}, "w", 1000);
}

Texts IssuersClaims() {
  return {R"({"iss":"studio","aud":"farfield","sub":7,"exp":9,"iat":1.5,"region":"eu-west",
             "realm":{"roles":["read","edit"]}})"};
}

Texts KeyFiles() {
  return {R"({"keys":[{"kty":"OKP","crv":"Ed25519","kid":"a","use":"sig",
             "x":"WGZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmY"}]})"};
}

Texts LogFiles() {
  Converse(Conversations().back());
  std::string file;
  ExportLog(*SharedRig().world.edits(), 0, [&](std::string_view text) { file += text; });
  return {file};
}

}  // namespace

std::vector<FuzzTarget> RequestTargets() {
  return {{"stream", Conversations, Converse},
          {"message", Messages, SendOne},
          {"cost", Messages, WeighMessage},
          {"proxy", ProxyHeaders, ReadAsProxy},
          {"http", HttpRequests, AskOverHttp},
          {"token", SignedTokens,
           [](std::string_view text) { VerifyToken(text, {kSecret}, "w", 1000); }},
          {"claims", Claims, ReadClaims},
          {"issued", IssuersClaims, ReadIssuersClaims},
          {"keys", KeyFiles, [](std::string_view text) { PublicKey::ParseAll(std::string(text)); }},
          {"log", LogFiles, [](std::string_view text) { CheckLogFile(ScratchFile("log", text)); }}};
}

}  // namespace farfield
