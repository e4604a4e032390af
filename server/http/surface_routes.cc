#include "http/paging.h"
#include "http/route.h"
#include "maps/surface_pictures.h"

namespace farfield {
namespace {

FoundSurface FoundIn(const HttpCall& call) {
  return FindSurface(call.world,
                     call.scope.PlanetOf(call.world, call.Get<v1::SurfaceQuery>().planet()));
}

Surface SurfaceIn(const HttpCall& call) { return {call.world, FoundIn(call)}; }

Reply Picture(const HttpCall& call) {
  const Image image = DrawPicture(SurfaceIn(call), call.Get<v1::SurfacePicture>());
  return HttpResponse{.content_type = "image/png", .body = EncodePng(image, PngEffort::kQuick)};
}

Reply Sheet(const HttpCall& call) {
  return HttpResponse{.content_type = "image/png",
                      .body = EncodePng(TileSetOf(SurfaceIn(call))->sheet(), PngEffort::kQuick)};
}

Reply Tiles(const HttpCall& call) {
  return call.Json(SurfaceIn(call).ReadAsMessage(call.Get<v1::Area>()));
}

Reply Settlements(const HttpCall& call) {
  v1::SettlementsQuery query = call.Get<v1::SettlementsQuery>();
  query.set_planet(call.scope.PlanetOf(call.world, PlanetIn(query)));
  return call.Json(PageOfSettlements(call.world, query, call.Get<v1::Paging>()));
}

Reply Landmarks(const HttpCall& call) {
  // It needs no planet to be made.
  const FoundSurface found = FoundIn(call);
  const auto settings =
      call.world.generated().Surfaces().SettingsOf(call.world.ledger(), found.record.revision);
  v1::LandmarkCatalogue answer;
  for (const surface::LandmarkType& from : settings->generator.landmarks) {
    v1::LandmarkType& type = *answer.add_types();
    type.set_name(from.name);
    type.set_min(from.min);
    type.set_max(from.max);
    type.set_prefer(std::string(surface::kPreferenceNames[static_cast<size_t>(from.prefer)]));
    type.set_length(from.length);
    type.set_width(from.width);
    type.set_rotate(from.rotate);
    for (const surface::Footprint& rows : from.footprints)
      type.add_footprints()->mutable_rows()->Add(rows.begin(), rows.end());
  }
  answer.set_toml(CatalogueToml(settings->generator.landmarks));
  for (const auto [letter, cover] : surface::kFootprintMarks) {
    (*answer.mutable_covers())[std::string(1, letter)] =
        surface::kCoverNames[static_cast<size_t>(cover)];
  }
  return call.Json(std::move(answer));
}

}  // namespace

std::vector<HttpRoute> SurfaceRoutes() {
  const MessageType planet = v1::SurfaceQuery::descriptor();
  return {
      {.name = "surface",
       .kind = "surface",
       .path = "/v1/surfaces/{planet}",
       .summary = "A planet's surface: its size, revision, landing place and palettes.",
       .example = "/v1/surfaces/spawn",
       .takes = {planet},
       .gives = v1::Surface::descriptor(),
       .handle = [](const HttpCall& call) { return call.Json(SurfaceIn(call).Describe()); }},
      {.name = "surfacePicture",
       .kind = "surface",
       .path = "/v1/surfaces/{planet}/{z}/{x}/{y}.png",
       .summary = "A picture of 256 by 256 pixels, from the whole planet down to its streets.",
       .example = "/v1/surfaces/spawn/1/0/0.png",
       .takes = {planet, v1::SurfacePicture::descriptor()},
       .media_type = "image/png",
       .lane = Lane::kMap,
       .handle = Picture},
      {.name = "surfaceSheet",
       .kind = "surface",
       .path = "/v1/surfaces/{planet}/sheet.png",
       .summary = "The tile sheet that its pictures are drawn with.",
       .example = "/v1/surfaces/spawn/sheet.png",
       .takes = {planet},
       .media_type = "image/png",
       .lane = Lane::kMap,
       .handle = Sheet},
      {.name = "surfaceTiles",
       .kind = "surface",
       .path = "/v1/surfaces/{planet}/tiles",
       .summary = "The heights, grounds, covers and properties of up to 512 by 512 tiles.",
       .example = "/v1/surfaces/spawn/tiles?x=0&y=200&width=8&height=8",
       .takes = {planet, v1::Area::descriptor()},
       .required = {"x", "y", "width", "height"},
       .gives = v1::SurfaceTiles::descriptor(),
       .handle = Tiles},
      {.name = "settlements",
       .kind = "settlements",
       .path = "/v1/surfaces/{planet}/settlements",
       .summary = "Its settlements, the largest first, with their buildings unless brief.",
       .example = "/v1/surfaces/spawn/settlements?brief&limit=10",
       .takes = {v1::SettlementsQuery::descriptor(), v1::Paging::descriptor()},
       .hidden = {"count"},
       .gives = v1::SettlementsAnswer::descriptor(),
       .handle = Settlements},
      {.name = "landmarkCatalogue",
       .kind = "surface",
       .path = "/v1/surfaces/{planet}/catalogue",
       .summary = "The types of landmark that its cities have, with their footprints.",
       .example = "/v1/surfaces/spawn/catalogue",
       .takes = {planet},
       .gives = v1::LandmarkCatalogue::descriptor(),
       .handle = Landmarks},
  };
}

}  // namespace farfield
