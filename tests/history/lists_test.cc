// The lists and tallies that follow the edits.

#include "tests/history/building.h"

namespace farfield {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Building, ListsCombineTheirConditionsAndFollowEdits) {
  Apply({Base("o-b", "ann", 0, 0, 1), Base("o-c", "bob", 1, 0, 1), In("o-d", "o-b", "owner: 'ann'"),
         Dock(planet_), Own(star_, "ann"), Own(building_, "ann"), RenameText(planet_, "Unowned")});
  EXPECT_THAT(List("owner: 'ann'"), ElementsAre("o-b", "o-d", building_, star_));
  EXPECT_THAT(List("kinds: 'dock' kinds: 'base' kinds: 'none'"),
              ElementsAre("o-b", "o-c", "o-dock"));
  EXPECT_THAT(List("owner: 'ann' planet: 'Unowned'"), ElementsAre("o-b", building_));
  EXPECT_THAT(List("system: 'spawn' kinds: 'dock'"), ElementsAre("o-dock"));
  EXPECT_THAT(List("inside: 'o-b' owner: 'bob'"), IsEmpty());
  EXPECT_THAT(List("", Scope(1e9, Box::Around(ParsePosition("1e6,0,0"), 1))), IsEmpty());
  EXPECT_EQ(List("", Scope(1e9, Box::Around(PositionOf(world.info().spawn()), 1))), List(""));
  Apply({Own("o-b", "bob"), Do(star_, "reset {}"), Do("o-d", "destroy {}")});
  EXPECT_THAT(List("owner: 'ann'"), ElementsAre(building_));
}

TEST_F(Building, PagesOfAListHoldEachObjectOnce) {
  std::vector<std::string> edits;
  edits.reserve(400);
  for (int n = 0; n < 400; ++n) edits.push_back(New("", fmt::format("kind{}", n % 3), At(n)));
  Apply(edits);
  for (const std::string filter : {"", "kinds: 'kind2' kinds: 'kind0'"}) {
    for (const int count : {1, 133, 134, 400}) {
      auto query = Parse<v1::ListQuery>(filter);
      query.set_count(count);
      std::vector<std::string> ids;
      do {
        const v1::ObjectList page = Page(query);
        EXPECT_FALSE(page.objects().empty());
        for (const v1::Object& object : page.objects()) ids.push_back(object.id());
        query.set_after(page.next());
      } while (!query.after().empty());
      EXPECT_EQ(ids.size(), filter.empty() ? 400 : 267);
      EXPECT_EQ(ids, List(filter)) << count;
    }
  }
}

TEST_F(Building, TheTalliesOfTheMapsOutliveTheirFoldingAndTheLog) {
  Apply({Base("o-home", "ann", 0, 0, 3), Own(star_, "bob")});
  EXPECT_EQ(Tallied(/*owners=*/true), 2);
  Apply(std::vector(3000, Add("o-home", "ore", 1)));
  CompactAll();
  Apply({Do("o-home", "destroy {}")});
  EXPECT_EQ(Tallied(/*owners=*/false), 3003);
  EXPECT_EQ(Tallied(/*owners=*/true), 1);
  EXPECT_EQ(Faults(), none_);
}

TEST_F(Building, VerifyNoticesDamageToListsExtentsAndTalliesAfterCompaction) {
  Apply({Base("o-home", "ann", 0, 0, 3)});
  CompactAll();
  for (const auto& [table, words] :
       {std::pair{"lists", "lists"}, {"extents", "extents"}, {"marks", "map of owners"}}) {
    RunSql(std::string("DELETE FROM ") + table);
    EXPECT_THAT(Faults(), testing::Contains(testing::HasSubstr(words))) << table;
  }
}

}  // namespace
}  // namespace farfield
