#pragma once

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <sstream>

#include "core/error.h"
#include "edits/committer.h"
#include "edits/limits.h"
#include "tests/edits/submit.h"
#include "tests/store/either_store.h"
#include "wire/convert.h"

namespace farfield {

namespace fs = std::filesystem;

template <typename Message>
Message Parse(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

inline std::string Contents(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

inline testing::AssertionResult IsError(const std::optional<v1::Error>& error, ErrorCode code,
                                        std::string_view part) {
  if (!error) return testing::AssertionFailure() << "nothing was refused";
  if (FromProto(*error).code() == code && error->message().find(part) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << error->ShortDebugString();
}

inline std::optional<v1::Error> Thrown(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return ToProto(error);
  }
  return std::nullopt;
}

// A star like the Sun in the middle of every cubic light year. Chunks are
// 16 ly wide in tier 0, and 64 ly wide in tier 1, which starts at 10 suns.
class FakeGenerated : public Generated {
 public:
  const v1::WorldInfo& Info() const override { return info; }
  const GeneratedSurfaces& Surfaces() const override {
    if (!surfaces) throw Error(ErrorCode::kNotFound, "nothing here has a surface");
    return *surfaces;
  }

  std::optional<v1::Object> Find(std::string_view id) const override {
    const auto sector = ParseSectorId("s", id);
    if (!sector) return std::nullopt;
    v1::Object object = TypicalStar("G2V");
    object.set_id(std::string(id));
    object.set_kind("star");
    object.set_name("Generated");
    SetPosition(sector->Bounds(0).Centre(), object);
    return object;
  }

  // tests/world has the rules of systems.
  std::optional<v1::Object> FindBody(const v1::Object& /*star*/,
                                     std::string_view /*suffix*/) const override {
    return std::nullopt;
  }

  v1::Object TypicalStar(std::string_view type) const override {
    if (type != "G2V" && type != "B5V") {
      throw Error(ErrorCode::kInvalidArgument, "{} is not a spectral type", Quoted(type));
    }
    v1::Object star;
    star.set_spectral_type(std::string(type));
    star.set_temperature_k(type == "G2V" ? 5770 : 15700);
    star.set_luminosity_solar(type == "G2V" ? 1 : 600);
    return star;
  }

  const GeneratedSurfaces* surfaces = nullptr;
  v1::WorldInfo info = Parse<v1::WorldInfo>(R"(
      dimensions: 3 sector_ly: 1 limit_ly: "1e18"
      tiers { content: "stars" chunk_ly: 16 }
      tiers { content: "stars" chunk_ly: 64 min_luminosity_solar: 10 })");
};

// A world in a temporary folder, with its store and committer.
class WorldTest : public testing::Test {
 protected:
  WorldTest() {
    std::string pattern = testing::TempDir() + "farfield-XXXXXX";
    root_ = fs::canonical(mkdtemp(pattern.data()));
    dir_ = root_ / "world";
  }

  ~WorldTest() override {
    Close();
    fs::remove_all(root_);
  }

  static WorldRecord NewWorld() { return {"id", "epoch", "seed = 1"}; }

  void Open() {
    Close();
    store_ = OpenTestStore(dir_, NewWorld);
    committer_ = std::make_unique<Committer>(*store_, nullptr, std::chrono::hours(1));
  }

  void Close() {
    committer_.reset();
    store_.reset();
  }

  // From the text form of each edit, under an edit id of its own.
  v1::EditBatch Batch(const std::vector<std::string>& edits) {
    v1::EditBatch batch;
    batch.set_edit_id("e" + std::to_string(++batches_));
    for (const std::string& edit : edits) *batch.add_edits() = Parse<v1::Edit>(edit);
    return batch;
  }

  std::shared_ptr<Proposal> Propose(v1::EditBatch batch, Actor actor = Actor::Admin("red")) {
    return std::make_shared<Proposal>(*beneath_, std::move(actor), std::move(batch));
  }

  std::future<EditOutcome> Submit(v1::EditBatch batch, std::string author = "red") {
    const auto promise = std::make_shared<std::promise<EditOutcome>>();
    SubmitTo(*committer_, Propose(std::move(batch), Actor::Admin(std::move(author))),
             [promise](EditOutcome outcome) { promise->set_value(std::move(outcome)); });
    return promise->get_future();
  }

  EditOutcome Send(v1::EditBatch batch, std::string author = "red") {
    return Submit(std::move(batch), std::move(author)).get();
  }

  EditOutcome SendAs(Actor actor, v1::EditBatch batch) {
    const auto promise = std::make_shared<std::promise<EditOutcome>>();
    SubmitTo(*committer_, Propose(std::move(batch), std::move(actor)),
             [promise](EditOutcome outcome) { promise->set_value(std::move(outcome)); });
    return promise->get_future().get();
  }

  // Must succeed.
  EditOutcome Apply(const std::vector<std::string>& edits) {
    EditOutcome outcome = Send(Batch(edits));
    EXPECT_FALSE(outcome.error) << outcome.error->message();
    return outcome;
  }

  std::optional<v1::Error> Refusal(const std::vector<std::string>& edits) {
    return Send(Batch(edits)).error;
  }

  static std::string Star(int x) { return fmt::format("s{}_0_0", x); }

  static std::string Rename(std::string_view id, std::string_view name) {
    return fmt::format("target: '{}' rename {{ name: '{}' }}", id, name);
  }

  // Sets `count` properties of the largest size.
  static std::string Fill(std::string_view id, int count) {
    std::string edit = fmt::format("target: '{}' set_properties {{", id);
    for (int key = 0; key < count; ++key) {
      edit += fmt::format("set {{ key: '{}' value {{ data: '{}' }} }}", key,
                          std::string(kMaxValueBytes, 'x'));
    }
    return edit + "}";
  }

  // Empty for an object that has no edits.
  std::string NameOf(std::string_view id) const {
    return store_->FindObject(id).value_or(v1::Object()).name();
  }

  fs::path root_;
  fs::path dir_;
  FakeGenerated generated_;
  const Generated* beneath_ = &generated_;
  std::unique_ptr<EditStore> store_;
  std::unique_ptr<Committer> committer_;
  int batches_ = 0;
};

}  // namespace farfield
