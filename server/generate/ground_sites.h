#pragma once

// A game's sites on the ground of one planet. They change no tile, and each kind rolls dice of its
// own, so a revision of the galaxy can add them to a planet that has edits.

#include <optional>
#include <string>
#include <vector>

#include "generate/generator.h"
#include "generate/surfaces.h"

namespace farfield {

struct GroundSite {
  // What follows its planet's id and a dot in its own, such as "t1204_388_ruin".
  std::string Suffix() const;
  std::string Name() const;
  surface::Rect Area() const { return {corner.x, corner.y, rule->size, rule->size}; }

  const SiteRule* rule;
  surface::Point corner;
  // For its properties.
  uint64_t seed;
};

class GroundSites {
 public:
  // Each square of this many tiles is drawn alone, and holds its sites whole.
  static constexpr int kPlot = 64;

  // It is quick, and needs no surface to be made. `generator` must outlive it; `character` is the
  // surface's, or null.
  GroundSites(const Generator& generator, std::string_view planet, const SurfaceBasis& basis,
              const surface::Character* character);

  // Leaves out the other kinds.
  void Keep(const std::function<bool(const SiteRule&)>& wanted);
  // False if the planet alone rules them all out.
  bool any() const { return !kinds_.empty(); }
  // How many tiles it looks at in a plot.
  double DrawsInPlot() const;

  // The plot is given by any of its tiles, with x inside the map.
  std::vector<GroundSite> In(const surface::Planet& planet, surface::Point plot) const;
  std::optional<GroundSite> WithSuffix(const surface::Planet& planet,
                                       std::string_view suffix) const;

 private:
  struct Kind {
    const SiteRule* rule;
    uint64_t seed;
    surface::TileFilter where;
  };

  static void Scatter(const Kind& kind, const surface::Planet& planet, surface::Point corner,
                      std::vector<GroundSite>& sites);

  std::vector<Kind> kinds_;
};

}  // namespace farfield
