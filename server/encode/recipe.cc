#include "encode/recipe.h"

#include <algorithm>

#include "core/hash.h"
#include "encode/recipe_parts.h"

namespace farfield {
namespace {

constexpr std::string_view kWorldMark = "Farfield world recipe\n";
constexpr std::string_view kPlanetMark = "Farfield planet recipe\n";
constexpr int kWidestPicture = 8192;

struct PictureRuns {
  static PictureRuns Of(const Heatmap& map) {
    PictureRuns picture{map.width(), map.height()};
    for (const uint16_t pixel : map.pixels()) {
      if (picture.runs.empty() || picture.runs.back().first != pixel)
        picture.runs.emplace_back(pixel, 0);
      ++picture.runs.back().second;
    }
    return picture;
  }

  std::shared_ptr<const Heatmap> Draw() const {
    uint64_t total = 0;
    for (const auto& [pixel, count] : runs) total += count;
    if (std::min(width, height) < 1 || std::max(width, height) > kWidestPicture ||
        total != static_cast<uint64_t>(width) * height)
      throw Error(ErrorCode::kInvalidArgument, "a picture in the recipe is not whole");
    std::vector<uint16_t> pixels;
    for (const auto& [pixel, count] : runs) pixels.insert(pixels.end(), count, pixel);
    return std::make_shared<const Heatmap>(width, height, pixels);
  }

  int width = 0, height = 0;
  // Each value, and how many pixels in a row have it.
  std::vector<std::pair<uint16_t, uint32_t>> runs;
};

// A WorldRecipe, with what its pointers lead to.
struct WholeWorld {
  WorldRecipe recipe;
  // By PicturesOf.
  std::vector<std::optional<PictureRuns>> pictures;
  // Those that NamePiece::OfAscii would get wrong.
  std::map<std::string, NamePiece> pieces;
};

auto PartsOf(Archived, PictureRuns& of) { return std::tie(of.width, of.height, of.runs); }
auto PartsOf(Archived, WholeWorld& of) { return std::tie(of.recipe, of.pictures, of.pieces); }

std::vector<std::shared_ptr<const Heatmap>*> PicturesOf(GeneratorSettings& settings) {
  std::vector<std::shared_ptr<const Heatmap>*> pictures = {&settings.galaxy.heatmap};
  for (SiteRule& site : settings.tables.sites) pictures.push_back(&site.map);
  return pictures;
}

void LeaveOutHidden(GameTables& tables) {
  const auto is_hidden = [](const auto& rule) { return rule.hidden; };
  std::erase_if(tables.traits, is_hidden);
  for (TraitRule& trait : tables.traits) std::erase_if(trait.properties, is_hidden);
  for (SiteRule& site : tables.sites) std::erase_if(site.properties, is_hidden);
}

// It finds them by making a Generator, which also shows that nothing hidden is needed.
std::map<std::string, NamePiece> PiecesOfOtherScripts(GeneratorSettings settings) {
  std::map<std::string, NamePiece> pieces;
  settings.names.piece_of = [&pieces, whole = settings.names.piece_of](std::string_view text) {
    NamePiece piece = whole(text);
    if (piece != NamePiece::OfAscii(text)) pieces.emplace(text, piece);
    return piece;
  };
  try {
    const Generator generator(settings);
  } catch (const Error& error) {
    throw Error(ErrorCode::kInvalidArgument,
                "players cannot generate this world, since a trait or a site that they see depends "
                "on a hidden trait ({})",
                error.what());
  }
  return pieces;
}

// Those of a TOML's ranges that the generators would crash outside.
void CheckRanges(const GeneratorSettings& settings) {
  const auto need = [](bool holds, std::string_view what) {
    if (!holds) throw Error(ErrorCode::kInvalidArgument, "the recipe's {} is out of range", what);
  };
  const auto within = [&](double value, double least, double most, std::string_view what) {
    need(value >= least && value <= most, what);
  };
  const auto has_choices = [&](const auto& rule) {
    for (const PropertyRule& property : rule.properties) {
      const auto* choices = std::get_if<PropertyRule::Choices>(&property.value);
      need(!choices || !choices->empty(), "list of choices");
    }
  };
  const GalaxySettings& galaxy = settings.galaxy;
  const StarSettings& stars = settings.stars;
  within(galaxy.dimensions, 2, 3, "galaxy.dimensions");
  within(galaxy.density_per_ly3, 1e-9, 100, "galaxy.density_per_ly3");
  within(galaxy.radius_ly, 500, 300000, "galaxy.radius_ly");
  need(galaxy.shape != Shape::kPainted || galaxy.heatmap, "galaxy.shape");
  within(stars.min_distance_ly, 0.125, 100, "stars.min_distance_ly");
  within(stars.interference_ly / stars.min_distance_ly, 1, 64, "stars.interference_ly");
  within(stars.interference_falloff, 0, 16, "stars.interference_falloff");
  std::ranges::for_each(settings.tables.traits, has_choices);
  for (const SiteRule& site : settings.tables.sites) {
    has_choices(site);
    if (site.place != SitePlace::kSpace) continue;
    within(site.density, 1e-24, 1, "site.density");
    within(site.min_distance_ly, 0.125, 1e6, "site.min_distance_ly");
  }
}

// After the mark come a hash of the rest, and the value.
template <typename Value>
std::string Sealed(std::string_view mark, const Value& value) {
  ArchiveWriter writer;
  writer.Put(value);
  const std::string bytes = writer.Take();
  return fmt::format("{}{:016x}{}", mark, Hash(0, std::string_view(bytes)), bytes);
}

template <typename Value>
Value Unsealed(std::string_view mark, std::string_view bytes) {
  constexpr size_t kHashDigits = 16;
  if (!bytes.starts_with(mark))
    throw Error(ErrorCode::kInvalidArgument, "this is no recipe: `farfield recipe` writes one");
  const std::string_view hash = bytes.substr(mark.size(), kHashDigits);
  bytes.remove_prefix(mark.size() + hash.size());
  if (hash != fmt::format("{:016x}", Hash(0, bytes)))
    throw Error(ErrorCode::kInvalidArgument, "the recipe is damaged or cut short");
  Value value;
  ArchiveReader(bytes).Get(value);
  return value;
}

}  // namespace

std::string WriteRecipe(WorldRecipe recipe) {
  WholeWorld whole{std::move(recipe)};
  GeneratorSettings& settings = whole.recipe.settings;
  LeaveOutHidden(settings.tables);
  for (const std::shared_ptr<const Heatmap>* map : PicturesOf(settings))
    whole.pictures.push_back(*map ? std::optional(PictureRuns::Of(**map)) : std::nullopt);
  whole.pieces = PiecesOfOtherScripts(settings);
  return Sealed(kWorldMark, whole);
}

std::string WriteRecipe(const PlanetRecipe& recipe) { return Sealed(kPlanetMark, recipe); }

WorldRecipe ReadWorldRecipe(std::string_view bytes) {
  auto whole = Unsealed<WholeWorld>(kWorldMark, bytes);
  GeneratorSettings& settings = whole.recipe.settings;
  const std::vector<std::shared_ptr<const Heatmap>*> maps = PicturesOf(settings);
  for (size_t i = 0; i < std::min(maps.size(), whole.pictures.size()); ++i) {
    if (const std::optional<PictureRuns>& picture = whole.pictures[i]) *maps[i] = picture->Draw();
  }
  const GameTables& tables = settings.tables;
  if (std::max({tables.realms.size(), tables.traits.size(), tables.sites.size()}) > kMostRules)
    throw Error(ErrorCode::kUnsupported, "the recipe has over {} tables of one kind", kMostRules);
  CheckRanges(settings);
  settings.names.piece_of = [pieces = std::move(whole.pieces)](std::string_view text) {
    const auto found = pieces.find(std::string(text));
    return found == pieces.end() ? NamePiece::OfAscii(text) : found->second;
  };
  return std::move(whole.recipe);
}

PlanetRecipe ReadPlanetRecipe(std::string_view bytes) {
  return Unsealed<PlanetRecipe>(kPlanetMark, bytes);
}

}  // namespace farfield
