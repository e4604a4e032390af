#include "import/plan.h"

#include <absl/container/flat_hash_map.h>
#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <set>

#include "edits/limits.h"
#include "edits/validate.h"
#include "import/bystanders.h"
#include "import/sky_frame.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr size_t kMaxCleared = 1'000'000;
// A server's frame of 8 MiB, less room for what goes round the edits.
constexpr size_t kOneBatchBytes = (size_t{8} << 20) - 4096;
// Where there must be several, each is small, so that players' edits get their turns between them.
constexpr size_t kPartEdits = 5000;
constexpr size_t kPartBytes = size_t{2} << 20;

// The edits that must not be parted.
using Step = v1::EditBatch;

std::vector<v1::EditBatch> Batches(std::vector<Step> steps) {
  size_t edits = 0;
  size_t bytes = 0;
  for (const Step& step : steps) {
    edits += step.edits_size();
    bytes += step.ByteSizeLong();
  }
  const bool one = edits <= kMaxBatchEdits && bytes <= kOneBatchBytes;
  std::vector<v1::EditBatch> batches;
  for (Step& step : steps) {
    edits += step.edits_size();
    bytes += step.ByteSizeLong();
    if (batches.empty() || (!one && (edits > kPartEdits || bytes > kPartBytes))) {
      batches.emplace_back();
      edits = step.edits_size();
      bytes = step.ByteSizeLong();
    }
    for (v1::Edit& edit : *step.mutable_edits()) *batches.back().add_edits() = std::move(edit);
  }
  return batches;
}

// The star that the edit makes, as far as its chunks and IsAsGiven need it.
v1::Object StarMadeBy(const GeneratedWorld& generated_world, const v1::Edit& edit) {
  const v1::Create& create = edit.create();
  const bool designed = create.has_design();
  v1::Object star = generated_world.TypicalStar(designed ? create.design().stars(0).spectral_type()
                                                         : create.star().spectral_type());
  star.set_id(edit.target());
  star.set_name(create.name());
  SetPosition(PositionOf(create.position()), star);
  if (designed) *star.mutable_design() = create.design();
  const v1::SetStar& shine = create.star();
  if (shine.has_temperature_k()) star.set_temperature_k(shine.temperature_k());
  if (shine.has_luminosity_solar()) star.set_luminosity_solar(shine.luminosity_solar());
  if (shine.has_population()) star.set_population(shine.population());
  if (shine.has_star_count()) star.set_star_count(shine.star_count());
  return star;
}

// Players may since have named it, claimed it or marked it.
bool IsAsGiven(const v1::Object& old, const v1::Object& given) {
  if (old.kind() != kStarKind || PositionOf(old) != PositionOf(given)) return false;
  if (given.has_design())
    return google::protobuf::util::MessageDifferencer::Equals(old.design(), given.design());
  const auto light = [](const v1::Object& star) {
    return std::tuple(star.spectral_type(), star.temperature_k(), star.luminosity_solar(),
                      star.population(), star.star_count());
  };
  return light(old) == light(given);
}

class Importer {
 public:
  Importer(const World& world, const ImportOptions& options, const Position& origin)
      : world_(world),
        options_(options),
        clearance_ly_(
            options.clearance_ly.value_or(world.generated().settings().stars.min_distance_ly)),
        sky_(world.generator().galaxy_field(), origin),
        bystanders_(world),
        plan_{.origin = origin} {}

  void ClearRoundOrigin() {
    for (const v1::Object& star : bystanders_.Within(plan_.origin, options_.clear_radius_ly))
      Clear(star, steps_.emplace_back());
  }

  void Add(const NewStar& star) {
    if (star.axes == NewStar::Axes::kPlane && world_.info().dimensions() != 2) {
      throw Error(ErrorCode::kInvalidArgument,
                  "the header has no column \"z\", and this world is not flat: add one, or give "
                  "--column z=HEADER");
    }
    std::optional<v1::Edit> edit;
    try {
      edit = Creation(star);
    } catch (const Error& error) {
      if (!options_.skip_bad_rows || star.create.has_design()) throw;
      plan_.left_out.push_back({star.source, error.what()});
    }
    if (edit) Add(std::move(*edit));
  }

  ImportPlan Finish() && {
    if (sources_.empty() && !plan_.left_out.empty()) {
      throw Error(ErrorCode::kInvalidArgument, "{}: {}; no other row gives a star either",
                  plan_.left_out[0].source, plan_.left_out[0].why);
    }
    plan_.batches = Batches(std::move(steps_));
    return std::move(plan_);
  }

 private:
  Position PlaceOf(const NewStar& star) const {
    Position offset = star.offset;
    if (star.axes == NewStar::Axes::kGalactic)
      std::ranges::transform(sky_.ToWorld(offset - Position{}), offset.axes.begin(), RoundedLy);
    for (int axis = 0; axis < 3; ++axis) offset[axis] += plan_.origin[axis];
    return offset;
  }

  // Throws for what is wrong with the star itself.
  v1::Edit Creation(const NewStar& star) {
    const std::string id = star.id.empty() ? IdFromName(star.create.name()) : star.id;
    v1::EditBatch alone;
    alone.set_edit_id("import");
    v1::Edit& edit = *alone.add_edits();
    edit.set_target(id);
    SetPosition(PlaceOf(star), *(*edit.mutable_create() = star.create).mutable_position());
    ValidateAndNormalize(world_.generated(), "", alone);
    if (const auto [earlier, is_new] = sources_.emplace(id, star.source); !is_new) {
      throw Error(ErrorCode::kInvalidArgument, "{} would get the id {}, which is taken by {}",
                  Quoted(star.create.name()), id, earlier->second);
    }
    return std::move(edit);
  }

  void Add(v1::Edit edit) {
    const v1::Object star = StarMadeBy(world_.generated(), edit);
    CheckRoom(star);
    const std::optional<v1::Object> old = world_.Find(star.id());
    if (old && !options_.replace) {
      if (!IsAsGiven(*old, star)) {
        throw Error(ErrorCode::kConflict,
                    "{} is in the world already, and differs: give --replace to replace it",
                    star.id());
      }
      ++plan_.unchanged;
      return;
    }
    Step& step = steps_.emplace_back();
    if (old) {
      Destroy(*old, step);
      ++plan_.replaced;
    }
    for (const v1::Object& near : bystanders_.Within(PositionOf(star), clearance_ly_)) {
      if (!cleared_.contains(near.id())) Clear(near, step);
    }
    if (step.edits_size() >= kMaxBatchEdits)
      throw Error(ErrorCode::kTooLarge, "--clearance takes {} stars here", step.edits_size());
    plan_.created.push_back(star.id());
    *step.add_edits() = std::move(edit);
  }

  // The store would find this out too, but only after the earlier batches.
  void CheckRoom(const v1::Object& star) {
    const auto charge = [&](const ChunkKey& chunk, size_t bytes) {
      if ((chunk_bytes_[chunk] += bytes) <= kMaxOverlayBytes) return;
      throw Error(ErrorCode::kTooLarge,
                  "the stars within about {:g} ly of this one are more than a chunk holds: check "
                  "the unit of the positions, or import fewer",
                  world_.info().tiers(static_cast<int>(chunk.tier)).chunk_ly());
    };
    constexpr size_t kRevisionAndFramingBytes = 16;
    const size_t bytes = star.ByteSizeLong() + kRevisionAndFramingBytes;
    charge(HomeChunk(world_.info(), star), bytes);
    charge(SystemChunk(world_.info(), star).value(),
           bytes + kSystemBytes * (1 + star.design().bodies_size() / 10));
  }

  void Clear(const v1::Object& star, Step& step) {
    if (cleared_.size() == kMaxCleared)
      throw Error(ErrorCode::kTooLarge, "one import may clear {} stars: clear less", kMaxCleared);
    Destroy(star, step);
    cleared_.insert(star.id());
    plan_.cleared.push_back(star.id());
  }

  void Destroy(const v1::Object& star, Step& step) const {
    // An imported star has a revision from the start, so only its game's marks count.
    const bool edited = ParseSectorId(kStarIdPrefix, star.id())
                            ? star.revision() > 0
                            : !star.owner().empty() || !star.properties().empty();
    if (!options_.force &&
        (edited || (world_.edits() && world_.edits()->HasEditsWithin(star.id())))) {
      throw Error(ErrorCode::kConflict,
                  "{} would be destroyed, and players have edited it or its system: give --force "
                  "to destroy it all the same",
                  star.id());
    }
    v1::Edit& edit = *step.add_edits();
    edit.set_target(star.id());
    edit.set_expected_revision(star.revision());
    edit.mutable_destroy();
  }

  const World& world_;
  const ImportOptions& options_;
  const double clearance_ly_;
  const SkyFrame sky_;
  Bystanders bystanders_;
  // Of each new star, by id.
  absl::flat_hash_map<std::string, std::string> sources_;
  std::set<std::string> cleared_;
  absl::flat_hash_map<ChunkKey, size_t, ChunkKeyHash> chunk_bytes_;
  std::vector<Step> steps_;
  ImportPlan plan_;
};

}  // namespace

Position SunOf(const World& world) { return world.generator().galaxy_field().spawn_site(); }

ImportPlan PlanImport(const World& world, const std::vector<NewStar>& stars,
                      const ImportOptions& options) {
  const bool round_sun = std::ranges::count(stars, NewStar::Axes::kGalactic, &NewStar::axes) > 0;
  const Position origin = options.origin.value_or(round_sun ? SunOf(world) : Position{});
  CheckInWorld(world.info(), origin);
  Importer importer(world, options, origin);
  importer.ClearRoundOrigin();
  for (const NewStar& star : stars) {
    try {
      importer.Add(star);
    } catch (const Error& error) {
      throw Error(error.code(), "{}: {}", star.source, error.what());
    }
  }
  return std::move(importer).Finish();
}

}  // namespace farfield
