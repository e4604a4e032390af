#include "draw/space/system_picture.h"

#include <fmt/core.h>

#include "draw/space/body_art.h"
#include "generate/system/mechanics.h"
#include "text/system_text.h"
#include "wire/content/system_message.h"

namespace farfield {
namespace {

constexpr float kFullWidth = 1600, kBareWidth = 900;
constexpr float kHeaderHeight = 112, kFooterHeight = 48;
constexpr float kFullRowHeight = 330, kBareRowHeight = 180;
constexpr float kMargin = 44;
// From the star to the row's first stop, and from its last one to the picture's edge.
constexpr float kLeadIn = 150, kLeadOut = 60;
constexpr float kHalfLabel = 60;
constexpr size_t kMaxStops = 24, kMaxMoons = 6, kMaxComets = 3;
// Orbits are circles seen from a little above their plane.
constexpr float kOrbitAspect = 0.27F;
constexpr float kBracketStep = 62;

constexpr Colour kBright = Colour::Hex(0xeef2fa);
constexpr Colour kPlain = Colour::Hex(0xb0bcd4);
constexpr Colour kFaint = Colour::Hex(0x7c8aa8);
constexpr Colour kGreen = Colour::Hex(0x62dc98);
constexpr Colour kOrbitBlue = Colour::Hex(0x6c8cc8);

// A distance that has a place of its own along a row.
struct Stop {
  double au;
  // Null for an end of the scale.
  const Body* body = nullptr;
  float half_width = 0;
  // From the host.
  float x = 0;
};

struct Row {
  const Body* host;
  std::vector<Stop> stops;
  std::vector<const Body*> comets;
  Zone habitable_au;
  CanvasPoint centre;

  float Height() const { return stops.empty() ? kBareRowHeight : kFullRowHeight; }

  // Logarithmic between each two stops.
  float XOf(double au) const {
    const auto next = std::find_if(stops.begin() + 1, stops.end() - 1,
                                   [&](const Stop& stop) { return stop.au >= au; });
    const double span = std::max(std::log(next->au / next[-1].au), 1e-9);
    return std::lerp(next[-1].x, next->x,
                     Saturate(static_cast<float>(std::log(au / next[-1].au) / span)));
  }
};

float WorldRadius(const Body& world) {
  const auto size = static_cast<float>(world.radius_earth);
  return world.role == BodyRole::kMoon ? std::clamp(9 * std::sqrt(size), 2.0F, 8.0F)
                                       : std::clamp(21 * std::pow(size, 0.3F), 8.0F, 46.0F);
}

float StarRadius(const Body& star) {
  if (star.kind == BodyKind::kBlackHole) return 17;
  if (star.kind == BodyKind::kNeutronStar) return 4;
  if (star.kind == BodyKind::kWhiteDwarf) return 10;
  return std::clamp(52 * std::pow(static_cast<float>(star.RadiusSolar()), 0.26F), 10.0F, 78.0F);
}

std::string ShortMass(double earths) {
  constexpr double kEarthsPerJupiter = 317.8;
  return earths < 99 ? fmt::format("{:.2g} M⊕", earths)
                     : fmt::format("{:.2g} MJ", earths / kEarthsPerJupiter);
}

Row RowOf(const System& system, const Body& body) {
  Row row{&body};
  for (const Body* child : ChildrenOf(system, body)) {
    // A destroyed planet keeps its place for the sake of its moons.
    if (child->gone && std::ranges::all_of(system.MoonsOf(*child), &Body::gone)) continue;
    if (child->role == BodyRole::kComet && row.comets.size() < kMaxComets)
      row.comets.push_back(child);
    if ((child->role != BodyRole::kPlanet && child->role != BodyRole::kBelt) ||
        row.stops.size() == kMaxStops) {
      continue;
    }
    const float reach =
        child->role == BodyRole::kPlanet ? PaintedReach(*child) * WorldRadius(*child) : 0;
    row.stops.push_back({child->orbit.semi_major_axis_au, child, std::max(kHalfLabel, reach + 6)});
  }
  if (row.stops.empty()) return row;

  const OrbitHost host = HostOf(system, body);
  row.habitable_au = {std::max(host.HabitableAu().inner, host.stable_au.inner),
                      std::min(host.HabitableAu().outer, host.stable_au.outer)};
  if (body.gone) row.habitable_au = {};
  Zone scale = {row.stops.front().au / 1.35, row.stops.back().au * 1.35};
  if (!row.habitable_au.Empty()) {
    scale = {std::min(scale.inner, row.habitable_au.inner),
             std::max(scale.outer, row.habitable_au.outer)};
  }
  row.stops.insert(row.stops.begin(), {scale.inner});
  row.stops.push_back({scale.outer});
  return row;
}

// Returns how many pairs deep the hierarchy goes.
int CollectRows(const System& system, const Body& body, std::vector<Row>& rows) {
  int depth = 0;
  if (body.role == BodyRole::kBarycentre) {
    for (const Body* half : system.PairOf(body)) {
      depth = std::max(depth, 1 + CollectRows(system, *half, rows));
    }
  }
  Row row = RowOf(system, body);
  if (body.role != BodyRole::kBarycentre || !row.stops.empty()) rows.push_back(std::move(row));
  return depth;
}

// Spaces the stops by their logarithms, or wider where labels need it. Returns the last one's x.
float Spread(float pixels_per_log, Row& row) {
  float x = kLeadIn;
  for (size_t i = 0; i < row.stops.size(); ++i) {
    Stop& stop = row.stops[i];
    if (i > 0) {
      const Stop& last = row.stops[i - 1];
      x += std::max(last.half_width + stop.half_width,
                    pixels_per_log * static_cast<float>(std::log(stop.au / last.au)));
    }
    stop.x = x;
  }
  return x;
}

void Fit(float width, Row& row) {
  float pixels_per_log = 0;
  for (float step = 1024; step > 0.1F; step /= 2) {
    if (Spread(pixels_per_log + step, row) <= width) pixels_per_log += step;
  }
  Spread(pixels_per_log, row);
}

class Chart {
 public:
  Chart(const System& system, std::span<const std::string> names, Canvas& canvas)
      : system_(system), names_(names), canvas_(canvas) {}

  void PaintSky() {
    Random random(Hash(system_.seed, "sky"));
    const auto width = static_cast<float>(canvas_.width());
    const auto height = static_cast<float>(canvas_.height());
    canvas_.Shade({0, 0}, {width, height}, [&](float x, float y, Colour& pixel) {
      pixel = Blend(Colour::Hex(0x0d1428), Colour::Hex(0x04060d),
                    0.75F * x / width + 0.35F * y / height);
    });
    for (int i = 0; i < canvas_.width() * canvas_.height() / 2600; ++i) {
      const CanvasPoint at = {width * Unit(random), height * Unit(random)};
      const Colour colour = Blend(StarColour(random.LogBetween(3500, 15000)), kBright, 0.5F);
      canvas_.Dot(at, 0.6F, colour, 0.12F + 0.5F * std::pow(Unit(random), 4.0F));
    }
  }

  void PaintFrame(std::span<const Row> rows) {
    const float right = static_cast<float>(canvas_.width()) - kMargin;
    const float bottom = static_cast<float>(canvas_.height()) - 22;
    canvas_.Text({kMargin, 60}, names_[0], {34, kBright, 0, right - kMargin});
    canvas_.Text({kMargin, 88}, SystemSummary(system_), {15, kPlain, 0});
    canvas_.Line({kMargin, 104.5F}, {right, 104.5F}, kOrbitBlue, 0.3F);
    canvas_.Text({right, bottom}, "Distances and sizes are not to scale", {12, kFaint, 1});
    if (std::ranges::all_of(rows, &Zone::Empty, &Row::habitable_au)) return;
    canvas_.Dot({kMargin + 6, bottom - 4}, 6, kGreen * 0.45F);
    canvas_.Text({kMargin + 20, bottom}, "Habitable zone", {12, kFaint, 0});
  }

  void PaintRow(const Row& row) {
    if (!row.stops.empty()) PaintPlane(row);
    PaintHost(row);
    for (const Stop& stop : row.stops) {
      if (!stop.body) continue;
      const CanvasPoint at = {row.centre.x + stop.x, row.centre.y};
      if (stop.body->role == BodyRole::kPlanet) PaintPlanet(*stop.body, at);
      Label(*stop.body, at);
    }
    PaintComets(row);
  }

  // Joins the halves of each pair, and returns where a line to `body` ends.
  CanvasPoint PaintBrackets(const Body& body, std::span<const Row> rows) {
    const auto row = std::ranges::find(rows, &body, &Row::host);
    if (body.role != BodyRole::kBarycentre) {
      return {row->centre.x - std::max(StarRadius(body) + 22, 64.0F), row->centre.y + 0.5F};
    }
    const auto [first, second] = system_.PairOf(body);
    const CanvasPoint top = PaintBrackets(*first, rows);
    const CanvasPoint bottom = PaintBrackets(*second, rows);
    const float x =
        std::min({top.x - kBracketStep, bottom.x - kBracketStep, rows[0].centre.x - 128.5F});
    const float middle = std::floor((top.y + bottom.y) / 2);
    for (const CanvasPoint end : {top, bottom}) {
      canvas_.Line(end, {x, end.y}, kOrbitBlue, 0.55F);
      canvas_.Line({x, end.y}, {x, middle + (end.y < middle ? -22 : 22)}, kOrbitBlue, 0.55F);
    }
    canvas_.Text({x, middle - 3}, NumberText(SeparationAu(system_, body)) + " AU", {12, kPlain});
    canvas_.Text({x, middle + 13}, DurationText(first->orbit.period_days), {11, kFaint});
    return {x, middle - 39.5F};
  }

 private:
  static float Unit(Random& random) { return static_cast<float>(random.Unit()); }

  // Orbits fade towards the row's edges and behind the star, where labels lie.
  static float Fade(float dx, float dy) {
    return Ease(kFullRowHeight / 2 - 4, 20, std::abs(dy)) * Ease(-170, 130, dx) *
           (1 - 0.6F * Ease(40, 75, dy));
  }

  std::string_view LabelOf(const Body& body) const {
    return ShortName(names_, system_.IndexOf(body));
  }

  void PaintPlane(const Row& row) {
    const bool habitable = !row.habitable_au.Empty();
    const float inner = habitable ? row.XOf(row.habitable_au.inner) : 0;
    const float outer = habitable ? row.XOf(row.habitable_au.outer) : 0;
    canvas_.Shade(
        row.centre, {row.stops.back().x + 2, kFullRowHeight / 2},
        [&](float dx, float dy, Colour& pixel) {
          const float fade = Fade(dx, dy);
          if (fade == 0) return;
          const float y = dy / kOrbitAspect;
          const float distance = std::sqrt(dx * dx + y * y) + 1e-3F;
          // How much the distance changes across this pixel.
          const float slope =
              std::sqrt(dx * dx + y * y / (kOrbitAspect * kOrbitAspect)) / distance + 1e-3F;
          const float depth = std::min(distance - inner, outer - distance) / slope;
          if (habitable && depth > -1) {
            pixel = Blend(pixel, kGreen,
                          fade * Saturate(depth + 1) * (0.11F + 0.13F * Ease(7, 0, depth)));
          }
          for (const Stop& stop : row.stops) {
            const float miss = std::abs(distance - stop.x) / slope;
            if (miss < 1.1F && stop.body && stop.body->role == BodyRole::kPlanet) {
              pixel = Blend(pixel, kOrbitBlue, 0.5F * fade * Saturate(1.1F - miss));
            }
          }
        });
    for (const Stop& stop : row.stops) {
      if (stop.body && stop.body->role == BodyRole::kBelt) PaintBelt(row, *stop.body);
    }
  }

  void PaintBelt(const Row& row, const Body& belt) {
    Random random(belt.seed);
    const float inner = row.XOf(belt.belt_au.inner), outer = row.XOf(belt.belt_au.outer);
    const Colour colour = Colour::Hex(belt.kind == BodyKind::kIcyBelt ? 0xa4cce8 : 0xcdb08c);
    const auto count = static_cast<int>(outer * std::min(outer - inner + 10, 160.0F) / 18);
    for (int i = 0; i < count; ++i) {
      const float distance = std::lerp(inner, outer, (Unit(random) + Unit(random)) / 2);
      const float angle = 4 * Unit(random) - 2;
      const float dx = distance * std::cos(angle), dy = distance * std::sin(angle) * kOrbitAspect;
      const float size = std::pow(Unit(random), 7.0F);

      canvas_.Dot({row.centre.x + dx, row.centre.y + dy}, 0.45F + 1.4F * size, colour,
                  Fade(dx, dy) * Ease(70, 40, dy) * (0.4F + 0.5F * size));
    }
  }

  void PaintHost(const Row& row) {
    const Body& host = *row.host;
    const CanvasPoint at = row.centre;
    if (host.role == BodyRole::kBarycentre) {
      PaintCluster(host, at, 24);
      canvas_.Text({at.x, at.y + 76}, LabelOf(host), {17, kBright, 0.5F, 220});
      canvas_.Text({at.x, at.y + 95}, KindText(system_, host), {13, kPlain});
      return;
    }
    const float radius = StarRadius(host);
    if (!host.gone) PaintStar(host, at, radius, canvas_);
    // A star with nothing round it has room beside it.
    const bool beside = row.stops.empty();
    const CanvasPoint text = beside ? CanvasPoint{at.x + std::max(radius + 36, 76.0F), at.y - 14}
                                    : CanvasPoint{at.x, at.y + std::max(radius + 30, 76.0F)};
    const float anchor = beside ? 0 : 0.5F;
    std::string facts = NumberText(host.MassSolar()) + " M☉";
    if (host.luminosity_solar > 0) {
      facts += fmt::format(" · {} L☉ · {} K", NumberText(host.luminosity_solar),
                           NumberText(host.temperature_k));
    }
    // The title names the primary; among others, it needs its letter.
    const bool lettered = system_.IndexOf(host) == 0 && host.parent >= 0;
    canvas_.Text(text, lettered ? "A" : LabelOf(host), {17, kBright, anchor, 260});
    canvas_.Text({text.x, text.y + 19}, KindText(system_, host), {13, kPlain, anchor});
    if (!host.gone) canvas_.Text({text.x, text.y + 36}, facts, {12, kFaint, anchor});
  }

  // A pair's stars in small.
  void PaintCluster(const Body& body, CanvasPoint at, float spread) {
    if (body.gone) return;
    if (body.role != BodyRole::kBarycentre) {
      return PaintStar(body, at, std::max(3.0F, StarRadius(body) * spread / 32), canvas_);
    }
    const auto [first, second] = system_.PairOf(body);
    PaintCluster(*first, {at.x - spread, at.y - spread / 4}, spread / 2);
    PaintCluster(*second, {at.x + spread, at.y + spread / 4}, spread / 2);
  }

  void PaintPlanet(const Body& planet, CanvasPoint at) {
    const float radius = WorldRadius(planet);
    if (!planet.gone) PaintWorld(planet, at, radius, canvas_);
    std::vector<Body> moons;
    std::ranges::remove_copy_if(system_.MoonsOf(planet), std::back_inserter(moons), &Body::gone);
    float y = at.y - radius - 9;
    for (const Body& moon : std::span(moons).first(std::min(moons.size(), kMaxMoons))) {
      const float size = WorldRadius(moon);
      PaintWorld(moon, {at.x, y - size}, size, canvas_);
      if (moon.Habitable() || moon.life != Life::kNone) {
        canvas_.Text({at.x + size + 6, y - size + 4}, moon.Habitable() ? "habitable" : "life",
                     {11, kGreen, 0});
      }
      y -= 2 * size + 5;
    }
    if (moons.size() > kMaxMoons) {
      canvas_.Text({at.x - 12, y + 12}, fmt::format("+{}", moons.size() - kMaxMoons),
                   {11, kFaint, 1});
    }
  }

  void Label(const Body& body, CanvasPoint at) {
    at.y += 76;
    const auto line = [&](std::string_view text, float size, Colour colour) {
      canvas_.Text(at, text, {size, colour, 0.5F, 2 * kHalfLabel - 4});
      at.y += size + 4;
    };
    line(LabelOf(body), 15, body.Habitable() ? kGreen : kBright);
    line(KindText(system_, body), 13, kPlain);
    if (body.gone) return;
    if (body.role == BodyRole::kBelt) {
      line(fmt::format("{}–{} AU", NumberText(body.belt_au.inner), NumberText(body.belt_au.outer)),
           12, kFaint);
      return;
    }
    line(NumberText(body.orbit.semi_major_axis_au) + " AU", 12, kFaint);
    line(fmt::format("{} · {:.0f} K", ShortMass(body.mass_earth), body.temperature_k), 12, kFaint);
    if (body.life != Life::kNone) {
      line(fmt::format("{} life", NameOf(body.life)), 12, kGreen);
    } else if (body.Habitable()) {
      line("habitable", 12, kGreen);
    }
  }

  // Above the star, where no moon can be.
  void PaintComets(const Row& row) {
    CanvasPoint head = {row.centre.x + 96, row.centre.y - 112};
    if (row.stops.empty()) head = {row.centre.x + 420, row.centre.y - 20};
    for (const Body* comet : row.comets) {
      PaintComet(head, row.centre, canvas_);
      canvas_.Text({head.x - 9, head.y + 4}, LabelOf(*comet), {11, kFaint, 1, 90});
      head = {head.x + 26, head.y + 24};
    }
  }

  const System& system_;
  std::span<const std::string> names_;
  Canvas& canvas_;
};

}  // namespace

Image DrawSystem(const System& system, std::span<const std::string> names) {
  std::vector<Row> rows;
  const int depth = CollectRows(system, system.Root(), rows);
  const float star_x = depth == 0 ? 160 : 164 + kBracketStep * static_cast<float>(depth);
  float width = kBareWidth;
  float y = kHeaderHeight;
  for (Row& row : rows) {
    row.centre = {star_x, y + row.Height() / 2};
    y += row.Height();
    if (!row.stops.empty())
      width = std::max({width, kFullWidth, star_x + Spread(0, row) + kLeadOut});
  }
  Canvas canvas(static_cast<int>(width), static_cast<int>(y + kFooterHeight));
  Chart chart(system, names, canvas);
  chart.PaintSky();
  for (Row& row : rows) {
    Fit(width - star_x - kLeadOut, row);
    chart.PaintRow(row);
  }
  chart.PaintBrackets(system.Root(), rows);
  chart.PaintFrame(rows);
  return canvas.ToImage();
}

std::string SystemPng(const v1::System& system) {
  const NamedSystem named = FromProto(system);
  return EncodePng(DrawSystem(named.system, named.names));
}

}  // namespace farfield
