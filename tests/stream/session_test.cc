#include "tests/stream/rig.h"

namespace farfield {
namespace {

using Message = v1::ServerMessage;

constexpr std::string_view kOrigin = "position { x: '0' y: '0' }";
constexpr const char* kLongQuery = "stars { centre { x: '0' y: '0' } radius_ly: 2000 }";

TEST(Session, TheWelcomeGivesTheWorldTheLimitsAndAVersionThatBothSpeak) {
  Rig rig(kSparseWorld, {.view_ly = 123});
  Client client(rig, "hello { protocol_version: 7 }");
  client.Read();
  const v1::Welcome& welcome = client.log.at(0).welcome();
  EXPECT_EQ(welcome.protocol_version(), 1);
  EXPECT_EQ(welcome.world().world_id(), rig.store->World().world_id);
  EXPECT_EQ(welcome.limits().view_ly(), 123);
  EXPECT_EQ(std::ranges::count(welcome.capabilities(), "follow"), 1);
}

TEST(Session, AWrongFirstMessageIsFatal) {
  Rig rig;
  for (const auto& [first, code] : std::map<std::string, ErrorCode>{
           {"ping {}", ErrorCode::kProtocol},
           {"hello {}", ErrorCode::kUnsupported},
           {"hello { protocol_version: 1 player: '" + std::string(129, 'x') + "' }",
            ErrorCode::kTooLarge}}) {
    Client client(rig, first);
    client.Send("hello { protocol_version: 1 }");
    client.Read();
    ASSERT_EQ(client.log.size(), 1);
    EXPECT_TRUE(IsError(client.ErrorFor(1), code, ""));
    EXPECT_TRUE(client.log[0].error().fatal());
    EXPECT_TRUE(client.session->closed());
  }
}

TEST(Session, AWrongMessageGetsATypedErrorAndTheViewStands) {
  Rig rig;
  Client client(rig);
  client.Look(rig.spawn(), 50);
  const auto view = [](std::string_view more) {
    return fmt::format("view {{ {} {} }}", kOrigin, more);
  };
  const std::vector<std::tuple<std::string, ErrorCode, std::string>> cases = {
      {"hello { protocol_version: 1 }", ErrorCode::kProtocol, "only once"},
      {"resume {}", ErrorCode::kProtocol, "before the first View"},
      {"", ErrorCode::kUnsupported, "kind of message"},
      {"view { distance_ly: 5 }", ErrorCode::kInvalidArgument, "position"},
      {"view { position { x: 'NaN' y: '0' } }", ErrorCode::kInvalidArgument, "NaN"},
      {"view { position { x: '9e18' y: '0' } }", ErrorCode::kOutOfRange, ""},
      {view("distance_ly: nan"), ErrorCode::kInvalidArgument, "distance_ly"},
      {view("distance_ly: -1"), ErrorCode::kInvalidArgument, "distance_ly"},
      {view("min_luminosity_solar: inf"), ErrorCode::kInvalidArgument, "min_luminosity_solar"},
      {view("distance_ly: 1e300"), ErrorCode::kTooLarge, "1000"},
      {view("star_budget: 2000001"), ErrorCode::kTooLarge, "2000000"},
      {"stars {}", ErrorCode::kInvalidArgument, "box"},
      {"stars { centre { x: '0' y: '0' } radius_ly: 1e9 }", ErrorCode::kTooLarge, "smaller"},
      {"lookup { id: 'nothing' }", ErrorCode::kNotFound, "nothing"},
      {"lookup { name: '" + std::string(70'000, 'x') + "' }", ErrorCode::kTooLarge, "65536"},
      {"follow { after_sequence: 1 }", ErrorCode::kOutOfRange, "newest is 0"},
      {"follow { history_epoch: 'another' }", ErrorCode::kConflict, "another"},
      {"edit { edit_id: 'a' edits { target: 'o-1' destroy {} } }", ErrorCode::kNotFound, "o-1"},
      {"edit { edit_id: 'b' edits { expected_revision: 9 " + RenameText(rig.sun(), "A") + "} }",
       ErrorCode::kConflict, "revision"},
  };
  for (const auto& [text, code, part] : cases) {
    const uint64_t id = client.Send(text);
    rig.Settle(client);
    EXPECT_TRUE(IsError(client.ErrorFor(id), code, part)) << text.substr(0, 80);
  }
  // Request 100: a look-up of a name that is not UTF-8. Request 101: cut short.
  client.session->Receive("\x08\x64\x5a\x03\x12\x01\xff");
  client.session->Receive("\x08\x65\x1a\x7f");
  rig.Settle(client);
  EXPECT_TRUE(IsError(client.ErrorFor(100), ErrorCode::kMalformed, "UTF-8"));
  EXPECT_TRUE(IsError(client.ErrorFor(101), ErrorCode::kMalformed, ""));
  EXPECT_FALSE(client.session->closed());
  client.ExpectExactlyTheWorld();
}

TEST(Session, RequestsPastItsLimitsAreRefusedUntilOthersAreAnswered) {
  Rig rig(kSparseWorld, {.open_queries = 2, .open_edits = 2, .resumed_chunks = 1});
  Client client(rig);
  const uint64_t resume = client.Send("resume { chunks {} chunks { key { x: 1 } } }");
  for (int round = 0; round < 2; ++round) {
    uint64_t query = 0, edit = 0;
    for (int i = 0; i < 3; ++i) {
      query = client.Send("lookup { id: '" + rig.sun() + "' }");
      edit = client.Edit({RenameText(rig.sun(), "Haven")});
    }
    rig.Settle(client);
    EXPECT_TRUE(IsError(client.ErrorFor(query), ErrorCode::kBusy, "2 queries"));
    EXPECT_TRUE(IsError(client.ErrorFor(edit), ErrorCode::kBusy, "2 batches"));
  }
  EXPECT_TRUE(IsError(client.ErrorFor(resume), ErrorCode::kTooLarge, "at most 1"));
  EXPECT_EQ(client.Count(Message::kObjects), 4);
  EXPECT_EQ(client.Count(Message::kEditAck), 4);

  rig.hub.Stop();
  const uint64_t late = client.Edit({RenameText(rig.sun(), "Late")});
  rig.Settle(client);
  EXPECT_TRUE(IsError(client.ErrorFor(late), ErrorCode::kBusy, "shutting down"));
}

TEST(Session, AClientThatSendsAndNeverReadsIsNoLongerHeard) {
  Rig rig(kSparseWorld, {.queue_deaf_bytes = 50'000});
  Client client(rig);
  for (int i = 0; i < 1000 && client.session->wants_input(); ++i) client.Send("ping {}");
  EXPECT_FALSE(client.session->wants_input());
  client.Read();
  EXPECT_TRUE(client.session->wants_input());
}

TEST(Session, NothingFollowsAFatalErrorButItsEditIsStored) {
  Rig rig;
  Client client(rig);
  client.Look(rig.spawn(), 50);
  client.Send(kLongQuery);
  client.Edit({RenameText(rig.sun(), "Haven")});
  client.session->Close(Error(ErrorCode::kTimeout, "silent"));
  rig.Settle(client);
  EXPECT_TRUE(IsError(client.log.back().error(), ErrorCode::kTimeout, "silent"));
  EXPECT_EQ(rig.world.Find(rig.sun())->name(), "Haven");
}

TEST(Answers, AShortQueryOvertakesALongOneWhichCanBeCancelled) {
  Rig rig;
  Client client(rig);
  const uint64_t listing = client.Send(kLongQuery);
  const uint64_t lookup = client.Send("lookup { id: '" + rig.sun() + "' }");
  while (client.AnswersTo(lookup).empty()) ASSERT_TRUE(client.Read() || rig.StepAny());
  client.Send(fmt::format("cancel {{ request_id: {} }}", listing));
  rig.Settle(client);
  ASSERT_EQ(client.AnswersTo(listing).size(), 1);
  EXPECT_FALSE(client.AnswersTo(listing)[0].star_page().last());
}

TEST(Answers, PagesWaitForCredit) {
  Rig rig;
  Client client(rig, "hello { protocol_version: 1 credit_bytes: 20000 }");
  client.gives_credit = false;
  client.Send(kLongQuery);
  rig.Settle(client);
  EXPECT_LE(client.Count(Message::kStarPage), 2);
  client.Send("credit { bytes: 1000000000 }");
  rig.Settle(client);
  EXPECT_GT(client.Count(Message::kStarPage), 8);
  EXPECT_TRUE(client.log.back().star_page().last());
}

TEST(Answers, FollowGivesStoredEditsAndThenNewOnesUntilItIsReplacedOrCancelled) {
  Rig rig;
  Client backend(rig), editor(rig);
  const auto edit = [&] {
    editor.Edit({RenameText(rig.sun(), "Haven")});
    rig.Settle(backend, editor);
  };
  const auto sequences = [&](uint64_t request_id) {
    std::vector<uint64_t> seen;
    for (const Message& page : backend.AnswersTo(request_id)) {
      for (const v1::LogRecord& record : page.log_page().records())
        seen.push_back(record.sequence());
    }
    return seen;
  };
  edit();
  edit();
  const uint64_t first = backend.Send("follow { after_sequence: 1 }");
  edit();
  const uint64_t second = backend.Send("follow { after_sequence: 3 }");
  edit();
  backend.Send(fmt::format("cancel {{ request_id: {} }}", second));
  edit();
  EXPECT_EQ(sequences(first), (std::vector<uint64_t>{2, 3}));
  EXPECT_EQ(sequences(second), (std::vector<uint64_t>{4}));
}

}  // namespace
}  // namespace farfield
