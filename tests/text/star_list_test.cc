#include "text/star_list.h"

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include <sstream>

#include "core/error.h"
#include "text/json.h"

namespace farfield {
namespace {

constexpr const char* kHeader =
    "id,name,x,y,z,spectral_type,luminosity_solar,population,star_count\n";

template <typename Message>
Message Parse(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message));
  return message;
}

v1::WorldInfo World() {
  return Parse<v1::WorldInfo>(R"(
      sector_ly: 1 tiers { content: "stars" chunk_ly: 64 } spectral_types: ["G2V", "DA"])");
}

v1::StarPage Page() {
  return Parse<v1::StarPage>(R"(
      corner { x: "-64" y: "0" z: "0" }
      stars {
        x: [2048, 4096] y: [0, 1024] z: [0, 0] spectral_type: [0, 1] temperature_k: [5772, 9000]
        luminosity_step: [6000, 0] traits: [0, 5] name: ["Sol", "Ash"]
      }
      objects {
        id: "o-1" kind: "star" name: "=A,B" x: "-1" y: "2" z: "3" spectral_type: "M5V"
        luminosity_solar: 0.002 population: "I" star_count: 1
      }
      objects { id: "o-2" kind: "station" name: "Dock" x: "-2" y: "0" z: "0" }
      objects { id: "s-9_0_0" kind: "star" spectral_type: "O5V" gone: true })");
}

std::string Written(StarFormat format, const v1::StarPage& page) {
  std::ostringstream out;
  StarListWriter writer(World(), format, out);
  writer.Add(page);
  writer.Finish();
  return out.str();
}

TEST(StarList, CsvGivesColumnsAndThenObjects) {
  EXPECT_EQ(Written(StarFormat::kCsv, Page()), std::string(kHeader) +
                                                   "s-64_0_0,Sol,-63.5,0,0,G2V,1,I,1\n"
                                                   "s-63_0_0,Ash,-63,0.25,0,DA,0.000001,II,2\n"
                                                   "o-1,\"'=A,B\",-1,2,3,M5V,0.002,I,1\n"
                                                   "o-2,Dock,-2,0,0,,0,,0\n");
}

TEST(StarList, AnEmptyCsvHasItsHeader) { EXPECT_EQ(Written(StarFormat::kCsv, {}), kHeader); }

TEST(StarList, SummaryCountsOnlyLivingStars) {
  EXPECT_EQ(Written(StarFormat::kSummary, Page()),
            "stars 3\nO 0\nB 0\nA 0\nF 0\nG 1\nK 0\nM 1\nD 1\n");
}

TEST(StarList, JsonGivesAnObjectALineWithProtoFieldNames) {
  const std::string json = Written(StarFormat::kJson, Page());
  EXPECT_EQ(std::ranges::count(json, '\n'), 4);
  EXPECT_EQ(json.substr(0, json.find('\n')),
            R"({"id":"s-64_0_0","kind":"star","name":"Sol","x":"-63.5","y":"0","z":"0",)"
            R"("spectral_type":"G2V","temperature_k":5772,"luminosity_solar":1,)"
            R"("population":"I","star_count":1})");
}

TEST(StarList, AFailedWriteIsAnError) {
  std::ostream broken(nullptr);
  StarListWriter writer(World(), StarFormat::kCsv, broken);
  EXPECT_THROW(writer.Add(Page()), Error);
}

TEST(Json, KeepsLargeNumbersExactAndEscapesControls) {
  v1::Object object;
  object.set_name("\x1b\u009b");
  object.set_revision(UINT64_MAX);
  EXPECT_EQ(ToJson(object), R"({"name":"\u001b\u009b","revision":"18446744073709551615"})");
}

TEST(Json, SortsProperties) {
  v1::Object object;
  std::string expected;
  for (char key = 'a'; key <= 'z'; ++key) {
    (*object.mutable_properties())[{key}].set_flag(true);
    expected += fmt::format(R"(,"{}":{{"flag":true}})", key);
  }
  EXPECT_EQ(ToJson(object), R"({"properties":{)" + expected.substr(1) + "}}");
}

}  // namespace
}  // namespace farfield
