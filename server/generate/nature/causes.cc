#include "generate/nature/causes.h"

#include <algorithm>

#include "core/interpolate.h"
#include "core/random.h"
#include "core/rgb.h"
#include "generate/game/condition.h"
#include "generate/terrain/rules.h"

namespace farfield::surface {
namespace {

constexpr double kUsualWonders = 0.04;

// Plants take in the colours that their star gives most of, and look like what is left.
struct Leaves {
  double star_k, r, g, b;
};
constexpr auto kLeaves = std::to_array<Leaves>({{2700, 62, 36, 66},
                                                {3400, 112, 44, 84},
                                                {4000, 168, 62, 48},
                                                {4700, 176, 138, 44},
                                                {5250, 84, 152, 60},
                                                {5900, 60, 148, 66},
                                                {6500, 44, 150, 128},
                                                {7500, 56, 116, 190}});

// One planet's way with colours.
class Painter {
 public:
  Painter(const Causes& causes, double spread) {
    Random random(Hash(causes.body.seed, "palette"));
    scheme_ = random.Bits() >> 32;
    // Much more one way would turn sand as green as grass.
    hue_ = random.Between(-0.2, 0.05) * spread;
    light_ = 1 + random.Between(-0.12, 0.1) * spread;
    fading_ = std::min(random.Between(-0.12, 0.3) * spread, 1.0);
    const Between<Leaves> at(kLeaves, &Leaves::star_k, causes.star_temperature_k);
    leaves_ = {at(&Leaves::r), at(&Leaves::g), at(&Leaves::b)};
  }

  uint32_t Pick(const std::vector<uint32_t>& colours, uint32_t otherwise, double plants = 0) const {
    const Rgb given = Rgb::Of(colours.empty() ? otherwise : colours[scheme_ % colours.size()]);
    const Rgb usual = Rgb::Of(kUsualLeafColour);
    const Rgb grown =
        given + (leaves_ + usual * -1) * (plants * std::min(given.Light() / usual.Light(), 1.1));
    const double grey = grown.Light();
    return (grown.Turned(hue_).Towards({grey, grey, grey}, fading_) * light_).Packed();
  }

 private:
  uint64_t scheme_;
  double hue_, light_, fading_;
  Rgb leaves_;
};

const PlanetKindRule* FirstKind(const std::vector<PlanetKindRule>& kinds, uint64_t seed,
                                const Subject& planet) {
  const Vocabulary vocabulary = Vocabulary::OfNature(/*tiles=*/false);
  for (const PlanetKindRule& kind : kinds) {
    if (UnitInterval(Hash(seed, std::string_view(kind.name))) < kind.chance &&
        Condition(kind.where, vocabulary).Test(planet) == Truth::kYes)
      return &kind;
  }
  return nullptr;
}

PlanetKindRule Inherited(PlanetKindRule own, const PlanetKindRule& like) {
  const auto fill = [](auto& value, const auto& from) {
    if (value == std::remove_cvref_t<decltype(value)>()) value = from;
  };
  for (size_t n = 0; n < own.landforms.size(); ++n) fill(own.landforms[n], like.landforms[n]);
  if (!own.sea) fill(own.sea_share, like.sea_share);
  if (!own.sea || own.sea == like.sea) fill(own.sea_colours, like.sea_colours);
  fill(own.sea, like.sea);
  fill(own.sky_colours, like.sky_colours);
  fill(own.colour_spread, like.colour_spread);
  own.like = like.name;
  return own;
}

double Drawn(const Amount& amount, uint64_t seed, std::string_view name) {
  return amount.least + (amount.most - amount.least) * UnitInterval(Hash(seed, name));
}

// Gravity flattens, age cools and scars, and air wears away and blows sand.
Landforms LandformsOf(const PlanetKindRule& kind, const Causes& causes, bool has_air) {
  Landforms forms;
  const uint64_t seed = Hash(causes.body.seed, "landforms");
  for (size_t n = 0; n < kLandformKeys.size(); ++n) {
    const auto& [name, field, usual] = kLandformKeys[n];
    const Amount amount = kind.landforms[n].value_or(usual);
    const double drawn = Drawn(amount, seed, name);
    // Those that may lack it often do.
    forms.*field = static_cast<float>(
        amount.least == 0 ? std::max(0.0, drawn * 1.4 - amount.most * 0.4) : drawn);
  }
  const auto scale = [](float& amount, double by, double least, double most) {
    amount *= static_cast<float>(std::clamp(by, least, most));
  };
  const double gravity = causes.body.GravityEarth();
  scale(forms.mountains, gravity > 0 ? 1 / std::sqrt(gravity) : 1, 0.7, 1.25);
  scale(forms.volcanoes, 1.3 - causes.age_gyr * 0.07, 0.5, 1.3);
  scale(forms.craters, 0.7 + causes.age_gyr * 0.06, 0.7, 1.15);
  scale(forms.craters, 1 - causes.body.pressure_bar * 0.15, 0.3, 1);
  if (!has_air) forms.dunes = forms.dry_rivers = forms.glaciers = forms.streaks = 0;
  return forms;
}

void AddWaters(const PlanetKindRule& kind, const Painter& painter, Character& character) {
  const bool lava = character.sea == Sea::kLava;
  const Ground liquid = lava ? Ground::kLava : Ground::kWater;
  const uint32_t sea = painter.Pick(
      kind.sea_colours,
      kUsualGroundColours[static_cast<size_t>(character.sea == Sea::kIce ? Ground::kIce : liquid)]);
  const Rgb shallows = Rgb::Of(sea).Towards(Rgb::Of(lava ? 0xffc040 : 0x90d8f0),
                                            character.sea == Sea::kMethane ? 0.05 : 0.2);
  character.biomes = {
      {std::string(kWaterBiomeNames[0]), liquid, sea},
      {std::string(kWaterBiomeNames[1]), Ground::kIce, character.sea == Sea::kIce ? sea : 0xd0e8f6},
      {std::string(kWaterBiomeNames[2]), liquid, shallows.Packed()}};
}

void AddBiomes(const std::vector<BiomeRule>& rules, const PlanetKindRule& kind,
               const Subject& planet, const Painter& painter, Character& character) {
  const Vocabulary vocabulary = Vocabulary::OfNature(/*tiles=*/true);
  for (const BiomeRule& rule : rules) {
    const auto names = [&](const std::string& name) {
      return std::ranges::count(rule.planet_kinds, name) > 0;
    };
    if (!rule.planet_kinds.empty() && !names(kind.name) && !names(kind.like)) continue;
    TileFilter where = Condition(rule.where, vocabulary).OnTiles(planet);
    if (where.never()) continue;
    const uint32_t colour =
        painter.Pick(rule.colours, character.ColourOf(UINT8_MAX, rule.ground), rule.plants);
    const bool leafy = rule.cover == Cover::kForest;
    const uint32_t cover_colour =
        leafy || !rule.cover_colours.empty()
            ? painter.Pick(rule.cover_colours, kUsualLeafColour,
                           leafy && (rule.plants > 0 || rule.cover_colours.empty() ||
                                     rule.ground == Ground::kSnow)
                               ? 1
                               : 0)
            : (Rgb::Of(colour) * 0.88).Packed();
    character.biomes.push_back({rule.name, rule.ground, colour, rule.cover,
                                static_cast<float>(rule.cover_share), cover_colour, rule.strewn,
                                std::move(where)});
  }
}

}  // namespace

System Causes::AsSystem() const {
  System system{.age_gyr = age_gyr,
                .metallicity = metallicity,
                .bodies = {{.temperature_k = star_temperature_k}, body}};
  system.bodies[1].parent = 0;
  return system;
}

Character CharacterOf(const Causes& causes, const Settings& settings, const NatureTables& own) {
  const farfield::Body& body = causes.body;
  const System system = causes.AsSystem();
  Subject planet{.system = &system};
  planet.Become(1);
  const NatureTables built_in = BuiltInNature(settings);
  PlanetKindRule kind = *FirstKind(built_in.kinds, Hash(body.seed, "kind"), planet);
  if (const PlanetKindRule* chosen = FirstKind(own.kinds, Hash(body.seed, "own kind"), planet)) {
    const auto like = std::ranges::find(built_in.kinds, chosen->like, &PlanetKindRule::name);
    kind = Inherited(*chosen, like == built_in.kinds.end() ? kind : *like);
  }

  const bool has_air = body.pressure_bar >= settings.airless_bar;
  const double share =
      kind.sea_share ? Drawn(*kind.sea_share, body.seed, "sea share") : body.water_share;
  Character character{.kind = kind.name,
                      .forms = LandformsOf(kind, causes, has_air),
                      .sea = share > 0 ? kind.sea.value_or(Sea::kNone) : Sea::kNone,
                      .sea_share = std::min(share, TerrainRulesOf(kVersion).most_sea),
                      .has_day_side = body.tidally_locked && body.role == BodyRole::kPlanet,
                      .ground_colours = kUsualGroundColours};
  Random random(Hash(body.seed, "wonders"));
  if (random.Chance(kind.wonders.value_or(kUsualWonders)))
    character.wonder = static_cast<Wonder>(1 + random.Below(kWonderNames.size() - 1));

  const Painter painter(causes, kind.colour_spread.value_or(1));
  AddWaters(kind, painter, character);
  AddBiomes(own.biomes, kind, planet, painter, character);
  AddBiomes(built_in.biomes, kind, planet, painter, character);
  // The last of a ground's biomes is its commonest.
  for (const PlanetBiome& biome : character.biomes) {
    if (biome.ground <= Ground::kLava)
      character.ground_colours[static_cast<size_t>(biome.ground)] = biome.colour;
  }
  character.leaf_colour = painter.Pick({}, kUsualLeafColour, 1);
  character.sky_colour = has_air ? painter.Pick(kind.sky_colours, 0xc0b8b0) : 0;
  return character;
}

}  // namespace farfield::surface
