#include "generate/system/system.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "generate/galaxy/spectral.h"

namespace farfield {
namespace {

// In the order of BodyRole.
constexpr std::string_view kRoleLetters = "sdxpmbc";

std::string Roman(int number) {
  constexpr auto kNumerals = std::to_array<std::pair<int, std::string_view>>({{100, "C"},
                                                                              {90, "XC"},
                                                                              {50, "L"},
                                                                              {40, "XL"},
                                                                              {10, "X"},
                                                                              {9, "IX"},
                                                                              {5, "V"},
                                                                              {4, "IV"},
                                                                              {1, "I"}});
  std::string text;
  for (const auto& [value, numeral] : kNumerals) {
    for (; number >= value; number -= value) text += numeral;
  }
  return text;
}

// "a" to "z", then "aa".
std::string Letters(int number) {
  return number == 0 ? "" : Letters((number - 1) / 26) + static_cast<char>('a' + (number - 1) % 26);
}

// "B" for the second star, and "AB" for the barycentre of the first two.
std::string Components(const System& system, const Body& body) {
  if (body.role != BodyRole::kBarycentre) return {static_cast<char>('A' + system.IndexOf(body))};
  const auto [first, second] = system.PairOf(body);
  std::string letters = Components(system, *first) + Components(system, *second);
  std::ranges::sort(letters);
  return letters;
}

std::string BrownDwarfType(double temperature_k) {
  const auto subtype = static_cast<int>(BrownDwarfSubtype(temperature_k));
  return fmt::format("{}{}", "LTY"[subtype / 10], subtype % 10);
}

// Those with this value, of bodies that are sorted by it. Clang 14 cannot compile equal_range.
template <typename Field, typename Value>
std::span<const Body> Run(std::span<const Body> bodies, Field Body::*field, Value value) {
  return {std::ranges::lower_bound(bodies, value, {}, field),
          std::ranges::upper_bound(bodies, value, {}, field)};
}

}  // namespace

std::span<const Body> System::Of(BodyRole role) const { return Run(bodies, &Body::role, role); }

std::span<const Body> System::MoonsOf(const Body& planet) const {
  return Run(Of(BodyRole::kMoon), &Body::parent, IndexOf(planet));
}

const Body& System::Root() const { return *std::ranges::find(bodies, -1, &Body::parent); }

std::array<const Body*, 2> System::PairOf(const Body& barycentre) const {
  // Walking up from each star in turn meets the halves in order.
  std::array<const Body*, 2> pair{};
  for (const Body* star = bodies.data(); !pair[1]; ++star) {
    const Body* half = star;
    while (half->parent >= 0 && half->parent != IndexOf(barycentre)) half = &bodies[half->parent];
    if (half->parent >= 0 && half != pair[0]) pair[pair[0] ? 1 : 0] = half;
  }
  return pair;
}

std::string BodySuffix(const System& system, const Body& body) {
  if (system.IndexOf(body) == 0) return "";
  return fmt::format(
      "{}.{}{}", body.role == BodyRole::kMoon ? BodySuffix(system, system.bodies[body.parent]) : "",
      kRoleLetters[static_cast<int>(body.role)], body.number);
}

const Body* FindBody(const System& system, std::string_view suffix) {
  const Body* body = system.bodies.data();
  for (std::string_view rest = suffix; rest.size() > 2;) {
    const size_t letter = kRoleLetters.find(rest[1]);
    if (letter == std::string_view::npos) return nullptr;
    const auto role = static_cast<BodyRole>(letter);
    const std::span<const Body> row =
        role == BodyRole::kMoon ? system.MoonsOf(*body) : system.Of(role);
    size_t number = 0;
    const char* end = std::from_chars(rest.data() + 2, rest.data() + rest.size(), number).ptr;
    if (number < 1 || number > row.size()) return nullptr;
    body = &row[number - 1];
    rest.remove_prefix(end - rest.data());
  }
  return BodySuffix(system, *body) == suffix ? body : nullptr;
}

BodyId SplitBodyId(std::string_view id) {
  const size_t dot = std::min(id.find('.'), id.size());
  return {id.substr(0, dot), id.substr(dot)};
}

std::string BodyName(const System& system, const Body& body, std::string_view star_name) {
  if (system.IndexOf(body) == 0) return std::string(star_name);
  if (body.role <= BodyRole::kBarycentre) {
    return fmt::format("{} {}", star_name, Components(system, body));
  }
  if (body.role == BodyRole::kBelt) return fmt::format("{} Belt {}", star_name, body.number);
  if (body.role == BodyRole::kComet) return fmt::format("{} Comet {}", star_name, body.number);
  const std::string parent = BodyName(system, system.bodies[body.parent], star_name);
  if (body.role == BodyRole::kMoon) return parent + Letters(body.number);
  const auto place = std::ranges::count(system.Of(BodyRole::kPlanet).first(body.number),
                                        body.parent, &Body::parent);
  return fmt::format("{} {}", parent, Roman(static_cast<int>(place)));
}

std::vector<std::string> BodyNames(const System& system, std::string_view star_name) {
  std::vector<std::string> names;
  for (const Body& body : system.bodies) names.push_back(BodyName(system, body, star_name));
  return names;
}

std::string SpectralTypeOf(const System& system, const Body& body) {
  const size_t index = system.IndexOf(body);
  if (index < system.written_types.size()) return system.written_types[index];
  if (body.spectral_type >= 0) return SpectralTypes()[body.spectral_type];
  if (body.kind == BodyKind::kBrownDwarf) return BrownDwarfType(body.temperature_k);
  if (body.kind == BodyKind::kNeutronStar) return "NS";
  return body.kind == BodyKind::kBlackHole ? "BH" : "";
}

OffsetAu PositionAt(const System& system, const Body& body, double days) {
  if (body.parent < 0) return {};
  OffsetAu position = PositionAt(system, system.bodies[body.parent], days);
  const OffsetAu offset = OffsetAt(body.orbit, days);
  for (int axis = 0; axis < 3; ++axis) position[axis] += offset[axis];
  return position;
}

}  // namespace farfield
