#include "wire/motion.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include <cmath>
#include <utility>

#include "core/error.h"

namespace farfield {
namespace {

using google::protobuf::internal::WireFormatLite;

// A move's first number is a correction, plus these.
constexpr uint32_t kWideCorrection = 27;
constexpr uint32_t kAccelerates = 28;
constexpr uint32_t kTurns = 56;
constexpr int64_t kMostChange = (int64_t{1} << 27) - 1;
constexpr double kAngleStep = 2 * kPi / Motion::kAnglesInTurn;

// At the mean of the two velocities, to the nearest step.
int64_t Travel(int64_t from, int64_t to, int64_t gap_ms) {
  const int64_t scaled = (from + to) * gap_ms + 1000;
  return scaled / 2000 - (scaled % 2000 < 0 ? 1 : 0);
}

// From half a turn back to just under half a turn on.
int16_t WrappedAngle(int64_t steps) {
  constexpr int kHalf = Motion::kAnglesInTurn / 2;
  return static_cast<int16_t>(((steps + kHalf) & (Motion::kAnglesInTurn - 1)) - kHalf);
}

Ticks StepsIn(Ticks ticks, int step_log2) {
  const int shift = kTickBits + step_log2;
  return (ticks + (Ticks{1} << shift >> 1)) >> shift;
}

}  // namespace

Lattice Lattice::At(const Position& position, int step_log2) {
  Lattice lattice{.step_log2 = step_log2};
  for (int axis = 0; axis < 3; ++axis)
    lattice.origin[axis] = StepsIn(position[axis], step_log2) * PowerOfTwoLy(step_log2);
  return lattice;
}

std::optional<Motion> Lattice::MotionOf(const Pose& pose) const {
  Motion motion{.time_ms = pose.time_ms};
  const double steps_in_unit = std::ldexp(1.0, -step_log2);
  for (int axis = 0; axis < 3; ++axis) {
    const Ticks offset = StepsIn(pose.position[axis] - origin[axis], step_log2);
    const double velocity = pose.velocity[axis] * steps_in_unit;
    if (offset > Motion::kMostOffset || offset < -Motion::kMostOffset ||
        std::abs(velocity) > Motion::kMostVelocity)
      return std::nullopt;
    motion.offset[axis] = static_cast<int64_t>(offset);
    motion.velocity[axis] = std::llrint(velocity);
    motion.facing[axis] =
        WrappedAngle(std::llrint(std::remainder(pose.facing[axis], 2 * kPi) / kAngleStep));
  }
  return motion;
}

Pose Lattice::PoseOf(const Motion& motion) const {
  Pose pose{.time_ms = motion.time_ms};
  const double step = std::ldexp(1.0, step_log2);
  for (int axis = 0; axis < 3; ++axis) {
    pose.position[axis] = origin[axis] + motion.offset[axis] * PowerOfTwoLy(step_log2);
    pose.velocity[axis] = static_cast<double>(motion.velocity[axis]) * step;
    pose.facing[axis] = motion.facing[axis] * kAngleStep;
  }
  return pose;
}

EncodedMove EncodeMove(const Motion& from, const Motion& to) {
  EncodedMove move;
  const int64_t gap_ms = to.time_ms - from.time_ms;
  if (gap_ms < 0 || gap_ms > Motion::kMostGapMs) return move;
  std::array<int64_t, 3> faster{};
  std::array<int64_t, 3> correction{};
  uint32_t head = 0;
  bool wide = false;
  for (int axis = 2; axis >= 0; --axis) {
    faster[axis] = to.velocity[axis] - from.velocity[axis];
    correction[axis] = to.offset[axis] - from.offset[axis] -
                       Travel(from.velocity[axis], to.velocity[axis], gap_ms);
    if (std::max(std::abs(faster[axis]), std::abs(correction[axis])) > kMostChange) return move;
    wide |= std::abs(correction[axis]) > 1;
    head = 3 * head + static_cast<uint32_t>(correction[axis] + 1);
  }
  const bool accelerates = from.velocity != to.velocity;
  const bool turns = from.facing != to.facing;
  auto* const start = reinterpret_cast<uint8_t*>(move.bytes.data());
  uint8_t* end = start;
  const auto put = [&](uint32_t number) {
    end = google::protobuf::io::CodedOutputStream::WriteVarint32ToArray(number, end);
  };
  const auto put_signed = [&](int64_t number) {
    put(WireFormatLite::ZigZagEncode32(static_cast<int32_t>(number)));
  };
  put((wide ? kWideCorrection : head) + (accelerates ? kAccelerates : 0) + (turns ? kTurns : 0));
  put(static_cast<uint32_t>(gap_ms));
  for (int axis = 0; accelerates && axis < 3; ++axis) put_signed(faster[axis]);
  for (int axis = 0; wide && axis < 3; ++axis) put_signed(correction[axis]);
  for (int axis = 0; turns && axis < 3; ++axis)
    put_signed(WrappedAngle(to.facing[axis] - from.facing[axis]));
  move.leaps = wide;
  move.size = static_cast<uint8_t>(end - start);
  return move;
}

void ApplyMove(std::span<const uint32_t>& steps, Motion& motion) {
  const auto take = [&] {
    if (steps.empty()) throw Error(ErrorCode::kMalformed, "an entity's move is cut short");
    return std::exchange(steps, steps.subspan(1))[0];
  };
  const auto take_signed = [&] { return WireFormatLite::ZigZagDecode32(take()); };
  const uint32_t head = take();
  const uint32_t gap_ms = take();
  bool sound = head < 2 * kTurns && gap_ms <= Motion::kMostGapMs;
  motion.time_ms += gap_ms;
  for (int axis = 0; sound && axis < 3; ++axis) {
    const int64_t before = motion.velocity[axis];
    if (head % kTurns >= kAccelerates) motion.velocity[axis] += take_signed();
    motion.offset[axis] += Travel(before, motion.velocity[axis], gap_ms);
    sound = std::abs(motion.velocity[axis]) <= Motion::kMostVelocity &&
            std::abs(motion.offset[axis]) <= 4 * Motion::kMostOffset;
  }
  if (!sound) throw Error(ErrorCode::kMalformed, "an entity's move is out of range");
  const bool wide = head % kAccelerates == kWideCorrection;
  for (int axis = 0, digits = static_cast<int>(head % kAccelerates); axis < 3; ++axis, digits /= 3)
    motion.offset[axis] += wide ? take_signed() : digits % 3 - 1;
  for (int axis = 0; head >= kTurns && axis < 3; ++axis)
    motion.facing[axis] = WrappedAngle(int64_t{motion.facing[axis]} + take_signed());
}

}  // namespace farfield
