#include "http/json_body.h"

#include "core/meter.h"
#include "stream/intake.h"
#include "text/json.h"
#include "wire/parse_cost.h"

namespace farfield {
namespace {

// The time of reading JSON goes by its objects. No batch that can be stored has half as many.
constexpr size_t kMostObjects = 1'000'000;
// Of memory, for each of those and for each byte, on the way to protobuf.
constexpr size_t kObjectBytes = 32;
constexpr size_t kTimesLarger = 4;

size_t CountObjects(std::string_view json) {
  size_t objects = 0;
  // The library also takes text in single quotes.
  char quote = 0;
  for (size_t i = 0; i < json.size(); ++i) {
    if (quote == 0 && json[i] == '{') {
      ++objects;
    } else if (quote == 0 && (json[i] == '"' || json[i] == '\'')) {
      quote = json[i];
    } else if (json[i] == '\\') {
      ++i;
    } else if (json[i] == quote) {
      quote = 0;
    }
  }
  return objects;
}

}  // namespace

void ParseBody(std::string_view body, google::protobuf::Message& message) {
  if (constexpr std::string_view kMark = "\uFEFF"; body.starts_with(kMark))
    body.remove_prefix(kMark.size());
  const size_t objects = CountObjects(body);
  if (objects > kMostObjects) {
    throw Error(ErrorCode::kTooLarge, "the body has {} JSON objects, and the limit is {}; split it",
                objects, kMostObjects);
  }
  Meter::Expect(objects * kObjectBytes + body.size() * kTimesLarger);
  const std::string bytes = JsonToProtobuf(*message.GetDescriptor(), body);
  Meter::Expect(ParsedBytes(*message.GetDescriptor(), bytes, MostParsedBytes({})));
  if (!message.ParseFromString(bytes)) throw Unparsable(message);
}

}  // namespace farfield
