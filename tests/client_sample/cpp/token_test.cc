#include "tests/client_sample/cpp/scripted_server.h"

namespace farfield::client {
namespace {

constexpr const char* kExpired =
    "error { code: ERROR_CODE_UNAUTHENTICATED message: 'expired' fatal: true }";

class ClientTokens : public ScriptedServer {
 protected:
  // The token lasts for 4 s.
  void Admit(const std::string& token, const std::string& role = "edit") {
    while (session_.connection() == 0) Wait(10);
    EXPECT_EQ(HeardOne().hello().token(), token);
    Say("welcome { world { world_id: 'w' sector_ly: 1 tiers { content: 'stars' chunk_ly: 64 } } "
        "time_ms: 1000"
        " limits { frame_bytes: 1024 open_queries: 2 open_edits: 2 }"
        " access { player: 'Ada' expires_ms: 5000 role: '" +
        role + "' } }");
  }
};

TEST_F(ClientTokens, AsksForANewTokenInTimeAndRenewsWithIt) {
  session_.SetToken("first");
  Admit("first");
  Wait(2900);
  EXPECT_EQ(events_, Lines());
  Wait(200);
  Wait(200);
  EXPECT_EQ(events_, Lines{"token due"});
  session_.SetToken("second");
  const v1::ClientMessage renew = HeardOne();
  EXPECT_EQ(renew.renew().token(), "second");
  Answer(renew.request_id(), "access { player: 'Ada' role: 'read' expires_ms: 900000 }");
  EXPECT_EQ(session_.welcome()->access().role(), "read");
  HangUp();
  Admit("second");
}

TEST_F(ClientTokens, AnEditWaitsThroughAnExpiryForTheNextToken) {
  session_.SetToken("first");
  Admit("first");
  Say(kExpired);
  session_.Request(Parsed<v1::ClientMessage>("edit { edit_id: 'e' }"), nullptr);
  Wait(60'000);
  EXPECT_EQ(session_.connection(), 0);
  EXPECT_EQ(events_, (Lines{"lost: expired", "token due"}));
  session_.SetToken("second");
  Admit("second");
  EXPECT_EQ(HeardOne().edit().edit_id(), "e");
}

TEST_F(ClientTokens, ChunksAreResumedOnlyUnderTheSameSight) {
  Admit("");
  session_.SetView({});
  Say("chunk_state { key {} }");
  for (const std::string role : {"read", "admin"}) {
    HangUp();
    Admit("", role);
    EXPECT_EQ(Heard().front().has_resume(), role == "read");
    EXPECT_EQ(session_.chunks().held().empty(), role == "admin");
  }
}

TEST_F(ClientTokens, WhatIsRateLimitedIsSentAgainAfterTheTimeThatTheServerGives) {
  Greet();
  session_.SetView({});
  session_.Request(Parsed<v1::ClientMessage>("edit { edit_id: 'e' }"), nullptr);
  session_.Request(Parsed<v1::ClientMessage>("lookup { id: 's' }"), nullptr);
  for (const v1::ClientMessage& message : Heard())
    Answer(message.request_id(), "error { code: ERROR_CODE_RATE_LIMITED retry_after_ms: 900 }");
  Wait(899);
  EXPECT_EQ(Heard().size(), 0U);
  Wait(1);
  EXPECT_EQ(Heard().size(), 3U);
  EXPECT_EQ(events_, Lines());
}

}  // namespace
}  // namespace farfield::client
