#include "http/route.h"
#include "maps/globe_pictures.h"

namespace farfield {
namespace {

constexpr int kGlobeMapPixels = 1024;
constexpr int kPatchPixels = 256;

Globe GlobeIn(const HttpCall& call) {
  return {call.world, call.scope.PlanetOf(call.world, call.Get<v1::SurfaceQuery>().planet())};
}

PatchAddress PatchIn(const HttpCall& call) { return AddressOf(call.Get<v1::PatchKey>()); }

HttpResponse PngResponse(const Image& image) {
  return {.content_type = "image/png", .body = EncodePng(image, PngEffort::kQuick)};
}

Reply DescribeGlobe(const HttpCall& call) {
  const Globe globe = GlobeIn(call);
  v1::Globe description = globe.description();
  if (const auto& viewer = call.Get<v1::Viewer>(); viewer.ByteSizeLong() > 0) {
    for (const PatchAddress& address : globe.PatchesFor(viewer))
      *description.add_wanted() = ToProto(address);
  }
  return call.Json(std::move(description));
}

}  // namespace

std::vector<HttpRoute> GlobeRoutes() {
  const MessageType planet = v1::SurfaceQuery::descriptor();
  const MessageType key = v1::PatchKey::descriptor();
  return {
      {.name = "globe",
       .kind = "globe",
       .path = "/v1/globes/{planet}",
       .summary = "A planet as a sphere; with a viewer's place, the patches to ask for.",
       .example = "/v1/globes/spawn?latitude=20&longitude=30&altitude_m=400000",
       .takes = {planet, v1::Viewer::descriptor()},
       .gives = v1::Globe::descriptor(),
       .handle = DescribeGlobe},
      {.name = "globeMap",
       .kind = "globe",
       .path = "/v1/globes/{planet}/map.png",
       .summary = "All of it, as an equirectangular picture with no shading.",
       .example = "/v1/globes/spawn/map.png",
       .takes = {planet},
       .media_type = "image/png",
       .lane = Lane::kMap,
       .handle =
           [](const HttpCall& call) {
             return PngResponse(DrawGlobeMap(GlobeIn(call), kGlobeMapPixels));
           }},
      // These two come first, since the last one's path takes any ending.
      {.name = "globePatchPicture",
       .kind = "globe",
       .path = "/v1/globes/{planet}/{face}/{level}/{x}/{y}.png",
       .summary = "A picture of 256 by 256 pixels to lay over a patch.",
       .example = "/v1/globes/spawn/0/0/0/0.png",
       .takes = {planet, key},
       .media_type = "image/png",
       .lane = Lane::kMap,
       .handle =
           [](const HttpCall& call) {
             return PngResponse(DrawPatch(GlobeIn(call), PatchIn(call), kPatchPixels));
           }},
      {.name = "globePatchMesh",
       .kind = "globe",
       .path = "/v1/globes/{planet}/{face}/{level}/{x}/{y}.glb",
       .summary = "A patch as a glTF mesh.",
       .example = "/v1/globes/spawn/0/0/0/0.glb",
       .takes = {planet, key},
       .media_type = "model/gltf-binary",
       .lane = Lane::kMap,
       .handle =
           [](const HttpCall& call) {
             return HttpResponse{.content_type = "model/gltf-binary",
                                 .body = EncodeMesh(GlobeIn(call), {PatchIn(call)})};
           }},
      {.name = "globePatch",
       .kind = "globe",
       .path = "/v1/globes/{planet}/{face}/{level}/{x}/{y}",
       .summary = "The heights, water, grounds, covers and colours of 65 by 65 samples.",
       .example = "/v1/globes/spawn/0/0/0/0",
       .takes = {planet, key},
       .gives = v1::GlobePatch::descriptor(),
       .handle =
           [](const HttpCall& call) { return call.Json(GlobeIn(call).Patch(PatchIn(call))); }},
  };
}

}  // namespace farfield
