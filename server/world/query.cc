#include "world/query.h"

#include "core/error.h"
#include "world/star_listing.h"

namespace farfield {
namespace {

class StarPages : public Query {
 public:
  StarPages(const World& world, const v1::StarsQuery& query, double max_stars)
      : listing_(world, query, max_stars) {}

  bool Next(v1::ServerMessage& answer) override {
    *answer.mutable_star_page() = listing_.Next();
    return !listing_.done();
  }

 private:
  StarListing listing_;
};

class ObjectPages : public Query {
 public:
  explicit ObjectPages(std::vector<v1::Object> objects) : objects_(std::move(objects)) {}

  bool Next(v1::ServerMessage& answer) override {
    constexpr size_t kPageBytes = size_t{256} << 10;
    v1::ObjectList& page = *answer.mutable_objects();
    for (size_t bytes = 0; next_ < objects_.size() && bytes < kPageBytes; ++next_) {
      bytes += objects_[next_].ByteSizeLong();
      *page.add_objects() = std::move(objects_[next_]);
    }
    page.set_more(next_ < objects_.size());
    return page.more();
  }

 private:
  std::vector<v1::Object> objects_;
  size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Query> StartQuery(const World& world, const v1::ClientMessage& question,
                                  double max_stars) {
  switch (question.body_case()) {
    case v1::ClientMessage::kStars:
      return std::make_unique<StarPages>(world, question.stars(), max_stars);
    case v1::ClientMessage::kLookup:
      return std::make_unique<ObjectPages>(world.Find(question.lookup()));
    default:
      throw Error(ErrorCode::kUnsupported, "this server does not know that kind of message");
  }
}

}  // namespace farfield
