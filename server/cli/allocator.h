#pragma once

#include <malloc.h>

namespace farfield {

// For the start of a program. Otherwise glibc gives each page of stars back to the kernel, and the
// faults for the next one cost a tenth of making it.
inline void KeepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

}  // namespace farfield
