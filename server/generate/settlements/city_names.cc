// Names, markers and parameters.

#include <algorithm>
#include <map>

#include "generate/settlements/city_plan.h"

namespace farfield::surface {
namespace {

// Every one of `count` once, in a random order.
std::vector<int> Shuffled(size_t count, Random& random) {
  std::vector<int> order(count);
  for (int n = 0; n < std::ssize(order); ++n) {
    order[n] = n;
    std::swap(order[n], order[random.Below(n + 1)]);
  }
  return order;
}

std::string Capitalised(std::string words) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == '_') words[i] = ' ';
    if ((i == 0 || words[i - 1] == ' ') && words[i] >= 'a' && words[i] <= 'z')
      words[i] ^= 'a' ^ 'A';
  }
  return words;
}

std::vector<std::pair<std::string_view, int>> ParametersOf(const CityPlan& plan, ZoneKind kind,
                                                           const std::vector<int>& tiles) {
  const auto count = [&](const auto& is) {
    return static_cast<int>(std::ranges::count_if(tiles, is));
  };
  const auto covered = [&](Cover cover) {
    return count([&](int i) { return plan.cover[i] == cover; });
  };
  const auto [lowest, highest] =
      std::ranges::minmax(tiles, {}, [&](int i) { return plan.land.height[i]; });
  const int low = plan.land.height[lowest];
  const int high = plan.land.height[highest];
  switch (kind) {
    case ZoneKind::kPark:
      return {{"trees", covered(Cover::kTree)}, {"fountains", covered(Cover::kFountain)}};
    case ZoneKind::kForest: {
      float rain = 0;
      for (const int i : tiles) rain += plan.land.at.rain[i];
      return {{"rain_percent", static_cast<int>(rain * 100 / static_cast<float>(tiles.size()))},
              {"top_height", high}};
    }
    case ZoneKind::kMountain:
      return {{"foot_height", low}, {"top_height", high}};
    case ZoneKind::kRiver: {
      float gap = 0;
      int top = low;
      for (const int i : tiles) {
        if (const float here = plan.land.wet[i].river_gap; here > Wetness::kMidstream)
          gap = std::min(gap, here);
        if (!plan.land.Firm(i)) top = std::max<int>(top, plan.land.height[i]);
      }
      // The deepest of the other tiles is half a tile from midstream.
      return {{"width", static_cast<int>(1.5F - 2 * gap)}, {"fall", top - low}};
    }
    case ZoneKind::kLake:
      return {{"level", low}};
    case ZoneKind::kSea:
      return {{"depth", -low}};
    default:
      return {{"built_percent", (covered(Cover::kBuilding) +
                                 count([&](int i) { return plan.use[i] == Use::kLandmark; })) *
                                    100 / static_cast<int>(tiles.size())}};
  }
}

}  // namespace

void DescribeZones(CityPlan& plan) {
  City& city = plan.city;
  Random random = plan.RandomFor("names");
  std::map<std::string, int> uses;
  const auto unique = [&](const std::string& name) {
    return ++uses[name] == 1 ? name : name + " " + std::to_string(uses[name]);
  };
  const std::vector<int> stems = Shuffled(plan.rules.stems.size(), random);
  const auto stem_of = [&](size_t zone) {
    return std::string(plan.rules.stems[stems[zone % stems.size()]]) + " ";
  };

  std::vector<std::vector<int>> tiles(city.zones.size());
  plan.ForEachIn(plan.limits, [&](int i) {
    if (city.zone_at[i] != City::kOutside) tiles[city.zone_at[i]].push_back(i);
  });
  for (size_t n = 0; n < tiles.size(); ++n) {
    Zone& zone = city.zones[n];
    const auto& endings = plan.rules.endings[static_cast<int>(zone.kind)];
    zone.name = unique(stem_of(n).append(endings[random.Below(static_cast<int>(endings.size()))]));
    zone.marker = plan.OnPlanet(VisualCentre(plan.PointsOf(tiles[n])));
    zone.parameters = ParametersOf(plan, zone.kind, tiles[n]);
  }
  for (size_t n = 0; n < city.landmarks.size(); ++n) {
    Landmark& landmark = city.landmarks[n];
    landmark.district = city.zone_at[plan.landmark_tiles[n]];
    const bool sole = std::ranges::count(city.landmarks, landmark.type, &Landmark::type) == 1;
    landmark.name = unique((sole ? plan.site.name + " " : stem_of(landmark.district)) +
                           Capitalised(landmark.type));
  }
  const std::vector<int> colours = Shuffled(plan.rules.colours.size(), random);
  const std::vector<int> bodies = Shuffled(plan.rules.bodies.size(), random);
  for (size_t n = 0; n < city.factions.size(); ++n) {
    const auto& [word, colour] = plan.rules.colours[colours[n]];
    city.factions[n] = {"f" + std::to_string(n),
                        (std::string(word) + " ").append(plan.rules.bodies[bodies[n]]), colour};
  }
}

}  // namespace farfield::surface
