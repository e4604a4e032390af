#pragma once

#include <deque>
#include <memory>

#include "farfield/presence.h"
#include "wire/motion.h"

namespace farfield::client {

// An anchor in both its forms.
struct HeldAnchor : Anchor {
  explicit HeldAnchor(const v1::Anchor& from) : Anchor(from), proto(from) {}

  v1::Anchor proto;
};

// What has lately been heard of one entity.
class Track final : public Entity {
 public:
  explicit Track(v1::Clock clock) : clock_(std::move(clock)) {}

  // These throw kMalformed.
  void Restate(const v1::Entity& whole, std::shared_ptr<const HeldAnchor> anchor);
  void Move(std::span<const uint32_t>& steps);
  void SetState(const std::string& state) { whole_.set_state(state); }

  v1::Entity Newest() const override;
  v1::Entity At(double time_ms) const override;
  std::optional<Bearing> From(const v1::Anchor& frame, const v1::Position& origin,
                              double time_ms) const override;
  const std::string& player() const override { return whole_.player(); }
  const std::string& id() const override { return whole_.id(); }
  const std::string& kind() const override { return whole_.kind(); }
  const std::string& state() const override { return whole_.state(); }

 private:
  struct Sample {
    std::shared_ptr<const HeldAnchor> anchor;
    Pose pose;
  };

  void Keep(Sample sample);
  Sample SampleAt(double time_ms) const;
  v1::Entity Described(const Sample& sample) const;

  const v1::Clock clock_;
  v1::Entity whole_;
  Lattice lattice_;
  Motion motion_;
  // Oldest first, and never empty once it has been stated.
  std::deque<Sample> samples_;
};

}  // namespace farfield::client
