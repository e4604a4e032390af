#pragma once

#include "tests/edits/fixture.h"
#include "tests/edits/submit.h"
#include "world/world.h"

namespace farfield {

// Sparse, so that tests which handle every star are quick.
inline constexpr std::string_view kSparseWorld =
    "galaxy = { shape = 'uniform', density_per_ly3 = 2e-5 }";
inline constexpr std::string_view kDenseWorld =
    "galaxy = { shape = 'uniform', density_per_ly3 = 0.0035 }";

// Its planets are quick to make, and the spawn's is 2,048 tiles wide.
inline constexpr std::string_view kSmallPlanets =
    "galaxy = { shape = 'uniform', density_per_ly3 = 2e-5 }\n"
    "surface = { earth_width = 2048, max_width = 2048 }";

class TempFolder {
 public:
  TempFolder() {
    std::string pattern = testing::TempDir() + "farfield-XXXXXX";
    path_ = mkdtemp(pattern.data());
  }
  ~TempFolder() { fs::remove_all(path_); }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const fs::path& path() const { return path_; }
  fs::path Write(std::string_view name, std::string_view content) const {
    std::ofstream(path_ / name, std::ios::binary) << content;
    return path_ / name;
  }

 private:
  fs::path path_;
};

// A new world from the text of its settings.
struct StoredWorld {
  explicit StoredWorld(std::string_view toml)
      : store(OpenTestStore(folder.path() / "world", [&] {
          return NewWorldRecord({.file = folder.Write("world.toml", toml)});
        })) {}

  // From the text form of each edit, under an edit id of its own.
  v1::EditBatch Batch(const std::vector<std::string>& edits) {
    v1::EditBatch batch;
    batch.set_edit_id(std::to_string(++batches));
    for (const std::string& edit : edits) *batch.add_edits() = Parse<v1::Edit>(edit);
    return batch;
  }

  EditOutcome Commit(std::string author, v1::EditBatch batch) {
    return Commit(Actor::Admin(std::move(author)), std::move(batch));
  }

  EditOutcome Commit(Actor actor, v1::EditBatch batch) {
    return Commit(
        std::make_shared<Proposal>(world.generated(), std::move(actor), std::move(batch)));
  }

  EditOutcome Commit(std::shared_ptr<Proposal> proposal) {
    const auto promise = std::make_shared<std::promise<EditOutcome>>();
    SubmitTo(*committer, std::move(proposal),
             [promise](EditOutcome outcome) { promise->set_value(std::move(outcome)); });
    return promise->get_future().get();
  }

  // Must succeed.
  void Apply(const std::vector<std::string>& edits) {
    const EditOutcome outcome = Commit("red", Batch(edits));
    EXPECT_FALSE(outcome.error) << outcome.error->message();
  }

  TempFolder folder;
  std::shared_ptr<EditStore> store;
  World world{store, {}};
  std::optional<Committer> committer{std::in_place, *store};
  int batches = 0;
};

inline std::vector<v1::Object> FindAll(const World& world, const v1::Lookup& lookup) {
  std::vector<v1::Object> found;
  const ObjectSource source = world.Find(lookup);
  while (std::optional<v1::Object> object = source()) found.push_back(std::move(*object));
  return found;
}

// These give the text form of messages.
inline std::string PositionText(const Position& at) {
  return fmt::format("{{ x: '{}' y: '{}' z: '{}' }}", FormatLy(at[0]), FormatLy(at[1]),
                     FormatLy(at[2]));
}

inline std::string RenameText(std::string_view id, std::string_view name) {
  return fmt::format("target: '{}' rename {{ name: '{}' }}", id, name);
}

inline std::string StationText(std::string_view id, const Position& at) {
  return fmt::format("target: '{}' create {{ kind: 'station' position {} }}", id, PositionText(at));
}

inline std::string TilesText(std::string_view planet, int x, int y, std::string_view change) {
  return fmt::format("target: '{}' set_tiles {{ x: {} y: {} {} }}", planet, x, y, change);
}

inline std::string ReviseText(std::string_view toml) {
  return fmt::format("target: 'surfaces' revise_surfaces {{ toml: '{}' }}", toml);
}

// Makes an object `count` times 16 KiB larger.
inline std::string FillText(std::string_view id, int count, char letter = 'x') {
  std::string edit = fmt::format("target: '{}' set_properties {{", id);
  for (int key = 0; key < count; ++key) {
    edit += fmt::format("set {{ key: '{}' value {{ data: '{}' }} }}", key,
                        std::string(kMaxValueBytes, letter));
  }
  return edit + "}";
}

}  // namespace farfield
