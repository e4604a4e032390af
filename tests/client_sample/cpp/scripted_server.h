#pragma once

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "library/session.h"

namespace farfield::client {

template <typename Message>
Message Parsed(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

// Plays the server and the clock for one Session. Messages are in protobuf's text format.
class ScriptedServer : public testing::Test {
 protected:
  using Lines = std::vector<std::string>;

  explicit ScriptedServer(Options options = {})
      : session_(std::move(options), {.error = [this](const v1::Error& why) {
                   events_.push_back("error: " + why.message());
                 }}) {}

  void Wait(int milliseconds) {
    now_ += std::chrono::milliseconds(milliseconds);
    session_.Tick(now_);
  }

  static std::string Frame(const std::string& text) {
    std::string bytes;
    AppendFrame(Parsed<v1::ServerMessage>(text).SerializeAsString(), bytes);
    return bytes;
  }
  void Say(const std::string& text) { session_.Receive(Frame(text), now_); }
  void Answer(RequestId id, const std::string& text) {
    Say("request_id: " + std::to_string(id) + " " + text);
  }

  // What the client has sent since the last call.
  std::vector<v1::ClientMessage> Heard() {
    FrameReader reader;
    reader.Append(session_.TakeOutput(now_));
    std::vector<v1::ClientMessage> messages;
    while (const auto frame = reader.Next(kFrameBytes)) {
      EXPECT_TRUE(messages.emplace_back().ParseFromString(std::string(*frame)));
    }
    return messages;
  }

  v1::ClientMessage HeardOne() {
    const std::vector<v1::ClientMessage> messages = Heard();
    EXPECT_EQ(messages.size(), 1U);
    return messages.empty() ? v1::ClientMessage() : messages.front();
  }

  // `more` goes into the Welcome.
  v1::Hello Greet(const std::string& more = "") {
    while (session_.connection() == 0) Wait(10);
    const v1::Hello hello = HeardOne().hello();
    EXPECT_EQ(hello.protocol_version(), 1U);
    Say("welcome { world { world_id: 'w' sector_ly: 1 spectral_types: ['G2V', 'M3V']"
        " tiers { content: 'stars' chunk_ly: 64 } tiers { content: 'galaxies' chunk_ly: 1048576 } }"
        " limits { view_ly: 100 open_queries: 2 frame_bytes: " +
        std::to_string(kFrameBytes) + " } " + more + " }");
    return hello;
  }

  void HangUp() { session_.Disconnect(MakeError(v1::ERROR_CODE_TIMEOUT, "hung up"), now_); }

  static constexpr size_t kFrameBytes = 1024;

  Clock::time_point now_ = Clock::time_point() + std::chrono::hours(1);
  Lines events_;
  Session session_;
};

}  // namespace farfield::client
