// What the C++ client library reads from a server.

#include "encode/packed_stars.h"
#include "library/session.h"
#include "tests/fuzz/conversations.h"
#include "wire/packed_stars.h"

namespace farfield {
namespace {

Texts ServerTalks() {
  Texts seeds;
  for (const std::string& talk : Conversations()) {
    // Chunks that are empty would take most of the damage.
    Texts answers;
    for (std::string& bytes : Converse(talk)) {
      const auto message = MessageIn<v1::ServerMessage>(bytes);
      const bool is_empty = message.has_chunk_state() && !answers.empty() &&
                            MessageIn<v1::ServerMessage>(answers.back()).has_chunk_state();
      if (message.request_id() == 0 && !is_empty && !message.has_generate() &&
          (message.has_chunk_state() || bytes.size() < 8192))
        answers.push_back(std::move(bytes));
    }
    if (answers.size() > 2) seeds.push_back(Framed(answers));
  }
  const std::string entity =
      "nearby { entities { player: 'a' slot: 1 step: 0.25 velocity: [1, 2, 0] time_ms: 5 "
      "place { frame: 'surface' id: 'p' position { x: '1' y: '2' z: '0' } } "
      "anchor { frame: 'surface' id: 'p' width: 1024 radius_m: 6e6 position { x: '1' y: '0' z: '0' "
      "} } } }";
  Texts presence = {Converse(Conversations()[0])[0]};
  for (const std::string& text :
       {entity, std::string("nearby { moved: '\\002' steps: [111, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9] }"),
        std::string("nearby { states { slot: 1 state: 's' } signals { player: 'a' } left: 1 }")})
    presence.push_back(Parse<v1::ServerMessage>(text).SerializeAsString());
  seeds.push_back(Framed(presence));
  return seeds;
}

void HearServer(std::string_view bytes) {
  const v1::Position origin = Parse<v1::Position>("x: '0' y: '0' z: '0'");
  std::optional<v1::Error> refusal;
  client::Session session({}, {.disconnected = [&](const v1::Error& why) { refusal = why; },
                               .chunk =
                                   [&](const client::Chunk& chunk) {
                                     const auto ignore = [](const auto&, const auto&) {};
                                     chunk.ForEach(origin, [](const auto& one) { one.Describe(); });
                                     chunk.ForEachFeature(origin, ignore);
                                     chunk.ForEachSite(origin, ignore);
                                     chunk.ForEachSystem(origin, ignore);
                                     chunk.GroundSites();
                                     chunk.Settlements();
                                   }});
  const client::Clock::time_point now;
  session.SetView(Parse<v1::View>("surface {}"));
  session.Watch({});
  session.Tick(now);
  session.TakeOutput(now);
  session.Receive(bytes, now);
  for (const auto& [name, entity] : session.entities().tracks()) entity.From({}, origin, 100);
  session.TakeOutput(now);
  if (refusal) throw Error(ErrorCode::kMalformed, "{}", refusal->message());
}

Texts PackedStars() {
  const std::vector<uint32_t> places = {1, 900, 524287}, rising = {29, 57, 3000},
                              traits = {0, 5, 1};
  v1::StarColumns stars;
  stars.set_packed_rows(3);
  stars.set_packed(PackColumns({places, places, places, traits, rising, rising, traits}));
  return {stars.SerializeAsString()};
}

void UnpackStars(std::string_view bytes) {
  auto stars = MessageIn<v1::StarColumns>(bytes);
  const int64_t rows = stars.packed_rows();
  UnpackColumns(stars);
  Require(rows == 0 || (stars.x_size() == rows && stars.traits_size() == rows),
          "each column has every row");
}

}  // namespace

std::vector<FuzzTarget> ClientTargets() {
  return {{"client", ServerTalks, HearServer}, {"packed", PackedStars, UnpackStars}};
}

}  // namespace farfield
