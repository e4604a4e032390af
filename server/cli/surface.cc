#include "world/surface.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <fstream>
#include <iostream>

#include "cli/commands.h"
#include "cli/world_flags.h"
#include "core/text.h"
#include "draw/canvas/png_check.h"
#include "generate/planet/planet.h"
#include "maps/surface_pictures.h"
#include "maps/tally_layers.h"
#include "maps/tiled_maps.h"
#include "settings/nature_tables.h"
#include "text/files.h"
#include "text/json.h"
#include "text/surface_csv.h"
#include "tiled/export.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

using surface::Rect;

constexpr size_t kMaxSheetBytes = size_t{32} << 20;
// Beyond these, a picture is an overview, and an overview has larger steps, unless told otherwise.
constexpr size_t kUsualDrawnTiles = 256 * 256;
constexpr int kUsualPixels = 2048;

enum class SurfaceFormat { kByName, kCsv, kPng, kJson, kTmj };
enum class Style { kBySize, kOverview, kTiles };

struct SurfaceFlags {
  WorldFlags world;
  std::string planet;
  std::optional<v1::Tile> from;
  std::optional<v1::Tile> to;
  std::string around;
  int radius = 0;
  SurfaceFormat format = SurfaceFormat::kByName;
  Style style = Style::kBySize;
  Zoning zones = Zoning::kOff;
  std::optional<MapLayer> layer;
  int step = 0;
  int tile_pixels = 0;
  std::optional<std::filesystem::path> sheet;
  bool border = false;
  bool properties = false;
  bool biomes = false;
  bool write_sheet = false;
  bool write_tables = false;
  std::optional<std::filesystem::path> out;
};

SurfaceFormat FormatOf(const SurfaceFlags& flags) {
  if (flags.format != SurfaceFormat::kByName) return flags.format;
  const std::string ending = Lowered(flags.out.value_or("").extension().string());
  if (ending == ".png" || flags.write_sheet) return SurfaceFormat::kPng;
  if (ending == ".tmj") return SurfaceFormat::kTmj;
  if (ending == ".tmx")
    throw Refusal("a Tiled map is written as .tmj; Tiled can save that as .tmx");
  if (ending == ".json") return SurfaceFormat::kJson;
  if (!ending.empty() && ending != ".csv")
    throw Refusal("name --out .png, .tmj, .csv or .json, or give --format");
  return ending == ".csv" || flags.from || !flags.around.empty() ? SurfaceFormat::kCsv
                                                                 : SurfaceFormat::kJson;
}

void CheckTogether(const SurfaceFlags& flags, SurfaceFormat format) {
  if (flags.from.has_value() != flags.to.has_value()) throw Refusal("give both --from and --to");
  if (flags.from && !flags.around.empty()) throw Refusal("give --from and --to, or --around");
  if (flags.radius > 0 && flags.around.empty()) throw Refusal("--radius goes with --around");
  const bool drawn = flags.tile_pixels > 0 || (flags.sheet && format != SurfaceFormat::kTmj) ||
                     flags.style == Style::kTiles;
  const bool sketched = flags.step > 0 || flags.style == Style::kOverview;
  if ((drawn || sketched) && format != SurfaceFormat::kPng)
    throw Refusal("--style, --step, --tile-pixels and --sheet are for --format png");
  if ((flags.zones != Zoning::kOff || flags.layer) && format != SurfaceFormat::kPng)
    throw Refusal("--zones and --layer are for --format png");
  if (drawn && sketched)
    throw Refusal("--step is for an overview, and --tile-pixels and --sheet for --style tiles");
  if (flags.border && format == SurfaceFormat::kJson)
    throw Refusal("--border is not for --format json");
  if (flags.properties && format != SurfaceFormat::kCsv)
    throw Refusal("--properties is for --format csv");
  if (flags.biomes && format != SurfaceFormat::kCsv) throw Refusal("--biomes is for --format csv");
}

// Nothing if the flags name none.
std::optional<Rect> AreaOf(const SurfaceFlags& flags, const Surface& surface) {
  if (flags.from) {
    const int64_t width = int64_t{flags.to->x()} - flags.from->x();
    const int64_t height = int64_t{flags.to->y()} - flags.from->y();
    if (width <= 0 || height <= 0) {
      throw Error(ErrorCode::kInvalidArgument,
                  "--to must be east and south of --from, and is itself left out; to cross the "
                  "wrap, go on past x = {}",
                  surface.planet().width());
    }
    return RectOf(MakeArea(flags.from->x(), flags.from->y(), static_cast<int>(width),
                           static_cast<int>(height)));
  }
  if (flags.around.empty()) return std::nullopt;
  surface::Point centre = surface.planet().LandingPlace();
  int radius = 48;
  if (flags.around != "landing") {
    v1::SettlementsQuery query;
    query.set_id(flags.around);
    const v1::Settlement found = surface.SettlementAt(surface.FindSettlements(query).front(), true);
    centre = {found.x(), found.y()};
    radius = static_cast<int>(found.area().width() / 2);
  }
  if (flags.radius > 0) radius = flags.radius;
  const Rect area{centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
  return area.Intersect({area.x, 0, area.width, surface.planet().height()});
}

std::shared_ptr<const TileSet> ChosenTileSet(const SurfaceFlags& flags, const Surface& surface) {
  if (!flags.sheet) return TileSetOf(surface);
  const std::string png = ReadFile(*flags.sheet, kMaxSheetBytes);
  try {
    auto tile_set = std::make_shared<TileSet>(DecodeSheet(png));
    CheckPng(png);
    return tile_set;
  } catch (const Error& error) {
    throw Error(error.code(), "--sheet {}: {}", Quoted(flags.sheet->string()), error.what());
  }
}

Image Draw(const SurfaceFlags& flags, const Surface& surface, const Rect& area) {
  const auto finish = [&](Image image, int pixels, int tiles) {
    if (flags.layer)
      PaintTallies(surface, *flags.layer, FrameOf(surface, area, pixels, tiles), image);
    PaintCities(surface, flags.zones, area, pixels, tiles, image);
    return image;
  };
  const bool drawn =
      flags.style == Style::kTiles || flags.tile_pixels > 0 || flags.sheet ||
      (flags.style == Style::kBySize && flags.step == 0 && area.size() <= kUsualDrawnTiles);
  if (drawn) {
    const std::shared_ptr<const TileSet> tile_set = ChosenTileSet(flags, surface);
    const int pixels = flags.tile_pixels > 0 ? flags.tile_pixels : tile_set->tile_pixels();
    return finish(DrawWithTiles(surface, *tile_set, area, pixels, flags.border), pixels, 1);
  }
  const int usual_step = (std::max(area.width, area.height) + kUsualPixels - 1) / kUsualPixels;
  const int step = flags.step > 0 ? flags.step : usual_step;
  return finish(DrawOverview(surface, area, step, flags.border), 1, step);
}

void WriteCsv(const SurfaceFlags& flags, const Surface& surface, const Rect& area) {
  const surface::Tiles tiles = flags.border ? ReadWithBorder(surface, area) : surface.Read(area);
  TileProperties properties;
  if (flags.properties) {
    surface.ForEachEdit(area, [&](int x, int y, const v1::EditedTile& edits) {
      if (!edits.properties().empty()) properties[{x, y}] = edits.properties();
    });
  }
  std::ofstream file;
  if (flags.out) {
    // It names the cause if the file cannot be made.
    WriteFile(*flags.out, "");
    file.open(*flags.out, std::ios::binary);
  }
  std::ostream& out = flags.out ? file : std::cout;
  WriteSurfaceCsv(tiles, surface.Palettes(), flags.biomes, flags.properties ? &properties : nullptr,
                  out);
  if (!out.flush()) throw Error(ErrorCode::kStorage, "cannot write the CSV: is the disk full?");
}

void WriteTiledMap(const SurfaceFlags& flags, const Surface& surface, const Rect& area) {
  const std::shared_ptr<const TileSet> tile_set = ChosenTileSet(flags, surface);
  const std::string stem = flags.out ? flags.out->stem().string() : "map";
  WriteOutput(flags.out, ExportTiledMap(surface, *tile_set, area, flags.border, stem));
  if (!flags.out || !std::filesystem::is_regular_file(*flags.out))
    return spdlog::warn("Tiled needs the tile sets' pictures, which --out FILE.tmj writes too");
  for (const auto& [name, image] : tiled::ExportAttachments(*tile_set, stem))
    WriteFile(flags.out->parent_path() / name, EncodePng(image));
}

void WriteTables(const SurfaceFlags& flags) {
  const std::unique_ptr<World> world = flags.world.Open();
  const SurfaceMaker& surfaces = world->generated().Surfaces();
  const SurfaceRecord record = FindSurface(*world, flags.planet).record;
  const auto character = surfaces.CharacterOf(world->ledger(), record);
  if (!character) throw Refusal("a surface of version 1 has no kind and no biomes");
  WriteOutput(flags.out,
              NatureToml(*surfaces.SettingsOf(world->ledger(), record.revision), character->kind));
}

void Run(const SurfaceFlags& flags) {
  if (flags.write_tables) return WriteTables(flags);
  const SurfaceFormat format = FormatOf(flags);
  CheckTogether(flags, format);
  if (format == SurfaceFormat::kPng) CheckBinaryOutput(flags.out);
  const std::unique_ptr<World> world = flags.world.Open();
  const std::optional<SurfaceId> settlement = SplitSurfaceId(flags.around);
  const Surface surface(
      *world, settlement && flags.planet.empty() ? std::string(settlement->planet) : flags.planet);
  if (flags.write_sheet)
    return WriteOutput(flags.out, EncodePng(ChosenTileSet(flags, surface)->sheet()));
  const std::optional<Rect> area = AreaOf(flags, surface);
  if (format == SurfaceFormat::kPng) {
    const Rect whole{0, 0, surface.planet().width(), surface.planet().height()};
    return WriteOutput(flags.out, EncodePng(Draw(flags, surface, area.value_or(whole))));
  }
  if (format == SurfaceFormat::kJson && !area)
    return WriteOutput(flags.out, ToJson(surface.Describe()) + '\n');
  if (!area) throw Refusal("give --from=X,Y and --to=X,Y, or --around landing");
  if (format == SurfaceFormat::kTmj) return WriteTiledMap(flags, surface, *area);
  if (format == SurfaceFormat::kCsv) return WriteCsv(flags, surface, *area);
  const v1::Area asked = MakeArea(area->x, area->y, area->width, area->height);
  WriteOutput(flags.out, ToJsonWithLists(surface.ReadAsMessage(asked)) + '\n');
}

Flag TileFlag(std::string name, std::string help, std::optional<v1::Tile>& tile) {
  return {std::move(name), "X,Y", std::move(help),
          [&tile](const std::string& text) { tile = ParseTile(text); }};
}

}  // namespace

Command SurfaceCommand() {
  const auto flags = std::make_shared<SurfaceFlags>();
  return {
      "surface",
      "Describe a planet's surface, list its tiles, draw it or export it for Tiled",
      {"farfield surface", "farfield surface --out planet.png",
       "farfield surface --around landing --out town.png",
       "farfield surface --from=1000,2000 --to=1064,2064 --format csv --border"},
      flags->world.After({
          TextFlag("--planet", "ID|NAME", "A solid planet or moon (default: the spawn's)",
                   flags->planet),
          TileFlag("--from", "An area's north-west tile; x wraps", flags->from),
          TileFlag("--to", "The tile just past its south-east one", flags->to),
          TextFlag("--around", "ID|NAME|landing", "Or the area of a settlement", flags->around),
          NumberFlag("--radius", "How far that area reaches", flags->radius, 1, 8192),
          ChoiceFlag("--format", "auto goes by --out; else an area is csv, and a planet json",
                     flags->format,
                     {{"auto", SurfaceFormat::kByName},
                      {"csv", SurfaceFormat::kCsv},
                      {"png", SurfaceFormat::kPng},
                      {"tmj", SurfaceFormat::kTmj},
                      {"json", SurfaceFormat::kJson}}),
          ChoiceFlag(
              "--style", "Of a picture; auto uses the tiles up to 256 x 256", flags->style,
              {{"auto", Style::kBySize}, {"overview", Style::kOverview}, {"tiles", Style::kTiles}}),
          ChoiceFlag("--zones", "Add cities' markers and names, and colour their districts",
                     flags->zones,
                     {{"off", Zoning::kOff},
                      {"plain", Zoning::kPlain},
                      {"kind", Zoning::kKind},
                      {"faction", Zoning::kFaction}}),
          {"--layer", "owners|activity", "Show who holds what, or where edits were made",
           [&layer = flags->layer](const std::string& text) { layer = ParseSurfaceLayer(text); }},
          NumberFlag("--step", "Tiles to a pixel of an overview", flags->step, 1,
                     surface::Planet::kMostStep),
          NumberFlag("--tile-pixels", "Pixels to a tile (default: the sheet's)", flags->tile_pixels,
                     1, TileSet::kMostTilePixels),
          TextFlag("--sheet", "FILE", "Your own tile sheet, as a PNG", flags->sheet),
          Switch("--write-sheet", "Give the tile sheet itself, to paint over", flags->write_sheet),
          Switch("--write-tables", "Give its [[planet_kind]] and [[biome]] tables, to start from",
                 flags->write_tables),
          Switch("--border", "Ring the area with a barrier, for a bounded level", flags->border),
          Switch("--biomes", "Add a column of the tiles' biomes", flags->biomes),
          Switch("--properties", "Add a column of the tiles' properties", flags->properties),
          TextFlag("--out", "FILE", "Where to write it (default: standard output)", flags->out),
      }),
      [flags] { Run(*flags); }};
}

}  // namespace farfield
