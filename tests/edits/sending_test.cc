#include "edits/sending.h"

#include <gtest/gtest.h>

namespace farfield {
namespace {

using namespace std::chrono_literals;

constexpr LateCopies::Time kStart(1h);

Sending Copy(LateCopies::Time arrived, bool hung_up) {
  return {arrived, [hung_up] { return hung_up; }};
}

TEST(LateCopies, ABatchOutlivesItsSenderForAMoment) {
  const LateCopies late(kStart);
  EXPECT_FALSE(late.Includes(Copy(kStart, true), kStart + 499ms));
  EXPECT_TRUE(late.Includes(Copy(kStart, true), kStart + 500ms));
}

TEST(LateCopies, ALongLineIsNoSilence) {
  LateCopies late(kStart);
  for (auto time = 0s; time <= 60s; ++time) late.InTouch(kStart + time);
  EXPECT_FALSE(late.Includes(Copy(kStart, false), kStart + 60s));
}

TEST(LateCopies, ASilenceTurnsBackOnlyWhatWaitedThroughEnoughOfIt) {
  LateCopies late(kStart);
  for (const auto time : {0s, 10s, 11s}) late.InTouch(kStart + time);
  EXPECT_TRUE(late.Includes(Copy(kStart + 6s, false), kStart + 11s));
  EXPECT_FALSE(late.Includes(Copy(kStart + 7s, false), kStart + 11s));
  EXPECT_FALSE(late.Includes({.arrived = kStart}, kStart + 11s));
}

TEST(LateCopies, WhatIsReadJustAfterASilenceDoesNotOutliveItsSender) {
  LateCopies late(kStart);
  for (const auto time : {10s, 11s, 12s, 13s}) late.InTouch(kStart + time);
  EXPECT_TRUE(late.Includes(Copy(kStart + 11s, true), kStart + 11s));
  EXPECT_FALSE(late.Includes(Copy(kStart + 13s, true), kStart + 13s));
}

}  // namespace
}  // namespace farfield
