#include "encode/packed_stars.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <protozero/varint.hpp>

namespace farfield {
namespace {

constexpr int kWidthBits = 5;

class BitWriter {
 public:
  explicit BitWriter(char* bytes) : start_(bytes), at_(bytes) {}

  // Up to 32 of them. It writes eight bytes, whatever it keeps.
  void Put(uint64_t bits, int count) {
    waiting_ |= bits << used_;
    used_ += count;
    std::memcpy(at_, &waiting_, sizeof waiting_);
    at_ += used_ / 8;
    waiting_ >>= used_ / 8 * 8;
    used_ %= 8;
  }
  size_t bytes() const { return at_ - start_ + (used_ > 0 ? 1 : 0); }

 private:
  char* start_;
  char* at_;
  uint64_t waiting_ = 0;
  unsigned used_ = 0;
};

// With no branch for 0, which cannot be foreseen.
int WidthOf(uint32_t value) { return 63 - std::countl_zero(uint64_t{value} << 1 | 1); }

// These two take the writer by value, or each byte that it writes might be its own state.
BitWriter PutPlain(std::span<const uint32_t> values, BitWriter out) {
  const int width = WidthOf(std::reduce(values.begin(), values.end(), 0U, std::bit_or()));
  out.Put(width, kWidthBits);
  for (const uint32_t value : values) out.Put(value, width);
  return out;
}

// About the cheapest, judged by the values' widths alone.
int BestOrder(std::span<const uint32_t> values) {
  std::array<int, 33> by_width{};
  for (const uint32_t value : values) ++by_width[WidthOf(value)];
  // One more bit for each saves two for each wider value, or one for a value that only just is.
  int order = 0;
  for (auto wider = std::ssize(values) - by_width[0];
       2 * wider - by_width[order + 1] / 2 > std::ssize(values);)
    wider -= by_width[++order];
  return order;
}

// Exponential Golomb codes, with their lengths apart so that array languages can read them at once.
BitWriter PutCoded(std::span<const uint32_t> values, BitWriter out) {
  const int order = BestOrder(values);
  out.Put(order, kWidthBits);
  const auto extra = [&](uint32_t value) { return WidthOf((value >> order) + 1) - 1; };
  for (const uint32_t value : values) out.Put(uint64_t{1} << extra(value), extra(value) + 1);
  for (const uint32_t value : values)
    out.Put(value - (((1U << extra(value)) - 1) << order), extra(value) + order);
  return out;
}

// The rows in the order of rising temperature, which has 20 bits.
void OrderOf(const StarBatch& stars, std::vector<uint32_t>& order) {
  constexpr int kDigitBits = 10;
  thread_local std::vector<uint32_t> sorted;
  order.resize(stars.count);
  sorted.resize(stars.count);
  std::iota(order.begin(), order.end(), 0U);
  for (const int shift : {0, kDigitBits}) {
    std::array<uint32_t, 1 << kDigitBits> starts{};
    const auto digit = [&](uint32_t row) {
      return (stars.temperature_k[row] >> shift) % starts.size();
    };
    for (const uint32_t row : order) ++starts[digit(row)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const uint32_t row : order) sorted[starts[digit(row)]++] = row;
    order.swap(sorted);
  }
}

}  // namespace

void SortForPacking(StarBatch& stars, StarMarks& marks, bool with_realms) {
  thread_local std::vector<uint32_t> order;
  thread_local std::vector<uint32_t> scratch;
  OrderOf(stars, order);
  scratch.resize(stars.count);
  const auto sort = [&](auto& column) {
    for (size_t row = 0; row < stars.count; ++row) scratch[row] = column[order[row]];
    std::ranges::copy(scratch, column.data());
  };
  for (Column<uint32_t>* column : stars.columns()) sort(*column);
  if (with_realms) sort(marks.realms);
  for (uint32_t row = 0; row < stars.count; ++row) scratch[order[row]] = row;
  for (std::vector<uint32_t>& rows : marks.traits) {
    for (uint32_t& row : rows) row = scratch[row];
    std::ranges::sort(rows);
  }
}

std::string PackColumns(const std::array<std::span<const uint32_t>, 7>& columns) {
  const auto& [x, y, z, type, temperature, luminosity, traits] = columns;
  thread_local std::string bytes;
  thread_local std::vector<uint32_t> changes;
  bytes.resize(std::max(bytes.size(), (columns.size() * x.size() + 2) * sizeof(uint64_t)));
  changes.resize(x.size());
  BitWriter out(bytes.data());
  const auto put_changes = [&](std::span<const uint32_t> column, bool rising) {
    std::adjacent_difference(column.begin(), column.end(), changes.begin());
    for (uint32_t& change : std::span(changes).first(rising ? 0 : changes.size()))
      change = protozero::encode_zigzag32(static_cast<int32_t>(change));
    out = PutCoded(changes, out);
  };
  for (const std::span<const uint32_t> column : {x, y, z}) out = PutPlain(column, out);
  put_changes(type, /*rising=*/false);
  put_changes(temperature, /*rising=*/true);
  put_changes(luminosity, /*rising=*/false);
  out = PutCoded(traits, out);
  return bytes.substr(0, out.bytes());
}

}  // namespace farfield
