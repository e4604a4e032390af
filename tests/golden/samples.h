#pragma once

// What is hashed of each generator. A released sample never changes: add another instead.

#include <functional>
#include <string>
#include <vector>

#include "tests/golden/digest.h"

namespace farfield {

struct Sample {
  std::string name;
  std::function<void(Digest&)> add;
};

std::vector<Sample> SpaceSamples();
std::vector<Sample> GameSamples();
std::vector<Sample> NameSamples();
std::vector<Sample> SurfaceSamples();
std::vector<Sample> NatureSamples();

}  // namespace farfield
