

#include "farfield/v1/http.pb.h"
#include "http/json_body.h"
#include "http/route.h"
#include "settings/surface_table.h"

namespace farfield {
namespace {

// The file goes the way of one in a world's settings, so that every rule and limit is the same.
Reply CheckCatalogue(const HttpCall& call) {
  v1::LandmarkCatalogue given;
  ParseBody(call.request.body, given);
  if (given.toml().empty())
    throw Error(ErrorCode::kInvalidArgument, "give the catalogue's text as \"toml\"");

  // Two bytes of TOML can be a node in memory.
  constexpr size_t kTimesLarger = 64;
  Meter::Expect(kTimesLarger * given.toml().size());
  const std::string key(kLandmarksKey);
  v1::SurfaceSettings changes;
  (*changes.mutable_files())[key] = given.toml();
  v1::LandmarkCatalogue answer;
  answer.set_toml(Changed(SurfaceSettings(), changes).files.at(key));
  return call.Json(std::move(answer));
}

}  // namespace

HttpRoute CatalogueRoute() {
  return {.name = "checkCatalogue",
          .method = "POST",
          .path = "/v1/catalogue/check",
          .summary = "Reads a landmark catalogue's toml as a world would, and stores nothing.",
          .body = v1::LandmarkCatalogue::descriptor(),
          .gives = v1::LandmarkCatalogue::descriptor(),
          .lane = Lane::kQuery,
          .handle = CheckCatalogue};
}

}  // namespace farfield
