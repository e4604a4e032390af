#pragma once

#include "draw/canvas/image.h"
#include "draw/space/panorama.h"
#include "farfield/v1/world.pb.h"

namespace farfield {

// The answer to a SkyQuery, over the glow of the galaxies.
class SkyPicture {
 public:
  SkyPicture(const GalaxyField& galaxy_field, const Panorama& view);

  // A star is round on the sphere, and so is drawn wider towards the poles.
  void Add(const v1::Object& star);
  Image Finish() const;

 private:
  Panorama view_;
  Light light_;
};

}  // namespace farfield
