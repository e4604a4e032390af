#include "world/cosmos.h"

#include <algorithm>
#include <cmath>

#include "core/hash.h"
#include "galaxy/spectral.h"
#include "wire/convert.h"
#include "world/systems.h"
#include "world/tiers.h"

namespace farfield {
namespace {

constexpr int kMessageObjects = 4096;

// To a few significant digits, so that JSON stays short.
double Rounded(double value, int digits = 3) {
  return std::stod(fmt::format("{:.{}g}", value, digits));
}

}  // namespace

Cosmos::Cosmos(WorldSettings settings, const WorldRecord& record)
    : settings_(std::move(settings)),
      universe_(Hash(0, std::string_view(settings_.seed)), settings_.galaxy),
      stars_(universe_, settings_.stars),
      catalogue_(stars_) {
  info_.set_world_id(record.world_id);
  info_.set_history_epoch(record.history_epoch);
  info_.set_dimensions(settings_.galaxy.dimensions);
  info_.set_sector_ly(std::ldexp(1, stars_.scatter().sector_log2_ly()));
  info_.set_limit_ly(FormatLy(stars_.bounds().high[0]));
  AddTiers(settings_.galaxy, info_);
  AddSystemsTier(info_);
  info_.mutable_spectral_types()->Add(SpectralTypes().begin(), SpectralTypes().end());
  settings_.systems.Validate();
  *info_.mutable_spawn() = FindSpawn(stars_, settings_.systems);
  info_.mutable_clock()->set_epoch_ms(settings_.clock_epoch_ms);
  info_.mutable_clock()->set_rate(settings_.clock_rate);
}

std::optional<v1::Object> Cosmos::Find(std::string_view id) const {
  if (const std::optional<Cell> sector = ParseSectorId(kStarIdPrefix, id)) {
    if (const std::optional<Star> star = stars_.InSector(*sector)) return Describe(*star);
  }
  if (const std::optional<Structure> structure = catalogue_.StructureWithId(id))
    return Describe(*structure);
  return std::nullopt;
}

std::optional<v1::Object> Cosmos::FindBody(const v1::Object& star, std::string_view suffix) const {
  return DescribeBody(*this, star, suffix);
}

std::optional<v1::Object> Cosmos::FindNamed(std::string_view name) const {
  if (const std::optional<Star> star = catalogue_.StarNamed(name)) return Describe(*star);
  if (const std::optional<Structure> structure = catalogue_.StructureNamed(name))
    return Describe(*structure);
  return std::nullopt;
}

v1::Object Cosmos::TypicalStar(std::string_view spectral_type) const {
  const auto typical = ParseSpectralType(spectral_type);
  if (!typical) {
    throw Error(ErrorCode::kInvalidArgument, "{} is not a spectral type, such as G2V, K0III or DA",
                Quoted(spectral_type));
  }
  v1::Object star;
  star.set_kind(std::string(kStarKind));
  star.set_spectral_type(typical->spectral_type);
  star.set_temperature_k(static_cast<uint32_t>(std::lround(typical->temperature_k)));
  star.set_luminosity_solar(Rounded(typical->luminosity_solar));
  star.set_population("I");
  star.set_star_count(1);
  return star;
}

LuminosityRange Cosmos::LuminositiesOf(int tier) const {
  const auto floor = [&](int of) {
    const bool stars = of < info_.tiers_size() && info_.tiers(of).content() == kStarsContent;
    return stars ? FirstLuminosityStep(info_.tiers(of).min_luminosity_solar()) : kLuminositySteps;
  };
  return {floor(tier), floor(tier + 1)};
}

std::vector<v1::ChunkContent> Cosmos::Content(const ChunkKey& key, bool with_names) const {
  const Box box = ChunkBounds(info_, key);
  const auto tier = static_cast<int>(key.tier);
  std::vector<v1::ChunkContent> parts;
  const auto new_part = [&]() -> v1::ChunkContent& {
    *parts.emplace_back().mutable_key() = ToProto(key);
    return parts.back();
  };
  const std::string& content = info_.tiers(tier).content();
  if (content == kStarsContent) {
    thread_local StarBatch batch;
    stars_.Generate(box, LuminositiesOf(tier), batch);
    for (size_t first = 0; first < batch.count; first += kMessageStars) {
      FillColumns(batch, first, with_names, *new_part().mutable_stars());
    }
    return parts;
  }
  if (content == kSystemsContent) {
    thread_local StarBatch batch;
    stars_.Generate(box.Intersect(stars_.bounds()), {}, batch);
    if (batch.count > 0) new_part();
    for (size_t row = 0; row < batch.count; ++row)
      *parts.back().add_systems() = DescribeSystem(*this, batch[row]);
    return parts;
  }
  for (const Structure& structure :
       content == kFeaturesContent ? FeaturesIn(box) : GalaxiesIn(box)) {
    if (parts.empty() || parts.back().objects_size() == kMessageObjects) new_part();
    *parts.back().add_objects() = Describe(structure);
  }
  return parts;
}

std::vector<Structure> Cosmos::FeaturesIn(const Box& box) const {
  std::vector<Structure> found;
  const Box inside = box.Intersect(stars_.bounds());
  for (const Galaxy& galaxy : universe_.GalaxiesTouching(inside)) {
    const FeatureList list = universe_.FeaturesTouching(galaxy, inside);
    for (const Feature* feature : list.features) {
      if (inside.Contains(galaxy.At(feature->centre))) found.push_back({galaxy, *feature});
    }
  }
  return found;
}

std::vector<Structure> Cosmos::GalaxiesIn(const Box& box) const {
  std::vector<Structure> found;
  for (const Galaxy& galaxy : universe_.GalaxiesCentredIn(box.Intersect(stars_.bounds())))
    found.push_back({galaxy});
  return found;
}

v1::Object Cosmos::Describe(const Star& star) const {
  const Cell sector = catalogue_.SectorOf(star);
  v1::Object object;
  object.set_id(SectorId(kStarIdPrefix, sector));
  object.set_kind(std::string(kStarKind));
  object.set_name(catalogue_.StarName(sector));
  SetPosition(star.position, object);
  object.set_spectral_type(SpectralTypes()[star.type]);
  object.set_temperature_k(star.temperature_k);
  object.set_luminosity_solar(LuminositySolar(star.luminosity_step));
  object.set_population(star.population == kOld ? "II" : "I");
  object.set_star_count(star.star_count);
  return object;
}

v1::Object Cosmos::Describe(const Structure& structure) const {
  const auto& [galaxy, feature] = structure;
  v1::Object object;
  if (!feature) {
    object.set_id(Catalogue::Id(galaxy));
    object.set_kind(std::string(kGalaxyKind));
    object.set_name(catalogue_.Name(galaxy));
    SetPosition(galaxy.centre, object);
    object.set_radius_ly(galaxy.radius_ly);
    object.set_shape(std::string(kShapeNames[static_cast<size_t>(galaxy.shape)]));
    for (const double part : galaxy.axes[2]) object.add_pole(std::round(part * 1e6) / 1e6 + 0.0);
    return object;
  }
  object.set_id(Catalogue::Id(galaxy, *feature));
  object.set_kind(std::string(kFeatureWords[static_cast<size_t>(feature->kind)].kind));
  object.set_name(catalogue_.Name(galaxy, *feature));
  SetPosition(galaxy.At(feature->centre), object);
  object.set_radius_ly(feature->radius_ly);
  object.set_galaxy(Catalogue::Id(galaxy));
  if (feature->mass_solar > 0) object.set_mass_solar(Rounded(feature->mass_solar));
  constexpr double kMeanChordRadii = 0.6;  // a cloud's profile, summed along a diameter
  if (feature->dust > 0)
    object.set_dimming(Rounded(feature->dust * feature->radius_ly * kMeanChordRadii, 2));
  return object;
}

void Cosmos::FillColumns(const StarBatch& batch, size_t first, bool with_names,
                         v1::StarColumns& columns) const {
  const size_t rows = std::min(batch.count - first, kMessageStars);
  const auto copy = [&](const Column<uint32_t>& from,
                        google::protobuf::RepeatedField<uint32_t>* to) {
    to->Reserve(static_cast<int>(rows));
    std::copy_n(&from[first], rows, to->AddNAlreadyReserved(static_cast<int>(rows)));
  };
  copy(batch.steps[0], columns.mutable_x());
  copy(batch.steps[1], columns.mutable_y());
  copy(batch.steps[2], columns.mutable_z());
  copy(batch.type, columns.mutable_spectral_type());
  copy(batch.temperature_k, columns.mutable_temperature_k());
  copy(batch.luminosity_step, columns.mutable_luminosity_step());
  copy(batch.traits, columns.mutable_traits());
  // The wire tells only population I from II.
  for (uint32_t& traits : *columns.mutable_traits())
    traits = (traits & 3) | (traits >> 2 == kOld ? 4 : 0);
  for (size_t row = first; with_names && row < first + rows; ++row) {
    columns.add_name(catalogue_.StarName(catalogue_.SectorOf(batch[row])));
  }
}

}  // namespace farfield
