#include "queries/star_listing.h"

#include <algorithm>
#include <cmath>

#include "wire/content/space_message.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr double kPartStars = 40000;
constexpr size_t kPageObjectBytes = size_t{256} << 10;
// Crossing a galaxy costs about as much as this many stars, even if none is bright enough to list.
constexpr double kGalaxyCostStars = 2e6;
constexpr double kPartCostStars = 200;

double WidestPartLy(const StarField& stars) {
  return std::ldexp(1, StarField::kMaxBoxStepBits - 1 + stars.scatter().step_log2_ly());
}

// The work of crossing a box, in stars, however few of them are inside it or bright enough.
double CrossingCost(const GeneratedWorld& generated_world, const Box& box, int min_step) {
  const StarField& stars = generated_world.generator().stars();
  if (min_step >= kLuminositySteps || stars.scatter().Measure(box) == 0) return 0;
  if (generated_world.generator().galaxy_field().home())
    return (generated_world.generator().galaxy_field().MostGalaxies(box) - 1) * kGalaxyCostStars;
  // A box that is thinner than the space between its stars costs as if it were that thick.
  const int dimensions = stars.scatter().rules().dimensions;
  const double spacing_ly =
      std::pow(stars.scatter().Measure(box) / stars.Most(box, min_step), 1.0 / dimensions);
  double spacings = 1;
  double parts = 1;
  for (int axis = 0; axis < dimensions; ++axis) {
    spacings *= std::max(1.0, box.SizeLy()[axis] / spacing_ly);
    parts *= std::max(1.0, box.SizeLy()[axis] / WidestPartLy(stars));
  }
  return std::max(spacings / 2, (parts - 1) * kPartCostStars);
}

}  // namespace

StarListing::StarListing(const World& world, const v1::StarsQuery& query, const Scope& scope,
                         const std::string& part)
    : world_(world),
      query_(query),
      region_(scope.Narrowed(Region::Of(world.info(), query))),
      min_step_(
          FirstLuminosityStep(CheckedAmount("the least luminosity", query.min_luminosity_solar()))),
      estimate_(region_.box().Empty()
                    ? 0
                    : world.generator().stars().Estimate(region_.box(), min_step_) *
                          (region_.round() ? 0.55 : 1)),
      max_stars_(scope.max_stars),
      waiting_{{region_.box(), ""}} {
  if (const double cost =
          std::max(estimate_, CrossingCost(world.generated(), region_.box(), min_step_));
      cost > max_stars_) {
    throw Error(
        ErrorCode::kTooLarge,
        "that would take about {:.3g} stars, and the limit is {:.0f}: ask for a smaller region, "
        "or set a least luminosity",
        cost, max_stars_);
  }
  for (const char half : part) {
    const std::vector<Part> halves = Split(waiting_.back());
    if (halves.empty() || (half != '0' && half != '1')) {
      throw Error(ErrorCode::kInvalidArgument, "that page is not of this query");
    }
    waiting_.back() = halves[1];
    if (half == '0') waiting_.push_back(halves[0]);
  }
}

std::vector<StarListing::Part> StarListing::Split(const Part& part) const {
  const StarField& stars = world_.generator().stars();
  const Vec3 size = part.box.SizeLy();
  const auto axis = static_cast<int>(std::ranges::max_element(size) - size.begin());
  const double most = region_.Touches(part.box) ? stars.Most(part.box, min_step_) : 0;
  if (most == 0 || (most <= kPartStars && size[axis] <= WidestPartLy(stars))) return {};
  std::vector<Part> halves{{part.box, part.path + '0'}, {part.box, part.path + '1'}};
  halves[0].box.high[axis] = halves[1].box.low[axis] = part.box.Centre()[axis];
  return halves;
}

void StarListing::StartPart() {
  for (std::vector<Part> halves; !(halves = Split(waiting_.back())).empty();) {
    waiting_.back() = std::move(halves[1]);
    waiting_.push_back(std::move(halves[0]));
  }
  part_ = std::move(waiting_.back());
  waiting_.pop_back();
  next_row_ = batch_.count = 0;
  if (!region_.Touches(part_.box)) return;
  const StarField& stars = world_.generator().stars();
  if (Length(part_.box.SizeLy()) < Field::kWidestLy || stars.Most(part_.box, min_step_) > 0) {
    stars.Survey(part_.box, region_.ball(), {.low = min_step_}, batch_);
  }
  edited_ = world_.EditedChunks(kStarsContent, part_.box, query_.min_luminosity_solar());
}

void StarListing::AddEdited(v1::StarPage& page) {
  for (size_t bytes = 0; !edited_.empty() && bytes < kPageObjectBytes; edited_.pop_back()) {
    v1::ChunkState chunk = world_.edits()->ReadChunk(edited_.back());
    for (v1::Object& object : *chunk.mutable_objects()) {
      if (const auto sector = ParseSectorId(kStarIdPrefix, object.id()))
        replaced_.push_back(*sector);
      if (object.gone() || object.luminosity_solar() < query_.min_luminosity_solar() ||
          (object.kind() != kStarKind && !query_.with_objects())) {
        continue;
      }
      const Position position = PositionOf(object);
      if (!part_.box.Contains(position) || !region_.Contains(position)) continue;
      world_.generated().Complete(object);
      bytes += object.ByteSizeLong();
      *page.add_objects() = std::move(object);
    }
  }
}

void StarListing::DropReplacedRows() {
  if (replaced_.empty() || batch_.count == 0) return replaced_.clear();
  std::ranges::sort(replaced_);
  const int sector_log2_ly = batch_.step_log2_ly + kSectorStepBits;
  const Cell first = Cell::Of(batch_.origin, sector_log2_ly);
  const Vec3 inside =
      Scaled(batch_.origin - first.Bounds(sector_log2_ly).low, std::ldexp(1, -batch_.step_log2_ly));
  batch_.KeepIf([&](size_t row) {
    Cell sector = first;
    for (int axis = 0; axis < 3; ++axis)
      sector[axis] +=
          (static_cast<int64_t>(inside[axis]) + batch_.steps[axis][row]) >> kSectorStepBits;
    return !std::ranges::binary_search(replaced_, sector);
  });
  replaced_.clear();
}

v1::StarPage StarListing::Next() {
  // Empty parts are skipped, but only so many, so that a caller can always stop soon.
  constexpr int kMostSkipped = 64;
  v1::StarPage page;
  for (int skipped = 0;
       !done_ && skipped < kMostSkipped && page.objects().empty() && !page.has_stars(); ++skipped) {
    if (part_done()) StartPart();
    AddEdited(page);
    if (edited_.empty() && next_row_ == 0) DropReplacedRows();
    if (edited_.empty() && next_row_ < batch_.count) {
      SetPosition(batch_.origin, *page.mutable_corner());
      if (next_row_ == 0) generator_.Mark(part_.box, {.low = min_step_}, batch_, marks_);
      FillColumns({generator_, batch_, marks_, next_row_, query_.with_names()},
                  *page.mutable_stars());
      next_row_ += page.stars().x_size();
    }
    done_ = waiting_.empty() && part_done();
  }
  listed_ += page.stars().x_size();
  // An estimate leaves out clusters, and is rough for many galaxies.
  if (listed_ > 3 * max_stars_ + kPartStars) {
    throw Error(ErrorCode::kTooLarge,
                "the list has gone far past the limit of {:.0f} stars: ask for a smaller region, "
                "or set a least luminosity",
                max_stars_);
  }
  page.set_progress(done_ ? 1 : static_cast<float>(std::min(listed_ / (estimate_ + 1), 0.99)));
  page.set_last(done_);
  return page;
}

}  // namespace farfield
