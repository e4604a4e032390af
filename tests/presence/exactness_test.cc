// What a watcher draws, against what was published.

#include <random>

#include "farfield/presence.h"
#include "queries/scan.h"
#include "tests/presence/stage.h"

namespace farfield::presence {
namespace {

class Exactness : public Stage {
 protected:
  static v1::Entity Posed(const v1::Anchor& frame, const Pose& pose) {
    v1::Entity entity;
    entity.mutable_place()->set_frame(frame.frame());
    entity.mutable_place()->set_id(frame.id());
    SetPose(pose, entity);
    return entity;
  }
  static double Apart(const v1::Entity& a, const v1::Entity& b) {
    return Length(PositionOf(a.place().position()) - PositionOf(b.place().position()));
  }

  const v1::System system_ = ScanStar(world, *world.Find(star_));
  const v1::Anchor in_system_ = client::AnchorOf(system_);
  const v1::Anchor at_planet_ = client::AnchorOf(system_, planet_);
  const v1::Clock& clock_ = world.info().clock();
  std::mt19937 random_{1};
};

TEST_F(Exactness, EveryMoveIsToTheCentimetreHoweverFarOutAndErratic) {
  Apply(
      {"target: 'o-far' create { kind: 'star' position { x: '1e17' y: '-1e17' } design { stars { "
       "spectral_type: 'G2V' } bodies { mass_earth: 1 orbit { semi_major_axis_au: 1 } } } }"});
  const v1::System far = ScanStar(world, *world.Find("o-far"));
  // With the frame's centimetre, where the walk starts, and the size of its steps.
  for (const auto& [frame, centimetre, start, stride] :
       std::vector<std::tuple<v1::Anchor, double, std::string, double>>{
           {client::AnchorOf(far), 0.01, "8000000000000000.123,-5e15,7", 1e5},
           {client::AnchorOf(far, "o-far.p1"), 0.01, "7e6,0,0", 3},
           {client::AnchorOfSurface("o-far.p1", 2048), 0.01 / 4000, "2047.9,500,0", 1}}) {
    Player& ada = Join("ada");
    Player& eye = Join("eye");
    Pose pose{ParsePosition(start)};
    eye.Publish(Posed(frame, pose));
    eye.Do("watch {}");
    std::uniform_real_distribution<double> any(-stride, stride);
    for (int step = 0; step < 200; ++step) {
      pose.time_ms = now_ms;
      if (step % 4 != 0) pose.velocity = {any(random_), any(random_), any(random_)};
      pose.position = pose.position + Scaled(pose.velocity, step % 7 == 0 ? 1 : 0.1);
      pose.facing = {step * 0.7, -0.3, 0.1};
      ada.Publish(Posed(frame, pose));
      Pass(step == 0 ? 400 : 100);
      const v1::Entity told = eye.Other("ada").Newest();
      ASSERT_LT(Length(OffsetIn(Anchor(frame), pose.position, PositionOf(told.place().position()))),
                centimetre / 2)
          << frame.frame() << step;
      ASSERT_NEAR(std::remainder(told.facing(0) - pose.facing[0], 2 * kPi), 0, 1e-3);
    }
  }
}

TEST_F(Exactness, AShipIsDrawnOnItsCurveBetweenUpdatesAndRestsExactly) {
  Player& ada = Join("ada");
  Player& eye = Join("eye");
  const Position centre = ParsePosition("1e17,0,0");
  const int64_t start_ms = now_ms;
  const auto circling = [&](int64_t ms) {
    const double angle = static_cast<double>(ms - start_ms) / 1000;
    return Posed({}, {centre + Vec3{20 * std::cos(angle), 20 * std::sin(angle), 0},
                      {-20 * std::sin(angle), 20 * std::cos(angle), 0},
                      {},
                      ms});
  };
  eye.Publish(Posed({}, {centre}));
  eye.Do("watch {}");
  for (int step = 0; step < 50; ++step) {
    ada.Publish(circling(now_ms));
    Pass(100);
    for (int64_t ms = now_ms - 200; step > 5 && ms < now_ms - 100; ms += 17)
      ASSERT_LT(Apart(eye.Other("ada").At(static_cast<double>(ms)), circling(ms)), 0.05);
  }
  const v1::Entity parked = Posed({}, {centre + Vec3{1e-9, 0, 0}});
  ada.Publish(parked);
  Pass(100);
  EXPECT_EQ(Apart(eye.Other("ada").At(static_cast<double>(now_ms + 5000)), parked), 0);
}

TEST_F(Exactness, AChangeOfFrameShowsNoJump) {
  Player& ada = Join("ada");
  Player& eye = Join("eye");
  const int64_t start_ms = now_ms;
  const auto drifting = [&](int64_t ms) {
    return Posed(at_planet_,
                 {Position() + Vec3{7e6 + static_cast<double>(ms - start_ms) / 10, 0, 0},
                  {100, 0, 0},
                  {},
                  ms});
  };
  const v1::Entity post = Posed(at_planet_, {ParsePosition("7e6,0,0")});
  eye.Publish(post);
  eye.Do("watch { range_m: 1000 }");
  for (int step = 0; step < 40; ++step) {
    const v1::Entity now = drifting(now_ms);
    ada.Publish(step / 10 % 2 == 0 ? now : client::InFrame(now, at_planet_, in_system_, clock_));
    Pass(100);
    for (int64_t ms = now_ms - 200; step > 5 && ms < now_ms - 100; ms += 17) {
      const auto seen =
          eye.Other("ada").From(at_planet_, post.place().position(), static_cast<double>(ms));
      ASSERT_LT(Length(Difference(seen->offset, {static_cast<double>(ms - start_ms) / 10, 0, 0})),
                0.02)
          << step;
    }
  }
  EXPECT_THAT(eye.heard, testing::ElementsAre("+ada"));
}

TEST_F(Exactness, AFrameLeadsToSpaceAndBackWithItsFacing) {
  const Pose pose{ParsePosition("1e12,2e12,-3e11"), {5e4, 0, 0}, {0, 0, 0.4}, now_ms};
  const v1::Entity out = client::InFrame(Posed(in_system_, pose), in_system_, {}, clock_);
  const Vec3 flight = PoseOf(out, {}).velocity;
  EXPECT_NEAR(out.facing(0), std::atan2(flight[1], flight[0]), 1e-6);
  EXPECT_NEAR(out.facing(1), std::asin(flight[2] / Length(flight)), 1e-6);
  const v1::Entity back = client::InFrame(out, {}, in_system_, clock_);
  // A position in space is whole steps of 2,200 km.
  EXPECT_LT(Apart(back, Posed(in_system_, pose)), 4e6);
  EXPECT_NEAR(back.facing(2), 0.4, 1e-6);
  EXPECT_NEAR(back.velocity(0), 5e4, 1e-6);
}

}  // namespace
}  // namespace farfield::presence
