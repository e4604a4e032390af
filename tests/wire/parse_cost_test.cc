#include "wire/parse_cost.h"

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "core/error.h"
#include "farfield/v1/stream.pb.h"

namespace farfield {
namespace {

// A message with `inner` a thousand times between the two ends. A '#' there is its number.
std::string Repeated(const std::string& start, const std::string& inner, const std::string& end) {
  std::string text = start;
  for (int i = 0; i < 1000; ++i) {
    std::string one = inner;
    if (const size_t at = one.find('#'); at != std::string::npos)
      one.replace(at, 1, std::to_string(i));
    text += one;
  }
  v1::ClientMessage message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text + end, &message));
  return message.SerializeAsString();
}

size_t CostOf(std::string_view bytes, size_t most = SIZE_MAX) {
  return ParsedBytes(*v1::ClientMessage::descriptor(), bytes, most);
}

TEST(ParseCost, IsAtLeastWhatAMessageTakesAndNotFarMore) {
  std::string unknown;
  for (int i = 0; i < 1000; ++i) unknown += "\xfa\x07\x01x\xfb\x07\xfc\x07";
  for (const std::string& bytes :
       {Repeated("edit { edits { restore { object { system {", "planets {}", "}}}}}"),
        Repeated("edit {", "edits { create { kind: 'k' position { x: '#' y: '0' } } }", "}"),
        Repeated("edit { edits { set_properties {", "set { key: '#' value { flag: true } }", "}}}"),
        Repeated("edit { edits { set_properties {", "clear: ''", "}}}"),
        Repeated("edit { edits { restore { object {", "pole: 1 ", "}}}}"),
        Repeated("resume {", "chunks { key { x: # } }", "}"), unknown}) {
    v1::ClientMessage message;
    ASSERT_TRUE(message.ParseFromString(bytes));
    EXPECT_GE(CostOf(bytes), message.SpaceUsedLong());
    EXPECT_LE(CostOf(bytes), 20 * message.SpaceUsedLong());
  }
}

TEST(ParseCost, RefusesWhatIsTooLargeOrBrokenWithoutParsingIt) {
  const std::string bytes = Repeated("edit {", "edits {}", "}");
  const auto code = [](std::string_view message, size_t most) {
    try {
      CostOf(message, most);
    } catch (const Error& error) {
      return error.code();
    }
    return ErrorCode::kInternal;
  };
  EXPECT_EQ(code(bytes, 10'000), ErrorCode::kTooLarge);
  EXPECT_EQ(code(bytes.substr(0, bytes.size() - 1), SIZE_MAX), ErrorCode::kMalformed);
  EXPECT_EQ(code(std::string(1000, '\x0b'), SIZE_MAX), ErrorCode::kMalformed);
}

TEST(Envelope, GivesTheIdAndTheBodyThatAParserWouldFind) {
  const std::string edit = Repeated("request_id: 300 edit {", "edits {}", "}");
  const std::string both = edit + Repeated("ping {}", "", "");
  EXPECT_EQ(EnvelopeOf(edit).request_id, 300);
  EXPECT_EQ(EnvelopeOf(edit).body, v1::ClientMessage::kEdit);
  EXPECT_TRUE(EnvelopeOf(edit + edit).whole);
  EXPECT_FALSE(EnvelopeOf(both).whole);
  EXPECT_FALSE(EnvelopeOf(edit.substr(0, 100)).whole);
  EXPECT_FALSE(EnvelopeOf(std::string(1000, '\x08')).whole);
}

}  // namespace
}  // namespace farfield
