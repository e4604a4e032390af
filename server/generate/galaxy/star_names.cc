// The half of ObjectNames that is about stars.

#include <algorithm>
#include <cmath>

#include "core/hash.h"
#include "core/portable_math.h"
#include "generate/galaxy/object_names.h"

namespace farfield {
namespace {

constexpr size_t kMostFamous = 300;
constexpr int kFamousBits = 16;
constexpr double kTenParsecs = 32.6156;
// No star that is dimmer can be seen so well from more than a few light years.
constexpr int kLeastFamousStep = kSolarLuminosityStep - 500;

// The brightest in the sky of a place, with no dust, from among those under a luminosity.
std::vector<Star> BrightestSeen(const StarField& stars, const Position& eye, double magnitude,
                                int under_step) {
  std::vector<std::pair<double, Star>> seen;
  StarBatch batch;
  for (int band = BandOfStep(under_step - 1); band <= BandOfStep(kLeastFamousStep); ++band) {
    const double brightest = stars.populations().brightest_magnitude[band];
    stars.Generate(Box::Around(eye, kTenParsecs * Exp10((magnitude - brightest) / 5)),
                   {BandFloorStep(band), std::min(BandCeilingStep(band), under_step)}, batch);
    for (size_t row = 0; row < batch.count; ++row) {
      const Star star = batch[row];
      const double tens = std::max(Length(star.position - eye), 0.01) / kTenParsecs;
      const double looks = AbsoluteMagnitude(LuminositySolar(star.luminosity_step) / (tens * tens),
                                             star.temperature_k);
      if (looks <= magnitude) seen.emplace_back(looks, star);
    }
  }
  std::ranges::sort(seen, {},
                    [](const auto& one) { return std::pair(one.first, one.second.position); });
  std::vector<Star> brightest;
  for (size_t i = 0; i < std::min(seen.size(), kMostFamous); ++i)
    brightest.push_back(seen[i].second);
  return brightest;
}

}  // namespace

Cell ObjectNames::SectorOf(const Star& star) const {
  return Cell::Of(star.position, stars_.scatter().sector_log2_ly());
}

AddressNames ObjectNames::UsualNames(const NameStyle& style) const {
  const NameJoints& joints = NameJoints::Get();
  return {style.For(NameUse::kStars),
          style.For(NameUse::kRegions),
          rules_.star_bits,
          star_seed_,
          joints.none,
          joints.space,
          joints.none};
}

// The first word is the star's place among the bright ones of its cell, and the rest spell the
// cell.
AddressNames ObjectNames::BrightNames(const NameStyle& style) const {
  const NameJoints& joints = NameJoints::Get();
  return {style.For(NameUse::kBrightStars),
          style.For(NameUse::kProvinces),
          rules_.bright_bits,
          Hash(star_seed_, "bright"),
          joints.none,
          joints.of,
          joints.none};
}

std::shared_ptr<const std::vector<Position>> ObjectNames::BrightStarsIn(const Cell& cell) const {
  return bright_stars_.Get(cell, [&] {
    StarBatch batch;
    stars_.Generate(cell.Bounds(bright_cell_log2_ly_), {.low = bright_step_}, batch);
    std::vector<Position> places(batch.count);
    for (size_t row = 0; row < batch.count; ++row) places[row] = batch[row].position;
    std::ranges::sort(places);
    return places;
  });
}

std::optional<std::string> ObjectNames::BrightName(const Star& star) const {
  const Cell cell = Cell::Of(star.position, bright_cell_log2_ly_);
  const auto places = BrightStarsIn(cell);
  const Ticks rank = std::ranges::lower_bound(*places, star.position) - places->begin();
  const Ticks ranks = Ticks{1} << rules_.bright_bits[0][0];
  if (rank >= ranks) return std::nullopt;
  Address address = styles_.AddressOf(cell, Cell::Of(spawn_, bright_cell_log2_ly_));
  address[0] = address[0] * ranks + rank - ranks / 2;
  return BrightNames(styles_.At(star.position)).Name(address);
}

std::string ObjectNames::PlainName(const Star& star) const {
  if (star.luminosity_step >= bright_step_) {
    if (std::optional<std::string> name = BrightName(star)) return std::move(*name);
  }
  return UsualNames(styles_.At(star.position))
      .Name(styles_.AddressOf(SectorOf(star), spawn_sector_));
}

std::string ObjectNames::StarName(const Star& star) const {
  if (star.luminosity_step >= kLeastFamousStep && star.luminosity_step < bright_step_) {
    const std::map<Position, std::string>& names = famous().names;
    if (const auto found = names.find(star.position); found != names.end()) return found->second;
  }
  return PlainName(star);
}

const ObjectNames::Famous& ObjectNames::famous() const {
  std::call_once(famous_found_, [&] {
    if (rules_.bright_solar == 0) return;
    const Unmetered shared;
    // In a crowded world as many are seen from nearer by.
    const double crowding = stars_.galaxy_field().settings().density_per_ly3 / kLocalDensity;
    const double magnitude = rules_.famous_magnitude - 5.0 / 3 * Log10(std::max(crowding, 1.0));
    uint32_t next = 0;
    for (const Star& star : BrightestSeen(stars_, spawn_, magnitude, bright_step_)) {
      const Spelling& spelling = styles_.At(star.position).For(NameUse::kFamousStars);
      Spelt name;
      do {
        name = spelling.Spell(next++, {kFamousBits, Hash(star_seed_, "famous")});
      } while (famous_.places.contains(name.folded) || StarAddressed(name.folded));
      famous_.places.emplace(name.folded, star.position);
      famous_.names.emplace(star.position, name.text);
    }
  });
  return famous_;
}

std::optional<Star> ObjectNames::StarAt(const Position& position) const {
  return stars_.InSector(Cell::Of(position, stars_.scatter().sector_log2_ly()));
}

std::optional<Star> ObjectNames::StarAddressed(std::string_view folded) const {
  const auto has_it = [&](const std::optional<Star>& star) {
    return star && styles_.Same(PlainName(*star), folded);
  };
  for (const NameStyle& style : styles_.all()) {
    for (const Address& address : UsualNames(style).Read(folded)) {
      const std::optional<Cell> sector = styles_.CellOf(address, spawn_sector_);
      if (const auto star = sector ? stars_.InSector(*sector) : std::nullopt; has_it(star))
        return star;
    }
    if (rules_.bright_solar == 0) continue;
    const int rank_bits = rules_.bright_bits[0][0];
    for (Address address : BrightNames(style).Read(folded)) {
      address[0] += 1 << (rank_bits - 1);
      const auto rank = static_cast<size_t>(address[0] & ((1 << rank_bits) - 1));
      address[0] >>= rank_bits;
      const std::optional<Cell> cell =
          styles_.CellOf(address, Cell::Of(spawn_, bright_cell_log2_ly_));
      const auto places = cell ? BrightStarsIn(*cell) : nullptr;
      if (!places || rank >= places->size()) continue;
      if (const std::optional<Star> star = StarAt((*places)[rank]); has_it(star)) return star;
    }
  }
  return std::nullopt;
}

std::optional<Star> ObjectNames::StarNamed(std::string_view name) const {
  const std::string folded = styles_.Fold(name);
  if (const std::optional<Star> star = StarAddressed(folded))
    return famous().names.contains(star->position) ? std::nullopt : star;
  const auto found = famous().places.find(folded);
  return found == famous().places.end() ? std::nullopt : StarAt(found->second);
}

}  // namespace farfield
