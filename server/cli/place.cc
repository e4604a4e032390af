#include "generate/scatter/place.h"

#include <memory>

#include "cli/commands.h"
#include "core/hash.h"
#include "draw/canvas/heatmap_png.h"
#include "draw/canvas/png_check.h"
#include "draw/space/place_picture.h"
#include "text/files.h"

namespace farfield {
namespace {

constexpr double kMaxDraws = 2e8;
constexpr double kUsualHills = 4;

struct PlaceFlags {
  std::optional<std::string> heatmap;
  double hills = 0;
  std::string seed = "farfield";
  int count = 1000;
  int tries = 4;
  double radius = 1;
  int pixels = 1024;
  bool picture = false;
  std::optional<std::filesystem::path> out;
};

Heatmap ReadHeatmap(const std::string& file) {
  const std::string png = ReadFile(file, kMaxHeatmapBytes);
  try {
    Heatmap heatmap = DecodeHeatmap(png);
    CheckPng(png);
    return heatmap;
  } catch (const Error& error) {
    throw Error(error.code(), "{}: {}", Quoted(file), error.what());
  }
}

void Run(PlaceFlags& flags) {
  if (flags.heatmap && flags.hills > 0)
    throw Error(ErrorCode::kInvalidArgument, "give --heatmap or --noise, not both");
  if (1.0 * flags.count * flags.tries > kMaxDraws) {
    throw Error(ErrorCode::kTooLarge,
                "--count times --tries is {}, and the limit is {}: lower either",
                1.0 * flags.count * flags.tries, kMaxDraws);
  }
  if (flags.picture) CheckBinaryOutput(flags.out);
  const uint64_t seed = Hash(0, std::string_view(flags.seed));
  const Heatmap heatmap = flags.heatmap ? ReadHeatmap(*flags.heatmap)
                                        : NoiseHeatmap(Hash(seed, "noise"),
                                                       flags.hills > 0 ? flags.hills : kUsualHills);
  const std::vector<PlacedPoint> points =
      PlaceOnHeatmap(heatmap, Hash(seed, "points"), flags.count, flags.tries);
  if (flags.picture)
    return WriteOutput(flags.out, EncodePng(DrawPlacement(heatmap, points, flags.pixels)));
  std::string csv = "x,y,heat\n";
  for (const PlacedPoint& point : points) {
    csv += fmt::format("{:.6f},{:.6f},{:.6f}\n", point.x * flags.radius, point.y * flags.radius,
                       point.heat);
  }
  WriteOutput(flags.out, csv);
}

}  // namespace

Command PlaceCommand() {
  const auto flags = std::make_shared<PlaceFlags>();
  return {"place",
          "Place points on a painted or noise heatmap, each the best of several tries",
          {"farfield place --heatmap arms.png --count 500 --tries 8 --radius 50000",
           "farfield place --noise 6 --count 4000 --format png --out points.png"},
          {TextFlag("--heatmap", "FILE", "A PNG, where brighter is hotter", flags->heatmap),
           NumberFlag("--noise", "Or noise, with about this many hills across (default 4)",
                      flags->hills, 1, 32),
           NumberFlag("--count", "How many points", flags->count, 1, 1'000'000),
           NumberFlag("--tries", "More gather the points closer to the peaks", flags->tries, 1,
                      100'000),
           NumberFlag("--radius", "Half the map's longer side, in the units of x and y",
                      flags->radius, 1, 1e9),
           TextFlag("--seed", "TEXT", "Any text or number", flags->seed),
           ChoiceFlag("--format", "Rows of x, y and heat, or a picture", flags->picture,
                      {{"csv", false}, {"png", true}}),
           NumberFlag("--size", "The picture's longer side, in pixels", flags->pixels, 16, 4096),
           TextFlag("--out", "FILE", "In place of standard output", flags->out)},
          [flags] { Run(*flags); }};
}

}  // namespace farfield
