// What only the C++ library does. What all do is in ../conversations.

#include <algorithm>

#include "library/transport.h"
#include "tests/client_sample/cpp/scripted_server.h"

namespace farfield::client {
namespace {

// Two stars in the chunk at the origin: s1_0_0 and s2_0_0.
const std::string kContent =
    "chunk_content { key {} stars { x: [4096, 10240] y: [0, 0] z: [0, 0] spectral_type: [0, 1]"
    " temperature_k: [5800, 3300] luminosity_step: [6000, 4000] traits: [0, 0] } }";
const std::string kRenamed = "objects { id: 's1_0_0' name: 'Haven' x: '1' y: '0' revision: 7 }";

v1::View ViewAt(const std::string& x) {
  v1::View view;
  *view.mutable_position() = At(x + ",0,0");
  view.set_distance_ly(10);
  return view;
}

class ClientSession : public ScriptedServer {
 protected:
  void HoldChunk(const std::string& state = "") {
    Greet();
    session_.SetView(ViewAt("0"));
    const RequestId view = HeardOne().request_id();
    Say(kContent);
    Say("chunk_state { key {} " + state + " }");
    Answer(view, "view_complete {}");
  }

  // "ID" or "ID NAME" for each object in sight, sorted.
  Lines Seen() {
    Lines seen;
    for (const auto& [key, chunk] : session_.chunks().held()) {
      chunk.ForEach(At("0,0,0"), [&](const Sighting& star) {
        seen.push_back(star.Describe().id() + (star.name.empty() ? "" : " ") +
                       std::string(star.name));
      });
    }
    std::ranges::sort(seen);
    return seen;
  }
};

TEST_F(ClientSession, JoinsAChunkThatComesInPartsAndByteByByte) {
  Greet();
  const std::string bytes = Frame(kContent) +
                            Frame(
                                "chunk_content { key {} stars { x: 20480 y: 0 z: 0 spectral_type: 0"
                                " temperature_k: 5800 luminosity_step: 6000 traits: 0 } }") +
                            Frame("chunk_state { key {} }");
  for (const char& byte : bytes) session_.Receive({&byte, 1}, now_);
  EXPECT_EQ(Seen(), Lines({"s1_0_0", "s2_0_0", "s5_0_0"}));
}

TEST_F(ClientSession, PutsEditsInPlaceOfGeneratedStarsUntilTheyAreRemoved) {
  HoldChunk("revision: 7 " + kRenamed);
  EXPECT_EQ(Seen(), Lines({"s1_0_0 Haven", "s2_0_0"}));
  Say("changes { chunks { key {} revision: 8 objects { id: 's2_0_0' gone: true } } }");
  EXPECT_EQ(Seen(), Lines({"s1_0_0 Haven"}));
  Say("changes { chunks { key {} revision: 9 removed: ['s1_0_0', 's2_0_0'] } }");
  EXPECT_EQ(Seen(), Lines({"s1_0_0", "s2_0_0"}));
}

TEST_F(ClientSession, KeepsGalaxiesApartFromStarsAndAppliesTheirEdits) {
  HoldChunk();
  Say("chunk_content { key { tier: 1 } objects { id: 'g1' name: 'One' x: '5' y: '0' }"
      " objects { id: 'g2' name: 'Two' x: '9' y: '0' } }");
  Say("chunk_state { key { tier: 1 } objects { id: 'g2' name: 'Home' x: '9' y: '0' } }");
  std::map<std::string, double> galaxies;
  for (const auto& [key, chunk] : session_.chunks().held()) {
    chunk.ForEachFeature(At("1,0,0"), [&](const v1::Object& galaxy, const Vec3& offset_ly) {
      galaxies[galaxy.name()] = offset_ly[0];
    });
  }
  EXPECT_EQ(galaxies, (std::map<std::string, double>{{"One", 4}, {"Home", 8}}));
  EXPECT_EQ(Seen(), Lines({"s1_0_0", "s2_0_0"}));
}

TEST_F(ClientSession, KeepsOffsetsExactFarFromTheOrigin) {
  Greet();
  std::string content = kContent;
  content.replace(content.find("key {}"), 6, "key { x: -1562500000000000 }");
  Say(content);
  Say("chunk_state { key { x: -1562500000000000 } }");
  std::vector<double> offsets;
  session_.chunks().held().begin()->second.ForEach(
      Moved(At("-1e17,0,0"), {0.25, 0, 0}),
      [&](const Sighting& star) { offsets.push_back(star.offset_ly[0]); });
  EXPECT_EQ(offsets, std::vector<double>({0.75, 2.25}));
}

TEST_F(ClientSession, SplitsALongResumeIntoFramesThatFit) {
  HoldChunk();
  for (int x = 1; x < 500; ++x) Say("chunk_state { key { x: " + std::to_string(x) + " } }");
  HangUp();
  Greet();
  int named = 0;
  for (const v1::ClientMessage& message : Heard()) named += message.resume().chunks_size();
  EXPECT_EQ(named, 500);
}

TEST_F(ClientSession, HangsUpOnChunksThatItCouldNotSafelyRead) {
  for (const char* message :
       {"chunk_content { stars { x: [1, 2] y: 1 } }", "chunk_state { key { tier: 9 } }",
        "changes { chunks { objects { x: 'NaN' } } }"}) {
    Greet();
    Say(message);
    EXPECT_EQ(session_.state(), State::kConnecting) << message;
  }
}

TEST_F(ClientSession, RefusesTextThatWouldEndTheConnection) {
  Greet();
  v1::View view;
  view.mutable_surface()->set_planet("\xff");
  session_.SetView(view);
  v1::ClientMessage question;
  question.mutable_lookup()->set_name("\xff");
  session_.Request(question, [this](const v1::ServerMessage& reply) {
    events_.push_back("reply: " + reply.error().message());
    return false;
  });
  EXPECT_TRUE(Heard().empty());
  Wait(0);
  EXPECT_EQ(events_, Lines({"error: text must be valid UTF-8", "reply: text must be valid UTF-8"}));
}

TEST(ClientAddress, TakesAHostAndAPortAndNothingElse) {
  EXPECT_EQ(Address::Parse("localhost:7400").value().host, "localhost");
  EXPECT_EQ(Address::Parse("[::1]:7400").value().host, "::1");
  for (const char* text : {"", "localhost", ":1", "a:", "a:0", "a:65536", "a:1x", "tcp://a:1"}) {
    EXPECT_FALSE(Address::Parse(text)) << text;
  }
}

TEST(ClientPosition, MovesByAFractionOfALightYearAtAnyDistance) {
  const v1::Position far = At("1e17,-1e17,0");
  const v1::Position moved = Moved(far, {0.5, -0.25, 1});
  EXPECT_EQ(moved.x(), "100000000000000000.5");
  EXPECT_EQ(Offset(far, moved), Vec3({0.5, -0.25, 1}));
  EXPECT_THROW(Moved(far, {1e300, 0, 0}), std::runtime_error);
}

}  // namespace
}  // namespace farfield::client
