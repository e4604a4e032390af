#include "import/sky_frame.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cmath>

#include "core/portable_math.h"
#include "core/text.h"
#include "text/csv_numbers.h"

namespace farfield {
namespace {

// The galactic axes in ICRS, as the Hipparcos catalogue defines them.
constexpr std::array<Vec3, 3> kGalacticAxes = {{{-0.0548755604, -0.8734370902, -0.4838350155},
                                                {0.4941094279, -0.4448296300, 0.7469822445},
                                                {-0.8676661490, -0.1980763734, 0.4559837762}}};

Vec3 Cross(const Vec3& a, const Vec3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Vec3 Normalised(const Vec3& v) { return Scaled(v, 1 / Length(v)); }

// Takes a number and the mark after it off the front. The mark is 0 for a space or a colon.
std::optional<double> TakePart(std::string_view& text, char& mark) {
  const size_t length = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> part = ParseDecimal(text.substr(0, length));
  text.remove_prefix(std::min(text.find_first_not_of(' ', length), text.size()));
  mark = 0;
  if (text.find_first_of("hdms:") == 0) {
    mark = text[0] == ':' ? '\0' : text[0];
    text.remove_prefix(std::min(text.find_first_not_of(' ', 1), text.size()));
  }
  return part;
}

}  // namespace

std::optional<Sexagesimal> ParseSexagesimal(std::string_view text) {
  const std::string plain = absl::StrReplaceAll(Lowered(text), {{"\u2212", "-"},
                                                                {"\u2013", "-"},
                                                                {"\u00b0", "d"},
                                                                {"\u00ba", "d"},
                                                                {"\u2032", "m"},
                                                                {"\u2019", "m"},
                                                                {"''", "s"},
                                                                {"'", "m"},
                                                                {"\u2033", "s"},
                                                                {"\u201d", "s"},
                                                                {"\"", "s"},
                                                                {"\u02b0", "h"},
                                                                {"\u1d50", "m"},
                                                                {"\u02e2", "s"},
                                                                {",", "."}});
  std::string_view rest = plain;
  // The sign is read apart, because "-00 30" has a first part that has none.
  const double sign = rest.starts_with('-') ? -1 : 1;
  if (rest.find_first_of("+-") == 0)
    rest.remove_prefix(std::min(rest.find_first_not_of(' ', 1), rest.size()));
  Sexagesimal angle;
  int parts = 0;
  for (double size = 1; !rest.empty(); size /= 60, ++parts) {
    char mark = 0;
    const std::optional<double> part = TakePart(rest, mark);
    if (!part || parts == 3 || (!rest.empty() && *part != std::floor(*part))) return std::nullopt;
    // Rounding gives some catalogues 60.0 seconds.
    if (parts > 0 && (*part > 60 || (mark != 0 && mark != "ms"[parts - 1]))) return std::nullopt;
    if (parts == 0) angle.unit = mark;
    angle.value += sign * size * *part;
  }
  const bool marked = angle.unit == 'h' || angle.unit == 'd';
  return marked || (parts > 1 && angle.unit == 0) ? std::optional(angle) : std::nullopt;
}

Vec3 FromGalactic(double longitude_degrees, double latitude_degrees) {
  const double longitude = longitude_degrees * kPi / 180;
  const double latitude = latitude_degrees * kPi / 180;
  return {Cos(latitude) * Cos(longitude), Cos(latitude) * Sin(longitude), Sin(latitude)};
}

Vec3 FromEquatorial(double right_ascension_degrees, double declination_degrees) {
  const Vec3 v = FromGalactic(right_ascension_degrees, declination_degrees);
  return {Dot(kGalacticAxes[0], v), Dot(kGalacticAxes[1], v), Dot(kGalacticAxes[2], v)};
}

SkyFrame::SkyFrame(const GalaxyField& galaxy_field, const Position& sun)
    : flat_(galaxy_field.settings().dimensions == 2) {
  const std::vector<Galaxy> around = galaxy_field.GalaxiesTouching(Box::Around(sun, 1));
  const auto galaxy = std::ranges::min_element(
      around, {}, [&](const Galaxy& one) { return Length(one.centre - sun); });
  const bool within = galaxy != around.end();
  const Vec3 pole = within && !flat_ ? galaxy->axes[2] : Vec3{0, 0, 1};
  Vec3 inward = (within ? galaxy->centre : Position{}) - sun;
  // On the galaxy's axis no way is inward, so the sky lies as it does on the +y side.
  if (Length(Cross(pole, inward)) <= 1e-9 * Length(inward)) inward = Cross({1, 0, 0}, pole);
  axes_[0] = Normalised(inward);
  axes_[1] = Normalised(Cross(pole, axes_[0]));
  axes_[2] = Cross(axes_[0], axes_[1]);
}

Vec3 SkyFrame::ToWorld(Vec3 galactic) const {
  if (flat_) {
    const double longitude = Atan2(galactic[1], galactic[0]) * 180 / kPi;
    galactic = Scaled(FromGalactic(longitude, 0), Length(galactic));
  }
  Vec3 world{};
  for (int axis = 0; axis < (flat_ ? 2 : 3); ++axis)
    world[axis] = Dot(galactic, {axes_[0][axis], axes_[1][axis], axes_[2][axis]});
  return world;
}

}  // namespace farfield
