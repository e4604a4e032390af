#include "flags/local_token.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

namespace farfield {
namespace {

TEST(LocalToken, OutlastsTheServerThatHadItsPortBefore) {
  const std::string address = fmt::format("test-{}:1", getpid());
  std::optional<LocalTokenOffer> stopping(std::in_place, address, "old");
  std::optional<LocalTokenOffer> started(std::in_place, address, "new");
  stopping.reset();
  EXPECT_EQ(FindLocalToken(address).value_or(LocalToken()).token, "new");
  started.reset();
  EXPECT_FALSE(FindLocalToken(address));
}

}  // namespace
}  // namespace farfield
