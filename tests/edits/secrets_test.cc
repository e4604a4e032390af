#include "edits/properties.h"
#include "tests/edits/fixture.h"

namespace farfield {
namespace {

class EditSecrets : public WorldTest {
 protected:
  EditSecrets() { Open(); }

  // "admin" is one, and acts for `player` if that is given.
  void Do(const std::string& sender, const std::string& operation, const std::string& player = "") {
    v1::EditBatch batch = Batch({fmt::format("target: '{}' {}", id_, operation)});
    batch.set_player(player);
    const EditOutcome outcome = SendAs({.player = sender, .admin = sender == "admin"}, batch);
    ASSERT_FALSE(outcome.error) << outcome.error->message();
  }
  static std::string Set(std::string_view text, std::string_view visibility = "OWNER") {
    return fmt::format(
        "set_properties {{ set {{ key: 'k' value {{ text: '{}' visibility: VISIBILITY_{} }} }} }}",
        text, visibility);
  }
  static std::string Own(std::string_view owner) {
    return fmt::format("set_owner {{ owner: '{}' }}", owner);
  }

  // What ann, bob and an admin are shown.
  std::string Shown() const {
    const v1::Object object = store_->FindObject(id_).value();
    if (!object.properties().contains("k")) return "- - -";
    const v1::Property& held = object.properties().at("k");
    const auto to = [&](std::string_view player) {
      const v1::Property* shown = ShownTo(player, {}, object.owner(), held);
      return shown ? shown->text() : "-";
    };
    return fmt::format("{} {} {}", to("ann"), to("bob"), held.text());
  }

  std::string id_ = Star(1);
};

TEST_F(EditSecrets, WhoeverClaimsAnObjectGetsNoSecretThatWasOnIt) {
  Do("ann", Set("a"));
  EXPECT_EQ(Shown(), "a - a");
  Do("bob", Own("bob"));
  EXPECT_EQ(Shown(), "a - a");

  id_ = Star(2);
  Do("admin", Set("x"));
  Do("bob", Own("bob"));
  EXPECT_EQ(Shown(), "- - x");

  id_ = "o-crate";
  Do("ann",
     "create { kind: 'crate' position { x: '0' y: '0' } properties { key: 'k' value { text: 'a' "
     "visibility: VISIBILITY_OWNER } } }");
  Do("bob", Own("bob"));
  EXPECT_EQ(Shown(), "a - a");
}

TEST_F(EditSecrets, ASecretGoesWithWhatIsGivenAndNotWithWhatIsAbandoned) {
  Do("ann", Set("a"));
  Do("ann", Own("ann"));
  Do("ann", Own("bob"));
  EXPECT_EQ(Shown(), "- a a");
  Do("bob", Own(""));
  Do("ann", Own("ann"));
  EXPECT_EQ(Shown(), "- a a");

  id_ = Star(2);
  Do("admin", Set("x"));
  Do("admin", Own("ann"));
  EXPECT_EQ(Shown(), "x - x");
  Do("admin", Own(""));
  Do("bob", Own("bob"));
  EXPECT_EQ(Shown(), "- - x");
}

TEST_F(EditSecrets, AnAdminWritesOneForAPlayer) {
  Do("admin", Set("a"), "ann");
  EXPECT_EQ(Shown(), "a - a");
}

TEST_F(EditSecrets, AKeyThatHoldsAnothersSecretBehavesAsAFreeOne) {
  for (const char* visibility : {"BACKEND", "OWNER"}) {
    id_ = Star(static_cast<int>(std::strlen(visibility)));
    Do("admin", Set("x", visibility));
    Do("bob", "set_properties { clear: 'k' }");
    EXPECT_EQ(Shown(), "- - x");
    Do("ann", Set("a"));
    Do("bob", Set("b", "UNSPECIFIED"));
    EXPECT_EQ(Shown(), "a b x");
    Do("admin", Set("y", "UNSPECIFIED"));
    Do("ann", Set("c", "UNSPECIFIED"));
    EXPECT_EQ(Shown(), "c b y");
    Do("bob", "set_properties { clear: 'k' } sent_as: SENT_AS_UNSPECIFIED");
    EXPECT_EQ(Shown(), "c - y");
    Do("admin", "set_properties { clear: 'k' }");
    EXPECT_EQ(Shown(), "c - c");
  }
}

TEST_F(EditSecrets, AKeyThatAPlayerTookFirstDoesNotCatchWhatIsWrittenForAnother) {
  Do("ann", Set("a"));
  Do("admin", Own("bob"));
  Do("admin", Set("x"));
  EXPECT_EQ(Shown(), "a x x");
}

TEST_F(EditSecrets, AnAdminsWriteReachesOnlyThePlayerThatItNames) {
  Do("ann", Set("a"));
  Do("bob", Set("b"));
  Do("admin", Set("c", "UNSPECIFIED"), "bob");
  EXPECT_EQ(Shown(), "a c a");
  Do("admin", "set_properties { clear: 'k' }", "bob");
  EXPECT_EQ(Shown(), "a - a");
  Do("admin", Set("public", "UNSPECIFIED"));
  EXPECT_EQ(Shown(), "a public public");

  id_ = Star(2);
  Do("admin", Set("x", "BACKEND"));
  Do("admin", Set("a"), "ann");
  EXPECT_EQ(Shown(), "a - x");
  Do("admin", Set("y", "UNSPECIFIED"), "ann");
  EXPECT_EQ(Shown(), "a - y");
}

TEST_F(EditSecrets, AFullObjectNeitherShowsTheBackendsKeysNorKeepsItFromWriting) {
  const auto set = [&](const std::string& key, size_t bytes, std::string_view more = "") {
    return fmt::format(
        "target: '{}' set_properties {{ set {{ key: '{}' value {{ text: '{}' {} }} }} }}", id_, key,
        std::string(bytes, 'x'), more);
  };
  const auto takes = [&](const std::string& edit) {
    return !SendAs({.player = "ann"}, Batch({edit})).error;
  };
  const auto room_under = [&](const std::string& key) {
    size_t room = 0;
    for (size_t step = 8192; step > 0; step /= 2) room += takes(set(key, room + step)) ? step : 0;
    Do("ann", fmt::format("set_properties {{ clear: '{}' }}", key));
    return room;
  };
  Apply({set("used", 9, "visibility: VISIBILITY_BACKEND")});
  for (const char* key : {"a", "b", "c", "d"}) ASSERT_TRUE(takes(set(key, 14'000)));
  const size_t room = room_under("free");
  EXPECT_EQ(room_under("used"), room);
  ASSERT_TRUE(takes(set("free", room)));
  EXPECT_FALSE(takes(set("more", 1)));
  Apply({set("used", 16'000)});
}

TEST_F(EditSecrets, AValueUnderABackendKeyCountsTowardsItsPlayer) {
  Do("admin", fmt::format("set_properties {{ set {{ key: '0' value {{ flag: true visibility: "
                          "VISIBILITY_BACKEND }} }} }}"));
  EXPECT_TRUE(
      IsError(SendAs({.player = "ann", .max_stored_bytes = 9000}, Batch({Fill(id_, 1)})).error,
              ErrorCode::kTooLarge, "limit for a player"));
}

}  // namespace
}  // namespace farfield
