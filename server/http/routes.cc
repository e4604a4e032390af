#include "draw/space/system_picture.h"
#include "farfield/v1/http.pb.h"
#include "http/http_error.h"
#include "http/json_body.h"
#include "http/paging.h"
#include "http/presence_routes.h"
#include "http/route.h"
#include "maps/crowd_layer.h"
#include "maps/maps.h"
#include "queries/query.h"
#include "queries/scan.h"
#include "stream/answers.h"
#include "wire/content/system_message.h"

namespace farfield {
namespace {

constexpr size_t kLogPageBytes = size_t{256} << 10;

Reply Stars(const HttpCall& call) {
  return call.Json(
      PageOfStars(call.world, call.Get<v1::StarsQuery>(), call.Get<v1::Paging>(), call.scope));
}

Reply Objects(const HttpCall& call) {
  return call.Json(
      PageOfList(call.world, call.Get<v1::ListQuery>(), call.Get<v1::Paging>(), call.scope));
}

// Makes a route ask the question that the stream would carry in this field.
template <typename Question>
HttpRoute Listing(Question* (v1::ClientMessage::*field)(), HttpRoute route) {
  route.takes = {Question::descriptor(), v1::Paging::descriptor()};
  route.gives = v1::ObjectsAnswer::descriptor();
  route.handle = [field](const HttpCall& call) {
    v1::ClientMessage question;
    *(question.*field)() = call.Get<Question>();
    return call.Json(PageOfObjects(call.world, question, call.Get<v1::Paging>(), call.scope));
  };
  return route;
}

Reply FindRoute(const HttpCall& call) {
  v1::ClientMessage question;
  *question.mutable_route() = call.Get<v1::RouteQuery>();
  const std::unique_ptr<Query> query = StartQuery(call.world, question, call.scope);
  v1::Route route;
  for (bool more = true; more;) {
    v1::ServerMessage answer;
    more = query->Next(answer);
    route.MergeFrom(answer.route());
  }
  return call.Json(std::move(route));
}

v1::System OneSystem(const HttpCall& call) {
  return Scan(call.world, call.Get<v1::ScanQuery>(), call.scope).Next().systems(0);
}

Reply SystemPicture(const HttpCall& call) {
  v1::System system = OneSystem(call);
  Redact(call.access, system);
  return HttpResponse{.content_type = "image/png", .body = SystemPng(system)};
}

Reply Systems(const HttpCall& call) {
  return call.Json(
      PageOfSystems(call.world, call.Get<v1::ScanQuery>(), call.Get<v1::Paging>(), call.scope));
}

bool ShowsPlayers(const HttpCall& call) { return call.Get<v1::MapTile>().layer() == kPlayersLayer; }

// Players are drawn in the same slabs as activity.
MapLayer LayerOf(const HttpCall& call) {
  return ShowsPlayers(call) ? MapLayer::kActivity : ParseMapLayer(call.Get<v1::MapTile>().layer());
}

// A picture cannot be cut down to a region, so all that it shows must be inside.
MapWindow WindowOf(const HttpCall& call) {
  const auto& tile = call.Get<v1::MapTile>();
  const MapWindow window{.zoom = tile.z(), .x = tile.x(), .y = tile.y(), .fence = call.scope.fence};
  if (!call.scope.fence) return window;
  const auto& query = call.Get<v1::MapQuery>();
  call.scope.KeyOf(call.world, query.galaxy());
  Box shown = SlabOf(call.world, LayerOf(call), query, window).Bounds(0);
  if (call.world.info().dimensions() == 2) {
    shown.low[2] = 0;
    shown.high[2] = 1;
  }
  if (shown.Intersect(*call.scope.fence) != shown)
    throw Error(ErrorCode::kForbidden, "that tile's slab reaches outside the token's region");
  return window;
}

Slab SlabOf(const HttpCall& call) {
  return SlabOf(call.world, LayerOf(call), call.Get<v1::MapQuery>(), WindowOf(call));
}

Reply MapPicture(const HttpCall& call) {
  const auto players = [&](const Slab& slab) { return PaintCrowd(slab, PlayersIn(call, slab)); };
  const Image image = ShowsPlayers(call) ? players(SlabOf(call))
                                         : DrawMap(call.world, LayerOf(call),
                                                   call.Get<v1::MapQuery>(), WindowOf(call));
  return HttpResponse{.content_type = "image/png", .body = EncodePng(image, PngEffort::kQuick)};
}

Reply MapNumbers(const HttpCall& call) {
  const auto players = [&](const Slab& slab) { return MeasureCrowd(slab, PlayersIn(call, slab)); };
  return call.Json(ShowsPlayers(call) ? players(SlabOf(call))
                                      : MapValues(call.world, LayerOf(call),
                                                  call.Get<v1::MapQuery>(), WindowOf(call)));
}

Reply ReadEdits(const HttpCall& call) {
  const auto& query = call.Get<v1::LogQuery>();
  CheckEpoch(call.world, query.history_epoch());
  CheckPlaceInLog(call.world, {query.after_sequence(), query.after_time_ms()});
  v1::LogPage page = call.world.edits()->ReadLog(query.after_sequence(), kLogPageBytes);
  v1::LogAnswer answer;
  answer.mutable_records()->Swap(page.mutable_records());
  answer.set_last_sequence(query.after_sequence() + answer.records_size());
  answer.set_last_time_ms(answer.records().empty() ? query.after_time_ms()
                                                   : answer.records().rbegin()->time_ms());
  answer.set_head_sequence(call.world.head());
  answer.set_history_epoch(call.world.info().history_epoch());
  return call.Json(std::move(answer));
}

Reply MakeEdits(const HttpCall& call) {
  v1::EditBatch batch;
  ParseBody(call.request.body, batch);
  // A token names its own player, so another name is that of the one whom it acts for.
  if (const std::string& player = call.Get<v1::Author>().player();
      !call.access.anonymous() && batch.player().empty() && player != call.access.player) {
    batch.set_player(player);
  }
  return batch;
}

Reply Stream(const HttpCall& call) {
  if (call.request.asks_for_websocket && call.request.Header("sec-websocket-version") == "13" &&
      !call.request.Header("sec-websocket-key").empty()) {
    return HttpResponse{.status = HttpResponse::kSwitchToStream, .caller = call.caller};
  }
  HttpResponse refusal =
      ErrorResponse(Error(ErrorCode::kProtocol, "open this as a WebSocket, of version 13"), 426);
  refusal.headers.insert(refusal.headers.end(),
                         {{"Upgrade", "websocket"}, {"Sec-WebSocket-Version", "13"}});
  return refusal;
}

std::vector<HttpRoute> MakeRoutes() {
  using Message = v1::ClientMessage;
  const std::vector<MessageType> tile = {v1::MapTile::descriptor(), v1::MapQuery::descriptor()};
  std::vector<std::string> region = {"from", "to", "centre", "radius_ly"};
  for (int i = 0; i < v1::Filter::descriptor()->field_count(); ++i)
    region.emplace_back(v1::Filter::descriptor()->field(i)->name());
  return {
      {.name = "info",
       .path = "/v1/info",
       .summary = "The world: its id, spawn, limits and tiers.",
       .example = "/v1/info",
       .gives = v1::WorldInfo::descriptor(),
       .handle =
           [](const HttpCall& call) {
             return call.Json(DescribeFor(call.access, call.world, call.world.Describe()));
           }},
      {.name = "access",
       .path = "/v1/access",
       .summary = "Who the sender is taken to be, and what it may do.",
       .example = "/v1/access",
       .gives = v1::Access::descriptor(),
       .tagged = false,
       .lane = kAtOnce,
       .handle = [](const HttpCall& call) { return call.Json(ToProto(call.access)); }},
      {.name = "stars",
       .kind = "stars",
       .path = "/v1/stars",
       .summary = "The stars in a box (from, to) or a sphere (centre, radius_ly).",
       .example = "/v1/stars?from=0,26000,0&to=30,26030,30",
       .takes = {v1::StarsQuery::descriptor(), v1::Paging::descriptor()},
       .hidden = {"with_names"},
       .gives = v1::StarsAnswer::descriptor(),
       .handle = Stars},
      Listing(&Message::mutable_features,
              {.name = "features",
               .kind = "features",
               .path = "/v1/features",
               .summary = "The clouds, clusters and other features in a box or a sphere, or sites "
                          "of given kinds.",
               .example = "/v1/features?centre=0,26000,0&radius_ly=1500"}),
      Listing(&Message::mutable_galaxies, {.name = "galaxies",
                                           .kind = "galaxies",
                                           .path = "/v1/galaxies",
                                           .summary = "The galaxies in a box or a sphere.",
                                           .example = "/v1/galaxies?centre=0,0,0&radius_ly=1e7"}),
      Listing(&Message::mutable_lookup,
              {.name = "find",
               .kind = "lookup",
               .path = "/v1/find",
               .summary = "The object with an id, or those with a name."}),
      {.name = "objects",
       .kind = "objects",
       .path = "/v1/objects",
       .summary = "What edits have created or given an owner, by owner, kind, container, system or "
                  "planet.",
       .example = "/v1/objects?limit=10",
       .takes = {v1::ListQuery::descriptor(), v1::Paging::descriptor()},
       .hidden = {"count", "after"},
       .gives = v1::ObjectsAnswer::descriptor(),
       .handle = Objects},
      Listing(&Message::mutable_nearest,
              {.name = "nearest",
               .kind = "nearest",
               .path = "/v1/nearest",
               .summary = "The objects nearest to a place that match a filter, nearest first.",
               .example = "/v1/nearest?position=0,26000,0&spectral_types=G"}),
      Listing(&Message::mutable_sky,
              {.name = "sky",
               .kind = "sky",
               .path = "/v1/sky",
               .summary = "The stars that can be seen from a place, brightest first.",
               .example = "/v1/sky?position=0,26000,0&magnitude=2",
               .required = {"position"}}),
      {.name = "route",
       .kind = "route",
       .path = "/v1/route",
       .summary = "A way from one star to another in jumps of at most jump_ly.",
       .takes = {v1::RouteQuery::descriptor()},
       .required = {"from", "to", "jump_ly"},
       .gives = v1::Route::descriptor(),
       .handle = FindRoute},
      {.name = "system",
       .kind = "scan",
       .path = "/v1/system",
       .summary = "One star's planets, moons and belts; with no id, the spawn's.",
       .example = "/v1/system",
       .takes = {v1::ScanQuery::descriptor()},
       .hidden = region,
       .gives = v1::System::descriptor(),
       .handle = [](const HttpCall& call) { return call.Json(OneSystem(call)); }},
      {.name = "systemPicture",
       .kind = "scan",
       .path = "/v1/system.png",
       .summary = "The same system as a chart.",
       .example = "/v1/system.png",
       .takes = {v1::ScanQuery::descriptor()},
       .hidden = region,
       .media_type = "image/png",
       .lane = Lane::kMap,
       .handle = SystemPicture},
      {.name = "systems",
       .kind = "scan",
       .path = "/v1/systems",
       .summary = "The systems whose stars are in a box or a sphere, and that match any filter.",
       .example = "/v1/systems?centre=0,26000,0&radius_ly=10",
       .takes = {v1::ScanQuery::descriptor(), v1::Paging::descriptor()},
       .hidden = {"id"},
       .gives = v1::SystemsAnswer::descriptor(),
       .handle = Systems},
      {.name = "mapPicture",
       .kind = "maps",
       .path = "/v1/maps/{layer}/{z}/{x}/{y}.png",
       .summary = "A map tile of 256 by 256 pixels, for Leaflet or OpenLayers.",
       .example = "/v1/maps/colour/0/0/0.png",
       .takes = tile,
       .media_type = "image/png",
       .is_live = ShowsPlayers,
       .lane = Lane::kMap,
       .handle = MapPicture},
      {.name = "mapNumbers",
       .kind = "maps",
       .path = "/v1/maps/{layer}/{z}/{x}/{y}.json",
       .summary = "The same tile as numbers.",
       .example = "/v1/maps/density/0/0/0.json",
       .takes = tile,
       .gives = v1::MapValues::descriptor(),
       .is_live = ShowsPlayers,
       .lane = Lane::kMap,
       .handle = MapNumbers},
      {.name = "readEdits",
       .kind = "follow",
       .path = "/v1/edits",
       .summary = "The log of edits, from a sequence number on.",
       .example = "/v1/edits?after_sequence=0",
       .takes = {v1::LogQuery::descriptor()},
       .gives = v1::LogAnswer::descriptor(),
       .handle = ReadEdits},
      {.name = "makeEdits",
       .kind = "edit",
       .method = "POST",
       .path = "/v1/edits",
       .summary = "Applies a batch of edits, all or none, and answers once it is on disk.",
       .takes = {v1::Author::descriptor()},
       .body = v1::EditBatch::descriptor(),
       .gives = v1::EditAck::descriptor(),
       .lane = Lane::kEdit,
       .handle = MakeEdits},
      {.name = "stream",
       .open = true,
       .path = "/v1/stream",
       .summary = "The game stream as a WebSocket, with one envelope in each binary frame.",
       .tagged = false,
       .lane = kAtOnce,
       .handle = Stream},
  };
}

}  // namespace

const std::vector<HttpRoute>& Routes() {
  static const std::vector<HttpRoute> kRoutes = [] {
    std::vector<HttpRoute> routes = ServiceRoutes();
    std::ranges::move(MakeRoutes(), std::back_inserter(routes));
    std::vector<HttpRoute> surfaces = SurfaceRoutes();
    std::ranges::move(GlobeRoutes(), std::back_inserter(surfaces));
    routes.insert(std::ranges::find(routes, "readEdits", &HttpRoute::name), surfaces.begin(),
                  surfaces.end());
    routes.push_back(LocateRoute());
    routes.push_back(CatalogueRoute());
    std::ranges::move(BanRoutes(), std::back_inserter(routes));
    return routes;
  }();
  return kRoutes;
}

}  // namespace farfield
