// Shares every tile of a city among its districts and its natural zones.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "generate/scatter/best_of_n.h"
#include "generate/settlements/city_plan.h"

namespace farfield::surface {
namespace {

constexpr size_t kLeastZone = 40;
constexpr size_t kLeastBlock = 16;
constexpr int kOpenTilesInADistrict = 1500;
constexpr int kUnzoned = -1;
// No building reaches farther from a street.
constexpr int kDeepestPlot = 9;

// For each pair of neighbours, both ways round, the length of their border.
using Borders = std::vector<std::map<int, int>>;

// Takes in what the city surrounds, and leaves out what it does not touch.
void CloseLimits(CityPlan& plan) {
  std::vector<uint8_t> beyond(plan.size());
  const Rect frame = plan.limits.Grown(1);
  frame.ForEach([&](int x, int y) { beyond[plan.At({x, y})] = !plan.inside[plan.At({x, y})]; });
  const auto flood = [&](std::vector<uint8_t>& from, Point start) {
    from[plan.At(start)] = false;
    return Spread({plan.At(start)}, plan.side,
                  [&](int next, int) { return std::exchange(from[next], false); });
  };
  flood(beyond, {frame.x, frame.y});
  std::vector<uint8_t> within = plan.Mask([&](int i) { return plan.inside[i] || beyond[i]; });
  plan.inside.assign(plan.size(), false);
  for (const int i : flood(within, plan.centre)) plan.inside[i] = true;
}

// The kind of natural zone that a tile is of, or kHomes for none. A river goes on under a bridge.
ZoneKind NatureOf(const CityPlan& plan, int i) {
  using enum ZoneKind;
  if (!plan.inside[i]) return kHomes;
  if (!plan.land.Firm(i))
    return plan.land.height[i] < 0 ? kSea : plan.land.wet[i].in_lake ? kLake : kRiver;
  const Use use = plan.use[i];
  return use == Use::kPark       ? kPark
         : use == Use::kWood     ? kForest
         : use == Use::kMountain ? kMountain
                                 : kHomes;
}

// Returns their kinds, and numbers their tiles from 0 in `zone_at`. What is left of the city is
// joined to its centre.
std::vector<ZoneKind> FindNature(CityPlan& plan) {
  std::vector<ZoneKind> kinds;
  std::vector<int16_t>& zone_at = plan.city.zone_at;
  zone_at.assign(plan.size(), City::kOutside);
  const auto add = [&](ZoneKind kind, const std::vector<int>& tiles) {
    for (const int i : tiles) zone_at[i] = static_cast<int16_t>(kinds.size());
    kinds.push_back(kind);
  };
  ForEachPatch(plan.Mask([&](int i) { return NatureOf(plan, i); }), plan.side,
               [&](std::vector<int> tiles) {
                 std::erase_if(tiles, [&](int i) { return plan.linked[i]; });
                 if (tiles.size() >= kLeastZone) add(NatureOf(plan, tiles[0]), tiles);
               });
  if (plan.rules.leaves_commons) {
    const std::vector<uint16_t> to_street = Distances(plan.linked, plan.side);
    const auto is_remote = [&](int i) {
      return plan.inside[i] && zone_at[i] == City::kOutside && plan.use[i] != Use::kLandmark &&
             to_street[i] > kDeepestPlot * kDistanceStep;
    };
    ForEachPatch(plan.Mask(is_remote), plan.side, [&](const std::vector<int>& tiles) {
      if (tiles.size() >= 2 * kLeastZone) add(ZoneKind::kPark, tiles);
    });
  }
  // Land that nature cuts off is a common if it is large, and otherwise part of what is beside it.
  const auto is_left = [&](int i) { return plan.inside[i] && zone_at[i] == City::kOutside; };
  ForEachPatch(plan.Mask(is_left), plan.side, [&](const std::vector<int>& tiles) {
    if (std::ranges::find(tiles, plan.At(plan.centre)) != tiles.end()) return;
    if (tiles.size() >= 4 * kLeastZone) return add(ZoneKind::kPark, tiles);
    int16_t beside = City::kOutside;
    for (const int i : tiles) {
      beside = std::max(
          {beside, zone_at[i - 1], zone_at[i + 1], zone_at[i - plan.side], zone_at[i + plan.side]});
    }
    for (const int i : tiles) zone_at[i] = beside;
  });
  return kinds;
}

Borders FindBlocks(CityPlan& plan) {
  const auto is_urban = [&](int i) {
    return plan.inside[i] && plan.city.zone_at[i] == City::kOutside;
  };
  plan.block_at.assign(plan.size(), kUnzoned);
  std::vector<int> cores;
  const auto add = [&](const std::vector<int>& tiles) {
    if (tiles.size() < kLeastBlock && plan.use[tiles[0]] == Use::kOpen) return;
    const Rect bounds = BoundsOf(plan.PointsOf(tiles));
    for (const int i : tiles) plan.block_at[i] = static_cast<int>(plan.blocks.size());
    plan.blocks.push_back({{bounds.x + bounds.width / 2, bounds.y + bounds.height / 2}});
    cores.insert(cores.end(), tiles.begin(), tiles.end());
  };
  ForEachPatch(plan.Mask([&](int i) {
    return !is_urban(i) ? 0 : plan.use[i] == Use::kLandmark ? 2 : plan.use[i] == Use::kOpen;
  }),
               plan.side, add);
  if (cores.empty()) add({plan.At(plan.centre)});
  const std::vector<int> tiles = Spread(std::move(cores), plan.side, [&](int next, int from) {
    if (plan.block_at[next] != kUnzoned || !is_urban(next)) return false;
    plan.block_at[next] = plan.block_at[from];
    return true;
  });
  Borders borders(plan.blocks.size());
  for (const int i : tiles) {
    const int block = plan.block_at[i];
    ++plan.blocks[block].size;
    const auto fronts = [&](int step) {
      return plan.use[i + step] == Use::kOpen &&
             (plan.linked[i - step] || plan.linked[i - 2 * step] || plan.linked[i - 3 * step]);
    };
    plan.blocks[block].plots +=
        plan.rules.leaves_commons &&
        (plan.use[i] == Use::kLandmark ||
         (plan.use[i] == Use::kOpen &&
          (fronts(1) || fronts(-1) || fronts(plan.side) || fronts(-plan.side))));
    for (const int other : {plan.block_at[i + 1], plan.block_at[i + plan.side]}) {
      if (other == kUnzoned || other == block) continue;
      ++borders[block][other];
      ++borders[other][block];
    }
  }
  return borders;
}

// Districts grow from their seats a block at a time, so their borders run along streets.
void GrowDistricts(CityPlan& plan, const Borders& borders) {
  std::set<std::array<int, 3>> open;
  for (int seat = 0; seat < std::ssize(plan.seats); ++seat) {
    const auto nearest =
        std::ranges::min_element(plan.blocks, {}, [&](const CityPlan::Block& block) {
          return SquaredDistance(block.middle, plan.seats[seat].at);
        });
    open.insert({0, seat, static_cast<int>(nearest - plan.blocks.begin())});
  }
  while (!open.empty()) {
    const auto [cost, seat, block] = open.extract(open.begin()).value();
    if (plan.blocks[block].district != kUnzoned) continue;
    plan.blocks[block].district = seat;
    for (const auto& [next, border] : borders[block]) {
      if (plan.blocks[next].district != kUnzoned) continue;
      // A bridge or a corner is a poor link.
      const double apart =
          std::sqrt(SquaredDistance(plan.blocks[block].middle, plan.blocks[next].middle));
      open.insert({cost + static_cast<int>(apart) + (border <= 4 ? 40 : 0), seat, next});
    }
  }
}

// For each district, by the number of its seat.
std::vector<int> SizesOf(const CityPlan& plan) {
  std::vector<int> sizes(plan.seats.size());
  for (const CityPlan::Block& block : plan.blocks) sizes[block.district] += block.size;
  return sizes;
}

Borders DistrictBorders(const CityPlan& plan, const Borders& of_blocks) {
  Borders borders(plan.seats.size());
  for (size_t block = 0; block < of_blocks.size(); ++block) {
    const int district = plan.blocks[block].district;
    for (const auto& [next, border] : of_blocks[block]) {
      const int other = plan.blocks[next].district;
      if (other != district) borders[district][other] += border;
    }
  }
  return borders;
}

// A district that is mostly banks, roads and outskirts counts as having no size.
void ZeroUnbuildable(const CityPlan& plan, std::vector<int>& sizes) {
  constexpr int kLeastPercent = 22;
  std::vector<int> plots(sizes.size());
  for (const CityPlan::Block& block : plan.blocks) plots[block.district] += block.plots;
  for (size_t n = 0; n < sizes.size(); ++n) {
    if (plots[n] * 100 < sizes[n] * kLeastPercent) sizes[n] = 0;
  }
}

// A small district joins the one with which it has the longest border.
void MergeSlivers(CityPlan& plan, const Borders& of_blocks) {
  while (plan.seats.size() > 1) {
    std::vector<int> sizes = SizesOf(plan);
    if (plan.rules.leaves_commons) ZeroUnbuildable(plan, sizes);
    const auto sliver = static_cast<int>(std::ranges::min_element(sizes) - sizes.begin());
    if (sizes[sliver] >= City::kLeastDistrict) return;
    const std::map<int, int> around = DistrictBorders(plan, of_blocks)[sliver];
    const auto longest =
        std::ranges::max_element(around, {}, [](auto pair) { return pair.second; });
    for (CityPlan::Block& block : plan.blocks) {
      if (block.district == sliver) block.district = longest->first;
      block.district -= block.district > sliver;
    }
    plan.seats.erase(plan.seats.begin() + sliver);
  }
}

// The factions start far apart, and the smallest that can takes the next district.
void ShareAmongFactions(CityPlan& plan, const Borders& borders) {
  std::vector<Zone>& zones = plan.city.zones;
  const int districts = static_cast<int>(plan.seats.size());
  Random random = plan.RandomFor("factions");
  const int most = plan.settings.factions;
  const int count = std::min(most - random.Below(most / 2 + 1), districts);
  const std::vector<int> sizes = SizesOf(plan);
  std::vector<int> held(count);
  std::vector<int> apart(districts, INT32_MAX);
  for (int faction = 0, home = random.Below(districts); faction < count; ++faction) {
    zones[home].faction = faction;
    held[faction] = sizes[home];
    for (int other = 0; other < districts; ++other) {
      apart[other] =
          std::min(apart[other], SquaredDistance(plan.seats[home].at, plan.seats[other].at));
    }
    apart[home] = kUnzoned;
    home = static_cast<int>(std::ranges::max_element(apart) - apart.begin());
  }
  for (int taken = count; taken < districts; ++taken) {
    std::array<int, 4> best = {INT32_MAX};
    for (int district = 0; district < districts; ++district) {
      const int faction = zones[district].faction;
      for (const auto& [next, border] : borders[district]) {
        if (faction == kUnzoned || zones[next].faction != kUnzoned) continue;
        best = std::min(best, {held[faction], -border, faction, next});
      }
    }
    zones[best[3]].faction = best[2];
    held[best[2]] += sizes[best[3]];
  }
  plan.city.factions.resize(count);
}

}  // namespace

void ChooseSeats(CityPlan& plan) {
  std::vector<int> open;
  plan.ForEachIn(plan.limits, [&](int i) {
    if (plan.use[i] == Use::kOpen && plan.remoteness[i] < 0.88F) open.push_back(i);
  });
  std::vector<CityPlan::Seat>& seats = plan.seats;
  seats = {{plan.centre, ZoneKind::kCivic}};
  if (open.empty()) return;
  Random random = plan.RandomFor("districts");
  const int count = std::max(static_cast<int>(open.size()) / kOpenTilesInADistrict + 1, 5);
  const auto draw = [&] { return plan.PointOf(open[random.Below(static_cast<int>(open.size()))]); };
  const auto room = [&](Point at) {
    int least = INT32_MAX;
    for (const CityPlan::Seat& seat : seats) least = std::min(least, SquaredDistance(at, seat.at));
    return least;
  };
  while (std::ssize(seats) < count) seats.push_back({BestOfN(20, draw, room), ZoneKind::kHomes});

  const auto convert = [&](ZoneKind kind, const auto& appeal) {
    std::ranges::max_element(seats, {}, [&](const CityPlan::Seat& seat) {
      return seat.kind == ZoneKind::kHomes ? appeal(seat.at) : -1e9F;
    })->kind = kind;
  };
  // Trade keeps near the centre. Industry keeps to one side, and to the water.
  for (int n = 0; n < (count + 2) / 5; ++n) {
    convert(ZoneKind::kTrade, [&](Point at) { return -plan.remoteness[plan.At(at)]; });
  }
  const Point downwind = draw();
  for (int n = 0; n < (count + 2) / 6; ++n) {
    convert(ZoneKind::kIndustry, [&](Point at) {
      return plan.remoteness[plan.At(at)] * 90 -
             static_cast<float>(std::min<int>(plan.shore[plan.At(at)], 300)) / 8 -
             std::sqrt(static_cast<float>(SquaredDistance(at, downwind))) / 2;
    });
  }
}

void DrawZones(CityPlan& plan) {
  CloseLimits(plan);
  const std::vector<ZoneKind> nature = FindNature(plan);
  const Borders borders = FindBlocks(plan);
  GrowDistricts(plan, borders);
  MergeSlivers(plan, borders);

  std::vector<Zone>& zones = plan.city.zones;
  for (const CityPlan::Seat& seat : plan.seats) {
    zones.push_back({.id = "d" + std::to_string(zones.size()), .kind = seat.kind});
  }
  for (size_t n = 0; n < nature.size(); ++n)
    zones.push_back({.id = "z" + std::to_string(n), .kind = nature[n]});
  plan.ForEachIn(plan.limits, [&](int i) {
    int16_t& zone = plan.city.zone_at[i];
    if (zone != City::kOutside) zone = static_cast<int16_t>(zone + plan.seats.size());
    if (plan.block_at[i] != kUnzoned)
      zone = static_cast<int16_t>(plan.blocks[plan.block_at[i]].district);
  });
  ShareAmongFactions(plan, DistrictBorders(plan, borders));
}

}  // namespace farfield::surface
