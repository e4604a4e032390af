#include "cli/commands.h"
#include "cli/world_flags.h"
#include "maps/map_labels.h"
#include "maps/maps.h"
#include "text/files.h"
#include "text/json.h"
#include "wire/convert.h"

namespace farfield {
namespace {

struct MapFlags {
  WorldFlags world;
  // Each is drawn over those before it.
  std::vector<MapLayer> layers = {MapLayer::kColour};
  v1::MapQuery query;
  std::string around;
  double span_ly = 0;
  double slab_ly = 0;
  int width = 1024;
  int height = 0;
  bool numbers = false;
  bool labels = false;
  std::optional<std::filesystem::path> out;
};

void Cover(const Image& over, Image& image) {
  for (size_t i = 0; i < image.pixels.size(); ++i) PaintOver(over.pixels[i], image.pixels[i]);
}

void Run(MapFlags& flags) {
  if (!flags.numbers) CheckBinaryOutput(flags.out);
  const std::unique_ptr<World> world = flags.world.Open();
  if (!flags.around.empty()) {
    if (flags.query.has_centre())
      throw Error(ErrorCode::kInvalidArgument, "give --centre or --around, not both");
    const v1::Object object =
        world->Resolve(flags.around == "spawn" ? world->info().spawn().star() : flags.around);
    SetPosition(PositionOf(object), *flags.query.mutable_centre());
    flags.query.set_span_ly(object.radius_ly() > 0 ? 2.6 * object.radius_ly() : 64);
  }
  if (flags.span_ly > 0) flags.query.set_span_ly(flags.span_ly);
  flags.query.set_slab_ly(flags.slab_ly);
  const MapWindow window{flags.width, flags.height > 0 ? flags.height : flags.width};
  const MapLayer first = flags.layers.front();
  if (flags.numbers && flags.layers.size() > 1)
    throw Error(ErrorCode::kInvalidArgument, "--format json gives the numbers of one layer");
  if (flags.numbers)
    return WriteOutput(flags.out, ToJson(MapValues(*world, first, flags.query, window)) + '\n');
  Image map = DrawMap(*world, first, flags.query, window);
  for (const MapLayer layer : std::span(flags.layers).subspan(1))
    Cover(DrawMap(*world, layer, flags.query, window), map);
  const Slab slab = SlabOf(*world, first, flags.query, window);
  WriteOutput(flags.out, EncodePng(flags.labels ? Labelled(*world, slab, map) : map));
}

}  // namespace

Command MapCommand() {
  const auto flags = std::make_shared<MapFlags>();
  v1::MapQuery& query = flags->query;
  return {
      "map",
      "Draw a map, at any scale from a few stars to thousands of galaxies",
      {"farfield map --out galaxy.png", "farfield map --plane xz --height 400 --out edge-on.png",
       "farfield map --around spawn --span 40 --labels --out nearby.png",
       "farfield map --config worlds/opera.toml --layer colour,realms,sites --out opera.png"},
      flags->world.After({
          {"--layer", "A,B",
           "colour (the default), density, population or dust; and over that features, realms, "
           "sites, owners or activity",
           [&layers = flags->layers](const std::string& text) {
             layers.clear();
             for (const std::string& name : SplitList(text)) layers.push_back(ParseMapLayer(name));
             if (layers.empty()) layers.push_back(ParseMapLayer(text));
           }},
          TextFlag("--galaxy", "ID|NAME", "Another galaxy, drawn along its own axes",
                   *query.mutable_galaxy()),
          PositionFlag("--centre", "The middle of the map (default: the galaxy's)",
                       [&] { return query.mutable_centre(); }),
          TextFlag("--around", "ID|NAME|spawn", "Centre the map on this", flags->around),
          TextFlag("--plane", "xy|xz|yz", "xy is face-on (the default), and the others edge-on",
                   *query.mutable_plane()),
          NumberFlag("--span", "The map's width in light years (default: the galaxy)",
                     flags->span_ly, 1e-3, 1e12),
          NumberFlag("--slab", "How deep it looks, in light years", flags->slab_ly, 1e-3, 1e12),
          NumberFlag("--width", "In pixels", flags->width, 1, MapWindow::kMaxPixels),
          NumberFlag("--height", "In pixels (default: the width)", flags->height, 1,
                     MapWindow::kMaxPixels),
          Switch("--labels", "Name the most prominent things, and add a scale", flags->labels),
          ChoiceFlag("--format", "A picture, or its numbers", flags->numbers,
                     {{"png", false}, {"json", true}}),
          TextFlag("--out", "FILE", "Where to write it (default: standard output)", flags->out),
      }),
      [flags] { Run(*flags); }};
}

}  // namespace farfield
