#include "generate/system/planets.h"

#include <algorithm>

#include "core/interpolate.h"
#include "generate/system/nature.h"
#include "generate/system/rules.h"

namespace farfield {
namespace {

// Two giants this heavy can still be kLeastSpacing apart.
constexpr double kHeaviestShareOfHost = 0.006;

struct Slot {
  double axis_au, eccentricity, mass_earth;
};

// Two planets' summed mass, and its HillShare.
struct Pairing {
  double mass_earth, hill_share;
};

// The orbits taken round one host, from the inside out. Whoever comes first keeps the place.
class Layout {
 public:
  explicit Layout(const OrbitHost& host) : host_(host) {}

  // `known` spares a cube root if it is for this planet and a neighbour.
  bool Claim(Slot slot, const Pairing& known = {}) {
    slot.mass_earth = std::min(slot.mass_earth, kHeaviestShareOfHost * host_.mass_earth);
    // Tides make close orbits round.
    slot.eccentricity *= std::min(1.0, Squared(slot.axis_au / (8 * host_.stable_au.inner)));
    if (count_ == kMaxPlanetsPerHost ||
        slot.axis_au * (1 - slot.eccentricity) < host_.stable_au.inner ||
        slot.axis_au * (1 + slot.eccentricity) > host_.stable_au.outer) {
      return false;
    }
    int at = count_;
    while (at > 0 && slots_[at - 1].axis_au > slot.axis_au) --at;
    if (at > 0 && !Apart(slots_[at - 1], slot, known)) return false;
    if (at < count_ && !Apart(slot, slots_[at], known)) return false;
    for (int i = count_++; i > at; --i) slots_[i] = slots_[i - 1];
    slots_[at] = slot;
    return true;
  }

  const OrbitHost& host() const { return host_; }
  std::span<const Slot> slots() const { return std::span(slots_).first(count_); }

 private:
  bool Apart(const Slot& inner, const Slot& outer, const Pairing& known) const {
    const double mass = inner.mass_earth + outer.mass_earth;
    const double hill_au =
        (mass == known.mass_earth ? known.hill_share : HillShare(mass, host_.mass_earth)) *
        (inner.axis_au + outer.axis_au) / 2;
    const double gap_au =
        outer.axis_au * (1 - outer.eccentricity) - inner.axis_au * (1 + inner.eccentricity);
    // Two planets whose paths keep 2 root 3 Hill radii apart can never meet.
    return outer.axis_au - inner.axis_au >= kLeastSpacing * hill_au && gap_au >= 3.5 * hill_au;
  }

  const OrbitHost& host_;
  std::array<Slot, kMaxPlanetsPerHost> slots_;
  int count_ = 0;
};

// Neighbours of like mass and even spacing: the "peas in a pod" of Weiss et al. 2018.
struct Chain {
  double first_au, last_au;
  int count;
  double mass_earth, mass_scatter;
  // In mutual Hill radii.
  double spacing;
};

constexpr int kLongestChain = 6;

// No draw depends on another, so all come first, and the processor works on several at once.
void ClaimChain(const Chain& chain, Random& random, Layout& layout) {
  std::array<Slot, kLongestChain> slots;
  std::array<double, kLongestChain> spacings;
  std::array<Pairing, kLongestChain> pairings;
  for (int i = 0; i < chain.count; ++i) {
    slots[i].mass_earth =
        std::min(chain.mass_earth * Exp(chain.mass_scatter * random.Bell()), 45.0);
    if (i > 0) spacings[i] = chain.spacing * Exp(0.42 * random.Bell());
    slots[i].eccentricity = std::abs(random.Bell()) * (chain.count == 1 ? 0.15 : 0.04);
  }
  slots[0].axis_au = chain.first_au;
  pairings[0] = {};
  for (int i = 1; i < chain.count; ++i) {
    const double mass = slots[i - 1].mass_earth + slots[i].mass_earth;
    pairings[i] = {mass, HillShare(mass, layout.host().mass_earth)};
    slots[i].axis_au = slots[i - 1].axis_au * AxisRatio(spacings[i], pairings[i].hill_share);
  }
  for (int i = 0; i < chain.count && slots[i].axis_au <= chain.last_au; ++i)
    layout.Claim(slots[i], pairings[i]);
}

void ClaimGiants(double chance, double hot_share, Random& random, Layout& layout) {
  const OrbitHost& host = layout.host();
  const auto claim = [&](double axis_au, double most_eccentric) {
    // Light ones are commoner, and few orbits are very oval.
    const double weight = random.Unit();
    const double mass = 70 * Exp(4 * weight * std::sqrt(weight));
    layout.Claim({axis_au, most_eccentric * Squared(random.Unit()), mass});
  };
  // `chance` is for those within 2.5 AU.
  const bool inner = random.Chance(chance);
  if (inner) {
    const double hot_au = AxisAu(random.Between(2, 7), host.mass_earth);
    claim(random.Chance(hot_share) ? hot_au : 2.5 * Exp(-3 * Squared(random.Unit())), 0.6);
  }
  if (!random.Chance(inner ? 0.45 : 1.8 * chance)) return;
  double axis_au = std::max(2.6, host.SnowLineAu()) * random.LogBetween(1, 3.5);
  do {
    claim(axis_au, 0.35);
    axis_au *= random.Between(1.9, 3.2);
  } while (axis_au < 60 && random.Chance(0.4));
}

void ClaimOrbits(const System& system, const SystemSettings& settings,
                 const Between<Families>& family, double fertility, uint64_t seed, Layout& layout) {
  const OrbitHost& host = layout.host();
  const double mass_solar = host.mass_earth / kEarthsPerSolarMass;
  // Where there are few solids, planets are small as well as rare.
  const double bulk = std::clamp(1 + 0.45 * system.metallicity, 0.2, 1.2);
  const double snow_au = host.SnowLineAu();

  // The surveys reach two suns.
  Random giants(Hash(seed, "giants"));
  ClaimGiants(settings.rules->giant_chance * std::min(mass_solar, 2.0) *
                  Exp10(1.2 * system.metallicity) * family(&Families::disc_chance) *
                  settings.giant_abundance * settings.planet_abundance,
              settings.rules->hot_share, giants, layout);

  Random compact(Hash(seed, "compact"));
  // A hot Jupiter swept the inner disc on its way in.
  const bool swept = !layout.slots().empty() && layout.slots()[0].axis_au < 0.1;
  if (!swept && compact.Chance(family(&Families::compact_chance) * fertility)) {
    // Planets that drift inwards stop at the disc's edge, which a pair of stars pushes out.
    const double edge_days = family(&Families::compact_first_days) * Exp(0.9 * compact.Bell());
    const double edge_au = AxisAu(edge_days, host.mass_earth);
    const double first_au = std::max(edge_au, host.stable_au.inner * compact.Between(1.1, 1.4));
    const int count = 1 + compact.Below(kLongestChain);
    const double mass = family(&Families::compact_mass_earth) * bulk * Exp(0.65 * compact.Bell());
    ClaimChain({first_au, 1.2, count, mass, 0.35, 20}, compact, layout);
  }

  Random temperate(Hash(seed, "temperate"));
  if (temperate.Chance(family(&Families::temperate_chance) * fertility)) {
    const auto [nearest, farthest] = settings.rules->temperate_start;
    const double first_au = snow_au * temperate.Between(nearest, farthest);
    const int count = 2 + temperate.Below(4);
    const double mass = bulk * temperate.Between(0.3, 1.3);
    ClaimChain({first_au, snow_au, count, mass, 0.7, 34}, temperate, layout);
  }

  Random cold(Hash(seed, "cold"));
  if (cold.Chance(family(&Families::cold_chance) * fertility)) {
    static const LogRange kSnowLines(1.2, 6);
    const double first_au = std::max(snow_au, 0.5) * cold.LogBetween(kSnowLines);
    const int count = 1 + cold.Below(3);
    const double mass = family(&Families::cold_mass_earth) * bulk * cold.Between(0.2, 1.6);
    ClaimChain({first_au, 40 * first_au, count, mass, 0.8, 20}, cold, layout);
  }
}

}  // namespace

void AddPlanets(PlanetDisc& disc, const SystemSettings& settings, System& system) {
  const OrbitHost& host = disc.host;
  const Between family(settings.rules->families, &Families::mass_solar,
                       host.mass_earth / kEarthsPerSolarMass);
  // Small planets hardly depend on metals until those fall to half of the Sun's.
  disc.fertility = family(&Families::disc_chance) *
                   (system.metallicity > -0.3 ? 1 : Exp10(system.metallicity + 0.3));
  const uint64_t seed = Hash(system.bodies[host.index].seed, "planets");
  Layout layout(host);
  ClaimOrbits(system, settings, family, disc.fertility * settings.planet_abundance, seed, layout);

  disc.first_planet = system.bodies.size();
  int number = NextNumber(system, BodyRole::kPlanet);
  int place = 0;
  for (const Slot& slot : layout.slots()) {
    Random random(Hash(seed, place++));
    const double inclination = std::abs(random.Bell()) * (1.5 * kDegree + slot.eccentricity / 4);
    Body& planet = AddBlank(BodyRole::kPlanet, number++, host.index, system);
    planet.seed = random.Bits();
    planet.orbit = DrawOrbit(slot.axis_au, slot.eccentricity, inclination,
                             host.mass_earth + slot.mass_earth, random);
    planet.mass_earth = slot.mass_earth;
  }
  disc.planets_end = system.bodies.size();
  DescribeWorlds({system, host, settings}, kNothingKnown,
                 std::span(system.bodies).subspan(disc.first_planet));
}

}  // namespace farfield
