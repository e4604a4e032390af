#include "import/systems_toml.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "edits/limits.h"
#include "settings/toml_table.h"
#include "text/spectral_grammar.h"
#include "wire/content/design_message.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr double kKmPerAu = kEarthRadiiPerAu * kEarthRadiusKm;

using Keys = std::vector<std::string>;

Keys operator+(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// A table, whose every key is one of those that it is made with.
class Fields {
 public:
  Fields(const TomlValue& table, const Keys& known) : table_(table) {
    for (const auto& [name, node] : table.Table()) {
      if (std::ranges::count(known, name.str()) == 0) throw Value(name.str(), node).Unknown(known);
    }
  }

  const TomlValue& table() const { return table_; }

  std::optional<TomlValue> Find(std::string_view key) const {
    const toml::node* node = table_.Table().get(key);
    return node ? std::optional(Value(key, *node)) : std::nullopt;
  }
  TomlValue Get(std::string_view key) const {
    if (const std::optional<TomlValue> value = Find(key)) return *value;
    throw table_.Refusal(fmt::format("needs {}", key));
  }

  // Sets a field of a message to the key's number times `unit`, if the key is given.
  template <typename Message>
  void Copy(std::string_view key, double least, double most, Message& message,
            void (Message::*set)(double), double unit = 1) const {
    if (const auto value = Find(key)) (message.*set)(value->Number(least, most) * unit);
  }

  std::string Word(std::string_view key, std::span<const std::string_view> words) const {
    const std::optional<TomlValue> value = Find(key);
    return value ? std::string(words[value->Word(words)]) : "";
  }

  std::string Name() const {
    const std::optional<TomlValue> value = Find("name");
    if (!value) return "";
    std::string name = value->Text();
    if (name.empty() || name.size() > kMaxNameBytes)
      throw value->Refusal(fmt::format("must have from 1 to {} bytes", kMaxNameBytes));
    return name;
  }

  // A length that may be given in either of two units. It is in the first.
  std::optional<double> Length(std::string_view key, std::string_view key_km, double km_per_unit,
                               double least, double most) const {
    const std::optional<TomlValue> own = Find(key), km = Find(key_km);
    if (own && km) throw km->Refusal(fmt::format("and {} cannot both be given", key));
    if (km) return km->Number(least * km_per_unit, most * km_per_unit) / km_per_unit;
    return own ? std::optional(own->Number(least, most)) : std::nullopt;
  }

  // Those headed [[key]], or the one headed [key].
  std::vector<TomlValue> Tables(std::string_view key) const {
    const std::optional<TomlValue> value = Find(key);
    if (!value) return {};
    if (!value->node.is_array()) return {*value};
    std::vector<TomlValue> tables;
    for (const toml::node& node : *value->node.as_array()) tables.push_back({node, value->key});
    return tables;
  }

 private:
  TomlValue Value(std::string_view key, const toml::node& node) const {
    return {node, (table_.key.empty() ? "" : table_.key + '.') + std::string(key)};
  }

  TomlValue table_;
};

// Blames a table for what the physics refuses.
auto Blaming(const TomlValue& table, const auto& step) {
  try {
    return step();
  } catch (const Error& error) {
    throw table.Refusal(fmt::format("cannot work: {}", error.what()));
  }
}

// Far out, only text holds a coordinate exactly.
Position ReadPosition(const TomlValue& value) {
  if (value.node.is_string()) return Blaming(value, [&] { return ParsePosition(value.Text()); });
  const toml::array* parts = value.node.as_array();
  if (!parts || parts->size() < 2 || parts->size() > 3)
    throw value.Refusal("must be [X, Y, Z], in light years");
  Position position;
  for (size_t axis = 0; axis < parts->size(); ++axis) {
    const TomlValue part{(*parts)[axis], value.key};
    const std::string text = part.node.is_string() ? part.Text()
                             : part.node.is_integer()
                                 ? std::to_string(part.node.as_integer()->get())
                                 : fmt::format("{}", part.Number(-1e20, 1e20));
    position.axes.at(axis) = Blaming(part, [&] { return ParseLy(text); });
  }
  return position;
}

double HalfTurnOn(double angle) { return angle - std::copysign(kPi, angle); }

// An orbit with a negative inclination is the same one that rises at the opposite node.
void TurnOverIfNegative(v1::Orbit& orbit) {
  if (orbit.inclination() >= 0) return;
  orbit.set_inclination(-orbit.inclination());
  orbit.set_ascending_node(HalfTurnOn(orbit.ascending_node()));
  orbit.set_periapsis_argument(HalfTurnOn(orbit.periapsis_argument()));
}

class SystemReader {
 public:
  explicit SystemReader(const TomlValue& table)
      : fields_(table, {"name", "id", "position", "age_gyr", "metallicity", "generate_bodies",
                        "star", "planet", "belt", "comet"}) {}

  NewStar Read() {
    const toml::source_region& source = fields_.table().node.source();
    NewStar star{.source = fmt::format("{}:{}", *source.path, source.begin.line),
                 .offset = ReadPosition(fields_.Get("position"))};
    fields_.Get("name");
    if (const auto id = fields_.Find("id")) star.id = id->Text();
    fields_.Copy("age_gyr", 1e-4, 100, design_, &v1::SystemDesign::set_age_gyr);
    fields_.Copy("metallicity", -6, 1, design_, &v1::SystemDesign::set_metallicity);
    for (const TomlValue& table : fields_.Tables("star")) AddStar(table);
    if (design_.stars().empty()) throw fields_.table().Refusal("needs a [[system.star]]");
    for (const TomlValue& table : fields_.Tables("planet")) AddPlanet(table);
    for (const TomlValue& table : fields_.Tables("belt")) AddBelt(table);
    for (const TomlValue& table : fields_.Tables("comet")) AddComet(table);
    const std::optional<TomlValue> generate = fields_.Find("generate_bodies");
    design_.set_generate_bodies(generate ? generate->Flag() : design_.bodies().empty());
    if (design_.generate_bodies() && !design_.bodies().empty())
      throw generate->Refusal("cannot be true in a system that lists its bodies");
    star.create.set_kind(std::string(kStarKind));
    star.create.set_name(fields_.Name());
    *star.create.mutable_design() = std::move(design_);
    return star;
  }

 private:
  static Keys OrbitingKeys() {
    return {"name",
            "mass_earth",
            "semi_major_axis_au",
            "semi_major_axis_km",
            "eccentricity",
            "inclination_degrees",
            "ascending_node_degrees",
            "periapsis_argument_degrees",
            "mean_anomaly_degrees",
            "radius_earth",
            "radius_km",
            "spin_hours",
            "temperature_k"};
  }
  static Keys WorldKeys() {
    return OrbitingKeys() + Keys{"kind",         "tilt_degrees", "tidally_locked", "atmosphere",
                                 "pressure_bar", "water_share",  "life",           "rings_km"};
  }

  void AddStar(const TomlValue& table) {
    const Keys own = {"spectral_type", "temperature_k", "luminosity_solar", "mass_solar"};
    const bool companion = !design_.stars().empty();
    const Fields fields(table, own + Keys{"name", "separation_au", "eccentricity"});
    for (const std::string_view key : {"name", "separation_au", "eccentricity"}) {
      if (const auto value = fields.Find(key); value && !companion)
        throw value->Refusal("is only for companions: the first star is the system itself");
    }
    v1::StarDesign& star = *design_.add_stars();
    star.set_name(fields.Name());
    const TomlValue type = fields.Get("spectral_type");
    const std::optional<SpectralReading> reading = ReadSpectralType(type.Text());
    if (!reading)
      throw type.Refusal(fmt::format("is {}, not a type such as G2V or DA", Quoted(type.Text())));
    star.set_spectral_type(reading->type);
    fields.Copy("temperature_k", 100, 1e6, star, &v1::StarDesign::set_temperature_k);
    fields.Copy("luminosity_solar", 1e-9, 1e9, star, &v1::StarDesign::set_luminosity_solar);
    fields.Copy("mass_solar", 0.01, 1000, star, &v1::StarDesign::set_mass_solar);
    if (companion) star.set_separation_au(fields.Get("separation_au").Number(0, 2e5));
    fields.Copy("eccentricity", 0, 0.99, star, &v1::StarDesign::set_eccentricity);
    system_ = Blaming(table, [&] { return DesignedStars(0, FromProto(design_), {}); });
  }

  // The suffix of the star or the pair that `orbits` names.
  std::string Host(const Fields& fields) const {
    const std::optional<TomlValue> orbits = fields.Find("orbits");
    if (!orbits) return "";
    const std::string wanted = Lowered(orbits->Text());
    std::string choices;
    for (const Body& body : system_.bodies) {
      if (body.role > BodyRole::kBarycentre) break;
      const int index = system_.IndexOf(body);
      const std::string letters = index == 0 ? "A" : BodyName(system_, body, "").substr(1);
      const std::string name = index == 0                     ? fields_.Name()
                               : index < design_.stars_size() ? design_.stars(index).name()
                                                              : "";
      if (wanted == Lowered(letters) || (!name.empty() && wanted == Lowered(name)))
        return BodySuffix(system_, body);
      choices += ", " + letters;
    }
    throw orbits->Refusal(fmt::format("is {}, but must be a star's name or one of: {}",
                                      Quoted(orbits->Text()), choices.substr(2)));
  }

  static v1::BodyDesign Orbiting(const Fields& fields, const std::string& parent) {
    v1::BodyDesign body;
    body.set_name(fields.Name());
    v1::Orbit& orbit = *body.mutable_orbit();
    orbit.set_parent(parent);
    const auto axis =
        fields.Length("semi_major_axis_au", "semi_major_axis_km", kKmPerAu, 1e-7, 2e5);
    if (!axis) throw fields.table().Refusal("needs semi_major_axis_au or semi_major_axis_km");
    orbit.set_semi_major_axis_au(*axis);
    fields.Copy("eccentricity", 0, 0.9999, orbit, &v1::Orbit::set_eccentricity);
    fields.Copy("inclination_degrees", -180, 180, orbit, &v1::Orbit::set_inclination, kDegree);
    fields.Copy("ascending_node_degrees", -360, 360, orbit, &v1::Orbit::set_ascending_node,
                kDegree);
    fields.Copy("periapsis_argument_degrees", -360, 360, orbit, &v1::Orbit::set_periapsis_argument,
                kDegree);
    fields.Copy("mean_anomaly_degrees", -360, 360, orbit, &v1::Orbit::set_mean_anomaly, kDegree);
    TurnOverIfNegative(orbit);
    fields.Copy("mass_earth", 1e-16, 1e5, body, &v1::BodyDesign::set_mass_earth);
    if (const auto radius = fields.Length("radius_earth", "radius_km", kEarthRadiusKm, 1e-6, 100))
      body.set_radius_earth(*radius);
    if (const auto spin = fields.Find("spin_hours")) {
      body.set_spin_hours(std::abs(spin->Number(-1e9, 1e9)));
      if (body.spin_hours() < 1e-3) throw spin->Refusal("must be 0.001 or more from 0");
    }
    fields.Copy("temperature_k", 1, 1e4, body, &v1::BodyDesign::set_temperature_k);
    return body;
  }

  static v1::BodyDesign PlanetOrMoon(const Fields& fields, const std::string& parent) {
    constexpr auto kFirst = static_cast<size_t>(BodyKind::kRocky);
    constexpr auto kEnd = static_cast<size_t>(BodyKind::kAsteroidBelt);
    fields.Get("mass_earth");
    v1::BodyDesign body = Orbiting(fields, parent);
    body.set_kind(fields.Word("kind", std::span(kBodyKindNames).subspan(kFirst, kEnd - kFirst)));
    body.set_atmosphere(fields.Word("atmosphere", kAtmosphereNames));
    body.set_life(fields.Word("life", kLifeNames));
    fields.Copy("tilt_degrees", 0, 180, body, &v1::BodyDesign::set_tilt, kDegree);
    // Tables give Venus a negative spin, and a tilt of either 177 or 3 degrees.
    if (const auto spin = fields.Find("spin_hours"); spin && spin->Number(-1e9, 1e9) < 0)
      body.set_tilt(std::max(body.tilt(), kPi - body.tilt()));
    fields.Copy("pressure_bar", 0, 1e5, body, &v1::BodyDesign::set_pressure_bar);
    fields.Copy("water_share", 0, 1, body, &v1::BodyDesign::set_water_share);
    if (const auto locked = fields.Find("tidally_locked")) body.set_tidally_locked(locked->Flag());
    if (const auto rings = fields.Find("rings_km")) {
      const toml::array* edges = rings->node.as_array();
      if (!edges || edges->size() != 2) throw rings->Refusal("must be [INNER, OUTER]");
      body.set_rings_inner_km(TomlValue{(*edges)[0], rings->key}.Number(0, 1e9));
      body.set_rings_outer_km(
          TomlValue{(*edges)[1], rings->key}.Number(body.rings_inner_km(), 1e9));
    }
    return body;
  }

  std::string Add(const TomlValue& table, const v1::BodyDesign& body) {
    *design_.add_bodies() = body;
    return Blaming(table, [&] { return AddDesignedBody(body, {}, system_); });
  }

  void AddPlanet(const TomlValue& table) {
    const Fields fields(table, WorldKeys() + Keys{"orbits", "moon"});
    const v1::BodyDesign planet = PlanetOrMoon(fields, Host(fields));
    const std::string suffix = Add(table, planet);
    for (const TomlValue& moon_table : fields.Tables("moon")) {
      const Fields moon_fields(moon_table, WorldKeys());
      v1::BodyDesign moon = PlanetOrMoon(moon_fields, suffix);
      if (!moon_fields.Find("inclination_degrees") && !moon_fields.Find("ascending_node_degrees")) {
        // Over the planet's equator. Past a half turn, the same plane rises at the opposite node.
        const double tilt = planet.orbit().inclination() + planet.tilt();
        const double node = planet.orbit().ascending_node();
        moon.mutable_orbit()->set_inclination(tilt > kPi ? 2 * kPi - tilt : tilt);
        moon.mutable_orbit()->set_ascending_node(tilt > kPi ? HalfTurnOn(node) : node);
      }
      Add(moon_table, moon);
    }
  }

  void AddBelt(const TomlValue& table) {
    constexpr auto kKinds =
        std::to_array({NameOf(BodyKind::kAsteroidBelt), NameOf(BodyKind::kIcyBelt)});
    const Fields fields(table, {"name", "orbits", "kind", "inner_au", "outer_au", "mass_earth"});
    v1::BodyDesign belt;
    belt.set_name(fields.Name());
    belt.mutable_orbit()->set_parent(Host(fields));
    belt.set_kind(fields.Find("kind") ? fields.Word("kind", kKinds) : std::string(kKinds[0]));
    belt.set_belt_inner_au(fields.Get("inner_au").Number(1e-6, 1e5));
    belt.set_belt_outer_au(fields.Get("outer_au").Number(belt.belt_inner_au(), 2e5));
    belt.set_mass_earth(1e-3);
    fields.Copy("mass_earth", 1e-16, 1e5, belt, &v1::BodyDesign::set_mass_earth);
    Add(table, belt);
  }

  void AddComet(const TomlValue& table) {
    const Fields fields(table, OrbitingKeys() + Keys{"orbits"});
    v1::BodyDesign comet = Orbiting(fields, Host(fields));
    comet.set_kind(std::string(NameOf(BodyKind::kComet)));
    if (comet.mass_earth() == 0) comet.set_mass_earth(1e-11);
    Add(table, comet);
  }

  Fields fields_;
  v1::SystemDesign design_;
  // What is read so far, made so that an error can name its table.
  System system_;
};

}  // namespace

std::vector<NewStar> ReadSystemsToml(std::string_view text, const std::string& file) {
  const toml::table root = ParseToml(text, file);
  std::vector<NewStar> stars;
  for (const TomlValue& table : Fields({root, ""}, {"system"}).Tables("system"))
    stars.push_back(SystemReader(table).Read());
  if (stars.empty()) throw Error(ErrorCode::kInvalidArgument, "{} has no [[system]]", file);
  return stars;
}

}  // namespace farfield
