#include "access/metered.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

namespace farfield {
namespace {

// The hold runs this far ahead of a job that grows.
constexpr int64_t kStrideBytes = 64 << 10;

void CountBlock(const volatile void* block, int sign) {
  constexpr int64_t kHeaderBytes = 8;
  Metered* const metered = Metered::Current();
  if (!metered || !block) return;
  const auto bytes = static_cast<int64_t>(malloc_usable_size(const_cast<void*>(block)));
  metered->Count(sign * (bytes + kHeaderBytes));
}

}  // namespace

Metered::Metered(Hold& hold, std::string_view what)
    : hold_(hold),
      what_(what),
      outer_(std::exchange(current_, static_cast<Meter*>(this))),
      bytes_(static_cast<int64_t>(hold.bytes())),
      peak_bytes_(bytes_) {}

Metered::~Metered() {
  current_ = outer_;
  hold_.Force(std::max<int64_t>(bytes_, 0));
}

// An allocation never fails here, since most libraries would not survive that. The job stops at its
// next Meter::Check.
void Metered::Count(int64_t bytes) {
  bytes_ += bytes;
  peak_bytes_ = std::max(peak_bytes_, bytes_);
  if (bytes_ <= static_cast<int64_t>(hold_.bytes())) return;
  hold_.Force(bytes_ + kStrideBytes);
  overdrawn_ = !hold_.account()->HasRoom(0);
}

void Metered::Afford(size_t more_bytes) {
  const Unmetered refusal;
  const size_t wanted = std::max<int64_t>(bytes_, 0) + more_bytes;
  if (overdrawn_) hold_.Force(0);
  hold_.Set(std::max(wanted, hold_.bytes()), what_);
  overdrawn_ = false;
}

}  // namespace farfield

#ifdef FARFIELD_SANITIZED

// A sanitizer has operators of its own, and tells of each block.
extern "C" int __sanitizer_install_malloc_and_free_hooks(  // NOLINT
    void (*taken)(const volatile void*, size_t), void (*freed)(const volatile void*));

[[maybe_unused]] static const int kHooked = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void* block, size_t /*bytes*/) { farfield::CountBlock(block, 1); },
    [](const volatile void* block) { farfield::CountBlock(block, -1); });

#else

// The library's other forms call these.
void* operator new(size_t bytes) {
  void* const block = std::malloc(bytes);
  if (!block) throw std::bad_alloc();
  farfield::CountBlock(block, 1);
  return block;
}

void operator delete(void* block) noexcept {
  farfield::CountBlock(block, -1);
  std::free(block);
}

void operator delete(void* block, size_t /*bytes*/) noexcept { operator delete(block); }

#endif
