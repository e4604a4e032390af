#include "world/planet_cache.h"

#include <gtest/gtest.h>

#include <latch>
#include <thread>

#include "core/meter.h"
#include "generate/planet/planet.h"

namespace farfield {
namespace {

using std::chrono::milliseconds;

TEST(PlanetCache, MakesAPlanetOnceHoweverManyAskAndKeepsWithinItsBytes) {
  PlanetCache cache;
  std::atomic<int> calls = 0;
  std::latch asking(4);
  const auto make = [&] {
    ++calls;
    asking.wait();
    return std::make_shared<const surface::Planet>(surface::Body{.radius_earth = 0.1},
                                                   surface::Settings());
  };
  {
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; ++i) {
      threads.emplace_back([&] {
        asking.count_down();
        EXPECT_TRUE(cache.Get(1, make));
      });
    }
  }
  EXPECT_EQ(calls, 1);
  const size_t one = cache.bytes();
  cache.set_max_bytes(2 * one);
  cache.Get(2, make);
  EXPECT_TRUE(cache.Find(1));
  cache.Get(3, make);
  EXPECT_EQ(cache.bytes(), 2 * one);
  EXPECT_TRUE(cache.Find(1) && !cache.Find(2));
  EXPECT_THROW(cache.Get(4, []() -> PlanetPtr { throw std::bad_alloc(); }), std::bad_alloc);
  EXPECT_TRUE(cache.Get(4, make));
}

// While it lives, this thread works for an account.
class Payer final : Meter {
 public:
  explicit Payer(bool heavy) : heavy_(heavy) { current_ = this; }
  ~Payer() { current_ = nullptr; }

 private:
  void Afford(size_t /*more_bytes*/) override {}
  bool IsHeavy() const override { return heavy_; }

  const bool heavy_;
};

// Planets 1 and 2 fill the cache, and players have been on them for a while.
class FullPlanetCache : public testing::Test {
 protected:
  FullPlanetCache() {
    cache_.set_max_bytes(2 * planet_->Bytes());
    const Payer light(false);
    Use(1);
    Use(2);
    now_ += std::chrono::minutes(1);
    Use(1);
    Use(2);
  }

  void Use(int64_t id) {
    now_ += milliseconds(50);
    cache_.Get(id, [&] { return planet_; });
  }

  // Lands on five new planets, and loads some chunks of each.
  void Tour() {
    for (int64_t id = 10; id < 15; ++id) {
      Use(id);
      Use(id);
      EXPECT_LE(cache_.bytes(), 3 * planet_->Bytes());
    }
    EXPECT_EQ(cache_.made(), 7);
  }

  const PlanetPtr planet_ = std::make_shared<const surface::Planet>(
      surface::Body{.radius_earth = 0.1}, surface::Settings());
  PlanetCache::Clock::time_point now_ = PlanetCache::Clock::now();
  PlanetCache cache_{[this] { return now_; }};
};

TEST_F(FullPlanetCache, AHeavyAccountPushesOutNoPlanetThatOthersAreOn) {
  now_ += std::chrono::seconds(20);
  const Payer heavy(true);
  Tour();
  EXPECT_TRUE(cache_.Find(1) && cache_.Find(2));
}

TEST_F(FullPlanetCache, NorDoesATourThatHasNotYetMadeItsAccountHeavy) {
  const Payer light(false);
  Tour();
  EXPECT_TRUE(cache_.Find(1) && cache_.Find(2));
}

TEST_F(FullPlanetCache, NorDoesWorkThatNobodyPaysFor) {
  now_ += std::chrono::seconds(20);
  Tour();
  EXPECT_TRUE(cache_.Find(1) && cache_.Find(2));
}

TEST_F(FullPlanetCache, APlanetThatPlayersHaveLeftMakesWay) {
  now_ += std::chrono::seconds(5);
  const Payer light(false);
  Use(2);
  Use(3);
  EXPECT_EQ(cache_.bytes(), 2 * planet_->Bytes());
  EXPECT_TRUE(!cache_.Find(1) && cache_.Find(2) && cache_.Find(3));
}

TEST_F(FullPlanetCache, InTimeItMakesWayForAHeavyAccountToo) {
  now_ += std::chrono::minutes(1);
  const Payer heavy(true);
  Tour();
  EXPECT_EQ(cache_.bytes(), 2 * planet_->Bytes());
  EXPECT_TRUE(cache_.Find(13) && cache_.Find(14));
}

}  // namespace
}  // namespace farfield
