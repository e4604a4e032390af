// Sessions on a thread other than the hub's.

#include <gmock/gmock.h>

#include "tests/stream/rig.h"

namespace farfield {
namespace {

using Message = v1::ServerMessage;

class Shards : public testing::Test {
 protected:
  Shards() { rig_.shard = 1; }

  Rig rig_;
};

TEST_F(Shards, AMoveAmongCachedChunksNeedsNothingOfTheHubsThread) {
  Client first(rig_), second(rig_);
  first.Look(rig_.spawn(), 100);
  rig_.Settle(first, second);
  second.Look(rig_.spawn(), 100);
  while (second.Read() > 0 || rig_.Step(rig_.far.posts)) continue;
  second.ExpectExactlyTheWorld();
  EXPECT_TRUE(rig_.posts.empty());
}

TEST_F(Shards, ChangesAreOnTheirWayToEveryThreadBeforeTheAcknowledgement) {
  Client watcher(rig_);
  watcher.Look(rig_.spawn(), 30);
  rig_.Settle(watcher);
  rig_.shard = 0;
  Client editor(rig_);
  editor.Edit({RenameText(rig_.sun(), "Haven")});
  while (editor.Count(Message::kEditAck) == 0) {
    ASSERT_TRUE(rig_.Step(rig_.posts) || rig_.Step(rig_.commits) || rig_.Step(rig_.committed));
    editor.Read();
  }
  rig_.Drain(rig_.far.posts);
  watcher.Read();
  EXPECT_EQ(watcher.NameOf(rig_.sun()), "Haven");
}

TEST_F(Shards, PresenceKeepsItsOrderWithPingsAndStopsTheReadingWhileItIsBehind) {
  Client client(rig_);
  const std::string publish = fmt::format(
      "publish {{ entities {{ place {{ frame: 'system' id: '{}' position {{ x: '1' y: '1' }} }} }} "
      "}}",
      rig_.sun());
  int sent = 0;
  for (; client.session->wants_input(); ++sent) {
    ASSERT_LT(sent, 100);
    client.Send(publish);
  }
  const uint64_t wrong = client.Send("signal { entity: 'nobody' }");
  const uint64_t ping = client.Send("ping {}");
  rig_.Settle(client);
  EXPECT_TRUE(client.session->wants_input());
  ASSERT_EQ(client.log.size(), 3);
  EXPECT_EQ(client.log[1].request_id(), wrong);
  EXPECT_EQ(client.log[2].request_id(), ping);
  EXPECT_EQ(rig_.hub.presence().entities().size(), 1);

  client.Disconnect();
  client.seat.reset();
  rig_.Settle();
  rig_.LetTimePass();
  EXPECT_TRUE(rig_.hub.attendees().empty());
  EXPECT_EQ(rig_.hub.accounts().held_bytes(), 0);
}

TEST(PackedStars, AreThePlainOnesInFewerBytesAndWhatIsCutShortIsRefused) {
  Rig rig("");
  Client plain(rig), packed(rig, "hello { protocol_version: 1 packed_stars: true }");
  for (Client* client : {&plain, &packed}) client->Look(rig.spawn(), 60);
  rig.Settle(plain, packed);
  packed.ExpectExactlyTheWorld();
  EXPECT_LT(packed.bytes * 5, plain.bytes * 4);

  const auto first = std::ranges::find_if(packed.log, [](const Message& message) {
    return message.chunk_content().stars().packed_rows() > 20;
  });
  ASSERT_NE(first, packed.log.end());
  const v1::StarColumns& whole = first->chunk_content().stars();
  for (size_t bytes = 0; bytes < whole.packed().size(); bytes += 7) {
    v1::StarColumns cut = whole;
    cut.mutable_packed()->resize(bytes);
    EXPECT_THROW(UnpackColumns(cut), Error) << bytes;
  }
}

}  // namespace
}  // namespace farfield
