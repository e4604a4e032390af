#include "tests/client_sample/cpp/scripted_server.h"

namespace farfield::client {
namespace {

class ClientRequests : public ScriptedServer {
 protected:
  RequestId Ask(v1::ClientMessage message) {
    return session_.Request(std::move(message), [this](const v1::ServerMessage& reply) {
      replies_.push_back(reply.has_error() ? v1::ErrorCode_Name(reply.error().code()) : "answer");
      return reply.has_log_page() || (reply.has_star_page() && !reply.star_page().last());
    });
  }
  RequestId Ask(const std::string& text) { return Ask(Parsed<v1::ClientMessage>(text)); }

  RequestId Rename(const std::string& target, const std::string& name = "Haven") {
    v1::ClientMessage message;
    v1::Edit& edit = *message.mutable_edit()->add_edits();
    edit.set_target(target);
    edit.mutable_rename()->set_name(name);
    return Ask(message);
  }

  Lines replies_;
};

TEST_F(ClientRequests, SendsAnUnacknowledgedEditAgainUnderItsId) {
  const RequestId id = Rename("a");
  Greet();
  const std::string edit_id = HeardOne().edit().edit_id();
  EXPECT_NE(edit_id, "");
  HangUp();
  Greet();
  EXPECT_EQ(HeardOne().edit().edit_id(), edit_id);
  Answer(id, "edit_ack {}");
  HangUp();
  Greet();
  EXPECT_TRUE(Heard().empty());
  EXPECT_EQ(replies_, Lines({"answer"}));
}

TEST_F(ClientRequests, KeepsEditsToOneTargetInOrderThroughBusy) {
  Greet();
  const RequestId first = Rename("a", "One");
  const RequestId second = Rename("a", "Two");
  EXPECT_EQ(HeardOne().request_id(), first);
  Answer(first, "error { code: ERROR_CODE_BUSY }");
  EXPECT_TRUE(Heard().empty());
  Wait(50);
  EXPECT_EQ(HeardOne().request_id(), first);
  Answer(first, "edit_ack {}");
  EXPECT_EQ(HeardOne().request_id(), second);
  EXPECT_EQ(replies_, Lines({"answer"}));
}

TEST_F(ClientRequests, StaysWithinTheServersLimitOnOpenEdits) {
  Greet();
  const RequestId first = Rename("a");
  Rename("b");
  const RequestId third = Rename("c");
  EXPECT_EQ(Heard().size(), 2U);
  Answer(first, "edit_ack {}");
  EXPECT_EQ(HeardOne().request_id(), third);
}

TEST_F(ClientRequests, RefusesARequestPastItsOwnBound) {
  for (int i = 0; i < 5; ++i) Rename("a");
  Wait(0);
  EXPECT_EQ(replies_, Lines({"ERROR_CODE_BUSY"}));
}

TEST_F(ClientRequests, RefusesWhatWouldEndTheConnection) {
  Greet();
  Rename("a", "\xff");
  Rename("b", std::string(kFrameBytes, 'x'));
  EXPECT_TRUE(Heard().empty());
  Wait(0);
  EXPECT_EQ(replies_, Lines({"ERROR_CODE_INVALID_ARGUMENT", "ERROR_CODE_TOO_LARGE"}));
}

TEST_F(ClientRequests, NeverSendsAnEditToAnotherWorld) {
  Greet();
  Rename("a");
  HangUp();
  Greet("another");
  EXPECT_TRUE(Heard().empty());
  Wait(0);
  EXPECT_EQ(replies_, Lines({"ERROR_CODE_CONFLICT"}));
}

TEST_F(ClientRequests, FailsAHalfAnsweredQueryRatherThanRepeatItsPages) {
  Greet();
  const RequestId id = Ask("stars {}");
  Heard();
  Answer(id, "star_page {}");
  HangUp();
  Greet();
  EXPECT_TRUE(Heard().empty());
  EXPECT_EQ(replies_, Lines({"answer", "ERROR_CODE_TIMEOUT"}));
}

TEST_F(ClientRequests, FollowsOnFromTheLastRecordOfTheSameHistory) {
  Greet();
  const RequestId id = Ask("follow { after_sequence: 4 }");
  Heard();
  Answer(id, "log_page { records { sequence: 5 } records { sequence: 6 } }");
  HangUp();
  Greet("w", "restored");
  const v1::Follow again = HeardOne().follow();
  EXPECT_EQ(again.after_sequence(), 6U);
  EXPECT_EQ(again.history_epoch(), "e");
}

TEST_F(ClientRequests, TellsTheServerOfACancelAndIgnoresLatePages) {
  Greet();
  const RequestId id = Ask("stars {}");
  Heard();
  session_.requests().Cancel(id);
  EXPECT_EQ(HeardOne().cancel().request_id(), id);
  Answer(id, "star_page {}");
  EXPECT_EQ(replies_, Lines());
}

}  // namespace
}  // namespace farfield::client
