#include "tests/fuzz/conversations.h"

#include "wire/framing.h"

namespace farfield {
namespace {

// So that the time of an input has a bound.
constexpr int kMostMessages = 16;

const std::string kOrigin = "{ x: '0' y: '0' z: '0' }";
const std::string kBox = "from " + kOrigin + " to { x: '900' y: '900' }";

Access AccessOfToken(std::string_view token) {
  Access access{.player = "red", .role = Role::kEdit, .expires_ms = INT64_MAX};
  access.groups = {"group:guild"};
  if (token == "player") return access;
  access.limits = {.keys = Words{"ore"}, .reach = EditLimits::Reach{.ly = 5, .tiles = 20}};
  access.speed = {.ly = 1, .metres = 1000, .tiles = 5};
  return access;
}

Texts Talk(Rig& rig, std::string_view bytes) {
  Seat seat(rig.seats, "192.0.2.1");
  Session session(rig.hub.shards().front(), seat, [](bool /*at_once*/) {});
  FrameReader reader;
  reader.Append(bytes);
  Texts answers;
  for (int count = 0; count < kMostMessages; ++count) {
    const auto request = reader.Next(session.frame_limit());
    if (!request) break;
    session.Receive(*request);
    rig.hub.presence().Beat();
    do {
      while (const Frame frame = session.Take()) {
        v1::ServerMessage answer;
        Require(answer.ParseFromString(*frame), "every answer can be read");
        Require(answer.error().code() != v1::ERROR_CODE_INTERNAL, answer.error().message());
        answers.push_back(*frame);
        session.Pump();
      }
    } while (rig.StepAny());
  }
  return answers;
}

std::string Editing(std::string_view target, std::string_view what, std::string_view more = "") {
  const std::string text = fmt::format("edits {{ target: '{}' {} }} {}", target, what, more);
  return fmt::format("edit {{ edit_id: '{:x}' {} }}", Hash(0, std::string_view(text)), text);
}

std::vector<Texts> Views() {
  const std::string view = "view { position " + kOrigin + " distance_ly: 30 scan_ly: 10 }";
  const std::string landing = "view { surface { distance_tiles: 8 } }";
  return {{"resume { chunks { key { tier: 1 } revision: 1 } }", view, "credit { bytes: 9 }"},
          {"hello { protocol_version: 1 packed_stars: true }", view, landing, "ping {}"},
          {"hello { protocol_version: 1 generator_library: 1 }", view, landing}};
}

std::vector<Texts> Questions(const v1::Spawn& spawn) {
  const std::string filter = "filter { where: 'kind = moon' has: 'habitable_planet' }";
  return {
      {"stars { " + kBox + " }", "scan { " + kBox + " }", "cancel { request_id: 1 }", "follow {}"},
      {"nearest { position " + kOrigin + " count: 3 }", "sky { magnitude: 2 }", "settlements {}"},
      {"lookup { id: '" + spawn.planet() + "' }", "surface {}", "features { " + kBox + " }"},
      {"galaxies { " + kBox + " }", "scan { " + kBox + " " + filter + " }", "lookup { name: 'A' }",
       "nearest { planet: 'spawn' x: 3 y: 4 max_distance_tiles: 9 filter { kinds: 'base' } }",
       fmt::format("route {{ from: '{0}' to: '{0}' jump_ly: 9 avoid_owners: 'b' }}", spawn.star())},
      {"globe { patches { face: 4 level: 2 x: 1 y: 3 } }",
       "globe { viewer { latitude: 9 longitude: 8 altitude_m: 1e9 max_error: 1 } held {} }"}};
}

std::vector<Texts> Presences() {
  const std::string ground = "place { frame: 'surface' id: 'spawn' position " + kOrigin + " }";
  return {
      {"publish { entities { id: 'a' place { position " + kOrigin +
           " } velocity: [1, 2] state: 's' tolerance: 0.1 visible_to: 'group:guild' } }",
       "publish { entities { place { frame: 'body' id: 'spawn' position " + kOrigin +
           " } facing: 1 time_ms: 5 player: 'blue' } }",
       "watch { count: 3 " + ground + " }", "signal { entity: 'a' data: 'd' }",
       "locate { centre " + kOrigin + " range: 5 }", "watch { " + kBox + " }",
       "publish { withdrawn { id: 'a' } }", "credit { nearbys: 1 }"},
      {"hello { protocol_version: 1 token: 'bound' }", "publish { entities { " + ground + " } }",
       "watch { hz: 50 range_tiles: 9 }",
       "publish { entities { place { frame: 'system' id: 'spawn' position { x: '9' y: '1' } } } }",
       "signal { to: 'group:guild' kind: 'chat' }",
       Editing(SharedRig().info().spawn().planet(),
               "add { key: 'ore' delta: 1 tile { x: 1 y: 1 } }"),
       "renew { token: 'player' }"}};
}

std::vector<Texts> EditsOnGround(const v1::Spawn& spawn) {
  const std::string& planet = spawn.planet();
  return {
      {"view { surface { at { x: 0 y: 0 } distance_tiles: 8 } }",
       Editing(planet, "set_tiles { x: 5 y: 5 width: 2 ground: 'sand' elevation: 7 raise: -2 }"),
       Editing(planet, "restore { rows { x: 5 y: 5 tiles { revision: 1 raised: 3 } tiles {} } }"),
       Editing(planet + ".t1_1.d0", "set_faction {}"),
       Editing("surfaces", "revise_surfaces { toml: 'surface.river_flow = 3' }")},
      {"hello { protocol_version: 1 token: 'player' }",
       Editing("o-base",
               "create { kind: 'base' owner: 'red' site { planet: 'spawn' x: -1 y: 1 width: 2 } }"),
       Editing("o-box", "create { kind: 'box' inside: 'o-base' }"),
       Editing("o-box", "add { key: 'ore' delta: 2 max: 9 }",
               "require { target: 'o-box' inside: 'o-base' } require { target: 'o' absent: true }"),
       Editing("o-base", "set_guests { guests: 'group:guild' }"),
       Editing("o-base", "move { site { x: 9 facing: 'east' takes_no_room: true } }"),
       "objects { owner: 'red' count: 2 }", "view { containers: 'o-base' }",
       Editing("o-base", "destroy { with_contents: true }")}};
}

std::vector<Texts> EditsInSpace(const v1::Spawn& spawn) {
  const std::string at = "position " + kOrigin;
  return {
      {"view { " + at + " distance_ly: 9 scan_ly: 9 }",
       Editing(spawn.star(),
               "set_properties { set { key: 'k' value { text: 'v' } } } expected_revision: 0"),
       Editing(spawn.star(), "set_star { temperature_k: 4000 }"),
       Editing(spawn.star(), "move { " + at + " }"), Editing(spawn.star(), "reset {}"),
       Editing("galaxy", R"(revise_galaxy { toml: "trait = [{ name = 'a', chance = 0.5 }]" })")},
      {Editing("o-claim", "create { kind: 'claim' owner: 'b' radius_ly: 3 " + at + " }",
               "player: 'b' as_player: true groups: 'guild'"),
       Editing("o-claim", "set_owner { owner: 'group:guild' }"),
       Editing("o-claim", "add { key: 'k' delta: -1 visibility: VISIBILITY_BACKEND undoes {} }"),
       Editing("o-claim", "restore { object { kind: 'claim' x: '1' y: '2' z: '0' } }"),
       Editing("o-claim", "restore {}")},
      {Editing("o-none", "destroy {}", "resent: true fence: 1"),
       Editing("o-none", "destroy {}", "resent: true fence: 1")},
      {Editing("o-a",
               "create { kind: 'star' name: 'A' design { stars { spectral_type: 'G2V' } "
               "generate_bodies: true } " +
                   at + " }"),
       Editing("o-b", "create { kind: 'probe' orbit { parent: 'o-a' semi_major_axis_au: 1 } }"),
       Editing("o-b", "rename { name: 'B' }"), Editing("o-a", "destroy {}")}};
}

}  // namespace

Rig& SharedRig() {
  static Rig rig(kFuzzedWorld, {.view_ly = 40,
                                .scan_ly = 10,
                                .view_tiles = 8,
                                .star_budget = 500,
                                .query_stars = 20000,
                                .memory_bytes = size_t{256} << 20});
  static std::once_flag opened;
  std::call_once(opened, [] {
    rig.world.generated().revisions().ShareRecipe();
    rig.hub.Open(Admission(Role::kAdmin, Tokens(AccessOfToken)));
  });
  return rig;
}

Texts Conversations() {
  const v1::Spawn& spawn = SharedRig().info().spawn();
  Texts seeds;
  for (const std::vector<Texts>& talks :
       {Views(), Questions(spawn), Presences(), EditsOnGround(spawn), EditsInSpace(spawn)}) {
    for (Texts talk : talks) {
      if (!talk[0].starts_with("hello"))
        talk.insert(talk.begin(), "hello { protocol_version: 1 player: 'red' }");
      for (std::string& text : talk) text = Parse<v1::ClientMessage>(text).SerializeAsString();
      seeds.push_back(Framed(talk));
    }
  }
  return seeds;
}

Texts Messages() {
  std::set<std::string> messages;
  for (const std::string& talk : Conversations()) {
    FrameReader reader;
    reader.Append(talk);
    while (const auto message = reader.Next(SIZE_MAX)) messages.emplace(*message);
  }
  return {messages.begin(), messages.end()};
}

Texts Converse(std::string_view frames) {
  Rig& rig = SharedRig();
  Texts answers = Talk(rig, frames);
  rig.Settle();
  rig.LetTimePass();
  Require(rig.hub.accounts().held_bytes() == 0, "a client that has left holds no memory");
  return answers;
}

std::string Framed(const Texts& messages) {
  std::string bytes;
  for (const std::string& message : messages) AppendFrame(message, bytes);
  return bytes;
}

}  // namespace farfield
