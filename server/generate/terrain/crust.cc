// Continents, ranges and scars, at any direction from a planet's centre.

#include "generate/terrain/geology.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/terrain/crust.cc"
#include <hwy/foreach_target.h>

#include "generate/terrain/fields-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

using surface::Geology;
using surface::Scar;

struct Triple {
  HWY_INLINE Triple operator+(const Triple& other) const {
    return {x + other.x, y + other.y, z + other.z};
  }

  Floats x, y, z;
};
template <typename Scale>
HWY_INLINE Triple Scaled(const Triple& a, Scale scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}
HWY_INLINE Triple AllOf(const surface::Direction& a) { return {All(a[0]), All(a[1]), All(a[2])}; }
HWY_INLINE Floats Dot(const Triple& a, const Triple& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE Triple Towards(const Triple& from, const Triple& to, Floats share) {
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
          from.z + (to.z - from.z) * share};
}
// 1 at 0, and 0 from 1 away.
HWY_INLINE Floats Bump(Floats x) { return Smooth(1.F - hn::Abs(x)); }

// Three unrelated noises, each from -1 to 1 with a deviation of about 0.37. The lattice is turned,
// so that no axis is the planet's.
HWY_NOINLINE Triple Noises(const Triple& at, float frequency, uint32_t seed) {
  const Triple p = Scaled(seed & 1 ? at : Triple{at.y, at.z, at.x}, frequency);
  const float shift = static_cast<float>(seed >> 24) / 256;
  const Floats u = p.x * 0.36F + p.y * 0.48F - p.z * 0.8F + shift;
  const Floats v = p.y * 0.6F - p.x * 0.8F + shift * 3;
  const Floats w = p.x * 0.48F + p.y * 0.64F + p.z * 0.6F + shift * 7;
  constexpr std::array<uint32_t, 3> kKeys = {0x9e3779b1, 0x85ebca77, 0xc2b2ae3d};
  const Words corner = AsWords(Truncate(Below(u))) * All(kKeys[0]) +
                       AsWords(Truncate(Below(v))) * All(kKeys[1]) +
                       AsWords(Truncate(Below(w))) * All(kKeys[2]) + All(seed);
  const auto post = [&](uint32_t offset) HWY_ATTR {
    Words bits = corner + All(offset);
    bits = (bits ^ hn::ShiftRight<15>(bits)) * All(kMixSecond);
    bits = (bits ^ hn::ShiftRight<13>(bits)) * All(kMixFirst);
    return Triple{ToFloats(AsInts(bits)), ToFloats(AsInts(hn::ShiftLeft<9>(bits))),
                  ToFloats(AsInts(hn::ShiftLeft<18>(bits)))};
  };
  const Triple share{Smooth(u - Below(u)), Smooth(v - Below(v)), Smooth(w - Below(w))};
  const auto layer = [&](uint32_t offset) HWY_ATTR {
    return Towards(Towards(post(offset), post(offset + kKeys[0]), share.x),
                   Towards(post(offset + kKeys[1]), post(offset + kKeys[1] + kKeys[0]), share.x),
                   share.y);
  };
  return Scaled(Towards(layer(0), layer(kKeys[2]), share.z), 0x1p-31F);
}

HWY_INLINE Triple Octaves(const Triple& at, float frequency, int count, float gain, uint32_t seed) {
  Triple sum = Noises(at, frequency, seed);
  float strength = 1;
  for (int octave = 1; octave < count; ++octave) {
    sum =
        sum + Scaled(Noises(at, frequency *= 2.1F, farfield::Mix(octave, seed)), strength *= gain);
  }
  return sum;
}

struct Plates {
  Floats buoyancy;
  // Along an edge: about 1 where two run into each other, and -1 where they part.
  Floats squeeze;
};

// Every plate that is nearly the nearest has a share, so nothing jumps where three meet.
HWY_INLINE Plates PlatesAt(const Geology& geology, const Triple& at) {
  const Floats zero = All(0.F);
  if (geology.plates.empty()) return {zero, zero};
  Floats nearest = All(-2.F);
  for (const surface::Plate& plate : geology.plates)
    nearest = hn::Max(nearest, Dot(at, AllOf(plate.centre)));
  Triple centre{zero, zero, zero};
  Triple drift = centre;
  Floats weights = zero, buoyancy = zero, wide_weights = zero;
  for (const surface::Plate& plate : geology.plates) {
    const Floats behind = nearest - Dot(at, AllOf(plate.centre));
    const Floats weight = Smooth(1.F - behind * 10.F);
    const Floats wide = Smooth(1.F - behind * 3.5F);
    centre = centre + Scaled(AllOf(plate.centre), weight);
    drift = drift + Scaled(AllOf(plate.drift), weight);
    weights = weights + weight;
    buoyancy = buoyancy + wide * plate.buoyancy;
    wide_weights = wide_weights + wide;
  }
  // Each drifts at right angles to its own centre, so this is 0 inside a plate.
  return {buoyancy / wide_weights, Clamp(Dot(centre, drift) / (weights * weights) * 5.F, -1, 1)};
}

struct Relief {
  Floats land, rise, mineral, volcanic, ejecta;
};

HWY_INLINE Floats Rays(const Scar& scar, const Triple& at, Floats out) {
  const Floats along = Dot(at, AllOf(scar.along));
  const Floats across = Dot(at, AllOf(scar.across));
  const Floats scale = 7.F / hn::Sqrt(along * along + across * across + 1e-9F);
  const Floats ray = Noise(along * scale, across * scale, scar.seed);
  const Floats fading = Clamp(1.F - out * (1 / 6.F), 0, 1);
  return (Clamp(ray * 4.5F + 0.3F, 0, 1) * fading + Smooth(2.2F - out) * 0.55F) *
         Smooth(out * 2.5F - 1.5F) * scar.freshness;
}

// A volcano's ash, which spreads out and thins downwind.
HWY_INLINE Floats Plume(const Scar& scar, const Triple& at, Floats out, Floats wobble) {
  const Floats downwind = Dot(at, AllOf(scar.along)) * (1 / scar.radius);
  const Floats aside = hn::Abs(Dot(at, AllOf(scar.across))) * (1 / scar.radius);
  return Smooth((0.9F + downwind * 0.25F - aside + wobble * 0.5F) * 0.9F) * Smooth(downwind) *
         Smooth(out * 2.F - 1.F) * Clamp(1.F - out * 0.17F, 0, 1) * (scar.freshness * 0.85F);
}

// How much of the land is lifted clear of the sea, to bear a scar.
HWY_INLINE Floats Footing(const Scar& scar, const Triple& at, Floats out, Floats wobble) {
  const Floats aside = hn::Abs(Dot(at, AllOf(scar.across)));
  switch (scar.kind) {
    case Scar::kCanyon:
      return Smooth((0.36F - aside + wobble * 0.1F) * 4.5F) * Smooth((1.F - out) * 4.F);
    case Scar::kRidge:
      return Smooth((0.13F - aside + wobble * 0.05F) * 8.F);
    case Scar::kVolcano:
      return Smooth((1.15F - out) * 1.8F);
    default:
      return Smooth((1.75F - out + wobble * 0.2F) * 1.7F);
  }
}

// `wobble` is a noise, and `chord` the distance from its centre.
HWY_NOINLINE void AddScar(const Scar& scar, float mountain_height, const Triple& at, Floats chord,
                          Floats wobble, Relief& to) {
  const Floats out = chord * (1 / scar.radius) * (1.F + Clamp(wobble, -1, 1) * 0.14F);
  const Floats bowl = Smooth((1.F - out) * 3.F);
  const float strength = scar.strength;
  if (scar.kind <= Scar::kBasin && scar.freshness > 0)
    to.ejecta = hn::Max(to.ejecta, Rays(scar, at, out));
  if (scar.defies_sea && scar.kind != Scar::kStain)
    to.land = to.land + hn::Max(0.85F - to.land, All(0.F)) * Footing(scar, at, out, wobble) * 0.85F;
  switch (scar.kind) {
    case Scar::kCrater: {
      const Floats rim = Clamp((1.7F - out) * (1 / 0.7F), 0, 1);
      const float depth = strength * std::sqrt(scar.radius) * 190;
      to.rise = to.rise * (1.F - bowl * 0.8F) +
                (rim * rim * rim * 0.5F - bowl + Smooth(1.F - out * 4.F) * 0.5F) * depth;
      to.mineral = to.mineral + Bump(out * 4.F - 4.2F) * 0.22F - bowl * (1.1F * (strength - 0.7F));
      return;
    }
    case Scar::kBasin:
      to.land = to.land * (1.F - bowl * 0.7F) - bowl * (0.4F * strength);
      to.rise = to.rise * (1.F - bowl) + (Bump(out * 7.F - 7.F) + Bump(out * 8.F - 11.F) * 0.5F) *
                                             (wobble + 1.F) * (strength * mountain_height * 0.35F);
      to.volcanic = hn::Max(
          to.volcanic, Smooth((0.85F - out + wobble * 0.3F) * 3.F) * (strength > 0.8F ? 0.62F : 0));
      to.mineral = to.mineral + bowl * 0.4F;
      return;
    case Scar::kVolcano: {
      const Floats cone = Clamp(1.F - out, 0, 1);
      const Floats caldera = Smooth((0.2F - out) * 8.F);
      to.land = to.land + Smooth(cone) * (0.3F * strength);
      to.rise = to.rise + (cone * cone - caldera * 0.45F) * (strength * mountain_height);
      const Floats flows = Smooth((1.F - out + Clamp(wobble, -1, 1) * 0.8F) * 1.6F);
      to.volcanic = hn::Max(to.volcanic, flows * 0.7F + caldera * 0.3F);
      if (scar.freshness > 0) to.ejecta = hn::Max(to.ejecta, Plume(scar, at, out, wobble));
      return;
    }
    case Scar::kCanyon: {
      const Floats taper = Clamp(1.F - out * out, 0, 1);
      const Floats aside = hn::Abs(Dot(at, AllOf(scar.across)) + wobble * 0.045F) /
                           (taper * (0.05F * strength) + 1e-4F);
      const Floats cut = Smooth((1.F - aside) * 1.8F) * Smooth(taper * 4.F);
      to.land = to.land - cut * (scar.defies_sea ? 1.4F : 0.4F);
      to.rise = to.rise * (1.F - cut) + Bump(aside * 0.7F - 1.F) * taper * 25.F - cut * 25.F;
      to.mineral = to.mineral - cut * 1.1F;
      return;
    }
    case Scar::kRidge: {
      const Floats crest = Bump((Dot(at, AllOf(scar.across)) + wobble * 0.012F) * 13.F);
      to.land = to.land + crest * 0.6F;
      to.rise = to.rise + crest * crest * (wobble * 0.3F + 1.F) * (strength * mountain_height);
      return;
    }
    case Scar::kStain:
      // The dark face is an ocean.
      if (scar.defies_sea) to.land = to.land - Smooth((1.2F - out) * 3.5F) * 0.9F;
      to.mineral =
          to.mineral + (0.5F - Smooth((1.F - out) * 6.F)) * strength * Smooth((1.25F - out) * 20.F);
      return;
  }
}

}  // namespace

void ShapeCrustOf(const Geology& geology, surface::Crust& crust) {
  const surface::Landforms& forms = geology.forms;
  const auto seed = [&](Purpose purpose) { return SeedOf(geology, purpose, 0); };
  for (size_t i = 0; i < crust.count; i += kLanes) {
    const Mask there = Remaining(crust.count - i);
    const auto given = [&](const Column<float>& column)
                           HWY_ATTR { return Select(there, Load(&column[i]), All(0.5F)); };
    const Triple at{given(crust.x), given(crust.y), given(crust.z)};
    const Triple bend = Octaves(at, 2.3F, 2, 0.45F, seed(kWarpEast));
    const Triple fine = Octaves(at, 11, 3, 0.6F, seed(kCoasts));
    const Triple bent = at + Scaled(bend, 0.17F) + Scaled(fine, 0.022F);
    const Triple broad = Octaves(bent, 1.1F + forms.continents * 2.6F, 3, 0.55F, seed(kContinents));
    const Triple stains = Octaves({bent.x, bent.y, bent.z * (1 + forms.streaks * 4)},
                                  1.2F + forms.mottling * 4.5F, 3, 0.55F, seed(kPatch));
    const Plates plates = PlatesAt(geology, bent);

    const Floats crest = Clamp(1.F - hn::Abs(fine.y) * 1.5F, 0, 1);
    const Floats range = Smooth(hn::Max(plates.squeeze, All(0.F)) * (1.25F + fine.z * 0.5F));
    const Floats rift = Smooth(plates.squeeze * -2.F - 0.9F);
    // Old hills lie wherever the crust is thick.
    const Floats hills = Smooth(broad.y * 1.7F + stains.y * 0.8F - 0.15F);
    Relief relief{broad.x * 0.8F + fine.x * 0.085F +
                      (plates.buoyancy * 0.45F + range * (0.33F + fine.z * 0.3F) - rift * 0.22F) *
                          forms.plates,
                  (range * forms.plates * (0.3F + crest * 0.7F) +
                   hills * crest * (0.3F + 0.25F * (1 - std::min(forms.plates, 1.F)))) *
                      geology.mountain_height,
                  // Dark rock lies low, and light rock high.
                  stains.x * geology.stain_strength + broad.x * 0.3F + hills * crest * 0.15F +
                      range * forms.plates * 0.3F + fine.z * 0.11F + geology.stain_level,
                  rift * (0.75F * std::min(forms.plates * forms.volcanoes * 3, 1.F)), All(0.F)};
    const Floats poleward = hn::Abs(bent.z);
    relief.mineral = relief.mineral + Smooth(poleward * 6.F - 3.6F) * geology.polar_stain +
                     Smooth(1.9F - poleward * 7.F) * geology.belt_stain +
                     Smooth(Dot(bent, AllOf(geology.stained_side)) * 5.F) * geology.side_stain;
    for (const Scar& scar : geology.scars) {
      const Floats squared = hn::Max(2.F - 2.F * Dot(at, AllOf(scar.centre)), All(0.F));
      const Mask near = Less(squared, All(scar.Reach() * scar.Reach()));
      if (None(near)) continue;
      Relief after = relief;
      AddScar(scar, geology.mountain_height, at, hn::Sqrt(squared), fine.x, after);
      // Which lanes share a vector must make no difference.
      relief = {Select(near, after.land, relief.land), Select(near, after.rise, relief.rise),
                Select(near, after.mineral, relief.mineral),
                Select(near, after.volcanic, relief.volcanic),
                Select(near, after.ejecta, relief.ejecta)};
    }
    Store(relief.land, &crust.land[i]);
    Store(relief.rise, &crust.rise[i]);
    Store(relief.mineral, &crust.mineral[i]);
    Store(relief.volcanic, &crust.volcanic[i]);
    Store(relief.ejecta, &crust.ejecta[i]);
    const Triple strains = forms.cracks > 0 ? Noises(at, 0.7F, seed(kRidges)) : bend;
    const Triple kinks = Scaled(bend, 0.08F) + Scaled(fine, 0.07F);
    Store(strains.x * (forms.cracks * 5) + at.z * (1.1F + forms.cracks * 2) + kinks.x,
          &crust.strain[i]);
    Store(strains.y * (forms.cracks * 4) + at.y * (1.7F + forms.cracks * 2) + kinks.z,
          &crust.shear[i]);
    Store(stains.z * 0.6F + broad.z * 0.6F, &crust.showers[i]);
    Store(bend.z + fine.y * 0.3F, &crust.warmth[i]);
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(ShapeCrustOf);

void surface::ShapeCrust(const Geology& geology, Crust& crust) {
  for (Column<float>* column :
       {&crust.land, &crust.rise, &crust.mineral, &crust.volcanic, &crust.ejecta, &crust.strain,
        &crust.shear, &crust.showers, &crust.warmth})
    column->Reserve(crust.count);
  HWY_DYNAMIC_DISPATCH(ShapeCrustOf)(geology, crust);
}

}  // namespace farfield
#endif
