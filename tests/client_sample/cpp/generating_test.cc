// How a session takes a Generate, with generators that only give back what is in it. The real ones
// are in tests/local.

#include <future>
#include <stdexcept>
#include <thread>

#include "tests/client_sample/cpp/scripted_server.h"

namespace farfield::client {
namespace {

class ClientGenerating : public ScriptedServer {
 protected:
  ClientGenerating()
      : ScriptedServer({.credit_bytes = 4000, .generators = Generators{7, Opener()}}) {}

  std::function<Generators::Expand()> Opener() {
    return [this] {
      return [this](std::string_view order) {
        gate_.wait();
        v1::Generate generate;
        EXPECT_TRUE(generate.ParseFromString(std::string(order)));
        if (generate.has_completes()) throw std::runtime_error("the hashes differ");
        return generate.world();
      };
    };
  }

  void SayGenerate(const std::string& stands_for, uint64_t credit_bytes = 0) {
    v1::ServerMessage message;
    message.mutable_generate()->set_world(stands_for);
    message.mutable_generate()->set_credit_bytes(credit_bytes);
    std::string bytes;
    AppendFrame(message.SerializeAsString(), bytes);
    session_.Receive(bytes, now_);
  }

  void CatchUp() {
    while (session_.has_backlog()) {
      std::this_thread::yield();
      session_.Receive({}, now_);
    }
  }

  size_t held() const { return session_.chunks().held().size(); }

  std::promise<void> open_gate_;
  std::shared_future<void> gate_ = open_gate_.get_future();
};

TEST_F(ClientGenerating, HoldsLaterMessagesBackWithoutBlockingUntilTheChunksAreMade) {
  EXPECT_EQ(Greet("generates: true").generator_library(), 7U);
  EXPECT_TRUE(session_.generating());
  SayGenerate(Frame("chunk_state { key {} }"));
  Say("changes { chunks { key {} revision: 8 } }");
  EXPECT_EQ(held(), 0U);
  open_gate_.set_value();
  CatchUp();
  ASSERT_EQ(held(), 1U);
  EXPECT_EQ(session_.chunks().held().begin()->second.revision(), 8U);
}

TEST_F(ClientGenerating, GivesBackTheCreditThatAGenerateNamesOnceItIsHandled) {
  Greet("generates: true");
  SayGenerate(Frame("chunk_state { key {} }"), 5000);
  EXPECT_TRUE(Heard().empty());
  open_gate_.set_value();
  CatchUp();
  // The frames' lengths are free, and each takes a byte.
  EXPECT_EQ(HeardOne().credit().bytes(), 5000 + session_.totals().bytes_received - 2);
}

TEST_F(ClientGenerating, HandlesABoundedAmountAtATime) {
  Greet("generates: true");
  std::string chunks;
  for (int x = 0; x < 8; ++x) {
    chunks +=
        Frame("chunk_state { key { x: " + std::to_string(x) +
              " } objects { id: 'o-1' gone: true name: '" + std::string(100'000, 'n') + "' } }");
  }
  SayGenerate(chunks);
  open_gate_.set_value();
  while (held() == 0) session_.Receive({}, now_);
  EXPECT_EQ(held(), 3U);
  CatchUp();
  EXPECT_EQ(held(), 8U);
}

TEST_F(ClientGenerating, HandlesNothingAfterAFailureAndAsksNoMore) {
  Greet("generates: true");
  Say("generate { completes: 1 }");
  Say("chunk_state { key {} }");
  open_gate_.set_value();
  CatchUp();
  EXPECT_EQ(session_.state(), State::kConnecting);
  EXPECT_EQ(held(), 0U);
  EXPECT_EQ(Greet().generator_library(), 0U);
  EXPECT_FALSE(session_.generating());
}

TEST_F(ClientGenerating, HangsUpOnAGenerateThatWasNotAgreed) {
  Greet();
  EXPECT_FALSE(session_.generating());
  SayGenerate("");
  EXPECT_EQ(session_.state(), State::kConnecting);
}

}  // namespace
}  // namespace farfield::client
