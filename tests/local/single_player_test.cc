#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "tests/local/player.h"

namespace farfield::client {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class SinglePlayer : public SaveTest {
 protected:
  std::shared_ptr<LocalWorld> Open() const {
    return OpenWorld({.folder = folder_, .config = Config("uniform")});
  }

  static v1::EditBatch Station(const std::string& id) {
    return FromText<v1::EditBatch>("edits { target: '" + id +
                                   "' create { kind: 'station' position { x: '1' y: '2' } } }");
  }

  static void Build(Client& client, v1::EditBatch batch) {
    bool saved = false;
    client.Edit(std::move(batch), [&](const v1::EditAck&, const v1::Error* error) {
      EXPECT_EQ(error, nullptr) << error->message();
      saved = true;
    });
    PollUntil({&client}, [&] { return saved; });
  }

  static void Look(Client& client, double distance_ly = 20) {
    auto view = FromText<v1::View>("position { x: '0' y: '0' }");
    view.set_distance_ly(distance_ly);
    client.SetView(view);
    PollUntil({&client}, [&] { return client.view_complete(); });
  }

  static int Stations(const Client& client) {
    int count = 0;
    client.ForEach(At("0,0,0"), [&](const Sighting& seen) { count += seen.kind == "station"; });
    return count;
  }

  static int Sockets() {
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator("/proc/self/fd"))
      count += file.is_socket();
    return count;
  }
};

TEST_F(SinglePlayer, ClientsSeeEachOthersEditsAndAvatarsWithNoSocket) {
  const int inherited = Sockets();
  const auto world = Open();
  std::string author;
  Client ada(As("Ada", world));
  Client bob(As("Bob", world),
             {.changes = [&](const v1::Changes& heard) { author = heard.author(); }});
  Look(bob);
  Build(ada, Station("o-home"));
  PollUntil({&bob}, [&] { return Stations(bob) == 1; });
  EXPECT_EQ(author, "Ada");

  const auto avatar = FromText<v1::Entity>("place { position { x: '0' y: '0' } }");
  bob.Publish(avatar);
  bob.Watch(FromText<v1::Watch>("range_ly: 10"));
  ada.Publish(avatar);
  PollUntil({&ada, &bob}, [&] { return bob.FindEntity("Ada") != nullptr; });
  EXPECT_EQ(Sockets(), inherited);
}

TEST_F(SinglePlayer, AnAcknowledgedEditOutlivesAGameThatIsKilled) {
  const auto play = [&] {
    Client client(As("Ada", Open()));
    Build(client, Station("o-home"));
    raise(SIGKILL);
  };
  EXPECT_EXIT(play(), testing::KilledBySignal(SIGKILL), "");
  Client client(As("Ada", OpenWorld({.folder = folder_})));
  Look(client);
  EXPECT_EQ(Stations(client), 1);
}

TEST_F(SinglePlayer, AGameMayQuitInTheMidstOfWorkAndKeepsTheEditsThatWereTaken) {
  {
    Client client(As("Ada", Open()));
    Look(client);
    client.SetView(
        FromText<v1::View>("position { x: '900' y: '0' } distance_ly: 300"
                           " surface { planet: 'spawn' distance_tiles: 500 }"));
    for (int i = 0; i < 20; ++i) client.Edit(Station("o-" + std::to_string(i)));
    // Its answer shows that the world has read the edits before it.
    bool answered = false;
    client.Find(FromText<v1::Lookup>("id: 'o-0'"), [&](auto&&...) { answered = true; });
    PollUntil({&client}, [&] { return answered; });
  }
  Client client(As("Ada", Open()));
  Look(client);
  EXPECT_EQ(Stations(client), 20);
}

TEST_F(SinglePlayer, MessagesLargerThanThePipeGoBothWays) {
  Client client(As("Ada", Open()));
  v1::EditBatch batch;
  for (int i = 0; i < 500; ++i) {
    batch.MergeFrom(Station("o-" + std::to_string(i)));
    auto& properties = *batch.mutable_edits(i)->mutable_create()->mutable_properties();
    properties["log"].set_text(std::string(1000, 'x'));
  }
  Build(client, batch);
  Look(client, 200);
  EXPECT_EQ(Stations(client), 500);
  EXPECT_GT(client.totals().bytes_received, 1U << 20);
}

TEST_F(SinglePlayer, ASaveThatCannotBeOpenedSaysWhy) {
  const auto refused = [](const Save& save, const std::string& why) {
    EXPECT_THAT([&] { OpenWorld(save); }, ThrowsMessage<std::runtime_error>(HasSubstr(why)));
  };
  refused({}, "folder");
  refused({.folder = folder_, .threads = 0}, "threads");
  refused({.folder = folder_, .config = "absent.toml"}, "absent.toml");
  EXPECT_FALSE(std::filesystem::exists(folder_));
  {
    const auto world = Open();
    refused({.folder = folder_}, "in use");
  }
  refused({.folder = folder_, .seed = "another"}, "seed");
}

}  // namespace
}  // namespace farfield::client
