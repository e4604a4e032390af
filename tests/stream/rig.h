#pragma once

// A hub with queues in place of its threads, and clients that check every message against the
// protocol.

#include <google/protobuf/util/delimited_message_util.h>

#include <cmath>
#include <map>
#include <set>

#include "farfield/generate.h"
#include "stream/intake.h"
#include "stream/session.h"
#include "tests/wire/content.h"
#include "tests/world/stored_world.h"
#include "world/systems.h"

namespace farfield {

using Jobs = std::deque<Runtime::Job>;

// Takes every token, as `read` has it.
inline std::shared_ptr<TokenChecker> Tokens(std::function<Access(std::string_view token)> read) {
  struct Checker : TokenChecker {
    Access Verify(std::string_view token, int64_t /*now_ms*/) override { return access_of(token); }
    void Recheck(const Access& /*access*/, int64_t /*now_ms*/) const override {}

    std::function<Access(std::string_view)> access_of;
  };
  const auto checker = std::make_shared<Checker>();
  checker->access_of = std::move(read);
  return checker;
}

class Rig : public StoredWorld, Runtime {
 public:
  explicit Rig(std::string_view toml = kSparseWorld, const StreamLimits& limits = {})
      : StoredWorld(toml), hub(world, limits, *this) {
    hub.Open(Admission(Role::kAdmin));
  }
  // Jobs hold memory of the hub's accounts.
  ~Rig() override {
    hub.Stop();
    for (Jobs* jobs : {&loads, &queries, &builds, &results, &commits, &committed, &posts, &paused})
      jobs->clear();
  }

  // Runs one job, if there is one. Only loads, queries and results may run out of order.
  bool Step(Jobs& jobs, size_t index = 0) {
    if (jobs.empty()) return false;
    const auto place = jobs.begin() + static_cast<ptrdiff_t>(index % jobs.size());
    const Runtime::Job job = std::move(*place);
    jobs.erase(place);
    on_worker_ = &jobs == &loads || &jobs == &queries || &jobs == &builds;
    &jobs == &results ? posts.push_back(job) : job();
    on_worker_ = false;
    return true;
  }
  void Drain(Jobs& jobs) {
    while (Step(jobs)) continue;
  }
  bool StepAny() {
    return Step(posts) || Step(results) || Step(committed) || Step(commits) || Step(loads) ||
           Step(queries) || Step(builds);
  }
  // Until nothing is left to do, with these clients reading.
  template <typename... Clients>
  void Settle(Clients&... clients) {
    while ((clients.Read() + ... + 0) > 0 || StepAny()) continue;
  }

  // Lets presence forget all that it keeps of those who have left.
  void LetTimePass() {
    do {
      now_ms_ += 3'600'001;
    } while (hub.presence().Beat());
  }

  const v1::WorldInfo& info() const { return world.info(); }
  Position spawn() const { return PositionOf(info().spawn()); }
  std::string sun() const { return info().spawn().star(); }

  Jobs loads, queries, builds;
  // What workers have made, and are about to post.
  Jobs results;
  Jobs commits;
  // Batches that are stored, and about to be posted.
  Jobs committed;
  // Also the turns, and the workers' short jobs for views and edits.
  Jobs posts;
  // What waits for memory. Only a test runs these.
  Jobs paused;
  std::function<void(const EditOutcome&)> on_commit;
  Hub hub;
  Seats seats{hub.accounts(), 1000};

 private:
  void Work(Lane lane, const AccountPtr& /*account*/, Job job) override {
    JobsOf(lane).push_back(std::move(job));
  }
  void Post(Job job) override { (on_worker_ ? results : posts).push_back(std::move(job)); }
  void Turn(const AccountPtr& /*account*/, Job job) override { posts.push_back(std::move(job)); }
  void Later(const AccountPtr& /*account*/, Job job) override { paused.push_back(std::move(job)); }
  int64_t SteadyNowMs() override { return now_ms_; }
  void Submit(std::shared_ptr<Submission> submission) override {
    commits.emplace_back([=, this] {
      const EditOutcome outcome =
          Commit(std::shared_ptr<Proposal>(submission, &submission->proposal()));
      if (on_commit) on_commit(outcome);
      committed.emplace_back([submission, outcome] { submission->Committed(outcome); });
    });
  }

  Jobs& JobsOf(Lane lane) {
    if (lane == Lane::kQuick || lane == Lane::kEdit) return posts;
    return lane == Lane::kChunk ? loads : lane == Lane::kPlanet ? builds : queries;
  }

  bool on_worker_ = false;
  int64_t now_ms_ = NowMs();
};

class Client {
 public:
  struct Chunk {
    std::vector<v1::ChunkContent> content;
    uint64_t revision = 0;
    std::map<std::string, v1::Object> objects;
    std::map<uint32_t, v1::EditedTile> tiles;
    // Otherwise it is stale or resumed.
    bool live = true;
  };

  explicit Client(Rig& rig, std::string_view hello = "hello { protocol_version: 1 player: 'red' }",
                  std::string address = "192.0.2.1")
      : rig_(rig), hello_(hello), address_(std::move(address)) {
    Connect();
  }

  uint64_t Send(v1::ClientMessage message) {
    message.set_request_id(++requests_);
    const std::string encoded = message.SerializeAsString();
    session->Receive(encoded);
    // A connection would wait for a worker to parse it.
    if (encoded.size() > kSmallMessageBytes) rig_.Drain(rig_.posts);
    return requests_;
  }
  uint64_t Send(const std::string& text) { return Send(Parse<v1::ClientMessage>(text)); }
  uint64_t Edit(const std::vector<std::string>& edits) {
    v1::ClientMessage message;
    *message.mutable_edit() = rig_.Batch(edits);
    return Send(message);
  }
  void Look(const Position& at, double distance_ly, std::string_view more = "") {
    position = at;
    ranges.reset();
    view_ = Send(fmt::format("view {{ position {} distance_ly: {} {} }}", PositionText(at),
                             distance_ly, more));
  }

  // From the text form of a SurfaceView.
  uint64_t Walk(std::string_view where, std::string_view more = "") {
    ranges.reset();
    return view_ = Send(fmt::format("view {{ surface {{ {} }} {} }}", where, more));
  }

  // What was on its way is lost.
  void Disconnect() { session.reset(); }
  void Resume(const std::string& epoch) {
    Connect();
    v1::ClientMessage message;
    message.mutable_resume()->set_world_id(rig_.info().world_id());
    message.mutable_resume()->set_history_epoch(epoch);
    for (auto& [key, chunk] : held) {
      v1::HeldChunk& entry = *message.mutable_resume()->add_chunks();
      *entry.mutable_key() = ToProto(key);
      entry.set_revision(chunk.revision);
      chunk.live = true;
    }
    Send(message);
  }

  // Returns how many messages there were.
  int Read(int most = 1 << 30) {
    int count = 0;
    size_t taken = 0;
    for (Frame frame; count < most && (frame = session->Take()); ++count) {
      v1::ServerMessage message;
      EXPECT_TRUE(message.ParseFromString(*frame));
      taken += frame->size();
      bytes += frame->size();
      taken += message.generate().credit_bytes();
      for (v1::ServerMessage& plain : Expanded(std::move(message))) {
        Handle(plain);
        log.push_back(std::move(plain));
      }
    }
    if (count == 0) return 0;
    session->Pump();
    if (gives_credit) Send(fmt::format("credit {{ bytes: {} }}", taken));
    return count;
  }

  size_t Count(v1::ServerMessage::BodyCase body) const {
    return std::ranges::count(log, body, &v1::ServerMessage::body_case);
  }
  std::vector<v1::ServerMessage> AnswersTo(uint64_t request_id) const {
    std::vector<v1::ServerMessage> answers;
    for (const v1::ServerMessage& message : log) {
      if (message.request_id() == request_id) answers.push_back(message);
    }
    return answers;
  }
  std::optional<v1::Error> ErrorFor(uint64_t request_id) const {
    for (const v1::ServerMessage& answer : AnswersTo(request_id)) {
      if (answer.has_error()) return answer.error();
    }
    return std::nullopt;
  }
  size_t Stars() const {
    size_t stars = 0;
    for (const auto& [key, chunk] : held) {
      for (const v1::ChunkContent& part : chunk.content) stars += part.stars().x_size();
    }
    return stars;
  }
  // Of the generated stars that it holds, nearest first.
  std::vector<double> StarDistances() const {
    std::vector<double> distances;
    for (const auto& [key, chunk] : held) {
      for (const v1::ChunkContent& part : chunk.content) {
        const Position corner = ChunkBounds(rig_.info(), key).low;
        for (int row = 0; row < part.stars().x_size(); ++row)
          distances.push_back(
              Length(StarPositionAt(rig_.info(), corner, part.stars(), row) - position));
      }
    }
    std::ranges::sort(distances);
    return distances;
  }
  // Empty unless it holds the object with edits.
  std::string NameOf(const std::string& id) const {
    for (const auto& [key, chunk] : held) {
      if (chunk.objects.contains(id)) return chunk.objects.at(id).name();
    }
    return "";
  }
  double DistanceTo(const ChunkKey& key) const {
    return ChunkBounds(rig_.info(), key).DistanceLy(position);
  }

  // Its view is complete, and it holds those chunks and none past their margin, as the world has
  // them.
  void ExpectExactlyTheWorld() const {
    ASSERT_TRUE(ranges) << "the view is not complete";
    for (int tier = 0; tier < rig_.info().tiers_size(); ++tier) ExpectAllInRange(tier);
    for (const auto& [key, chunk] : held) {
      const double margin_ly = rig_.info().tiers(static_cast<int>(key.tier)).chunk_ly() / 4;
      ASSERT_LE(DistanceTo(key), ranges->range_ly(key.tier) + margin_ly + kSlackLy);
      ASSERT_GT(ranges->range_ly(key.tier), 0);
      ASSERT_TRUE(chunk.live);
      ExpectAsStored(key, chunk);
    }
  }

  std::optional<Seat> seat;
  std::optional<Session> session;
  bool gives_credit = true;
  std::vector<v1::ServerMessage> log;
  size_t bytes = 0;
  std::map<ChunkKey, Chunk> held;
  Position position;
  v1::Surface surface;
  // Set once the last view is complete.
  std::optional<v1::ViewComplete> ranges;
  // Called before a change is applied.
  std::function<void(const Chunk&, const v1::ChunkChange&)> on_change;

 private:
  static constexpr double kSlackLy = 1e-6;

  void Connect() {
    session.reset();
    seat.emplace(rig_.seats, address_);
    session.emplace(
        rig_.hub, *seat, [](bool /*at_once*/) {}, Caller{address_});
    library_.reset();
    arriving_.clear();
    ranges.reset();
    last_change_ = 0;
    if (!hello_.empty()) Send(hello_);
  }

  std::vector<v1::ServerMessage> Expanded(v1::ServerMessage message) {
    if (!message.has_generate()) return {std::move(message)};
    if (ff_stream* opened = nullptr; !library_ && ff_stream_open(&opened) == FF_OK)
      library_ = {opened, ff_stream_free};
    const std::string generate = message.generate().SerializeAsString();
    const uint8_t* out = nullptr;
    size_t size = 0;
    EXPECT_EQ(ff_stream_expand(library_.get(), reinterpret_cast<const uint8_t*>(generate.data()),
                               generate.size(), &out, &size),
              FF_OK)
        << ff_last_error();
    google::protobuf::io::CodedInputStream input(out, static_cast<int>(size));
    std::vector<v1::ServerMessage> messages;
    for (v1::ServerMessage next;
         google::protobuf::util::ParseDelimitedFromCodedStream(&next, &input, nullptr);
         next.Clear())
      messages.push_back(next);
    return messages;
  }

  void Handle(const v1::ServerMessage& message) {
    if (message.has_chunk_content()) return arriving_.push_back(message.chunk_content());
    if (message.has_chunk_state()) return Hold(message.chunk_state());
    EXPECT_TRUE(arriving_.empty()) << "a ChunkState must follow its content directly";
    if (message.has_surface() && message.request_id() == 0) {
      if (message.surface().id() != surface.id()) ranges.reset();
      surface = message.surface();
    }
    if (message.has_error() && message.request_id() == 0) ranges.reset();
    if (message.has_changes()) Change(message.changes());
    for (const v1::ChunkKey& key : message.drop().keys()) EXPECT_EQ(held.erase(FromProto(key)), 1);
    for (const v1::ChunkKey& key : message.stale().keys())
      EXPECT_TRUE(std::exchange(held.at(FromProto(key)).live, false));
    if (message.has_view_complete() && message.request_id() == view_) {
      EXPECT_FALSE(ranges);
      ranges = message.view_complete();
    }
  }

  void Hold(const v1::ChunkState& state) {
    const auto [entry, is_new] = held.try_emplace(FromProto(state.key()));
    Chunk& chunk = entry->second;
    for (const v1::ChunkContent& part : arriving_) EXPECT_EQ(FromProto(part.key()), entry->first);
    EXPECT_TRUE(is_new || arriving_.empty()) << "content came twice";
    const bool empty = state.objects().empty() && state.tiles().empty();
    EXPECT_TRUE(is_new || empty || state.revision() > chunk.revision) << "a state was no newer";
    if (is_new) chunk.content = std::move(arriving_);
    arriving_.clear();
    chunk.revision = state.revision();
    chunk.live = true;
    chunk.objects.clear();
    chunk.tiles.clear();
    for (const v1::EditedTile& tile : state.tiles())
      EXPECT_TRUE(chunk.tiles.emplace(tile.index(), tile).second);
    EXPECT_TRUE(!OnSurface(entry->first) || state.key().z() == surface.id());
    for (const v1::Object& object : state.objects())
      EXPECT_TRUE(chunk.objects.emplace(object.id(), object).second);
  }

  void Change(const v1::Changes& changes) {
    const uint64_t before = last_change_;
    for (const v1::ChunkChange& change : changes.chunks()) {
      Chunk& chunk = held.at(FromProto(change.key()));
      EXPECT_TRUE(chunk.live);
      EXPECT_GT(change.revision(), chunk.revision) << "a change came twice";
      EXPECT_GT(change.revision(), before) << "batches came out of order";
      last_change_ = std::max(last_change_, change.revision());
      if (on_change) on_change(chunk, change);
      chunk.revision = change.revision();
      for (const std::string& id : change.removed()) chunk.objects.erase(id);
      for (const v1::Object& object : change.objects()) chunk.objects[object.id()] = object;
      for (const v1::EditedTile& tile : change.tiles()) chunk.tiles[tile.index()] = tile;
      std::erase_if(chunk.tiles, [](const auto& tile) { return tile.second.revision() == 0; });
    }
  }

  void ExpectAllInRange(int tier) const {
    const double range = ranges->range_ly(tier);
    const int width_log2_ly = std::ilogb(rig_.info().tiers(tier).chunk_ly());
    const Box box = Box::Around(position, range);
    const Cell low = Cell::Of(box.low, width_log2_ly);
    const Cell high = Cell::Of(box.high, width_log2_ly);
    for (int64_t z = low[2]; z <= high[2]; ++z) {
      if (z != 0 && rig_.info().dimensions() == 2) continue;
      for (int64_t y = low[1]; y <= high[1]; ++y) {
        for (int64_t x = low[0]; x <= high[0]; ++x) {
          const ChunkKey key{static_cast<uint32_t>(tier), {x, y, z}};
          ASSERT_TRUE(held.contains(key) || DistanceTo(key) > range - kSlackLy)
              << "missing " << ToProto(key).ShortDebugString();
        }
      }
    }
  }

  void ExpectAsStored(const ChunkKey& key, const Chunk& chunk) const {
    const std::vector<v1::ChunkContent> content = ContentOf(rig_.world.generator(), key, false);
    ASSERT_EQ(chunk.content.size(), content.size());
    for (size_t i = 0; i < content.size(); ++i) {
      v1::ChunkContent part = chunk.content[i];
      if (part.has_stars()) part.mutable_stars()->clear_name();
      ASSERT_TRUE(part.SerializeAsString() == content[i].SerializeAsString());
    }
    v1::ChunkState state = rig_.store->ReadChunk(key);
    for (v1::Object& object : *state.mutable_objects())
      AttachSystem(rig_.world.generated(), key, object);
    if (state.revision() != 0) {
      ASSERT_EQ(chunk.revision, state.revision());
    }
    ASSERT_EQ(chunk.objects.size(), state.objects_size());
    for (const v1::Object& object : state.objects())
      ASSERT_EQ(chunk.objects.at(object.id()).ShortDebugString(), object.ShortDebugString());
  }

  Rig& rig_;
  std::shared_ptr<ff_stream> library_;
  const std::string hello_;
  const std::string address_;
  uint64_t requests_ = 0;
  uint64_t view_ = 0;
  uint64_t last_change_ = 0;
  std::vector<v1::ChunkContent> arriving_;
};

}  // namespace farfield
