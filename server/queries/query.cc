#include "queries/query.h"

#include <set>

#include "core/error.h"
#include "queries/kinds.h"
#include "queries/object_listing.h"
#include "queries/scan.h"
#include "queries/searches.h"
#include "queries/star_listing.h"
#include "world/globe.h"
#include "world/surface.h"

namespace farfield {
namespace {

constexpr size_t kAnswerPageBytes = size_t{256} << 10;

class StarPages : public Query {
 public:
  StarPages(const World& world, const v1::StarsQuery& query, const Scope& scope)
      : listing_(world, query, scope) {}

  bool Next(v1::ServerMessage& answer) override {
    *answer.mutable_star_page() = listing_.Next();
    return !listing_.done();
  }

 private:
  StarListing listing_;
};

class ObjectPages : public Query {
 public:
  explicit ObjectPages(ObjectSource source, std::string notice = "")
      : source_(std::move(source)), next_(source_()), notice_(std::move(notice)) {}
  ObjectPages(std::vector<v1::Object> objects, std::string notice)
      : ObjectPages(
            [list = std::move(objects), at = size_t{0}]() mutable {
              return at < list.size() ? std::optional(std::move(list[at++])) : std::nullopt;
            },
            std::move(notice)) {}

  bool Next(v1::ServerMessage& answer) override {
    v1::ObjectList& page = *answer.mutable_objects();
    for (size_t bytes = 0; next_ && bytes < kAnswerPageBytes; next_ = source_()) {
      bytes += next_->ByteSizeLong();
      *page.add_objects() = std::move(*next_);
    }
    page.set_more(next_.has_value());
    page.set_notice(std::exchange(notice_, ""));
    return page.more();
  }

 private:
  ObjectSource source_;
  std::optional<v1::Object> next_;
  std::string notice_;
};

class ListedPages : public Query {
 public:
  ListedPages(const World& world, const v1::ListQuery& query, const Scope& scope)
      : listing_(world, query, scope) {}

  bool Next(v1::ServerMessage& answer) override {
    return (*answer.mutable_objects() = listing_.Next(kAnswerPageBytes)).more();
  }

 private:
  ObjectListing listing_;
};

class RoutePage : public Query {
 public:
  explicit RoutePage(v1::Route route) : route_(std::move(route)) {}

  bool Next(v1::ServerMessage& answer) override {
    *answer.mutable_route() = std::move(route_);
    return false;
  }

 private:
  v1::Route route_;
};

class SystemPages : public Query {
 public:
  SystemPages(const World& world, const v1::ScanQuery& query, const Scope& scope)
      : scan_(world, query, scope) {}

  bool Next(v1::ServerMessage& answer) override {
    *answer.mutable_systems() = scan_.Next();
    return !scan_.done();
  }

 private:
  Scan scan_;
};

class SurfacePage : public Query {
 public:
  explicit SurfacePage(v1::Surface surface) : surface_(std::move(surface)) {}

  bool Next(v1::ServerMessage& answer) override {
    *answer.mutable_surface() = std::move(surface_);
    return false;
  }

 private:
  v1::Surface surface_;
};

// It holds no planet between pages, so a client that stops reading keeps none in memory.
class SettlementPages : public Query {
 public:
  SettlementPages(const World& world, const v1::SettlementsQuery& query, const Scope& scope)
      : world_(world),
        found_(FindSurface(world, scope.PlanetOf(world, PlanetIn(query)))),
        indexes_(Surface(world, found_).FindSettlements(query)),
        brief_(query.brief()) {}

  bool Next(v1::ServerMessage& answer) override {
    const Surface surface(world_, found_);
    v1::SettlementList& page = *answer.mutable_settlements();
    for (size_t bytes = 0; next_ < indexes_.size() && bytes < kAnswerPageBytes; ++next_)
      bytes +=
          (*page.add_settlements() = surface.SettlementAt(indexes_[next_], brief_)).ByteSizeLong();
    page.set_more(next_ < indexes_.size());
    return page.more();
  }

 private:
  const World& world_;
  const FoundSurface found_;
  const std::vector<size_t> indexes_;
  const bool brief_;
  size_t next_ = 0;
};

class GlobePages : public Query {
 public:
  GlobePages(const World& world, const v1::GlobeQuery& query, const Scope& scope)
      : globe_(world, scope.PlanetOf(world, query.planet())), description_(globe_.description()) {
    constexpr int kMostPatchesNamed = 256;
    if (query.patches_size() > kMostPatchesNamed)
      throw Error(ErrorCode::kTooLarge, "a query may name up to {} patches", kMostPatchesNamed);
    std::set<PatchAddress> spared;
    for (const v1::PatchKey& key : query.patches()) {
      if (spared.insert(AddressOf(key)).second) due_.push_back(AddressOf(key));
    }
    if (!query.has_viewer()) return;
    for (const v1::PatchKey& key : query.held()) spared.insert(AddressOf(key));
    for (const PatchAddress& address : globe_.PatchesFor(query.viewer())) {
      *description_->add_wanted() = ToProto(address);
      if (!spared.contains(address)) due_.push_back(address);
    }
  }

  bool Next(v1::ServerMessage& answer) override {
    constexpr int kPatchesInPage = 4;
    v1::GlobePage& page = *answer.mutable_globe();
    if (description_) *page.mutable_globe() = *std::exchange(description_, std::nullopt);
    while (next_ < due_.size() && page.patches_size() < kPatchesInPage)
      *page.add_patches() = globe_.Patch(due_[next_++]);
    page.set_more(next_ < due_.size());
    return page.more();
  }

 private:
  const Globe globe_;
  // Until it is sent.
  std::optional<v1::Globe> description_;
  std::vector<PatchAddress> due_;
  size_t next_ = 0;
};

// With what is outside the fence left out.
ObjectSource Fenced(const Scope& scope, ObjectSource source) {
  return [scope, source = std::move(source)] {
    std::optional<v1::Object> object = source();
    while (object && !scope.Holds(*object)) object = source();
    return object;
  };
}

ObjectSource Structures(const World& world, v1::ObjectsQuery query, const Scope& scope,
                        decltype(ListFeatures) list) {
  if (scope.fence) {
    if (const Region region = scope.Narrowed(Region::Of(world.info(), query)); !region.round()) {
      SetPosition(region.box().low, *query.mutable_from());
      SetPosition(region.box().high, *query.mutable_to());
    }
  }
  return Fenced(scope, list(world, query, scope.max_stars));
}

}  // namespace

std::unique_ptr<Query> StartQuery(const World& world, const v1::ClientMessage& question,
                                  const Scope& scope) {
  switch (question.body_case()) {
    case v1::ClientMessage::kStars:
      return std::make_unique<StarPages>(world, question.stars(), scope);
    case v1::ClientMessage::kLookup:
      return std::make_unique<ObjectPages>(scope.Find(world, question.lookup()));
    case v1::ClientMessage::kFeatures:
      return std::make_unique<ObjectPages>(
          Structures(world, question.features(), scope, ListFeatures));
    case v1::ClientMessage::kGalaxies:
      return std::make_unique<ObjectPages>(
          Structures(world, question.galaxies(), scope, ListGalaxies));
    case v1::ClientMessage::kNearest: {
      std::vector<v1::Object> found = FindNearest(world, question.nearest(), scope);
      // The notice would tell of what is outside a fence.
      return std::make_unique<ObjectPages>(
          std::move(found), scope.fence ? "" : NoticeOfKinds(world, question.nearest().filter()));
    }
    case v1::ClientMessage::kSky:
      scope.CheckViewpoint(Viewpoint(world.info(), question.sky()));
      return std::make_unique<ObjectPages>(
          Fenced(scope, ListSky(world, question.sky(), scope.max_stars)));
    case v1::ClientMessage::kRoute:
      return std::make_unique<RoutePage>(PlanRoute(world, question.route(), scope));
    case v1::ClientMessage::kScan:
      return std::make_unique<SystemPages>(world, question.scan(), scope);
    case v1::ClientMessage::kSurface:
      return std::make_unique<SurfacePage>(
          Surface(world, scope.PlanetOf(world, question.surface().planet())).Describe());
    case v1::ClientMessage::kSettlements:
      return std::make_unique<SettlementPages>(world, question.settlements(), scope);
    case v1::ClientMessage::kGlobe:
      return std::make_unique<GlobePages>(world, question.globe(), scope);
    case v1::ClientMessage::kObjects:
      return std::make_unique<ListedPages>(world, question.objects(), scope);
    default:
      throw Error(ErrorCode::kUnsupported, "this server does not know that kind of message");
  }
}

}  // namespace farfield
