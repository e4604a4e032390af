#include "text/system_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "generate/system/mechanics.h"
#include "wire/content/system_message.h"

namespace farfield {
namespace {

using Facts = std::vector<std::string>;

std::string Spaced(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '_', ' ');
  return text;
}

// A name must not break its line or steer the terminal.
std::string Printable(std::string_view name) {
  std::string text;
  for (size_t i = 0; i < name.size(); ++i) {
    const auto byte = [&](size_t at) { return static_cast<unsigned char>(name[at]); };
    const bool c1_control = byte(i) == 0xc2 && i + 1 < name.size() && byte(i + 1) < 0xa0;
    text += c1_control || byte(i) < 0x20 || byte(i) == 0x7f ? "\ufffd" : name.substr(i, 1);
    i += c1_control;
  }
  return text;
}

std::string Counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count == 0 ? "no" : std::to_string(count), noun,
                     count == 1 ? "" : "s");
}

void AddHabitableZone(const System& system, const Body& body, Facts& facts) {
  const OrbitHost host = HostOf(system, body);
  const Zone zone = host.HabitableAu();
  const Zone stable = {std::max(zone.inner, host.stable_au.inner),
                       std::min(zone.outer, host.stable_au.outer)};
  if (stable.Empty()) return;
  facts.push_back(
      fmt::format("habitable zone {}–{} AU", NumberText(stable.inner), NumberText(stable.outer)));
}

Facts StarFacts(const System& system, const Body& star) {
  Facts facts = {KindText(system, star), NumberText(star.MassSolar()) + " M☉"};
  facts.push_back(star.radius_earth < 0.1 ? NumberText(star.radius_earth * kEarthRadiusKm) + " km"
                                          : NumberText(star.RadiusSolar()) + " R☉");
  if (star.luminosity_solar > 0) {
    facts.push_back(fmt::format("{:.0f} K", star.temperature_k));
    facts.push_back(NumberText(star.luminosity_solar) + " L☉");
  }
  AddHabitableZone(system, star, facts);
  return facts;
}

Facts PairFacts(const System& system, const Body& pair) {
  const Orbit& orbit = system.PairOf(pair)[0]->orbit;
  Facts facts = {fmt::format("pair {} AU apart", NumberText(SeparationAu(system, pair))),
                 DurationText(orbit.period_days),
                 fmt::format("eccentricity {:.2f}", orbit.eccentricity)};
  AddHabitableZone(system, pair, facts);
  return facts;
}

Facts WorldFacts(const System& system, const Body& body) {
  const double au = body.orbit.semi_major_axis_au;
  const bool moon = body.role == BodyRole::kMoon;
  Facts facts = {
      KindText(system, body),
      moon ? NumberText(au * kEarthRadiiPerAu * kEarthRadiusKm) + " km" : NumberText(au) + " AU",
      DurationText(body.orbit.period_days)};
  if (moon) {
    facts.push_back("radius " + NumberText(body.radius_earth * kEarthRadiusKm) + " km");
  } else {
    facts.push_back(NumberText(body.mass_earth) + " M⊕");
    facts.push_back(NumberText(body.radius_earth) + " R⊕");
  }
  facts.push_back(fmt::format("{:.0f} K", body.temperature_k));
  if (body.pressure_bar > 0) {
    facts.push_back(
        fmt::format("{} bar {}", NumberText(body.pressure_bar), Spaced(NameOf(body.atmosphere))));
  }
  if (body.water_share >= 0.01 && body.kind != BodyKind::kIce) {
    facts.push_back(fmt::format("{:.0f}% water", 100 * body.water_share));
  }
  if (body.tidally_locked && !moon) facts.push_back("locked");
  if (!body.rings_km.Empty()) facts.push_back("rings");
  if (body.life != Life::kNone) facts.push_back(fmt::format("{} life", NameOf(body.life)));
  if (body.Habitable()) facts.push_back("HABITABLE");
  return facts;
}

Facts FactsOf(const System& system, const Body& body) {
  if (body.gone) return {"destroyed"};
  if (body.role == BodyRole::kBarycentre) return PairFacts(system, body);
  if (body.role < BodyRole::kBarycentre) return StarFacts(system, body);
  if (body.role <= BodyRole::kMoon) return WorldFacts(system, body);
  const Zone reach = body.role == BodyRole::kBelt
                         ? body.belt_au
                         : Zone{body.orbit.PeriapsisAu(), body.orbit.ApoapsisAu()};
  Facts facts = {KindText(system, body),
                 fmt::format("{}–{} AU", NumberText(reach.inner), NumberText(reach.outer))};
  if (body.role == BodyRole::kComet) facts.push_back(DurationText(body.orbit.period_days));
  return facts;
}

std::string OrbiterLine(const Orbiter& orbiter) {
  const double au = orbiter.orbit.semi_major_axis_au;
  Facts facts = {Printable(orbiter.kind)};
  if (au > 0) {
    facts.push_back(au < 0.02 ? NumberText(au * kEarthRadiiPerAu * kEarthRadiusKm) + " km"
                              : NumberText(au) + " AU");
    facts.push_back(DurationText(orbiter.orbit.period_days));
  }
  return fmt::format("{}{}[{}]: {}\n", Printable(orbiter.name), orbiter.name.empty() ? "" : " ",
                     Printable(orbiter.id), fmt::join(facts, ", "));
}

void AddBranch(const System& system, const Body& body, std::span<const std::string> names,
               std::span<const Orbiter> orbiters, const std::string& indent, std::string& text) {
  const std::string suffix = BodySuffix(system, body);
  text += fmt::format("{}{}: {}\n", Printable(ShortName(names, system.IndexOf(body))),
                      suffix.empty() ? "" : " [" + suffix + "]",
                      fmt::join(FactsOf(system, body), ", "));
  const std::vector<const Body*> children = ChildrenOf(system, body);
  auto left =
      std::ssize(children) + std::ranges::count(orbiters, system.IndexOf(body), &Orbiter::parent);
  for (const Body* child : children) {
    text += indent + (--left == 0 ? "└─ " : "├─ ");
    AddBranch(system, *child, names, orbiters, indent + (left == 0 ? "   " : "│  "), text);
  }
  for (const Orbiter& orbiter : orbiters) {
    if (orbiter.parent == system.IndexOf(body))
      text += indent + (--left == 0 ? "└─ " : "├─ ") + OrbiterLine(orbiter);
  }
}

}  // namespace

std::string NumberText(double value) {
  if (value >= 1e-7 && value < 1e-4) {
    return fmt::format("{:.{}f}", value, 1 - static_cast<int>(std::floor(std::log10(value))));
  }
  if (value < 999.5 || value >= 1e9) return fmt::format("{:.3g}", value);
  std::string digits = fmt::format("{:.0f}", value);
  const double unit = std::pow(10.0, std::max<int>(static_cast<int>(digits.size()) - 3, 0));
  digits = fmt::format("{:.0f}", std::round(value / unit) * unit);
  for (int at = static_cast<int>(digits.size()) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string DurationText(double days) {
  if (days < 1.0 / 24) return NumberText(days * 24 * 60) + " minutes";
  if (days < 1.5) return NumberText(days * 24) + " hours";
  return days < 1000 ? NumberText(days) + " days" : NumberText(days / 365.25) + " years";
}

std::string_view ShortName(std::span<const std::string> names, int index) {
  std::string_view name = names[index];
  if (name.starts_with(names[0] + " ")) name.remove_prefix(names[0].size() + 1);
  return name;
}

std::string KindText(const System& system, const Body& body) {
  if (body.gone) return "destroyed";
  if (body.kind == BodyKind::kSubNeptune) return "sub-Neptune";
  const std::string kind = Spaced(NameOf(body.kind));
  const bool typed = body.kind <= BodyKind::kWhiteDwarf || body.kind == BodyKind::kBrownDwarf;
  return typed ? SpectralTypeOf(system, body) + " " + kind : kind;
}

std::string SystemSummary(const System& system) {
  constexpr std::array kMultiples = {"Single", "Binary", "Triple", "Quadruple"};
  const auto count = [&](BodyRole role) {
    return std::ranges::count(system.Of(role), false, &Body::gone);
  };
  const bool young = system.age_gyr < 1;
  return fmt::format(
      "{} star · {} · {} · {} {} years old · [Fe/H] {:+.2f}",
      kMultiples.at(count(BodyRole::kStar) - 1), Counted(count(BodyRole::kPlanet), "planet"),
      Counted(count(BodyRole::kMoon), "moon"), NumberText(system.age_gyr * (young ? 1000 : 1)),
      young ? "million" : "billion", system.metallicity);
}

std::vector<const Body*> ChildrenOf(const System& system, const Body& body) {
  std::vector<const Body*> children;
  for (const Body& child : system.bodies) {
    if (child.parent == system.IndexOf(body) && child.role > BodyRole::kBarycentre) {
      children.push_back(&child);
    }
  }
  std::ranges::stable_sort(children, {}, [](const Body* child) {
    return std::pair(child->role == BodyRole::kComet, child->orbit.semi_major_axis_au);
  });
  if (body.role == BodyRole::kBarycentre) {
    const auto pair = system.PairOf(body);
    children.insert(children.begin(), pair.begin(), pair.end());
  }
  return children;
}

std::string SystemTree(const System& system, std::string_view star_id,
                       std::span<const std::string> names, std::span<const Orbiter> orbiters) {
  std::string text = fmt::format("{} [{}]\n{}\n\n", Printable(names[0]), Printable(star_id),
                                 SystemSummary(system));
  AddBranch(system, system.Root(), names, orbiters, "", text);
  return text;
}

std::string SystemText(const v1::System& system, SystemFormat format) {
  if (format == SystemFormat::kJson) return SystemJson(system) + '\n';
  const NamedSystem named = FromProto(system);
  return SystemTree(named.system, system.id(), named.names, named.orbiters);
}

}  // namespace farfield
