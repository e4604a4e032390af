#include <gtest/gtest.h>

#include <vector>

#include "access/metered.h"
#include "access/seats.h"

namespace farfield {
namespace {

using Clock = Account::Clock;
using std::chrono::seconds;

constexpr size_t kMib = size_t{1} << 20;

std::optional<ErrorCode> CodeOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

Hold Fill(const AccountPtr& account) {
  Hold hold(account);
  while (hold.TrySet(hold.bytes() + kMib)) continue;
  return hold;
}

TEST(Memory, AnAccountHoldsAsMuchAsItLeavesFreeAndSomeIsKeptForTokensAndAdmins) {
  Accounts accounts(1024 * kMib);
  std::vector<Hold> holds;
  const auto fill = [&](Standing standing) {
    return holds.emplace_back(Fill(accounts.Open(std::to_string(holds.size()), standing))).bytes() /
           kMib;
  };
  EXPECT_EQ(fill(Standing::kStranger), 384);
  EXPECT_EQ(fill(Standing::kStranger), 192);
  while (fill(Standing::kStranger) > 0) continue;
  EXPECT_EQ(accounts.held_bytes(), 768 * kMib);
  EXPECT_EQ(fill(Standing::kPlayer), 64);
  for (int i = 0; i < 8; ++i) EXPECT_EQ(fill(Standing::kPlayer), 16);
  while (fill(Standing::kPlayer) > 0) continue;
  EXPECT_EQ(fill(Standing::kAdmin), 64);
  EXPECT_EQ(accounts.held_back(Expense::kMemory), holds.size());
  holds.clear();
  EXPECT_EQ(accounts.held_bytes(), 0);
}

TEST(Memory, ARefusalSaysWhetherWaitingCanHelp) {
  Accounts accounts(64 * kMib);
  const AccountPtr ada = accounts.Open("Ada", Standing::kPlayer);
  Hold first(ada, 20 * kMib, "it");
  EXPECT_EQ(CodeOf([&] { Hold(ada, 20 * kMib, "it"); }), ErrorCode::kBusy);
  EXPECT_EQ(CodeOf([&] { Hold(ada, 31 * kMib, "it"); }), ErrorCode::kTooLarge);
  EXPECT_EQ(CodeOf([&] { Hold(ada).SetLasting(9 * kMib, "it"); }), ErrorCode::kBusy);
  EXPECT_EQ(CodeOf([&] { Hold(ada, 9 * kMib, "it"); }), std::nullopt);
  EXPECT_EQ(ada->held_bytes(), 20 * kMib);
}

TEST(Memory, AJobPaysForWhatItTakesAndThenForWhatItLeaves) {
  Accounts accounts(64 * kMib);
  Hold hold(accounts.Open("Ada", Standing::kPlayer));
  std::vector<std::string> kept;
  std::string shared;
  {
    const Metered metered(hold, "the job");
    kept.emplace_back(2 * kMib, 'x');
    kept.emplace_back(8 * kMib, 'x');
    EXPECT_GE(accounts.held_bytes(), 10 * kMib);
    kept.pop_back();
    EXPECT_EQ(metered.peak_bytes() / kMib, 10);
    const Unmetered cache;
    shared.assign(40 * kMib, 'x');
  }
  EXPECT_EQ(hold.bytes() / kMib, 2);
}

TEST(Memory, AJobThatOutgrowsItsShareStopsAtItsNextCheck) {
  Accounts accounts(64 * kMib);
  Hold hold(accounts.Open("Ada", Standing::kPlayer));
  size_t blocks = 0;
  EXPECT_TRUE(CodeOf([&] {
    const Metered metered(hold, "the job");
    for (std::vector<std::string> taken; blocks < 100; ++blocks) {
      taken.emplace_back(kMib, 'x');
      Meter::Check();
    }
  }));
  EXPECT_EQ(blocks, 29);
  EXPECT_LT(hold.bytes(), kMib);
}

TEST(Accounts, ThoseThatHoldAndOweNothingAreForgotten) {
  Accounts accounts(64 * kMib);
  const Hold hold(accounts.Open("holder", Standing::kPlayer), kMib, "it");
  accounts.Open("debtor", Standing::kPlayer)->Spend(std::chrono::hours(1000), Clock::now());
  for (int i = 0; i < 20'000; ++i) accounts.Open(std::to_string(i), Standing::kStranger);
  EXPECT_LT(accounts.size(), 2000);
  EXPECT_EQ(accounts.Open("holder", Standing::kPlayer), hold.account());
  EXPECT_TRUE(accounts.Open("debtor", Standing::kPlayer)->IsHeavy(Clock::now()));
}

class Port : public testing::Test {
 protected:
  Seat& Connect() {
    Seat& seat = connections_.emplace_back(seats_, "192.0.2.1");
    seat.OnPutOut([this, &seat] { put_out_.push_back(&seat); });
    return seat;
  }
  size_t Fill(const std::string& name, Standing standing) {
    size_t count = 0;
    while (!CodeOf([&] { Connect().Take(accounts_.Open(name, standing)); })) ++count;
    connections_.pop_back();
    return count;
  }

  Accounts accounts_{1024 * kMib};
  Seats seats_{accounts_, 160};
  std::list<Seat> connections_;
  std::vector<const Seat*> put_out_;
};

TEST_F(Port, SeatsAreKeptForOtherAddressesThenForTokensAndThenForAdmins) {
  EXPECT_EQ(Fill("first", Standing::kStranger), 60);
  for (int i = 0; Fill(std::to_string(i), Standing::kStranger) > 0; ++i) continue;
  EXPECT_EQ(seats_.taken(Standing::kStranger), 120);
  for (int i = 100; Fill(std::to_string(i), Standing::kPlayer) > 0; ++i) continue;
  EXPECT_EQ(seats_.taken(Standing::kPlayer), 30);
  EXPECT_EQ(Fill("admin", Standing::kAdmin), 10);
  EXPECT_TRUE(seats_.MakeRoom(Clock::now()));
  connections_.clear();
  EXPECT_EQ(accounts_.held_bytes(), 0);
}

TEST_F(Port, WhenThereIsNoRoomToStandTheOldestIsPutOutOnceItHasHadItsChance) {
  const Clock::time_point start = Clock::now();
  Connect().Take(accounts_.Open("Ada", Standing::kPlayer));
  const Seat& oldest = Connect();
  while (seats_.MakeRoom(start)) Connect();
  EXPECT_EQ(connections_.size(), 160 + Seats::kStandingRoom);
  EXPECT_TRUE(put_out_.empty());
  EXPECT_TRUE(seats_.MakeRoom(Clock::now() + seconds(1)));
  EXPECT_EQ(put_out_, std::vector{&oldest});
}

}  // namespace
}  // namespace farfield
