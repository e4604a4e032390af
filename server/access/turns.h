#pragma once

#include <absl/container/flat_hash_map.h>

#include <list>
#include <map>
#include <optional>
#include <utility>

#include "access/account.h"

namespace farfield {

// Work that waits, with a line for each account. However much one has queued, it has one place in
// the round. One that had nothing waiting goes before those with a backlog, and a heavy one comes
// round less often, by what it has spent.
template <typename Item>
class Turns {
 public:
  struct Turn {
    AccountPtr account;
    Item item;
  };

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  void Push(const AccountPtr& account, Item item, Account::Clock::time_point now) {
    const auto [line, is_new] = lines_.try_emplace(account.get());
    if (is_new) line->second = round_.emplace(account->TurnAt(now) - kHeadStart, Line{account});
    line->second->second.items.push_back(std::move(item));
    ++size_;
  }

  // The next item of this account's, out of turn.
  std::optional<Item> PopOf(const Account& account) {
    const auto line = lines_.find(&account);
    if (line == lines_.end()) return std::nullopt;
    std::list<Item>& items = line->second->second.items;
    Item item = std::move(items.front());
    items.pop_front();
    --size_;
    if (items.empty()) {
      round_.erase(line->second);
      lines_.erase(line);
    }
    return item;
  }

  // The oldest item of the first account that `admits` is true of.
  std::optional<Turn> Pop(Account::Clock::time_point now, const auto& admits) {
    auto place = round_.begin();
    while (place != round_.end() && !admits(*place->second.account)) ++place;
    if (place == round_.end()) return std::nullopt;
    AccountPtr account = place->second.account;
    if (place->second.items.size() > 1) {
      auto node = round_.extract(place);
      node.key() = account->TurnAt(now);
      lines_[account.get()] = round_.insert(std::move(node));
    }
    Item item = *PopOf(*account);
    return Turn{std::move(account), std::move(item)};
  }
  std::optional<Turn> Pop(Account::Clock::time_point now) {
    return Pop(now, [](const Account& /*account*/) { return true; });
  }

 private:
  struct Line {
    AccountPtr account;
    std::list<Item> items;
  };

  using Round = std::multimap<Account::Clock::time_point, Line>;

  static constexpr std::chrono::milliseconds kHeadStart{20};

  Round round_;
  absl::flat_hash_map<const Account*, typename Round::iterator> lines_;
  size_t size_ = 0;
};

}  // namespace farfield
