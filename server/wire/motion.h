#pragma once

// An entity's pose in whole steps, and the few numbers that lead from one such pose to the next.
// docs/presence.md gives the form.

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "wire/frames.h"

namespace farfield {

struct Motion {
  // Below these, a client that has only doubles still computes each move exactly.
  static constexpr int64_t kMostOffset = int64_t{1} << 50;
  static constexpr int64_t kMostVelocity = int64_t{1} << 36;
  static constexpr int64_t kMostGapMs = 8191;
  static constexpr int kAnglesInTurn = 4096;

  bool operator==(const Motion&) const = default;

  std::array<int64_t, 3> offset{};
  // In steps a second.
  std::array<int64_t, 3> velocity{};
  int64_t time_ms = 0;
  std::array<int16_t, 3> facing{};
};

// Where offsets count from, and in steps of 2^step_log2 of the frame's unit.
struct Lattice {
  // Its origin is the nearest multiple of the step.
  static Lattice At(const Position& position, int step_log2);

  // The nearest. Nothing if it is too far or too fast.
  std::optional<Motion> MotionOf(const Pose& pose) const;
  Pose PoseOf(const Motion& motion) const;

  Position origin;
  int step_log2 = 0;
};

// One move, as the varints of Nearby.steps.
struct EncodedMove {
  // 0 if the two are too far apart for a move.
  uint8_t size = 0;
  // It is not where its velocity would have taken it.
  bool leaps = false;
  std::array<char, 38> bytes;
};
EncodedMove EncodeMove(const Motion& from, const Motion& to);

// Takes one move from the front of `steps`. Throws kMalformed.
void ApplyMove(std::span<const uint32_t>& steps, Motion& motion);

// Calls `visit(slot)` for each bit of Nearby.moved.
void ForEachMoved(std::string_view moved, const auto& visit) {
  for (size_t slot = 0; slot < 8 * moved.size(); ++slot) {
    if (moved[slot / 8] >> slot % 8 & 1) visit(static_cast<uint32_t>(slot));
  }
}

}  // namespace farfield
