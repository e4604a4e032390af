#pragma once

// Space as a map sees it: galaxies and their features, without single stars.

#include <functional>

#include "draw/space/march.h"
#include "generate/galaxy/star_field.h"

namespace farfield {

// The work of these follows GalaxyField::MostGalaxies(slab.Bounds(0)), and the pixels.
Amounts ProjectAmounts(const StarField& stars, const Slab& slab);
// Starlight is multiplied by `haze`, and glowing gas is not.
Light ProjectLight(const StarField& stars, const Slab& slab, float haze);

// The features that reach into the slab, of the galaxies that are large enough in it to show any.
void ForEachFeature(const GalaxyField& galaxy_field, const Slab& slab,
                    const std::function<void(const Galaxy&, const Feature&)>& visit);

}  // namespace farfield
