#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>

#include "access/hold.h"

namespace farfield {

class Seat;

// The connections on one port, on any thread. A connection stands until it has said whose it is,
// and then takes a seat of that account's. When there is no more room to stand, the one that has
// stood longest is put out. So no crowd keeps a token or a health check from being heard.
class Seats {
 public:
  // How many can stand when every seat is taken.
  static constexpr size_t kStandingRoom = 32;
  // The memory of a connection that is doing nothing large: its records, a small message on its way
  // in, and the answers to that.
  static constexpr size_t kConnectionBytes = size_t{48} << 10;

  Seats(Accounts& accounts, size_t total);

  // Returns whether a new connection can stand, after putting one out if need be. If not, those who
  // stand have only just come: ask again soon.
  bool MakeRoom(Account::Clock::time_point now);

  size_t total() const { return total_; }
  size_t standing() const;
  size_t taken(Standing standing) const;

 private:
  friend class Seat;

  size_t taken() const { return taken_[0] + taken_[1] + taken_[2]; }

  Accounts& accounts_;
  const size_t total_;
  const size_t most_standing_;
  // For the rest, and for what each seat shares with MakeRoom.
  mutable std::mutex mutex_;
  // By Standing.
  std::array<size_t, 3> taken_{};
  absl::flat_hash_map<const Account*, size_t> taken_by_;
  // Unknown ones, and known ones. The oldest are first.
  std::array<std::list<Seat*>, 2> standing_;
  // Put out, but yet to end.
  size_t leaving_ = 0;
};

// One connection's place, for that connection's thread.
class Seat {
 public:
  // It stands. `address` is the peer's, as an account knows it.
  Seat(Seats& seats, const std::string& address);
  ~Seat();
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  // Throws kBusy, and goes on standing, if the account has its share of the seats or of the memory.
  void Take(const AccountPtr& account);
  // It stands again, as between two HTTP requests. If it is `known` to stay the same client's, and
  // that has a token, it stands apart from strangers and on that account's time.
  void Stand(bool known);
  // For a connection that turns out to be on behalf of another address.
  void Readdress(const std::string& address);

  // Who pays for the connection's time now.
  const AccountPtr& account() const { return holder_ ? holder_ : door_; }

  // `close` must have the socket closed. It is called on the thread that makes room, or now if the
  // connection has been put out already.
  void OnPutOut(std::function<void()> close);

 private:
  friend class Seats;

  void Vacate();

  Seats& seats_;
  // The account of all the address's connections that stand. It is apart from that of the address's
  // clients with no token, who would otherwise delay a token from the same address.
  AccountPtr door_;
  AccountPtr holder_;
  Hold hold_;
  std::function<void()> close_;
  bool seated_ = false;
  bool leaving_ = false;
  std::optional<std::list<Seat*>::iterator> place_;
  Account::Clock::time_point since_;
};

}  // namespace farfield
