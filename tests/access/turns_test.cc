#include <gtest/gtest.h>

#include <future>
#include <latch>

#include "access/workers.h"

namespace farfield {
namespace {

using Clock = Account::Clock;
using std::chrono::milliseconds;
using std::chrono::seconds;

class Time : public testing::Test {
 protected:
  Accounts accounts_{size_t{1} << 30};
  const AccountPtr ada_ = accounts_.Open("Ada", Standing::kPlayer);
  const AccountPtr bob_ = accounts_.Open("Bob", Standing::kPlayer);
  const AccountPtr eve_ = accounts_.Open("Eve", Standing::kPlayer);
};

TEST_F(Time, AnAccountHasOnePlaceInTheRoundHoweverMuchItQueues) {
  Turns<char> turns;
  const Clock::time_point now = Clock::now();
  for (const char item : std::string("abcd")) turns.Push(eve_, item, now);
  for (const char item : std::string("XY")) turns.Push(ada_, item, now);
  std::string order;
  while (const auto turn = turns.Pop(now)) order += turn->item;
  EXPECT_EQ(order, "aXbYcd");
}

TEST_F(Time, BusyAccountsGetEqualTimeWhateverTheirJobsCost) {
  Turns<milliseconds> turns;
  Clock::time_point now = Clock::now();
  for (int i = 0; i < 20'000; ++i) {
    turns.Push(ada_, milliseconds(1), now);
    turns.Push(eve_, milliseconds(100), now);
  }
  std::map<AccountPtr, milliseconds> spent;
  for (const Clock::time_point end = now + seconds(20); now < end;) {
    const auto [account, cost] = turns.Pop(now).value();
    account->Spend(cost, now += cost);
    spent[account] += cost;
  }
  EXPECT_NEAR(spent[ada_].count(), 10'000, 1500);
}

TEST_F(Time, WhatWasSpentIsSoonForgotten) {
  const Clock::time_point now = Clock::now();
  eve_->Spend(seconds(2), now);
  EXPECT_TRUE(eve_->IsHeavy(now + seconds(2)));
  EXPECT_FALSE(eve_->IsHeavy(now + seconds(4)));
}

TEST_F(Time, JobsThatNeverEndLeaveAThreadForALightAccountAndForAHeavyOne) {
  std::latch release(1);
  std::atomic<int> stuck = 0;
  Workers workers(2, 0, 0);
  for (int i = 0; i < 100; ++i) {
    workers.Run(eve_, [&] {
      ++stuck;
      release.wait();
    });
  }
  bob_->Spend(std::chrono::hours(1000), Clock::now());
  for (const AccountPtr& account : {ada_, bob_}) {
    std::promise<void> ran;
    workers.Run(account, [&] { ran.set_value(); });
    ran.get_future().wait();
  }
  EXPECT_EQ(workers.waiting(), 97);
  EXPECT_LE(stuck, 3);
  EXPECT_EQ(accounts_.held_back(Expense::kTime), 1);
  release.count_down();
}

TEST_F(Time, JobsThatWouldFillAnAccountTogetherRunOneAfterAnother) {
  std::latch release(1);
  std::latch done(3);
  Workers workers(2, 0, 0, accounts_.memory_bytes() / 8);
  for (int i = 0; i < 3; ++i) {
    workers.Run(ada_, [&] {
      release.wait();
      done.count_down();
    });
  }
  EXPECT_EQ(workers.waiting(), 2);
  release.count_down();
  done.wait();
}

}  // namespace

}  // namespace farfield
