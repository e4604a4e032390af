#include "cli/commands.h"
#include "cli/world_flags.h"
#include "core/text.h"
#include "maps/globe_pictures.h"
#include "text/files.h"
#include "text/json.h"

namespace farfield {
namespace {

enum class GlobeFormat { kByName, kJson, kGlb, kPng };
enum class GlobeStyle { kUsual, kGlobe, kMap, kHeights };

// A whole globe's mesh has 6 times 4 to this power of patches.
constexpr int kFinestWholeMesh = 4;

struct GlobeFlags {
  WorldFlags world;
  std::string planet;
  int face = -1;
  int level = -1;
  int x = -1;
  int y = -1;
  std::optional<LatLon> at;
  double altitude_m = -1;
  double max_error = 0;
  GlobeFormat format{};
  GlobeStyle style{};
  int width = 0;
  double exaggeration = 1;
  int nearest = 0;
  std::optional<std::filesystem::path> out;
};

LatLon ParseLatLon(const std::string& text) {
  const std::vector<std::string> parts = SplitList(text);
  if (parts.size() != 2)
    throw Error(ErrorCode::kInvalidArgument, "{} is not LATITUDE,LONGITUDE, such as 48.2,-16.4",
                Quoted(text));
  return {ParseNumber(parts[0], -90.0, 90.0), ParseNumber(parts[1], -360.0, 360.0)};
}

GlobeFormat FormatOf(const GlobeFlags& flags) {
  if (flags.format != GlobeFormat::kByName) return flags.format;
  const std::string ending = Lowered(flags.out.value_or("").extension().string());
  if (ending == ".glb") return GlobeFormat::kGlb;
  if (ending == ".png" ||
      (ending.empty() && (flags.style != GlobeStyle::kUsual || flags.nearest > 0)))
    return GlobeFormat::kPng;
  if (ending.empty() || ending == ".json") return GlobeFormat::kJson;
  throw Refusal("name --out .glb, .png or .json, or give --format");
}

void CheckTogether(const GlobeFlags& flags, GlobeFormat format) {
  const bool one_patch = flags.face >= 0;
  const bool viewed = flags.altitude_m >= 0;
  if (!one_patch && (flags.x >= 0 || flags.y >= 0)) throw Refusal("--x and --y go with --face");
  if (!one_patch && flags.level >= 0 &&
      (format != GlobeFormat::kGlb || viewed || flags.level > kFinestWholeMesh))
    throw Refusal(
        fmt::format("--level needs --face, except for a whole globe's mesh, which takes up to {}",
                    kFinestWholeMesh));
  if (one_patch && (flags.at || viewed || flags.style == GlobeStyle::kGlobe))
    throw Refusal("--at, --altitude and --style globe are not for one patch");
  if (viewed && (!flags.at || format == GlobeFormat::kPng))
    throw Refusal("--altitude goes with --at, for json or glb");
  if (flags.at && !viewed && (format != GlobeFormat::kPng || flags.style > GlobeStyle::kGlobe))
    throw Refusal("--at is for --style globe, or goes with --altitude");
  if (flags.max_error > 0 && !viewed) throw Refusal("--max-error goes with --altitude");
  if (format != GlobeFormat::kPng &&
      (flags.style != GlobeStyle::kUsual || flags.width > 0 || flags.nearest > 0))
    throw Refusal("--style, --width and --nearest are for --format png");
  if (format != GlobeFormat::kGlb && flags.exaggeration != 1)
    throw Refusal("--exaggerate is for --format glb");
  if (flags.nearest > 0 &&
      (!flags.planet.empty() || one_patch || flags.at || flags.style > GlobeStyle::kGlobe))
    throw Refusal("--nearest draws whole globes of its own choosing");
}

// Those that the flags name or a viewer needs; perhaps none.
std::vector<PatchAddress> PatchesOf(const GlobeFlags& flags, const Globe& globe) {
  if (flags.face >= 0) {
    const PatchAddress address{flags.face, std::max(flags.level, 0), std::max(flags.x, 0),
                               std::max(flags.y, 0)};
    address.Check();
    return {address};
  }
  if (flags.altitude_m < 0) return {};
  v1::Viewer viewer;
  viewer.set_latitude(flags.at->latitude);
  viewer.set_longitude(flags.at->longitude);
  viewer.set_altitude_m(flags.altitude_m);
  viewer.set_max_error(flags.max_error);
  return globe.PatchesFor(viewer);
}

std::vector<PatchAddress> AllPatches(int level) {
  std::vector<PatchAddress> patches;
  for (int face = 0; face < kGlobeFaces; ++face)
    surface::Rect{0, 0, 1 << level, 1 << level}.ForEach([&](int x, int y) {
      patches.push_back({face, level, x, y});
    });
  return patches;
}

std::string PictureOf(const GlobeFlags& flags, const Globe& globe,
                      const std::optional<PatchAddress>& patch) {
  const auto width = [&](int usual) { return flags.width > 0 ? flags.width : usual; };
  if (flags.style == GlobeStyle::kHeights)
    return EncodeHeights(globe, patch, width(patch ? 1025 : 2048));
  if (patch) return EncodePng(DrawPatch(globe, *patch, width(1024)));
  if (flags.style == GlobeStyle::kMap) return EncodePng(DrawGlobeMap(globe, width(2048)));
  return EncodePng(DrawGlobe(globe, flags.at ? *flags.at : globe.BestSide(), width(800)));
}

void Run(const GlobeFlags& flags) {
  const GlobeFormat format = FormatOf(flags);
  CheckTogether(flags, format);
  if (format == GlobeFormat::kPng) CheckBinaryOutput(flags.out);
  if (format == GlobeFormat::kGlb) CheckMeshOutput(flags.out);
  const std::unique_ptr<World> world = flags.world.Open();
  if (flags.nearest > 0)
    return WriteOutput(
        flags.out,
        EncodePng(DrawNearestPlanets(*world, flags.nearest, flags.width > 0 ? flags.width : 2000)));
  const Globe globe(*world, flags.planet);
  const std::vector<PatchAddress> patches = PatchesOf(flags, globe);
  if (format == GlobeFormat::kPng)
    return WriteOutput(
        flags.out,
        PictureOf(flags, globe, patches.empty() ? std::nullopt : std::optional(patches[0])));
  if (format == GlobeFormat::kGlb)
    return WriteOutput(
        flags.out,
        EncodeMesh(globe, patches.empty() ? AllPatches(flags.level < 0 ? 2 : flags.level) : patches,
                   flags.exaggeration));
  std::string lines = patches.empty() ? ToJson(globe.description()) + '\n' : "";
  for (const PatchAddress& address : patches) lines += ToJson(globe.Patch(address)) + '\n';
  WriteOutput(flags.out, lines);
}

}  // namespace

Command GlobeCommand() {
  const auto flags = std::make_shared<GlobeFlags>();
  constexpr int kLast = (1 << kMostPatchLevel) - 1;
  return {
      "globe",
      "Give a planet as a sphere: patches, a glTF mesh, a picture or a heightmap",
      {"farfield globe --out planet.png",
       "farfield globe --face 0 --level 3 --x 2 --y 5 --format json",
       "farfield globe --exaggerate 10 --out planet.glb",
       "farfield globe --style heights --out heights.png",
       "farfield globe --nearest 50 --out planets.png"},
      flags->world.After({
          TextFlag("--planet", "ID|NAME", "A planet or moon (default: the spawn's)", flags->planet),
          NumberFlag("--face", "Only one patch: of this face, from 0 to 5", flags->face, 0,
                     kGlobeFaces - 1),
          NumberFlag("--level", "Its level (default 0), or that of a whole mesh (default 2)",
                     flags->level, 0, kMostPatchLevel),
          NumberFlag("--x", "Its place along the face (default 0)", flags->x, 0, kLast),
          NumberFlag("--y", "Its place down the face (default 0)", flags->y, 0, kLast),
          {"--at", "LAT,LON", "The place that is looked down on, in degrees",
           [&at = flags->at](const std::string& text) { at = ParseLatLon(text); }},
          NumberFlag("--altitude", "Give the patches for a viewer this many metres above it",
                     flags->altitude_m, 0, 1e20),
          NumberFlag("--max-error", "The widest angle between their samples (default 0.02)",
                     flags->max_error, 0.005, 1),
          ChoiceFlag("--format", "auto goes by --out", flags->format,
                     {{"auto", GlobeFormat::kByName},
                      {"json", GlobeFormat::kJson},
                      {"glb", GlobeFormat::kGlb},
                      {"png", GlobeFormat::kPng}}),
          ChoiceFlag("--style", "Of a picture; a map is equirectangular, and heights have 16 bits",
                     flags->style,
                     {{"auto", GlobeStyle::kUsual},
                      {"globe", GlobeStyle::kGlobe},
                      {"map", GlobeStyle::kMap},
                      {"heights", GlobeStyle::kHeights}}),
          NumberFlag("--width", "Of a picture, in pixels", flags->width, 16, 8193),
          NumberFlag("--exaggerate", "Multiply a mesh's heights by this", flags->exaggeration, 0,
                     1000),
          NumberFlag("--nearest", "Draw so many of the solid planets nearest to the spawn",
                     flags->nearest, 1, 400),
          TextFlag("--out", "FILE", "Where to write it (default: standard output)", flags->out),
      }),
      [flags] { Run(*flags); }};
}

}  // namespace farfield
