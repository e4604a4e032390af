#pragma once

// The first layer: height and climate as smooth functions of place, periodic from east to west.

#include <span>

#include "generate/terrain/samples.h"
#include "generate/terrain/tiles.h"

namespace farfield::surface {

// Places in tiles, at which a tile's own values are at its whole numbers. x is inside the map.
struct Spots {
  // x may be anything, and y is held between the poles.
  static Spots Of(std::span<const Point> tiles, int width);
  static Spots Of(const Window& window, int width);

  void Add(float east, float south) {
    x.Reserve(count + 1)[count] = east;
    y.Reserve(count + 1)[count] = south;
    ++count;
  }

  size_t count = 0;
  Column<float> x, y;
};

class Fields {
 public:
  // How far past the map's edge PastEdge reaches, in turns of the planet.
  static constexpr float kOverhang = 0.04F;

  explicit Fields(int width) : width_(width) {}
  virtual ~Fields() = default;

  Samples At(std::span<const Point> tiles) const { return Sample(Spots::Of(tiles, width_)); }
  virtual Samples Sample(const Spots& spots) const = 0;
  // For the polar caps, which blend these two. The second is a disc, in the stereographic
  // projection whose scale is the map's at its rim. Its centre is at (1/4, 1/4) of a turn for the
  // north, and (3/4, 1/4) for the south.
  virtual Samples PastEdge(Spots spots) const = 0;
  virtual Samples OnCap(bool south, const Spots& spots) const = 0;

  int width() const { return width_; }
  virtual bool has_sea() const = 0;
  virtual size_t Bytes() const = 0;

 private:
  int width_;
};

// A cap's rim is 1 / (2 pi) of a turn from its centre. Multiply by this for the tangent of half the
// angle from the pole: e^(-pi / 2) at the rim.
inline constexpr double kCapScale = 0.20787957635076193 * 6.283185307179586;

}  // namespace farfield::surface
