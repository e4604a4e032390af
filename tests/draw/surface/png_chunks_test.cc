#include "draw/canvas/png_chunks.h"

#include <gtest/gtest.h>

#include <string>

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

}  // namespace
}  // namespace farfield
