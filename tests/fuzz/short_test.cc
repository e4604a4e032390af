// The same few thousand damaged inputs on every run. scripts/fuzz searches for more.

#include <gtest/gtest.h>

#include "core/random.h"
#include "tests/fuzz/conversations.h"

namespace farfield {
namespace {

std::string Damaged(std::string text, Random& random) {
  static constexpr auto kWords = std::to_array<std::string_view>(
      {"-", "0", "1e308", "nan", "99999999999999999999", "\"", "\n", ",", "[", "\xff\xff\xff\x7f"});
  for (int faults = 1 + random.Below(3); faults > 0; --faults) {
    const size_t at = random.Below(static_cast<int>(text.size()) + 1);
    const size_t length = random.Below(12);
    switch (random.Below(4)) {
      case 0:
        text.replace(at, 1, 1, static_cast<char>(random.Below(256)));
        break;
      case 1:
        text.erase(at, length);
        break;
      case 2:
        text.insert(random.Below(static_cast<int>(text.size()) + 1), text.substr(at, length));
        break;
      default:
        text.replace(at, length / 6, kWords[random.Below(kWords.size())]);
    }
  }
  return text;
}

class Fuzz : public testing::TestWithParam<FuzzTarget> {};

TEST_P(Fuzz, TakesGoodInputAndRefusesDamageCleanly) {
  constexpr int kInputs = 300;
  const FuzzTarget& target = GetParam();
  const std::vector<std::string> seeds = target.seeds();
  for (const std::string& seed : seeds) EXPECT_NO_THROW(target.read(seed)) << seed;
  Random random(1);
  for (int i = 0; i < kInputs; ++i) {
    const std::string input = Damaged(seeds[i % seeds.size()], random);
    EXPECT_NO_THROW(target.Try(input)) << testing::PrintToString(input);
  }
}

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::ValuesIn(FuzzTargets()),
                         [](const auto& test) { return test.param.name; });

TEST(FuzzSeeds, HaveEveryMessageAndEveryEdit) {
  std::set<int> bodies, operations;
  for (const std::string& bytes : Messages()) {
    const auto message = MessageIn<v1::ClientMessage>(bytes);
    bodies.insert(message.body_case());
    for (const v1::Edit& edit : message.edit().edits()) operations.insert(edit.operation_case());
  }
  EXPECT_EQ(std::ssize(bodies),
            v1::ClientMessage::descriptor()->FindOneofByName("body")->field_count());
  EXPECT_EQ(std::ssize(operations),
            v1::Edit::descriptor()->FindOneofByName("operation")->field_count());
}

}  // namespace

void PrintTo(const FuzzTarget& target, std::ostream* out) { *out << target.name; }

}  // namespace farfield
