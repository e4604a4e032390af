#include "draw/canvas/png_chunks.h"

#include <gtest/gtest.h>

#include <fstream>
#include <string>

#include "core/error.h"
#include "draw/canvas/heatmap_png.h"
#include "draw/surface/tile_set.h"

namespace farfield {
namespace {

using std::string_literals::operator""s;

TEST(ChunksFit, UnlessOneClaimsMoreThanTheFileHas) {
  std::string png = "\x89PNG\r\n\x1a\n\0\0\0\2IDATxyCRC.\0\0\0\0IENDCRC."s;
  EXPECT_TRUE(ChunksFit(png));
  EXPECT_TRUE(ChunksFit(png + "whatever follows the end"));
  EXPECT_FALSE(ChunksFit(png.substr(0, 20)));
  png[8] = '\x31';
  EXPECT_FALSE(ChunksFit(png));
}

size_t PeakAddressSpaceKib() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmPeak:";) continue;
  size_t kib = 0;
  EXPECT_TRUE(status >> kib);
  return kib;
}

TEST(ChunksFit, SoNoDecoderReservesAGigabyteOnAChunksWord) {
  const std::string png =
      "\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\2\0\0\0\2\x08\0\0\0\0CRC.\x3f\0\0\0IDATxy"s;
  const size_t before = PeakAddressSpaceKib();
  EXPECT_THROW(DecodeHeatmap(png), Error);
  EXPECT_THROW(DecodeSheet(png), Error);
  EXPECT_LT(PeakAddressSpaceKib() - before, 256 << 10);
}

}  // namespace
}  // namespace farfield
