#include "core/coordinates.h"

#include <fmt/compile.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.h"

namespace farfield {
namespace {

constexpr int kMaxWholeDigits = 20;
constexpr size_t kMaxTextBytes = 100;
constexpr int kMaxExponent = 400;  // past any double

// A number as 0.digits * 10^point.
struct Decimal {
  bool negative = false;
  std::string digits;
  int point = 0;
};

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool TakeSign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view TakeDigits(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; });
  const std::string_view digits(text.begin(), end);
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<Decimal> ReadDecimal(std::string_view text) {
  if (text.size() > kMaxTextBytes) return std::nullopt;
  Decimal decimal;
  decimal.negative = TakeSign(text);
  decimal.digits = TakeDigits(text);
  decimal.point = static_cast<int>(decimal.digits.size());
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    decimal.digits += TakeDigits(text);
  }
  if (text.starts_with('e') || text.starts_with('E')) {
    text.remove_prefix(1);
    const bool negative = TakeSign(text);
    const std::string_view digits = TakeDigits(text);
    if (digits.empty()) return std::nullopt;
    int exponent = kMaxExponent;  // from_chars leaves this in place of one that overflows
    std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
    decimal.point += std::min(exponent, kMaxExponent) * (negative ? -1 : 1);
  }
  if (decimal.digits.empty() || !text.empty()) return std::nullopt;
  return decimal;
}

}  // namespace

Position operator+(const Position& position, const Vec3& offset_ly) {
  Position sum = position;
  for (int axis = 0; axis < 3; ++axis) sum[axis] += FromLy(offset_ly[axis]);
  return sum;
}

Vec3 operator-(const Position& to, const Position& from) {
  return {ToLy(to[0] - from[0]), ToLy(to[1] - from[1]), ToLy(to[2] - from[2])};
}

double Length(const Vec3& v) { return std::sqrt(Dot(v, v)); }

Box Box::Around(const Position& centre, double radius_ly) {
  return Box{centre, {centre[0] + 1, centre[1] + 1, centre[2] + 1}}.Grown(radius_ly);
}

bool Box::Empty() const { return low[0] >= high[0] || low[1] >= high[1] || low[2] >= high[2]; }

bool Box::Contains(const Position& position) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (position[axis] < low[axis] || position[axis] >= high[axis]) return false;
  }
  return true;
}

Box Box::Intersect(const Box& other) const {
  Box common;
  for (int axis = 0; axis < 3; ++axis) {
    common.low[axis] = std::max(low[axis], other.low[axis]);
    common.high[axis] = std::min(high[axis], other.high[axis]);
  }
  return common;
}

Box Box::Grown(double margin_ly) const {
  const Ticks margin = FromLy(margin_ly);
  return {{low[0] - margin, low[1] - margin, low[2] - margin},
          {high[0] + margin, high[1] + margin, high[2] + margin}};
}

Position Box::Centre() const {
  return {(low[0] + high[0]) >> 1, (low[1] + high[1]) >> 1, (low[2] + high[2]) >> 1};
}

std::array<Box, 2> Box::Halves() const {
  const Vec3 size = SizeLy();
  const auto axis = static_cast<int>(std::ranges::max_element(size) - size.begin());
  std::array<Box, 2> halves{*this, *this};
  halves[0].high[axis] = halves[1].low[axis] = Centre()[axis];
  return halves;
}

double Box::DistanceLy(const Position& position) const {
  Vec3 gap;
  for (int axis = 0; axis < 3; ++axis) {
    gap[axis] = ToLy(std::max({low[axis] - position[axis], position[axis] - high[axis], Ticks{0}}));
  }
  return Length(gap);
}

double Box::FarthestLy(const Position& position) const {
  Vec3 reach;
  for (int axis = 0; axis < 3; ++axis)
    reach[axis] = ToLy(std::max(position[axis] - low[axis], high[axis] - position[axis]));
  return Length(reach);
}

Cell Cell::Of(const Position& position, int width_log2_ly) {
  Cell cell;
  for (int axis = 0; axis < 3; ++axis) {
    cell[axis] = static_cast<int64_t>(position[axis] >> (kTickBits + width_log2_ly));
  }
  return cell;
}

Box Cell::Bounds(int width_log2_ly) const {
  const Ticks width = PowerOfTwoLy(width_log2_ly);
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = axes[axis] * width;
    box.high[axis] = box.low[axis] + width;
  }
  return box;
}

Ticks ParseLy(std::string_view text) {
  const std::optional<Decimal> decimal = ReadDecimal(Trimmed(text));
  if (!decimal) {
    throw Error(ErrorCode::kInvalidArgument, "{} is not a number of light years, such as -12.5",
                Quoted(text));
  }
  const int count = static_cast<int>(decimal->digits.size());
  const auto digit = [&](int i) { return i >= 0 && i < count ? decimal->digits[i] - '0' : 0; };

  Ticks whole = 0;
  for (int i = 0; i < decimal->point; ++i) {
    if (digit(i) != 0 && decimal->point - i > kMaxWholeDigits) {
      throw Error(ErrorCode::kOutOfRange, "{} ly is past the edge of the world", Quoted(text));
    }
    whole = whole * 10 + digit(i);
  }
  // Long division from the last digit, which floors at each step just as one division would.
  int64_t fraction = 0;
  bool inexact = false;
  for (int i = count - 1; i >= decimal->point; --i) {
    fraction += int64_t{digit(i)} << kTickBits;
    inexact |= fraction % 10 != 0;
    fraction /= 10;
  }
  const Ticks floor = whole * kTicksPerLy + fraction;
  return decimal->negative ? -floor : floor + (inexact ? 1 : 0);
}

std::string FormatLy(Ticks ticks) {
  constexpr int64_t kOne = int64_t{1} << kTickBits;
  const bool negative = ticks < 0;
  const Ticks magnitude = negative ? -ticks : ticks;
  std::string text = fmt::format(FMT_COMPILE("{}{}"), negative ? "-" : "", magnitude >> kTickBits);
  auto rest = static_cast<int64_t>(magnitude & (kOne - 1));
  if (rest == 0) return text;

  // `tick` is one tick, scaled as `rest` is. Digits stop once less than that is at stake.
  const int64_t growth = rest % (kOne >> 16) == 0 ? 1 : 10;
  text += '.';
  for (int64_t tick = growth; rest != 0; tick *= growth) {
    const int64_t next = rest * 10 >> kTickBits;
    rest = rest * 10 & (kOne - 1);
    const bool round_away = negative && rest != 0 && kOne - rest < tick;
    text += static_cast<char>('0' + next + (round_away ? 1 : 0));
    if (round_away || (!negative && rest < tick)) break;
  }
  return text;
}

Position ParsePosition(std::string_view text, Ticks default_z) {
  const auto commas = std::ranges::count(text, ',');
  if (commas < 1 || commas > 2) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} is not a position: give X,Y,Z in light years, such as 10,-2.5,0", Quoted(text));
  }
  Position position{0, 0, default_z};
  for (int axis = 0; axis <= commas; ++axis) {
    const size_t comma = text.find(',');
    position[axis] = ParseLy(text.substr(0, comma));
    text.remove_prefix(comma + 1);
  }
  return position;
}

std::string FormatPosition(const Position& position) {
  return FormatLy(position[0]) + ',' + FormatLy(position[1]) + ',' + FormatLy(position[2]);
}

std::string SectorId(std::string_view prefix, const Cell& sector) {
  return fmt::format(FMT_COMPILE("{}{}_{}_{}"), prefix, sector[0], sector[1], sector[2]);
}

std::optional<Cell> ParseSectorId(std::string_view prefix, std::string_view id) {
  if (!id.starts_with(prefix)) return std::nullopt;
  Cell sector;
  const char* next = id.data() + prefix.size();
  const char* const end = id.data() + id.size();
  for (int axis = 0; axis < 3; ++axis) {
    next = std::from_chars(next, end, sector[axis]).ptr;
    if (next != end) ++next;
  }
  if (SectorId(prefix, sector) != id) return std::nullopt;
  return sector;
}

}  // namespace farfield
