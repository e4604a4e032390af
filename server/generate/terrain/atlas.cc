#include "generate/terrain/atlas.h"

#include <algorithm>
#include <cmath>

#include "core/portable_math.h"
#include "core/sphere.h"
#include "generate/terrain/fields.h"

namespace farfield::surface {
namespace {

float Eased(float x) {
  x = std::clamp(x, 0.F, 1.F);
  return x * x * (3 - 2 * x);
}

// In steps, with room for the fields' own bending.
int CapRadius(int steps) { return static_cast<int>(steps / (2 * kPi)) + 4; }

template <typename DirectionAt>
Crust CrustOver(const Geology& geology, const Chart& chart, const DirectionAt& direction_at) {
  Crust crust{static_cast<size_t>(chart.columns) * chart.rows};
  float* x = crust.x.Reserve(crust.count);
  float* y = crust.y.Reserve(crust.count);
  float* z = crust.z.Reserve(crust.count);
  Rect{0, 0, chart.columns, chart.rows}.ForEach([&](int column, int row) {
    const Vec3 direction = direction_at(column, row);
    *x++ = static_cast<float>(direction[0]);
    *y++ = static_cast<float>(direction[1]);
    *z++ = static_cast<float>(direction[2]);
  });
  ShapeCrust(geology, crust);
  return crust;
}

// Calls `visit(post, west, east)`, with the offsets to its neighbours, for all but the outermost
// rows. Only the map's columns need to join up, and a cap's outermost are never read.
template <typename Visit>
void ForEachInner(const Chart& chart, const Visit& visit) {
  const int last = chart.columns - 2;
  for (int row = 1; row + 1 < chart.rows; ++row) {
    const int first = row * chart.columns;
    for (int column = 0; column <= last; ++column)
      visit(first + column, column == 0 ? last : -1, column == last ? -last : 1);
  }
}

void CloseRows(Chart& chart) {
  for (size_t first = 0; first < chart.posts.size(); first += chart.columns)
    chart.posts[first + chart.columns - 1] = chart.posts[first];
}

void SetSlopes(Chart& chart) {
  Post* posts = chart.posts.data();
  ForEachInner(chart, [&](int i, int west, int east) {
    posts[i].east = (posts[i + east].height - posts[i + west].height) / 2;
    posts[i].south = (posts[i + chart.columns].height - posts[i - chart.columns].height) / 2;
  });
  CloseRows(chart);
}

// Cracks follow the whole numbers of a field. Dividing by its slope keeps them narrow where it is
// flat.
void MeasureToCracks(const Column<float>& field, float Post::*steps, Chart& chart) {
  ForEachInner(chart, [&](int i, int west, int east) {
    const float across = field[i + east] - field[i + west];
    const float down = field[i + chart.columns] - field[i - chart.columns];
    const float phase = field[i] / 2 + 0.25F;
    const float zigzag = 0.5F - std::abs(phase - std::floor(phase) - 0.5F) * 2;
    chart.posts[i].*steps = zigzag * 2 / std::sqrt(across * across + down * down + 1e-4F);
  });
}

// Thick air evens out the heat.
double ContrastOf(const Body& body, bool has_day_side) {
  if (!has_day_side) return body.temperature_k / 288 / (0.75 + 0.25 * std::sqrt(body.pressure_bar));
  const double share = 0.05 + 1.3 / (1 + 3.2 * std::sqrt(body.pressure_bar));
  return body.temperature_k * (body.life ? std::min(share, 0.3) : share);
}

}  // namespace

Atlas::Atlas(const Body& body, const Settings& settings, const TerrainRules& rules,
             const Character& character)
    : rules_(rules),
      geology_(body.seed, character,
               static_cast<float>(settings.mountain_height) * character.forms.mountains),
      steps_(WidthOf(body, settings) > 2048 ? 384 : 256),
      has_sea_(character.sea != Sea::kNone),
      has_day_side_(character.has_day_side),
      kelvin_(static_cast<float>(body.temperature_k)),
      contrast_(static_cast<float>(ContrastOf(body, has_day_side_))),
      lapse_(body.pressure_bar < settings.airless_bar ? 0 : rules.lapse * kelvin_ / 288),
      rain_(static_cast<float>(character.sea == Sea::kLava ? rules.lava_rain
                               : !has_sea_ || body.kind == BodyKind::kDesert
                                   ? rules.desert_rain
                                   : rules.dry_rain + 0.25 * std::min(character.sea_share, 0.7))),
      snow_celsius_(static_cast<float>(settings.snow_celsius)) {
  const int overhang = static_cast<int>(Fields::kOverhang * static_cast<float>(steps_)) + 4;
  map_ = {steps_ + 1, steps_ / 2 + 1 + 2 * overhang, 0, -overhang};
  std::vector<Vec3> meridians(map_.columns);
  std::vector<Vec3> parallels(map_.rows);
  for (int column = 0; column < map_.columns; ++column)
    meridians[column] = DirectionOf(MapPlace{1.0 * (column % steps_), steps_ / 4.0}, steps_);
  for (int row = 0; row < map_.rows; ++row)
    parallels[row] = DirectionOf(MapPlace{steps_ / 2.0, 1.0 * (row - overhang)}, steps_);
  const Crust crust = CrustOver(geology_, map_, [&](int column, int row) {
    const double across = parallels[row][0];
    return Vec3{meridians[column][0] * across, meridians[column][1] * across, parallels[row][2]};
  });

  std::vector<float> levels;
  for (int i = overhang * map_.columns; i < (map_.rows - overhang) * map_.columns; i += 3)
    levels.push_back(crust.land[i]);
  const double below = has_sea_ ? character.sea_share : rules.lowlands;
  const auto level =
      levels.begin() + static_cast<ptrdiff_t>(below * static_cast<double>(levels.size()));
  std::ranges::nth_element(levels, level);
  sea_level_ = *level;
  Fill(crust, map_);
  if (has_sea_) BlowRain(crust);
  Erode(map_);
  SetSlopes(map_);
}

const Chart& Atlas::Cap(bool south) const {
  Chart& cap = caps_[south];
  std::call_once(caps_made_[south], [&] {
    const int radius = CapRadius(steps_);
    cap = {2 * radius + 1, 2 * radius + 1, steps_ * (south ? 3 : 1) / 4 - radius,
           steps_ / 4 - radius};
    const auto direction_at = [&](int column, int row) {
      const double u = (column - radius) * kCapScale / steps_;
      const double v = (row - radius) * kCapScale / steps_;
      const double scale = 2 / (1 + u * u + v * v);
      return Vec3{u * scale, v * scale, south ? 1 - scale : scale - 1};
    };
    Fill(CrustOver(geology_, cap, direction_at), cap);
    Erode(cap);
    SetSlopes(cap);
  });
  return cap;
}

float Atlas::CelsiusAt(float x, float z) const {
  if (has_day_side_) return kelvin_ - 273.15F + contrast_ * (Eased((x + 0.45F) / 1.4F) - 0.33F);
  const float polar = z * z;
  const float chill = polar * (rules_.polar_chill + rules_.polar_deepening * polar * polar * polar);
  return kelvin_ - 273.15F + contrast_ * (rules_.equator_warmth - chill);
}

void Atlas::Fill(const Crust& crust, Chart& chart) const {
  chart.posts.reserve(crust.count);
  const float per_height = 1 / std::max(geology_.mountain_height, 60.F);
  const float fickleness = rules_.warmth_noise * kelvin_ / 288;
  for (size_t i = 0; i < crust.count; ++i) {
    const float land = crust.land[i] - sea_level_;
    // Mountains stay off the coast, so that the sea's share is right.
    const float rise = crust.rise[i] * (has_sea_ ? Eased(land * 9) : 1);
    // Shores are flat, and so the tiles' own noise frays them.
    const float plain = rules_.plain_height * land / (std::abs(land) + 0.6F) *
                        (has_sea_ ? 0.4F + 0.6F * Eased(std::abs(land) * 4) : 1);
    // Clouds and ice bend the twilight out of its circle.
    const float x = crust.x[i] + (1 - crust.x[i] * crust.x[i]) * geology_.dusk_wander *
                                     (crust.warmth[i] * 0.5F + crust.showers[i] * 0.7F);
    const float steepness = geology_.dusk_steepness;
    const float z = std::abs(crust.z[i]);
    const float belt = std::abs(crust.z[i] + crust.warmth[i] * 0.13F);
    // Air rises and rains where it is warmest, and sinks and dries some way off.
    const float cells = has_day_side_
                            ? Eased(x * 2.5F - 1.4F) * 0.8F - Eased(1 - std::abs(x - 0.55F) * 3)
                            : Eased(1 - belt * 4) - Eased(1 - std::abs(belt - 0.43F) * 3.6F);
    chart.posts.push_back(
        {.height = plain * (land < 0 ? 1.3F : 1) + rise,
         .roughness = std::clamp(std::abs(rise) * per_height * 1.5F - 0.06F, 0.F, 1.F),
         .celsius = CelsiusAt(x, z) + crust.warmth[i] * fickleness,
         .rain = rain_ + crust.showers[i] * rules_.shower_rain + cells * rules_.sinking_dryness,
         .mineral = crust.mineral[i],
         .daylight = has_day_side_ ? x * (steepness + (1 - steepness) * std::abs(x))
                                   : std::sqrt(std::max(1 - z * z, 0.F)),
         .volcanic = crust.volcanic[i],
         .ejecta = crust.ejecta[i]});
  }
  if (geology_.forms.cracks == 0) return;
  MeasureToCracks(crust.strain, &Post::strain, chart);
  MeasureToCracks(crust.shear, &Post::shear, chart);
}

// Air takes up water over the sea, drops it where it must climb, and is dry beyond.
void Atlas::BlowRain(const Crust& crust) {
  std::vector<float> damp(map_.posts.size());
  const float pace = 384.F / static_cast<float>(steps_);
  for (int row = 0; row < map_.rows; ++row) {
    const int first = row * map_.columns;
    const float z = std::abs(crust.z[first]);
    // Trade winds, westerlies and polar easterlies; or a wind towards the middle of the day.
    const float westerly = Eased(z * 8 - 3.5F) * Eased(7.5F - z * 8);
    for (const int way : {1, -1}) {
      float air = 0.6F;
      float last = 0;
      for (int step = -steps_ / 3; step < steps_; ++step) {
        const int along = step < 0 ? step + steps_ : step;
        const int i = first + (way > 0 ? along : steps_ - 1 - along);
        const float height = map_.posts[i].height;
        const float fall = air * std::min(std::max(height - last, 0.F) * 0.0085F, 0.6F);
        air += (height < 0 ? (1 - air) * 0.1F : (0.42F - air) * 0.016F) * pace - fall;
        last = std::max(height, 0.F);
        const float eastward = has_day_side_ ? Eased(0.5F - crust.y[i] * 3) : westerly;
        if (step >= 0)
          damp[i] += (air + std::min(fall * 5, 0.4F)) * (way > 0 ? eastward : 1 - eastward);
      }
    }
  }
  // Winds wander, so rows share their rain.
  constexpr int kSpread = 3;
  Rect{0, 0, map_.columns, map_.rows}.ForEach([&](int column, int row) {
    float sum = 0;
    for (int near = -kSpread; near <= kSpread; ++near) {
      sum += damp[std::clamp(row + near, 0, map_.rows - 1) * map_.columns + column] *
             static_cast<float>(kSpread + 1 - std::abs(near));
    }
    map_.posts[row * map_.columns + column].rain +=
        (sum / ((kSpread + 1) * (kSpread + 1)) - 0.72F) * rules_.inland_dryness;
  });
}

// Water runs down the steepest way, and cuts the deeper the more of it has gathered. Ice cuts
// deeper still, and below the sea, which leaves fjords.
void Atlas::Erode(Chart& chart) const {
  const Landforms& forms = geology_.forms;
  if (forms.erosion == 0 && forms.glaciers == 0) return;
  Post* posts = chart.posts.data();
  struct Stream {
    int down = -1;
    int tributaries = 0;
    float flow = 1;
  };
  std::vector<Stream> streams(chart.posts.size());
  ForEachInner(chart, [&](int i, int west, int east) {
    if (has_sea_ && posts[i].height < 0) return;
    float steepest = 0;
    int down = -1;
    const auto offer = [&](int to, float nearness) {
      const float slope = (posts[i].height - posts[to].height) * nearness;
      down = slope > steepest ? to : down;
      steepest = std::max(steepest, slope);
    };
    for (const int row : {-chart.columns, chart.columns}) {
      offer(i + row, 1);
      offer(i + row + west, 0.71F);
      offer(i + row + east, 0.71F);
    }
    offer(i + west, 1);
    offer(i + east, 1);
    streams[i].down = down;
    if (down >= 0) ++streams[down].tributaries;
  });
  for (Stream& spring : streams) {
    for (Stream* at = &spring; at->tributaries == 0 && at->down >= 0; at = &streams[at->down]) {
      at->tributaries = -1;
      streams[at->down].flow += at->flow;
      --streams[at->down].tributaries;
    }
  }
  for (size_t i = 0; i < streams.size(); ++i) {
    if (streams[i].down < 0) continue;
    Post& post = posts[i];
    const float cut = std::min(std::sqrt(streams[i].flow) - 1, 4.F) / 4;
    const float ice = forms.glaciers * Eased((snow_celsius_ + 10 - post.celsius) / 8);
    const float above = has_sea_ ? post.height : 30 + std::abs(post.height) / 2;
    // Where all is frozen, fjords would flood more than the sea's share.
    const float gouged = has_sea_ && kelvin_ < 250 ? std::min(ice * 22, above * 0.5F) : ice * 22;
    post.height -= cut * (above * forms.erosion * (0.12F + 0.3F * post.roughness) + gouged);
    post.roughness = std::min(post.roughness + ice * 0.14F * Eased(above / 6), 1.F);
    post.mineral -= cut * cut * forms.dry_rivers * 0.3F;
  }
}

size_t Atlas::Bytes() const {
  const size_t side = 2 * CapRadius(steps_) + 1;
  return (map_.posts.size() + 2 * side * side) * sizeof(Post) +
         geology_.scars.size() * sizeof(Scar);
}

}  // namespace farfield::surface
