#include "stream/intake.h"

#include <algorithm>

#include "wire/parse_cost.h"

namespace farfield {

Error Unparsable(const google::protobuf::Message& message) {
  return {ErrorCode::kMalformed, "that is no {}, or some text in it is not UTF-8",
          message.GetDescriptor()->name()};
}

// The densest batch that can be stored takes under 32 times its bytes.
size_t MostParsedBytes(const StreamLimits& limits) {
  return 32 * std::max(limits.frame_bytes, StreamLimits().frame_bytes);
}

void ParseCharged(std::string_view bytes, const StreamLimits& limits, Hold& hold,
                  google::protobuf::Message& message) {
  const size_t most = MostParsedBytes(limits);
  hold.Set(hold.bytes() + ParsedBytes(*message.GetDescriptor(), bytes, most), "the message");
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
    throw Unparsable(message);
}

}  // namespace farfield
