// From a Generate to the messages that it stands for.

#include <protozero/pbf_reader.hpp>

#include "encode/chunks.h"
#include "encode/steps.h"
#include "library/handles.h"
#include "library/status.h"

namespace farfield {

class Expander {
 public:
  const std::string& Expand(std::string_view generate) {
    messages_.clear();
    const Orders orders = Read(generate);
    if (!orders.world.empty()) {
      generator_ = LocalWorld::Of(ReadWorldRecipe(orders.world)).generator;
      planet_.reset();
    }
    if (!orders.surface.empty()) {
      planet_.emplace(generator(), ReadPlanetRecipe(orders.surface));
    }
    if (TakeSteps(orders.steps) != orders.check)
      throw Error(ErrorCode::kUnsupported,
                  "this library generates other content than the server does");
    if (orders.completes) {
      FieldWriter message;
      message.Whole(kRequestIdField, *orders.completes);
      message.Present(kCompleteField, complete_);
      Append(message.Take());
    }
    return messages_;
  }

 private:
  // Both are far past where a server starts another.
  static constexpr size_t kMostNumbers = size_t{1} << 15;
  static constexpr size_t kMostBytes = size_t{16} << 20;

  struct Orders {
    std::string_view world, surface;
    std::vector<int64_t> steps;
    std::optional<uint64_t> completes;
    uint32_t check = 0;
  };

  // It keeps what holds for later messages too.
  Orders Read(std::string_view generate) {
    using protozero::tag_and_type;
    using enum protozero::pbf_wire_type;
    Orders orders;
    for (protozero::pbf_reader reader(generate.data(), generate.size()); reader.next();) {
      const auto bytes = [&] {
        const protozero::data_view view = reader.get_view();
        return std::string_view(view.data(), view.size());
      };
      switch (reader.tag_and_type()) {
        case tag_and_type(2, length_delimited):
          orders.world = bytes();
          break;
        case tag_and_type(3, length_delimited):
          orders.surface = bytes();
          break;
        case tag_and_type(4, varint):
          with_names_ = reader.get_uint64() != 0;
          break;
        case tag_and_type(5, length_delimited):
          for (const int64_t number : reader.get_packed_sint64()) orders.steps.push_back(number);
          break;
        case tag_and_type(6, varint):
          orders.completes = reader.get_uint64();
          break;
        case tag_and_type(7, length_delimited):
          complete_ = bytes();
          break;
        case tag_and_type(8, fixed32):
          orders.check = reader.get_fixed32();
          break;
        default:
          reader.skip();
      }
    }
    if (orders.steps.size() > kMostNumbers)
      throw Error(ErrorCode::kTooLarge, "a Generate has more steps than a server sends");
    if (orders.steps.size() % 4 != 0) throw Error(ErrorCode::kMalformed, "a step is cut short");
    return orders;
  }

  // Returns the check.
  uint32_t TakeSteps(const std::vector<int64_t>& numbers) {
    uint32_t check = 0;
    std::string dropped;
    const auto end_drops = [&] {
      if (!dropped.empty()) Append(Wrapped(kDropField, std::exchange(dropped, {})));
    };
    for (size_t i = 0; i < numbers.size(); i += 4) {
      const ChunkStep step =
          coder_.Read({numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]});
      // A Drop and a ChunkState both have their keys first.
      const std::string key = Wrapped(1, EncodeKey(step.tier, step.cell));
      if (step.action == ChunkStep::kDrop) {
        dropped += key;
        continue;
      }
      end_drops();
      if (messages_.size() > kMostBytes)
        throw Error(ErrorCode::kTooLarge, "a Generate stands for more than a server sends at once");
      const EncodedContent content = ContentOf(step);
      check = NextCheck(check, content.Digest());
      for (const std::string& message : content.messages) Append(message);
      if (step.action == ChunkStep::kContentAndEmptyState) Append(Wrapped(kStateField, key));
    }
    end_drops();
    return check;
  }

  EncodedContent ContentOf(const ChunkStep& step) const {
    if (step.tier < generator()->tiers().size())
      return EncodeSpaceChunk(*generator(), step.tier, step.cell, with_names_, Hidden::kLeftOut);
    if (step.tier != kSurfaceTier)
      throw Error(ErrorCode::kUnsupported, "this library has no tier {}", step.tier);
    const auto within = [&](int axis, int tiles) {
      return step.cell[axis] >= 0 && step.cell[axis] < tiles / kChunkSide;
    };
    if (!planet_ || step.cell[2] != planet_->recipe.surface_id ||
        !within(0, planet_->planet->width()) || !within(1, planet_->planet->height()))
      throw Error(ErrorCode::kMalformed, "a step is for a surface's chunk that no recipe gives");
    return EncodeGroundChunk(*planet_->planet, planet_->recipe.planet, planet_->sites, step.cell,
                             Hidden::kLeftOut);
  }

  const std::shared_ptr<const Generator>& generator() const {
    if (!generator_) throw Error(ErrorCode::kMalformed, "the world's recipe has not come");
    return generator_;
  }

  void Append(std::string_view message) {
    protozero::add_varint_to_buffer(&messages_, message.size());
    messages_ += message;
  }

  std::shared_ptr<const Generator> generator_;
  std::optional<LocalPlanet> planet_;
  bool with_names_ = false;
  StepCoder coder_;
  std::string complete_;
  std::string messages_;
};

}  // namespace farfield

struct ff_stream : farfield::Expander {};  // NOLINT(readability-identifier-naming)

using namespace farfield;  // NOLINT(google-build-using-namespace): C's names are global.

ff_status ff_stream_open(ff_stream** out) {
  return Give(out, [](ff_stream&) {});
}

void ff_stream_free(ff_stream* stream) { delete stream; }

ff_status ff_stream_expand(ff_stream* stream, const uint8_t* generate, size_t size,
                           const uint8_t** out, size_t* out_size) {
  try {
    const uint8_t*& start = Needed(out, "out");
    size_t& length = Needed(out_size, "out_size");
    const std::string& messages =
        Needed(stream, "stream").Expand(BytesAt(generate, size, "generate"));
    start = reinterpret_cast<const uint8_t*>(messages.data());
    length = messages.size();
    return FF_OK;
  } catch (...) {
    return StatusOfException();
  }
}
