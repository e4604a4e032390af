// A client that generates for itself beside one that is sent everything.

#include <gmock/gmock.h>

#include <fstream>
#include <map>

#include "farfield/generators.h"
#include "tests/local/player.h"

namespace farfield::client {
namespace {

// The same for equal messages, whatever the order of their maps.
std::string Bytes(const google::protobuf::Message& message) {
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream stream(&bytes);
    google::protobuf::io::CodedOutputStream output(&stream);
    output.SetSerializationDeterministic(true);
    EXPECT_TRUE(message.SerializeToCodedStream(&output));
  }
  return bytes;
}

// Of all that a game can learn from a chunk.
size_t Digest(const Chunk& chunk) {
  std::string all;
  for (const auto& [id, object] : chunk.edited()) all += Bytes(object);
  if (const TileGrid* grid = chunk.tiles()) {
    for (int i = 0; i < TileGrid::kSide * TileGrid::kSide; ++i) {
      const Tile tile = grid->At(i % TileGrid::kSide, i / TileGrid::kSide);
      const std::array<int64_t, 4> values{tile.height, tile.ground, tile.cover, tile.biome};
      all.append(reinterpret_cast<const char*>(values.data()), sizeof(values));
    }
    for (const v1::Object* site : chunk.GroundSites()) all += Bytes(*site);
    for (const v1::Settlement& settlement : chunk.Settlements()) all += Bytes(settlement);
  } else {
    const auto whole = [&](const auto& thing, const Vec3&) { all += Bytes(thing); };
    chunk.ForEach(chunk.corner(), [&](const Sighting& seen) { all += Bytes(seen.Describe()); });
    chunk.ForEachFeature(chunk.corner(), whole);
    chunk.ForEachSite(chunk.corner(), whole);
    chunk.ForEachSystem(chunk.corner(), whole);
  }
  return std::hash<std::string>()(all);
}

// It knows only what the events have told it.
struct Game {
  explicit Game(Options options)
      : client(
            std::move(options),
            {.disconnected = [this](const v1::Error& why) { lost.push_back(why); },
             .chunk = [this](const Chunk& chunk) { chunks[NameOf(chunk.key())] = Digest(chunk); },
             .dropped = [this](const v1::ChunkKey& key) { chunks.erase(NameOf(key)); },
             .view_complete = [this](const v1::ViewComplete& view) { ranges = Bytes(view); },
             .error = [](const v1::Error& error) { ADD_FAILURE() << error.message(); }}) {}

  static std::string NameOf(const v1::ChunkKey& key) {
    return testing::PrintToString(std::array<int64_t, 4>{key.tier(), key.x(), key.y(), key.z()});
  }

  std::map<std::string, size_t> chunks;
  std::string ranges;
  std::vector<v1::Error> lost;
  Client client;
};

class SideBySide : public SaveTest {
 protected:
  void Start(std::optional<std::filesystem::path> config, Generators generators) {
    const auto world =
        OpenWorld({.folder = folder_, .config = std::move(config), .client_generation = true});
    Options options = As("Ada", world);
    streamed_.emplace(options);
    options.generators = std::move(generators);
    // So little that the server often has to wait for it.
    options.credit_bytes = 64 << 10;
    generating_.emplace(options);
    Until([&] { return streamed_->client.welcome() && generating_->client.welcome(); });
    *view_.mutable_position() = At(streamed_->client.welcome()->world().spawn());
    // With no star budget, since what the server trims to fit one may depend on timing.
    view_.set_distance_ly(15);
  }

  void Until(const std::function<bool()>& done) {
    PollUntil({&streamed_->client, &generating_->client}, done);
  }

  // The edits race with the chunks that the view needs.
  void MoveAndCompare(const std::vector<std::string>& edits = {}) {
    int unanswered = 0;
    for (Game* game : {&*streamed_, &*generating_}) game->client.SetView(view_);
    for (const std::string& edit : edits) {
      ++unanswered;
      (Roll(2) == 0 ? streamed_ : generating_)
          ->client.Edit(FromText<v1::EditBatch>("edits { " + edit + " }"),
                        [&](const v1::EditAck&, const v1::Error* error) {
                          --unanswered;
                          applied_ += error == nullptr;
                        });
    }
    const auto settled = [&] {
      return unanswered == 0 && streamed_->client.view_complete() &&
             generating_->client.view_complete();
    };
    Until(settled);
    // A client is told of edits before its next answer.
    for (Game* game : {&*streamed_, &*generating_}) {
      ++unanswered;
      game->client.Find(FromText<v1::Lookup>("id: 'o-none'"), [&](auto&&...) { --unanswered; });
    }
    Until(settled);
    ASSERT_FALSE(streamed_->chunks.empty());
    ASSERT_THAT(generating_->chunks, testing::ContainerEq(streamed_->chunks));
    ASSERT_EQ(generating_->ranges, streamed_->ranges);
  }

  int Roll(int sides) { return static_cast<int>(dice_() % sides); }

  void ChangeView() {
    const bool flat = streamed_->client.welcome()->world().dimensions() == 2;
    const auto step = [&](double most_ly) {
      const auto ly = [&] { return (Roll(2001) - 1000) * most_ly / 1000; };
      *view_.mutable_position() = Moved(view_.position(), {ly(), ly(), flat ? 0 : ly()});
    };
    step(Roll(8) == 0 ? 300 : 15);
    if (Roll(5) == 0) view_.set_distance_ly(8 + Roll(14));
    if (Roll(5) == 0) view_.set_scan_ly(Roll(12));
    if (Roll(8) == 0) view_.set_with_names(!view_.with_names());
    const v1::Surface* surface = streamed_->client.surface();
    if (Roll(5) == 0 && view_.has_surface()) {
      view_.clear_surface();
    } else if (view_.has_surface()) {
      view_.mutable_surface()->mutable_at()->set_x(surface->landing().x() + Roll(300) - 150);
      view_.mutable_surface()->mutable_at()->set_y(surface->landing().y() + Roll(100) - 50);
    } else if (Roll(3) == 0) {
      *view_.mutable_surface() = FromText<v1::SurfaceView>("planet: 'spawn' distance_tiles: 50");
      ++landings_;
    }
  }

  // Of something in or near the view. It may be refused, as when its star is gone already.
  std::string RandomEdit() {
    const Client& client = streamed_->client;
    if (const v1::Surface* surface = client.surface(); surface && Roll(2) == 0) {
      const std::string at = " x: " + std::to_string(surface->landing().x() + Roll(200) - 100) +
                             " y: " + std::to_string(surface->landing().y() + Roll(100) - 50);
      const std::string planet = "'" + surface->planet() + "'";
      if (Roll(2) == 0) return "create { kind: 'hut' site { planet: " + planet + at + " } }";
      return "target: " + planet + " set_tiles { width: 9 cover: 'road' raise: 2" + at + " }";
    }
    std::string id;
    int seen = 0;
    client.ForEach(view_.position(), [&](const Sighting& star) {
      if (Roll(++seen) == 0) id = star.Describe().id();
    });
    if (!touched_.empty() && Roll(3) == 0) id = touched_[Roll(static_cast<int>(touched_.size()))];
    touched_.push_back(id);
    std::string here;
    EXPECT_TRUE(google::protobuf::TextFormat::PrintToString(view_.position(), &here));
    const std::string target = "target: '" + id + "' ";
    return std::array{target + "rename { name: 'Haven' }", target + "destroy {}",
                      target + "reset {}", target + "move { position { " + here + " } }",
                      "create { kind: 'beacon' position { " + here + " } }"}[Roll(5)];
  }

  void Wander(std::optional<std::filesystem::path> config) {
    SCOPED_TRACE("--gtest_random_seed=" + std::to_string(GTEST_FLAG_GET(random_seed)));
    Start(std::move(config), LinkedGenerators());
    ASSERT_NO_FATAL_FAILURE(MoveAndCompare());
    for (int step = 0; step < 40; ++step) {
      ChangeView();
      ASSERT_NO_FATAL_FAILURE(MoveAndCompare({RandomEdit(), RandomEdit(), RandomEdit()})) << step;
    }
    EXPECT_GT(applied_, 80);
    EXPECT_GT(landings_, 0);
    EXPECT_TRUE(generating_->client.generating());
    EXPECT_TRUE(generating_->lost.empty());
    const Totals& sent = streamed_->client.totals();
    const Totals& made = generating_->client.totals();
    EXPECT_EQ(made.stars_received, sent.stars_received);
    EXPECT_LT(made.bytes_received, sent.bytes_received / 2);
  }

  std::optional<Game> streamed_;
  std::optional<Game> generating_;
  v1::View view_;
  std::mt19937 dice_{static_cast<uint32_t>(GTEST_FLAG_GET(random_seed))};
  std::vector<std::string> touched_;
  int applied_ = 0;
  int landings_ = 0;
};

TEST_F(SideBySide, TheyAgreeThroughRandomMovesLandingsAndEdits) { Wander(std::nullopt); }

// With nothing hidden, which these admins would be sent whole.
TEST_F(SideBySide, TheyAgreeOnAGamesOwnTables) {
  std::filesystem::create_directory(folder_);
  std::ifstream opera(Config("opera"));
  std::ofstream open(folder_ / "open.toml");
  for (std::string line; std::getline(opera, line);) {
    if (!line.starts_with("hidden")) open << line << '\n';
  }
  open.close();
  Wander(folder_ / "open.toml");
}

TEST_F(SideBySide, AClientThatFailsTheCheckSaysSoOnceAndIsStreamedTo) {
  Generators generators = LinkedGenerators();
  // To the library, it is as if the server had generated something else.
  generators.open = [open = generators.open] {
    return [expand = open()](std::string_view order) {
      v1::Generate changed;
      EXPECT_TRUE(changed.ParseFromString(std::string(order)));
      if (!changed.steps().empty()) changed.set_check(changed.check() + 1);
      return expand(changed.SerializeAsString());
    };
  };
  Start(std::nullopt, generators);
  MoveAndCompare();
  EXPECT_FALSE(generating_->client.generating());
  ASSERT_EQ(generating_->lost.size(), 1U);
  EXPECT_EQ(generating_->lost[0].code(), v1::ERROR_CODE_UNSUPPORTED);
  EXPECT_THAT(generating_->lost[0].message(), testing::HasSubstr("generates other content"));
}

}  // namespace
}  // namespace farfield::client
