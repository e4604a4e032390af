#include "draw/space/body_art.h"

#include <stb/stb_perlin.h>

#include "core/interpolate.h"

namespace farfield {
namespace {

constexpr Colour kWhite = {1, 1, 1};
// How far rings are opened towards the viewer.
constexpr float kRingAspect = 0.3F;

// A point on the unit sphere, with z towards the viewer and y along the body's axis.
struct Spot {
  float x, y, z;
};

// One body's own noise and whims.
class Pattern {
 public:
  explicit Pattern(uint64_t seed) : seed_(seed) {}

  // In [0, 1]. `which` is from 0 to 7.
  float Whim(int which) const { return static_cast<float>(seed_ >> 8 * which & 255) / 255; }

  // Mostly within 0.5 of zero. `stretch` draws it out along the parallels.
  float Noise(Spot spot, float scale, int layer, float stretch = 1) const {
    return stb_perlin_fbm_noise3(spot.x * scale / stretch + 61 * Whim(0) + 17.3F * layer,
                                 spot.y * scale + 61 * Whim(1),
                                 spot.z * scale / stretch + 61 * Whim(2), 2.1F, 0.5F, 4);
  }

  // 1 along a net of winding lines, and 0 away from them.
  float Cracks(Spot spot, float scale, float width) const {
    const float ridge = stb_perlin_noise3(spot.x * scale + 61 * Whim(5),
                                          spot.y * scale + 61 * Whim(6), spot.z * scale, 0, 0, 0);
    return Ease(width, 0, std::abs(ridge + 0.2F * Noise(spot, 3, 4)));
  }

 private:
  uint64_t seed_;
};

struct Palette {
  uint32_t dark, light;

  Colour At(float noise) const {
    return Blend(Colour::Hex(dark), Colour::Hex(light), 0.5F + noise);
  }
};

template <size_t kCount>
Palette Pick(const std::array<Palette, kCount>& palettes, const Pattern& pattern) {
  return palettes[static_cast<size_t>(pattern.Whim(3) * (kCount - 0.01F))];
}

Palette CloudPalette(const Body& world, const Pattern& pattern) {
  if (world.temperature_k > 900) return {0x4a1626, 0xe0703a};
  if (world.kind == BodyKind::kSubNeptune) {
    return world.temperature_k > 450
               ? Pick<2>({{{0x8a6a7c, 0xdcc0b4}, {0x77689c, 0xcdbce0}}}, pattern)
               : Pick<3>({{{0x4d8f96, 0xb4dcd0}, {0x6684b0, 0xc4d6ea}, {0x6f9484, 0xd2e0bc}}},
                         pattern);
  }
  if (world.kind == BodyKind::kIceGiant) {
    return Pick<3>({{{0x2448b8, 0x6c9cf0}, {0x58aec8, 0xb8ecf0}, {0x2c78b0, 0x86cce4}}}, pattern);
  }
  // Ammonia clouds give way to water clouds, and then to clear blue air.
  if (world.temperature_k > 350) return {0x243c7c, 0x7c9cd0};
  if (world.temperature_k > 190) return {0xa8a8b4, 0xfaf6ec};
  return Pick<3>({{{0x9a5c38, 0xf4e4c8}, {0xb8965c, 0xf6e8bc}, {0x8c5040, 0xe8c49c}}}, pattern);
}

Colour Clouds(const Body& world, const Pattern& pattern, Spot spot) {
  spot.y += 0.05F * pattern.Noise(spot, 4, 1);
  const float contrast = world.kind == BodyKind::kGasGiant ? 1.3F : 0.7F;
  return CloudPalette(world, pattern).At(contrast * pattern.Noise(spot, 3.4F, 0, 14));
}

Colour LandAndSea(const Body& world, const Pattern& pattern, Spot spot) {
  // Heights are bell-shaped, so the sea must rise ever faster to drown the last land.
  const float flood = 2 * static_cast<float>(world.water_share) - 1;
  const float height = pattern.Noise(spot, 1.6F, 0) - flood * (0.35F + 0.35F * flood * flood);
  const float dryness = pattern.Noise(spot, 2.5F, 1);
  const Colour land = world.life == Life::kComplex
                          ? Palette{0x2a7a34, 0xa8a85c}.At(1.3F * dryness - 0.2F)
                          : Palette{0x7c6448, 0xc4a87c}.At(dryness);
  const Colour sea = Palette{0x12408c, 0x2c84c4}.At(0.3F + 1.6F * height);
  Colour colour = Blend(sea, land, Ease(-0.03F, 0.03F, height));
  const float ice_line = 0.86F + static_cast<float>(world.temperature_k - 288) / 90;
  colour = Blend(colour, kWhite, Ease(0, 0.06F, std::abs(spot.y) + 0.2F * dryness - ice_line));
  return Blend(colour, kWhite, 0.8F * Ease(0.1F, 0.45F, pattern.Noise(spot, 3.5F, 2, 2.2F)));
}

Colour Ground(const Body& world, const Pattern& pattern, Spot spot) {
  if (IsGaseous(world.kind)) return Clouds(world, pattern, spot);
  if (world.kind == BodyKind::kTerran || world.kind == BodyKind::kOcean) {
    return LandAndSea(world, pattern, spot);
  }
  if (world.pressure_bar > 10 ||
      (world.atmosphere == Atmosphere::kMethane && world.pressure_bar > 1)) {
    const Palette haze =
        world.temperature_k > 200 ? Palette{0xc4a060, 0xf8ecc4} : Palette{0xa8b8c0, 0xe8d8a8};
    if (world.kind != BodyKind::kLava) return haze.At(pattern.Noise(spot, 2.4F, 0, 3));
  }
  const float relief = pattern.Noise(spot, 2.2F, 0);
  switch (world.kind) {
    case BodyKind::kDesert:
      return Pick<3>({{{0x94482a, 0xe09c60}, {0xa87c44, 0xf0d49c}, {0x8c5838, 0xdcb080}}}, pattern)
          .At(relief);
    case BodyKind::kIce:
      return Blend(
          Pick<2>({{{0x9cc0dc, 0xf8fcff}, {0xb4b4c0, 0xfcf8f0}}}, pattern).At(relief + 0.1F),
          Colour::Hex(0x5c84ac), 0.45F * pattern.Cracks(spot, 2, 0.09F));
    case BodyKind::kLava:
      return Palette{0x381c18, 0x84503c}.At(relief);
    default:
      return Pick<3>({{{0x58544f, 0xb8b2a8}, {0x5c4c40, 0xb49c84}, {0x50545c, 0xa8acb4}}}, pattern)
          .At(relief);
  }
}

Colour AirColour(const Body& world, const Pattern& pattern) {
  if (IsGaseous(world.kind)) return CloudPalette(world, pattern).At(0.2F);
  if (world.kind == BodyKind::kLava) return Colour::Hex(0xff7030);
  return Colour::Hex(world.water_share > 0.15 ? 0x70b4ff : 0xf0c090);
}

float Roll(const Body& world) { return -0.12F - 0.5F * static_cast<float>(std::sin(world.tilt)); }

// `side` is -1 for the half behind the planet and 1 for the half before it.
void PaintRings(const Body& world, CanvasPoint centre, float radius, float side, Canvas& canvas) {
  if (world.rings_km.Empty()) return;
  const Pattern pattern(world.seed);
  const float outer = PaintedReach(world);
  const auto inner =
      std::max(1.1F, outer * static_cast<float>(world.rings_km.inner / world.rings_km.outer));
  const float cosine = std::cos(Roll(world)), sine = std::sin(Roll(world));
  const Palette palette =
      world.kind == BodyKind::kGasGiant ? Palette{0x9c8664, 0xf0e2c0} : Palette{0x7c8ca0, 0xd8e4f0};
  canvas.Shade(
      centre, {outer * radius + 1, outer * radius + 1}, [&](float dx, float dy, Colour& pixel) {
        const float x = (dx * cosine + dy * sine) / radius;
        const float y = (dy * cosine - dx * sine) / radius / kRingAspect;
        const float distance = std::hypot(x, y);
        if ((y < 0) != (side < 0) || distance < inner - 0.2F || distance > outer + 0.2F) return;
        const float edge = std::hypot(x, y / kRingAspect) / distance / radius;
        const float band = pattern.Noise({0, distance, 0}, 3, 3);
        const float gap =
            std::abs(distance - inner - (outer - inner) * (0.5F + 0.25F * pattern.Whim(4)));
        const float cover = Saturate(std::min(distance - inner, outer - distance) / edge + 0.5F) *
                            (0.35F + 0.65F * Ease(0, 0.04F + edge, gap));
        const float shadow =
            x > 0 && y < 0 ? Ease(0.85F, 1.05F, std::abs(y + 0.6F * x) / 1.17F) : 1;
        pixel =
            Blend(pixel, palette.At(band) * (0.4F + 0.6F * shadow), cover * (0.78F + 0.4F * band));
      });
}

void PaintGlow(CanvasPoint centre, float radius, Colour colour, float strength, Canvas& canvas) {
  const float reach = 2.6F * radius + 46;
  canvas.Shade(centre, {reach, reach}, [&](float dx, float dy, Colour& pixel) {
    const float distance = std::hypot(dx, dy);
    const float out = std::max(distance - radius, 0.0F);
    const float glow = 0.55F * std::exp(-out / (0.14F * radius + 2)) +
                       0.4F * std::exp(-out / (0.6F * radius + 10));
    pixel = pixel + colour * (strength * glow * Ease(reach, 0.5F * reach, distance));
  });
}

void PaintBlackHole(CanvasPoint centre, float radius, Canvas& canvas) {
  const Colour fire = Colour::Hex(0xffa850);
  PaintGlow(centre, radius, fire, 0.6F, canvas);
  canvas.Dot(centre, radius + 1.5F, Colour::Hex(0xfff0d8));
  canvas.Dot(centre, radius, {});
  canvas.Shade(centre, {3.4F * radius, radius}, [&](float dx, float dy, Colour& pixel) {
    const float y = dy + 0.12F * dx;
    if (y < 0 && std::hypot(dx, dy) < radius + 1) return;
    const float distance = std::hypot(dx, y / 0.2F) / radius;
    pixel = Blend(pixel, Blend(fire, kWhite, Ease(2.2F, 1.2F, distance)),
                  Ease(1.1F, 1.4F, distance) * Ease(3.2F, 1.5F, distance));
  });
}

void PaintBeams(CanvasPoint centre, Colour colour, Canvas& canvas) {
  canvas.Shade(centre, {60, 60}, [&](float dx, float dy, Colour& pixel) {
    const float along = std::abs(0.6F * dx - 0.8F * dy);
    const float across = std::abs(0.8F * dx + 0.6F * dy);
    pixel = pixel + colour * (Ease(1.2F + 0.12F * along, 0, across) * Ease(58, 0, along));
  });
}

}  // namespace

Colour StarColour(double temperature_k) {
  // A black body's, made stronger so that the classes can be told apart.
  struct Row {
    double k, r, g, b;
  };
  static constexpr auto kColours = std::to_array<Row>({{500, 0.5, 0.16, 0.36},
                                                       {1600, 0.8, 0.22, 0.16},
                                                       {2800, 1, 0.38, 0.18},
                                                       {3800, 1, 0.56, 0.24},
                                                       {5000, 1, 0.75, 0.38},
                                                       {5900, 1, 0.88, 0.58},
                                                       {7200, 0.92, 0.93, 0.95},
                                                       {10000, 0.68, 0.8, 1},
                                                       {30000, 0.45, 0.6, 1}});
  const Between row(kColours, &Row::k, temperature_k);
  return {static_cast<float>(row(&Row::r)), static_cast<float>(row(&Row::g)),
          static_cast<float>(row(&Row::b))};
}

void PaintStar(const Body& star, CanvasPoint centre, float radius, Canvas& canvas) {
  if (star.kind == BodyKind::kBlackHole) return PaintBlackHole(centre, radius, canvas);
  const Colour colour = StarColour(star.temperature_k);
  const bool brown = star.kind == BodyKind::kBrownDwarf;
  if (star.kind == BodyKind::kNeutronStar) PaintBeams(centre, colour, canvas);
  PaintGlow(centre, radius, colour, brown ? 0.4F : 1, canvas);
  const Pattern pattern(star.seed);
  const float heat = Ease(1500, 6000, static_cast<float>(star.temperature_k));
  canvas.Shade(centre, {radius + 1, radius + 1}, [&](float dx, float dy, Colour& pixel) {
    const float distance = std::hypot(dx, dy) / radius;
    const Spot spot = {dx / radius, dy / radius, std::sqrt(Saturate(1 - distance * distance))};
    const float grain = brown ? pattern.Noise(spot, 3.5F, 0, 10) : pattern.Noise(spot, 6, 0);
    const Colour face = brown ? colour * (0.55F + 0.45F * spot.z + 0.45F * grain)
                              : Blend(colour, {1, 0.8F + 0.2F * heat, 0.5F + 0.48F * heat},
                                      0.15F + spot.z * (0.55F + 0.35F * heat) + 0.2F * grain);
    pixel = Blend(pixel, face, (1 - distance) * radius + 0.5F);
  });
}

float PaintedReach(const Body& world) {
  const double reach = world.rings_km.outer / (world.radius_earth * kEarthRadiusKm);
  return world.rings_km.Empty() ? 1 : std::clamp(static_cast<float>(reach), 1.4F, 2.3F);
}

void PaintWorld(const Body& world, CanvasPoint centre, float radius, Canvas& canvas) {
  const Pattern pattern(world.seed);
  const Colour air = AirColour(world, pattern);
  const float haze =
      IsGaseous(world.kind) ? 0.35F : 0.8F * Ease(0, 0.6F, static_cast<float>(world.pressure_bar));
  const float cosine = std::cos(Roll(world)), sine = std::sin(Roll(world));
  PaintRings(world, centre, radius, -1, canvas);
  canvas.Shade(centre, {radius + 8, radius + 8}, [&](float dx, float dy, Colour& pixel) {
    const float x = dx / radius, y = dy / radius;
    const float distance = std::hypot(x, y);
    const float z = std::sqrt(Saturate(1 - distance * distance));
    const float sun = Ease(-0.2F, 0.85F, -0.72F * x - 0.2F * y + 0.66F * z);
    const float height = (distance - 1) * radius;
    pixel = pixel +
            air * (0.6F * haze * sun * std::exp(-std::max(height, 0.0F) / (0.5F + radius / 16)));
    if (height > 0.5F) return;
    const float up = y * cosine - x * sine;
    const Spot spot = {x * cosine + y * sine, 0.96F * up - 0.28F * z, 0.96F * z + 0.28F * up};
    Colour colour = Blend(Ground(world, pattern, spot), air, haze * (1 - z) * (1 - z));
    colour = colour * (0.1F + 0.95F * sun);
    if (world.kind == BodyKind::kLava) {
      const float crack =
          pattern.Cracks(spot, radius < 9 ? 1.2F : 2.2F, radius < 9 ? 0.35F : 0.17F);
      colour = Blend(colour, Palette{0xe03008, 0xffc040}.At(crack - 0.7F), crack);
    }
    pixel = Blend(pixel, colour, 0.5F - height);
  });
  PaintRings(world, centre, radius, 1, canvas);
}

void PaintComet(CanvasPoint head, CanvasPoint star, Canvas& canvas) {
  constexpr float kTail = 64;
  const float distance = std::hypot(head.x - star.x, head.y - star.y);
  const CanvasPoint away = {(head.x - star.x) / distance, (head.y - star.y) / distance};
  canvas.Shade(head, {kTail, kTail}, [&](float dx, float dy, Colour& pixel) {
    const float along = dx * away.x + dy * away.y;
    const float across = std::abs(dx * away.y - dy * away.x);
    const float tail =
        Ease(3 + 0.1F * std::abs(along), 0, across) * Ease(-4, 1, along) * Ease(kTail, -10, along);
    pixel = pixel + Colour::Hex(0x78b8e0) * (0.75F * tail);
  });
  canvas.Dot(head, 1.7F, Colour::Hex(0xe8f8ff));
}

}  // namespace farfield
