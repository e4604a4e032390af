#include "draw/globe/glb.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

namespace farfield {
namespace {

using Json = nlohmann::json;
using Triple = std::array<float, 3>;

// glTF's numbers for these.
constexpr int kUnsignedShort = 5123;
constexpr int kFloat = 5126;
constexpr int kVertexBuffer = 34962;
constexpr int kIndexBuffer = 34963;

Vec3 Between(const Vec3& from, const Vec3& to) {
  return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}
Triple Narrowed(const Vec3& v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

float LinearLight(uint8_t srgb) {
  const float value = static_cast<float>(srgb) / 255;
  return std::min(1.F,
                  value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F));
}

Triple NormalAt(const std::vector<Vec3>& places, int column, int row) {
  const auto at = [&](int x, int y) {
    return places[std::clamp(y, 0, kPatchSide - 1) * kPatchSide + std::clamp(x, 0, kPatchSide - 1)];
  };
  const Vec3 a = Between(at(column, row - 1), at(column, row + 1));
  const Vec3 b = Between(at(column - 1, row), at(column + 1, row));
  const Vec3 normal{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                    a[0] * b[1] - a[1] * b[0]};
  return Narrowed(Scaled(normal, 1 / Length(normal)));
}

class GlbWriter {
 public:
  GlbWriter() {
    std::vector<uint16_t> indices;
    for (int first = 0; first < kPatchSamples - kPatchSide; ++first) {
      if (first % kPatchSide == kPatchSide - 1) continue;
      for (const int offset : {0, kPatchSide, 1, 1, kPatchSide, kPatchSide + 1})
        indices.push_back(first + offset);
    }
    AddAccessor(indices, "SCALAR", kUnsignedShort, kIndexBuffer);
  }

  // Its places are from its own middle, so that 32 bits are enough.
  void Add(const PatchMesh& patch) {
    std::vector<Vec3> places = patch.address.Samples();
    for (size_t i = 0; i < places.size(); ++i)
      places[i] = Scaled({places[i][0], places[i][2], -places[i][1]}, patch.radii_m[i]);
    const Vec3 middle = places[places.size() / 2];
    std::vector<Triple> positions, normals, colours;
    Triple least{}, most{};
    for (int i = 0; i < kPatchSamples; ++i) {
      const Triple position = positions.emplace_back(Narrowed(Between(middle, places[i])));
      for (int axis = 0; axis < 3; ++axis) {
        least[axis] = std::min(least[axis], position[axis]);
        most[axis] = std::max(most[axis], position[axis]);
      }
      normals.push_back(NormalAt(places, i % kPatchSide, i / kPatchSide));
      const Rgba& colour = patch.colours[i];
      colours.push_back({LinearLight(colour[0]), LinearLight(colour[1]), LinearLight(colour[2])});
    }
    Json attributes;
    attributes["NORMAL"] = AddAccessor(normals, "VEC3", kFloat, kVertexBuffer);
    attributes["COLOR_0"] = AddAccessor(colours, "VEC3", kFloat, kVertexBuffer);
    attributes["POSITION"] = AddAccessor(positions, "VEC3", kFloat, kVertexBuffer);
    file_["accessors"].back().update({{"min", least}, {"max", most}});
    const auto [face, level, x, y] = patch.address;
    const size_t number = file_["nodes"].size();
    file_["meshes"].push_back(
        {{"primitives",
          Json::array({{{"attributes", attributes}, {"indices", 0}, {"material", 0}}})}});
    file_["nodes"].push_back({{"name", fmt::format("{}/{}/{}/{}", face, level, x, y)},
                              {"mesh", number},
                              {"translation", middle}});
    file_["scenes"][0]["nodes"].push_back(number);
  }

  std::string Finish() && {
    file_["asset"] = {{"version", "2.0"}, {"generator", "Farfield"}};
    file_["scene"] = 0;
    file_["materials"][0]["pbrMetallicRoughness"] = {{"metallicFactor", 0},
                                                     {"roughnessFactor", 0.9}};
    file_["buffers"][0]["byteLength"] = bytes_.size();
    std::string text = file_.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](size_t value) {
      const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<uint32_t>(value));
      return std::string(bytes.begin(), bytes.end());
    };
    return "glTF" + word(2) + word(28 + text.size() + bytes_.size()) + word(text.size()) + "JSON" +
           text + word(bytes_.size()) + std::string("BIN\0", 4) + bytes_;
  }

 private:
  template <typename Value>
  size_t AddAccessor(const std::vector<Value>& values, const char* type, int component,
                     int target) {
    const size_t number = file_["accessors"].size();
    const size_t length = std::span(values).size_bytes();
    file_["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", length}, {"target", target}});
    file_["accessors"].push_back({{"bufferView", number},
                                  {"componentType", component},
                                  {"count", values.size()},
                                  {"type", type}});
    bytes_.append(reinterpret_cast<const char*>(values.data()), length);
    return number;
  }

  Json file_;
  std::string bytes_;
};

}  // namespace

std::string EncodeGlb(const std::vector<PatchMesh>& patches) {
  GlbWriter writer;
  for (const PatchMesh& patch : patches) writer.Add(patch);
  return std::move(writer).Finish();
}

}  // namespace farfield
