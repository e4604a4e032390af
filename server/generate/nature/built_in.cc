// The built-in kinds of planet and their biomes. A change here changes the ground under edits.

#include <fmt/core.h>

#include <algorithm>

#include "core/rgb.h"
#include "generate/nature/tables.h"

namespace farfield::surface {
namespace {

using enum Ground;
using Colours = std::vector<uint32_t>;
using Amounts = std::initializer_list<std::pair<std::string_view, Amount>>;

PlanetKindRule Kind(std::string name, std::string where, double chance, Amounts amounts,
                    Colours skies) {
  PlanetKindRule kind{.name = std::move(name),
                      .where = std::move(where),
                      .chance = chance,
                      .sky_colours = std::move(skies)};
  for (const auto& [key, amount] : amounts)
    kind.landforms.at(std::ranges::find(kLandformKeys, key, &LandformKey::name) -
                      kLandformKeys.begin()) = amount;
  return kind;
}

PlanetKindRule With(PlanetKindRule kind, Sea sea, Colours colours,
                    std::optional<Amount> share = {}) {
  kind.sea = sea;
  kind.sea_colours = std::move(colours);
  kind.sea_share = share;
  return kind;
}

// Where nothing grows, a world has three provinces of minerals or ices.
struct Minerals {
  struct Province {
    std::string name;
    Ground ground;
  };
  struct Scheme {
    uint32_t plain, dark, bright, accent;
  };

  Province plain, dark, bright;
  std::vector<Scheme> schemes;
};

class NatureWriter {
 public:
  explicit NatureWriter(const Settings& settings) : settings_(settings) {}

  NatureTables Write() && {
    AddLiving();
    AddMolten();
    AddWet();
    AddIcy();
    AddDry();
    AddAirless();
    return std::move(tables_);
  }

 private:
  BiomeRule& Add(std::string name, std::string where, Ground ground, Colours colours) {
    return tables_.biomes.emplace_back(BiomeRule{std::move(name),
                                                 {tables_.kinds.back().name},
                                                 std::move(where),
                                                 ground,
                                                 std::move(colours)});
  }

  // One that may fill a screen, and so has fields of stones in it, on another ground.
  void AddWide(const std::string& name, const std::string& where, Ground ground,
               const Colours& colours) {
    Colours shades;
    for (const uint32_t colour : colours) {
      const Rgb own = Rgb::Of(colour);
      shades.push_back((own * (own.Light() < 64 ? 1.25 : 0.9)).Packed());
    }
    const Ground stony = ground == kSnow   ? kIce
                         : ground == kIce  ? kSnow
                         : ground == kDirt ? kDust
                                           : kDirt;
    Add(name + "_rubble", (where.empty() ? "" : where + " and ") + "grain > 0.14", stony,
        std::move(shades))
        .strewn[0] = Cover::kBoulder;
    Add(name, where, ground, colours);
  }

  static void Stand(BiomeRule& biome, Cover cover, double share) {
    biome.cover = cover;
    biome.cover_share = share;
  }

  void AddCold(double celsius) {
    Stand(Add("peaks",
              fmt::format("celsius < {} and relief > {}", celsius, settings_.rock_relief + 0.25),
              kSnow, {0xf4f8fc}),
          Cover::kCrag, 0.19);
    Add("glacier", fmt::format("celsius < {} and relief > 0.13 and relief < 0.2", celsius - 3),
        kIce, {0xc4e2f4})
        .strewn = {};
  }

  void AddBarren(PlanetKindRule kind, const Minerals& minerals) {
    const std::optional<Sea> sea = kind.sea;
    const bool icy = kind.where.starts_with("kind = ice");
    tables_.kinds.push_back(std::move(kind));
    using Scheme = Minerals::Scheme;
    const auto mix = [&](uint32_t Scheme::*from, uint32_t Scheme::*to, double share,
                         double light = 1) {
      Colours colours;
      for (const Scheme& scheme : minerals.schemes)
        colours.push_back(
            (Rgb::Of(scheme.*from).Towards(Rgb::Of(scheme.*to), share) * light).Packed());
      return colours;
    };
    constexpr auto kPlain = &Scheme::plain, kDark = &Scheme::dark, kBright = &Scheme::bright,
                   kAccent = &Scheme::accent;
    const size_t first = tables_.biomes.size();
    // No cooler planet has tiles that melt, so it is spared testing them.
    const std::string hot = "temperature_k > 450";
    if (sea == Sea::kWater) {
      AddCold(settings_.snow_celsius);
      AddWide("snowfield", fmt::format("celsius < {}", settings_.snow_celsius), kSnow, {0xecf2fa});
      Add("beach", fmt::format("height < {}", settings_.beach_height), kSand,
          mix(kBright, kPlain, 0.2));
    } else if (sea == Sea::kLava) {
      Add("lava_flow", "volcanic > 0.8 or crack > 0.75", kLava, {0xf87820}).strewn = {};
    } else if (!icy) {
      Add("melt", hot + " and celsius > 740 and daylight > 0.8 and height < 25 and mineral < 0",
          kLava, {0xe06820})
          .strewn = {};
    }
    const std::string airless = fmt::format("pressure_bar < {}", settings_.airless_bar);
    Add("crater_floor", airless + " and relief < -0.14", icy ? kIce : kBasalt,
        mix(kDark, kPlain, 0.6, 0.9));
    if (sea != Sea::kWater && sea != Sea::kLava && !icy)
      AddWide("frost", "celsius < -115 and temperature_k > 150 and mineral > -0.25", kSnow,
              {0xf0ecec});
    if (!sea && !icy)
      AddWide("slag", hot + " and celsius > 680 and daylight > 0.72 and mineral < 0.1", kBasalt,
              {0x40282c});
    if (sea != Sea::kLava)
      Add("fissure", "crack > 0.45", icy ? kIce : kBasalt, mix(kAccent, kAccent, 0));
    AddWide("rays", "ejecta > 0.25", icy ? kSnow : kDust, mix(kBright, kBright, 0, 1.08));
    AddWide("lava_field", "volcanic > 0.42", icy ? kIce : kBasalt,
            icy ? mix(kBright, kAccent, 0.35) : mix(kDark, kAccent, 0.15, 0.8));
    if (!sea) Add("dry_bed", "river > 0.75", kSand, mix(kBright, kAccent, 0.25));
    Stand(Add("crags", fmt::format("relief > {}", settings_.rock_relief * 1.35), kRock,
              mix(kPlain, sea == Sea::kIce ? kDark : kAccent, 0.5, 0.9)),
          Cover::kCrag, 0.14);
    Stand(Add("outcrop", "grain > 0.4", kRock, mix(kPlain, kDark, 0.4)), Cover::kCrag, 0.04);
    if (sea != Sea::kWater) {
      // Thick air carries the day's heat round, and leaves both sides alike.
      const std::string two_sided = "tidally_locked and pressure_bar < 8";
      const std::string night = two_sided + " and daylight < -0.3";
      const Ground ground = icy ? kIce : kDust;
      AddWide("night_lowland", night + " and mineral < -0.15", ground,
              mix(kDark, kAccent, 0.2, 0.72));
      AddWide("night_upland", night + " and mineral > 0.15", ground,
              mix(kPlain, kAccent, 0.4, 0.85));
      AddWide("night_side", night, ground, mix(kDark, kAccent, 0.45, 0.88));
      // The wind drops its load here, where it is damp enough.
      AddWide("twilight_ring",
              two_sided + " and daylight < 0.02 and rain > 0.17 and not " + airless,
              icy ? kSnow : kDirt, mix(kBright, kAccent, 0.3, 1.05));
    }
    Add("dune_trough", "dunes > 0.4 and grain < -0.2", kDirt, mix(kDark, kAccent, 0.4));
    Add("dune_sea", "dunes > 0.4", kSand, mix(kDark, kAccent, 0.55, 1.1));
    AddWide(minerals.dark.name, "mineral < -0.27", minerals.dark.ground, mix(kDark, kDark, 0));
    AddWide(minerals.bright.name, "mineral > 0.27", minerals.bright.ground,
            mix(kBright, kBright, 0));
    Add("drift", "grain < -0.4", icy ? kSnow : kSand, mix(kPlain, kBright, 0.25));
    AddWide("lowland", "mineral < -0.12", minerals.plain.ground, mix(kPlain, kDark, 0.42));
    AddWide("upland", "mineral > 0.13", minerals.plain.ground, mix(kPlain, kBright, 0.42));
    AddWide(minerals.plain.name, "", minerals.plain.ground, mix(kPlain, kPlain, 0));
    for (BiomeRule& biome : std::span(tables_.biomes).subspan(first)) {
      if (biome.strewn[2] == Cover::kNone) continue;
      biome.strewn[1] = icy                                                ? Cover::kCrystal
                        : sea || !tables_.kinds.back().sky_colours.empty() ? Cover::kBoulder
                                                                           : Cover::kCrater;
    }
  }

  void AddLiving() {
    PlanetKindRule living = With(Kind("living", "life = complex and kind != lava", 1,
                                      {{"mountains", {0.9, 1.1}},
                                       {"continents", {0.15, 0.8}},
                                       {"plates", {0.9, 1.1}},
                                       {"volcanoes", {0.1, 0.25}},
                                       {"mesas", {0.2, 0.6}},
                                       {"dunes", {0.4, 0.7}},
                                       {"glaciers", {0.7, 1}},
                                       {"erosion", {0.8, 1}},
                                       {"canyons", {0, 0.2}}},
                                      {0x78b0f8}),
                                 Sea::kWater, {0x3c84d4});
    living.colour_spread = 0.15;
    tables_.kinds.push_back(std::move(living));
    const double snow = settings_.snow_celsius;
    const double grass = settings_.grass_rain;
    const double forest = settings_.forest_rain;
    const auto grow = [&](std::string name, std::string where, uint32_t colour, double trees,
                          uint32_t leaves, double plants = 1) {
      BiomeRule& biome = Add(std::move(name), std::move(where), kGrass, {colour});
      Stand(biome, Cover::kForest, std::clamp(trees + (0.6 - forest) * 1.4, 0.0, 1.0));
      biome.cover_colours = {leaves};
      biome.strewn = {Cover::kFlowers, Cover::kBush, Cover::kBoulder};
      biome.plants = plants;
    };
    AddCold(snow);
    Add("ice_cap", fmt::format("celsius < {}", snow - 5), kSnow, {0xecf2fa});
    BiomeRule& snowy = Add("snow_forest", fmt::format("celsius < {}", snow), kSnow, {0xe4ecf4});
    Stand(snowy, Cover::kForest, 0.25);
    snowy.cover_colours = {0x2c6450};
    Add("lava_field", "volcanic > 0.62", kBasalt, {0x5c5458});
    Stand(Add("mountains", fmt::format("relief > {}", settings_.rock_relief), kRock, {0x9c9080}),
          Cover::kCrag, 0.11);
    grow("marsh",
         fmt::format("height < 3 and celsius > 3 and (river > 0.6 or rain > {})", forest + 0.22),
         0x6ca878, 0.12, 0x3c7c50);
    Add("beach", fmt::format("height < {}", settings_.beach_height), kSand, {0xecd898});
    BiomeRule& tundra = Add("tundra", fmt::format("celsius < {}", snow + 5), kDirt, {0xa09c80});
    tundra.strewn[1] = Cover::kBush;
    tundra.plants = 0.3;
    Add("dune_sea", fmt::format("dunes > 0.4 and rain < {} and celsius > 4", grass), kSand,
        {0xe8c488})
        .strewn = {};
    Add("desert", fmt::format("rain < {} and celsius > 4 or celsius > 52", grass - 0.12), kSand,
        {0xe4cc94})
        .strewn[1] = Cover::kCactus;
    BiomeRule& scrub = Add("scrub", fmt::format("rain < {}", grass - 0.02), kDirt, {0xc8a870});
    scrub.strewn[1] = Cover::kBush;
    scrub.plants = 0.15;
    grow("taiga", fmt::format("celsius < {} and rain > {}", snow + 14, grass + 0.1), 0x7ca074, 0.66,
         0x2c6450);
    grow("jungle", fmt::format("celsius > 20 and rain > {}", forest + 0.1), 0x48a848, 0.85,
         0x1c7838);
    grow("savanna", fmt::format("celsius > 19 and rain < {}", forest - 0.06), 0xbcbc60, 0.05,
         0x6c9438, 0.6);
    grow("steppe", fmt::format("rain < {}", grass + 0.14), 0xa8bc70, 0, 0x508c40, 0.7);
    grow("woodland", fmt::format("rain > {}", forest), 0x6cbc58, 0.62, 0x348840);
    grow("meadow", "", 0x80c460, 0.22, kUsualLeafColour);
  }

  void AddMolten() {
    const Amount share{settings_.lava_share, settings_.lava_share};
    AddBarren(
        With(Kind("sulphur", "kind = lava and temperature_k < 900", 1,
                  {{"volcanoes", {0.9, 1.6}}, {"mottling", {0.4, 1}}, {"mesas", {0, 0.6}}},
                  {0xd8c878}),
             Sea::kLava, {0xe04c14}, Amount{share.least * 0.1, share.most * 0.4}),
        {{"sulphur_plain", kSand},
         {"red_sulphur", kDirt},
         {"sulphur_frost", kDust},
         {{0xdcc848, 0xb86428, 0xf0ecc0, 0x984020}, {0xc8c458, 0x6c7430, 0xf0e8a8, 0xc86820}}});
    AddBarren(With(Kind("magma", "kind = lava", 1,
                        {{"plates", {0, 1}},
                         {"volcanoes", {0.4, 1.2}},
                         {"cracks", {0, 0.8}},
                         {"canyons", {0, 0.8}},
                         {"basins", {0, 0.6}}},
                        {0xe07840}),
                   Sea::kLava, {0xe85018, 0xf89020, 0xc82818},
                   Amount{share.least, std::min(share.most * 1.8, 0.9)}),
              {{"basalt_plain", kBasalt},
               {"obsidian", kBasalt},
               {"ash", kDust},
               {{0x484048, 0x282430, 0x787070, 0x683028},
                {0x58382c, 0x301c1c, 0x906848, 0x883818},
                {0x605c68, 0x34303c, 0xa8a0a0, 0x483c58}}});
  }

  void AddWet() {
    const Amounts young = {{"plates", {0.5, 1.1}}, {"volcanoes", {0.1, 0.6}}, {"basins", {0, 0.4}},
                           {"erosion", {0.7, 1}},  {"glaciers", {0.6, 1}},    {"mesas", {0, 0.7}},
                           {"dunes", {0.2, 0.6}}};
    const std::string wet =
        "kind in (terran, ocean) or kind = desert and water_share > 0.01 and temperature_k > 259";
    AddBarren(With(Kind("microbial", "life = microbial and (" + wet + ")", 1, young,
                        {0x90c0d8, 0xc8a0c0}),
                   Sea::kWater, {0x288c84, 0x784898, 0x38905c, 0xb05068}),
              {{"crust", kDirt},
               {"microbial_mat", kDirt},
               {"bare_sand", kSand},
               {{0xb08858, 0x983c38, 0xd8c090, 0x70503c},
                {0x98906c, 0x487858, 0xd0c8a0, 0x585048},
                {0x907068, 0x683878, 0xc8b0a0, 0x504050},
                {0xa8a078, 0xc07828, 0xe0d8b8, 0x686048}}});
    AddBarren(With(Kind("primordial", wet, 1, young, {0x88b0e8, 0xd8b888}), Sea::kWater,
                   {0x2c68b8, 0x2898b0, 0x1c3c78, 0x4c8868}),
              {{"gravel", kDirt},
               {"dark_gravel", kBasalt},
               {"bare_sand", kSand},
               {{0xb87848, 0x784430, 0xe0b880, 0x684838},
                {0xd0c0a0, 0x908068, 0xf0e8d0, 0x787060},
                {0x686468, 0x383840, 0xa09890, 0x885040},
                {0xa05840, 0x583028, 0xd09868, 0x484040}}});
  }

  void AddIcy() {
    AddBarren(With(Kind("methane",
                        "kind = ice and atmosphere = methane and pressure_bar > 0.25 and "
                        "temperature_k < 115",
                        0.6,
                        {{"mountains", {0.3, 0.6}},
                         {"dunes", {0.4, 0.8}},
                         {"erosion", {0.7, 1}},
                         {"basins", {0, 0.5}},
                         {"streaks", {0, 0.5}},
                         {"plates", {0, 0.6}}},
                        {0xe0a048}),
                   Sea::kMethane, {0x281c20, 0x143840, 0x40244c, 0x583410}, Amount{0.1, 0.6}),
              {{"tholin_plain", kDirt},
               {"tar", kBasalt},
               {"water_ice", kSnow},
               {{0xc88c38, 0x70441c, 0xe8c880, 0x583820},
                {0xb8a870, 0x787040, 0xe8e0b8, 0x585030},
                {0xd09880, 0x905048, 0xf0d8c0, 0x704048},
                {0xe0d0a0, 0xb08848, 0xf8f0d8, 0x886030}}});
    AddBarren(With(Kind("snowball", "kind = ice and water_share < 0.93", 1,
                        {{"plates", {0, 1}},
                         {"glaciers", {0.6, 1}},
                         {"volcanoes", {0, 0.4}},
                         {"craters", {0, 0.6}},
                         {"basins", {0, 0.7}},
                         {"erosion", {0.3, 0.9}}},
                        {0xb0d0f0}),
                   Sea::kIce, {0xa8d4ec, 0xdce8f0, 0x78b8c8, 0xb8b8e8, 0x6898d0}),
              {{"snowfield", kSnow},
               {"bare_rock", kRock},
               {"firn", kSnow},
               {{0xe4ecf4, 0x687080, 0xffffff, 0x88a0c0},
                {0xa87860, 0x603830, 0xe0c8b8, 0x784838},
                {0xd8dcc8, 0x606c58, 0xf8f8f0, 0x88a890},
                {0x787080, 0x383444, 0xd0c8d8, 0x585070},
                {0xe8d8b8, 0x987848, 0xfff8e8, 0xb89060}}});
    AddBarren(Kind("nitrogen_ice", "kind = ice and temperature_k < 65", 0.45,
                   {{"basins", {0.4, 1}},
                    {"craters", {0.2, 0.6}},
                    {"mottling", {0, 0.4}},
                    {"streaks", {0, 0.5}},
                    {"volcanoes", {0, 0.3}}},
                   {0x88a8e0}),
              {{"methane_ice", kSnow},
               {"tholin_crust", kDirt},
               {"nitrogen_ice", kIce},
               {{0xd0a880, 0x602c20, 0xf4ecdc, 0xa86848},
                {0xe0b8b0, 0x88988c, 0xf8e8e0, 0x906870},
                {0xc86848, 0x582028, 0xf0c8a0, 0x883030},
                {0xd8d090, 0x787848, 0xf8f8e0, 0xa89850}}});
    AddBarren(Kind("cracked_ice", "kind = ice", 0.36,
                   {{"mountains", {0.15, 0.35}},
                    {"cracks", {0.45, 1.2}},
                    {"craters", {0, 0.3}},
                    {"canyons", {0, 0.5}}},
                   {0xb8d8f0}),
              {{"ice_shell", kIce},
               {"chaos", kSnow},
               {"fresh_ice", kSnow},
               {{0xe0d8c8, 0xb89070, 0xf8f4ec, 0x984828},
                {0xe8f0f8, 0xb8d4e8, 0xffffff, 0x3890c8},
                {0x88b8d8, 0x4878b0, 0xc8e4f4, 0xf8fcff},
                {0xb8dcc8, 0x70a898, 0xe8f8f0, 0x206868},
                {0x485878, 0x283050, 0x8098b8, 0xc0e8f8}}});
    AddBarren(Kind("tholin", "kind = ice and temperature_k < 160", 0.35,
                   {{"craters", {0.2, 0.7}},
                    {"canyons", {0, 1}},
                    {"dunes", {0, 0.7}},
                    {"streaks", {0, 1}},
                    {"basins", {0, 0.5}}},
                   {0xd89058}),
              {{"tholin_plain", kDirt},
               {"tar", kBasalt},
               {"water_ice", kSnow},
               {{0xa84830, 0x501c18, 0xe0a888, 0x782820},
                {0xd88840, 0x884018, 0xf8e0b0, 0xa85820},
                {0x885058, 0x402030, 0xd8b8b8, 0x683048}}});
    AddBarren(Kind("dirty_ice", "kind = ice", 0.45,
                   {{"craters", {0.8, 1.1}},
                    {"basins", {0.2, 1}},
                    {"cracks", {0, 0.25}},
                    {"mountains", {0.3, 0.6}}},
                   {0xa8b8c8}),
              {{"dusty_ice", kSnow},
               {"dark_terrain", kDust},
               {"grooved_ice", kIce},
               {{0x887868, 0x484038, 0xd0ccc8, 0x685848},
                {0x506070, 0x283440, 0xc0d8e8, 0x405870},
                {0xb8b8b0, 0x606058, 0xf0f0e8, 0x888878}}});
    AddBarren(Kind("ammonia_ice", "kind = ice", 1,
                   {{"plates", {0.4, 1.1}},
                    {"volcanoes", {0.2, 1}},
                    {"canyons", {0, 1}},
                    {"streaks", {0, 0.8}},
                    {"erosion", {0.4, 0.9}}},
                   {0xb8b0e8}),
              {{"ammonia_ice", kSnow},
               {"old_ice", kIce},
               {"hoarfrost", kSnow},
               {{0xb8a8d8, 0x6858a0, 0xece4f8, 0x8060b0},
                {0x78c8c8, 0x287888, 0xd8f8f0, 0x389098},
                {0x90b0e8, 0x3858b0, 0xe0ecff, 0x5070c8},
                {0xe8c0d0, 0xa86888, 0xfff0f4, 0xc080a0}}});
  }

  void AddDry() {
    AddBarren(Kind("carbon", "metallicity > -0.05", 0.13,
                   {{"craters", {0.2, 0.9}},
                    {"cracks", {0, 0.7}},
                    {"volcanoes", {0, 0.6}},
                    {"dunes", {0, 0.7}},
                    {"plates", {0, 0.7}}},
                   {0x988878}),
              {{"graphite", kBasalt},
               {"pitch", kBasalt},
               {"diamond_field", kRock},
               {{0x383840, 0x1c1c24, 0x8898a8, 0xa8c8e0},
                {0x403428, 0x201810, 0x887048, 0xd09830},
                {0x303838, 0x141c1c, 0x607870, 0xb84830}}});
    AddBarren(Kind("greenhouse", "pressure_bar > 8", 1,
                   {{"volcanoes", {0.4, 1.5}},
                    {"plates", {0, 1}},
                    {"cracks", {0, 0.4}},
                    {"canyons", {0, 0.9}},
                    {"streaks", {0, 0.6}}},
                   {0xe8c878}),
              {{"baked_plain", kDirt},
               {"basalt_plain", kBasalt},
               {"metal_snow", kDust},
               {{0xc07830, 0x703814, 0xf0c878, 0xe8a040},
                {0x988838, 0x504818, 0xd8d088, 0x786820},
                {0x884030, 0x401818, 0xc89070, 0xd86030},
                {0xb8a080, 0x685040, 0xe8e0d0, 0x887058},
                {0x686070, 0x302c3c, 0xb8b0b0, 0xd09040}}});
    AddBarren(Kind("brimstone", "kind = desert and temperature_k > 380 and volatiles > 8", 0.4,
                   {{"volcanoes", {0.7, 1.5}}, {"mottling", {0.3, 1}}, {"craters", {0, 0.3}}},
                   {0xe0d070}),
              {{"sulphur_plain", kSand},
               {"red_sulphur", kDirt},
               {"sulphur_frost", kDust},
               {{0xe0c838, 0xb86020, 0xf8f0b8, 0x883818},
                {0xb8c048, 0x587028, 0xf0f0a8, 0x485820},
                {0xe89828, 0xa03018, 0xf8e070, 0x602018}}});
    AddBarren(Kind("salt", "kind = desert and temperature_k > 280", 0.26,
                   {{"basins", {0.4, 1.2}},
                    {"dry_rivers", {0.5, 1}},
                    {"erosion", {0.7, 1}},
                    {"cracks", {0, 0.3}},
                    {"plates", {0, 0.7}}},
                   {0xd8d0c8}),
              {{"alkali_flat", kSand},
               {"brine_stain", kDirt},
               {"salt_pan", kDust},
               {{0xe8d0c8, 0xc86878, 0xfcf8f4, 0xa85868},
                {0xd8d8c0, 0x58a098, 0xfcfcf4, 0x408078},
                {0xd8c8a8, 0x887058, 0xfffcf8, 0xb89060},
                {0xc8c0d0, 0x786898, 0xf8f4fc, 0x9880a8}}});
    AddBarren(Kind("rust", "kind = desert and metals > 36", 0.5,
                   {{"craters", {0.3, 0.75}},
                    {"basins", {0.2, 0.8}},
                    {"volcanoes", {0.05, 0.3}},
                    {"canyons", {0.2, 1}},
                    {"dry_rivers", {0, 1}},
                    {"dunes", {0.1, 0.5}},
                    {"mottling", {0, 0.5}}},
                   {0xe0a880}),
              {{"rust_plain", kDirt},
               {"basalt_plain", kBasalt},
               {"ochre_dust", kSand},
               {{0xc06030, 0x583830, 0xe8a060, 0x803820},
                {0xa03828, 0x481c20, 0xd87858, 0x682020},
                {0xc89050, 0x585850, 0xe8c088, 0x886038},
                {0x985058, 0x443040, 0xd09890, 0x683848}}});
    AddBarren(Kind("dune", "kind = desert", 0.5,
                   {{"dunes", {0.6, 1}},
                    {"streaks", {0.3, 1}},
                    {"mountains", {0.4, 0.9}},
                    {"plates", {0, 0.8}},
                    {"craters", {0, 0.35}}},
                   {0xe8c8a0}),
              {{"sand_sheet", kSand},
               {"desert_pavement", kDirt},
               {"pale_sand", kSand},
               {{0xe0b868, 0xa86c30, 0xf8e4b0, 0xd88838},
                {0xd8c8a8, 0x887860, 0xf8f0e0, 0xb8a078},
                {0xe09868, 0x984828, 0xf8d0a8, 0xe86838},
                {0x888890, 0x303038, 0xd8d0c0, 0x484850}}});
    AddBarren(Kind("badlands", "kind = desert", 1,
                   {{"mesas", {0.7, 1}},
                    {"canyons", {0.6, 1.5}},
                    {"plates", {0.3, 1}},
                    {"dry_rivers", {0.6, 1}},
                    {"erosion", {0.8, 1}},
                    {"dunes", {0, 0.4}}},
                   {0xd8b098}),
              {{"clay", kDirt},
               {"shale", kDirt},
               {"sandstone", kSand},
               {{0xb87858, 0x683840, 0xe8c8a0, 0x904830},
                {0x9088a0, 0x484060, 0xd8c8c0, 0xa86858},
                {0x78988c, 0x385858, 0xd0d0b0, 0xb07848},
                {0xa89060, 0x584830, 0xe0d098, 0x786848}}});
  }

  // These have no sky.
  void AddAirless() {
    AddBarren(Kind("iron", "metals > 58", 0.65,
                   {{"craters", {0.5, 1}},
                    {"basins", {0, 1}},
                    {"cracks", {0, 0.45}},
                    {"canyons", {0, 0.7}}},
                   {}),
              {{"iron_plain", kRock},
               {"magnetite", kBasalt},
               {"nickel_dust", kDust},
               {{0x687890, 0x303850, 0xb8c8d8, 0xb87840},
                {0x987048, 0x483020, 0xd8b880, 0x489080},
                {0x884838, 0x382028, 0xc8a090, 0x586880}}});
    AddBarren(Kind("olivine", "", 0.25,
                   {{"craters", {0.4, 0.9}}, {"basins", {0.2, 1}}, {"volcanoes", {0, 0.7}}}, {}),
              {{"olivine_sand", kDust},
               {"basalt_plain", kBasalt},
               {"feldspar", kDust},
               {{0x788850, 0x384430, 0xc0c898, 0x586838},
                {0x588078, 0x284040, 0xa8c8b8, 0x887848},
                {0xa09858, 0x504c30, 0xe0d8a8, 0x687038}}});
    AddBarren(Kind("glass", "temperature_k > 450", 0.4,
                   {{"craters", {0.1, 0.6}},
                    {"cracks", {0.3, 0.9}},
                    {"volcanoes", {0, 0.9}},
                    {"mountains", {0.3, 0.7}}},
                   {}),
              {{"fused_plain", kBasalt},
               {"obsidian", kBasalt},
               {"pumice", kDust},
               {{0x584868, 0x282038, 0xa898b8, 0xd89868},
                {0x784040, 0x301820, 0xc89080, 0xf0c070},
                {0x385868, 0x182838, 0x88b0b8, 0xc8e0d8}}});
    AddBarren(Kind("regolith", "", 1,
                   {{"craters", {0.75, 1.15}},
                    {"basins", {0.3, 1.3}},
                    {"mountains", {0.35, 0.7}},
                    {"canyons", {0, 0.4}}},
                   {}),
              {{"regolith", kDust},
               {"mare", kBasalt},
               {"highland", kDust},
               {{0x989498, 0x504c58, 0xd0ccc8, 0x706c70},
                {0xa89078, 0x584840, 0xdcccb4, 0x786050},
                {0xc0b0a8, 0x807078, 0xf0e8e0, 0x987880},
                {0x706860, 0x383430, 0xb0a898, 0x585860}}});
  }

  const Settings& settings_;
  NatureTables tables_;
};

}  // namespace

NatureTables BuiltInNature(const Settings& settings) { return NatureWriter(settings).Write(); }

}  // namespace farfield::surface
