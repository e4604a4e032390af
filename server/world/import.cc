#include "world/import.h"

#include <boost/algorithm/string/erase.hpp>
#include <map>

#include "core/hash.h"
#include "core/text.h"
#include "edits/limits.h"
#include "edits/validate.h"
#include "wire/convert.h"
#include "world/star_listing.h"

namespace farfield {
namespace {

// The same name always gives the same id, so that a file can be imported again over itself.
std::string IdFromName(const std::string& name) {
  constexpr size_t kLongest = 64;
  std::string id = "o-";
  std::string letters = Lowered(name);
  for (const char* apostrophe : {"'", "\u2019"}) boost::erase_all(letters, apostrophe);
  for (const char c : letters) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == ' ';
    id += plain ? std::string(1, c == ' ' ? '-' : c)
                : fmt::format("_{:02x}", static_cast<uint8_t>(c));
  }
  if (id.size() <= kLongest) return id;
  return fmt::format("{}_{:016x}", id.substr(0, kLongest), Hash(0, std::string_view(id)));
}

class Importer {
 public:
  Importer(const World& world, const ImportOptions& options) : world_(world), options_(options) {}

  void Add(const NewStar& star) {
    const std::string id = star.id.empty() ? IdFromName(star.create.name()) : star.id;
    Position position = options_.origin;
    for (int axis = 0; axis < 3; ++axis) position[axis] += star.offset[axis];
    v1::EditBatch alone;
    alone.set_edit_id("import");
    v1::Edit& edit = *alone.add_edits();
    edit.set_target(id);
    SetPosition(position, *(*edit.mutable_create() = star.create).mutable_position());
    ValidateAndNormalize(world_.cosmos(), "", alone);

    if (const auto [earlier, is_new] = sources_.emplace(id, star.source); !is_new) {
      throw Error(ErrorCode::kInvalidArgument, "{} would get the id {}, which is taken by {}",
                  Quoted(star.create.name()), id, earlier->second);
    }
    if (const std::optional<v1::Object> old = world_.Find(id)) {
      if (!options_.replace) {
        throw Error(ErrorCode::kConflict,
                    "{} is in the world already: give --replace to replace it", id);
      }
      Destroy(*old);
      ++plan_.replaced;
    }
    Clear(position,
          options_.clearance_ly.value_or(world_.cosmos().settings().stars.min_distance_ly));
    Append(std::move(edit));
    plan_.created.push_back(id);
  }

  void Clear(const Position& centre, double radius_ly) {
    if (radius_ly == 0) return;
    v1::StarsQuery query;
    SetPosition(centre, *query.mutable_centre());
    query.set_radius_ly(radius_ly);
    for (StarListing listing(world_, query, 10.0 * kMaxBatchEdits); !listing.done();) {
      const v1::StarPage page = listing.Next();
      for (int row = 0; row < page.stars().x_size(); ++row)
        ClearStar(StarAt(world_.info(), PositionOf(page.corner()), page.stars(), row));
      for (const v1::Object& star : page.objects()) {
        if (ParseSectorId(kStarIdPrefix, star.id())) ClearStar(star);
      }
    }
  }

  ImportPlan Finish() && { return std::move(plan_); }

 private:
  void ClearStar(const v1::Object& star) {
    if (!sources_.emplace(star.id(), "").second) return;
    Destroy(star);
    plan_.cleared.push_back(star.id());
  }

  void Destroy(const v1::Object& star) {
    // An imported star has a revision from the start, so only its game's marks count.
    const bool edited = ParseSectorId(kStarIdPrefix, star.id())
                            ? star.revision() > 0
                            : !star.owner().empty() || !star.properties().empty();
    if (!options_.force &&
        (edited || (world_.edits() && world_.edits()->HasEditsWithin(star.id())))) {
      throw Error(ErrorCode::kConflict,
                  "{} would be destroyed, and players have edited it or its system: give --force "
                  "to destroy it all the same",
                  star.id());
    }
    v1::Edit edit;
    edit.set_target(star.id());
    edit.set_expected_revision(star.revision());
    edit.mutable_destroy();
    Append(std::move(edit));
  }

  void Append(v1::Edit edit) {
    if (plan_.batch.edits_size() == kMaxBatchEdits) {
      throw Error(ErrorCode::kTooLarge,
                  "one import may create, replace and clear {} stars in all: split the file, or "
                  "clear less",
                  kMaxBatchEdits);
    }
    *plan_.batch.add_edits() = std::move(edit);
  }

  const World& world_;
  const ImportOptions& options_;
  // Of each star that the batch touches, by id.
  std::map<std::string, std::string> sources_;
  ImportPlan plan_;
};

}  // namespace

ImportPlan PlanImport(const World& world, const std::vector<NewStar>& stars,
                      const ImportOptions& options) {
  Importer importer(world, options);
  importer.Clear(options.origin, options.clear_radius_ly);
  for (const NewStar& star : stars) {
    try {
      importer.Add(star);
    } catch (const Error& error) {
      throw Error(error.code(), "{}: {}", star.source, error.what());
    }
  }
  return std::move(importer).Finish();
}

}  // namespace farfield
