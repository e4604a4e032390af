#include "wire/packed_stars.h"

#include <bit>
#include <cstring>

#include "core/error.h"

namespace farfield {
namespace {

constexpr uint32_t kMostCodeBits = 31;

Error BadlyPacked() { return {ErrorCode::kMalformed, "a chunk's packed stars are not sound"}; }

class BitReader {
 public:
  explicit BitReader(std::string bytes) : bytes_(std::move(bytes)), end_(8 * bytes_.size()) {
    bytes_.append(sizeof(uint64_t), '\0');
  }

  uint32_t Take(uint32_t count) {
    if (count > kMostCodeBits) throw BadlyPacked();
    const auto bits = static_cast<uint32_t>(Peek() & ((uint64_t{1} << count) - 1));
    Skip(count);
    return bits;
  }
  // Up to and with the next 1.
  uint32_t TakeZeros() {
    const auto zeros = static_cast<uint32_t>(std::countr_zero(Peek()));
    Skip(zeros + 1);
    return zeros;
  }

 private:
  uint64_t Peek() const {
    uint64_t word = 0;
    std::memcpy(&word, &bytes_[at_ / 8], sizeof word);
    return word >> at_ % 8;
  }
  void Skip(uint32_t count) {
    if ((at_ += count) > end_) throw BadlyPacked();
  }

  std::string bytes_;
  size_t end_;
  size_t at_ = 0;
};

}  // namespace

void UnpackColumns(v1::StarColumns& stars) {
  enum Coding { kPlain, kCoded, kRises, kChanges };
  const uint32_t rows = stars.packed_rows();
  if (rows == 0) return;
  if (rows > 2 * stars.packed().size()) throw BadlyPacked();
  BitReader bits(std::move(*stars.mutable_packed()));
  stars.clear_packed();
  stars.clear_packed_rows();
  for (const auto& [column, coding] : {std::pair(stars.mutable_x(), kPlain),
                                       {stars.mutable_y(), kPlain},
                                       {stars.mutable_z(), kPlain},
                                       {stars.mutable_spectral_type(), kChanges},
                                       {stars.mutable_temperature_k(), kRises},
                                       {stars.mutable_luminosity_step(), kChanges},
                                       {stars.mutable_traits(), kCoded}}) {
    const uint32_t order = bits.Take(5);
    column->Resize(static_cast<int>(rows), 0);
    for (uint32_t& extra : *column) extra = coding == kPlain ? 0 : bits.TakeZeros();
    uint32_t last = 0;
    for (uint32_t& value : *column) {
      const uint32_t low = bits.Take(value + order);
      value = low + (((1U << value) - 1) << order);
      if (coding == kChanges) value = value >> 1 ^ -(value & 1);
      if (coding >= kRises) value = last += value;
    }
  }
}

}  // namespace farfield
