#include "world/namesakes.h"

#include "core/meter.h"
#include "store/indexes.h"
#include "text/matching.h"
#include "wire/convert.h"
#include "wire/surfaces.h"
#include "wire/systems.h"
#include "world/edited_systems.h"
#include "world/systems.h"

namespace farfield {
namespace {

// "B IIIa" and "Comet 1" have two words, and no body has more. A site adds its title and a number.
int MostDesignationWords(const Game& game) {
  ptrdiff_t most = 0;
  for (const auto& [rule, chooser] : game.orbiters())
    most = std::max(most, 2 + std::ranges::count(rule->title, ' '));
  return 2 + static_cast<int>(most);
}

constexpr size_t kReadAtOnce = 32;

}  // namespace

Namesakes::Namesakes(const World& world, std::string_view name, ObjectTest counts)
    : world_(world), name_(Folded(name)), counts_(std::move(counts)) {}

std::optional<v1::Object> Namesakes::Next() {
  while (living_.empty() && Search()) Meter::Check();
  std::deque<v1::Object>& ready = any_living_ ? living_ : destroyed_;
  if (ready.empty()) return std::nullopt;
  v1::Object next = std::move(ready.front());
  ready.pop_front();
  return next;
}

bool Namesakes::Search() {
  if (stem_.empty() || dropped_words_ > MostDesignationWords(world_.generator().game()))
    return false;
  if (const auto generated = after_.empty() ? world_.generated().FindNamed(stem_) : std::nullopt) {
    if (dropped_words_ > 0) {
      OfferBodies(*generated);
    } else {
      Offer(world_.Find(generated->id()).value_or(*generated));
    }
  }
  std::vector<v1::Object> named;
  if (world_.edits()) named = world_.edits()->FindByName(stem_, kReadAtOnce, after_);
  for (const v1::Object& object : named) {
    // A star is also listed under the names in its design.
    if (Folded(object.name()) == name_) OfferNamed(object);
    if (dropped_words_ > 0 || object.has_design()) OfferBodies(object);
  }
  if (named.size() == kReadAtOnce) {
    after_ = named.back().id();
    return true;
  }
  after_.clear();
  ++dropped_words_;
  stem_.resize(stem_.rfind(' ') == std::string::npos ? 0 : stem_.rfind(' '));
  return true;
}

void Namesakes::OfferNamed(v1::Object object) {
  // A body is gone with its star, and what is on a surface with its planet.
  object = FindBodyWithId(world_, object.id()).value_or(object);
  if (IsCreatedId(object.id()) && object.x().empty()) CopyPosition(world_.HostOf(object), object);
  const std::optional<SurfaceId> on = SplitSurfaceId(object.id());
  if (const std::optional<v1::Object> planet = on ? world_.Find(on->planet) : std::nullopt) {
    CopyPosition(*planet, object);
    if (planet->gone()) object.set_gone(true);
  }
  world_.generated().Complete(object);
  Offer(std::move(object));
}

void Namesakes::OfferBodies(const v1::Object& star) {
  if (star.kind() != kStarKind) return;
  const v1::System system = DescribeSystem(world_.generated(), star);
  for (const BodyList* list : BodyLists(system)) {
    for (const v1::Body& body : *list) {
      if (body.id() == star.id() || Folded(body.name()) != name_) continue;
      if (auto found = world_.Find(body.id())) Offer(std::move(*found));
    }
  }
}

void Namesakes::Offer(v1::Object object) {
  if ((counts_ && !counts_(object)) || !offered_.insert(object.id()).second) return;
  any_living_ |= !object.gone();
  if (!object.gone()) {
    living_.push_back(std::move(object));
  } else if (!any_living_) {
    destroyed_.push_back(std::move(object));
  }
}

}  // namespace farfield
