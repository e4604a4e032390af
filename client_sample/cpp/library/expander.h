#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

#include "farfield/client.h"
#include "wire/framing.h"

namespace farfield::client {

struct Arrival {
  v1::ServerMessage message;
  // What to give back for it.
  uint64_t credit_bytes = 0;
};

// The next whole message, which is owed its own length. Throws an Error if it is none.
std::optional<Arrival> NextArrival(FrameReader& frames);

// One connection's messages, in order, with each Generate after those that it stands for. It
// generates on a thread of its own, since a planet takes longer than a game's frame. The server
// stops at the client's credit, which bounds what waits here.
class Expander {
 public:
  explicit Expander(std::function<Generators::Expand()> open);
  // Waits for the Generate that is under way, and drops the others.
  ~Expander();

  void Add(Arrival arrival);
  // Nothing if it is empty, or the next is not made yet. Throws kUnsupported if it cannot be.
  std::optional<Arrival> Next();
  bool empty() const { return waiting_.empty(); }
  // Of all that Next has given, in the bytes that would have been streamed.
  uint64_t given_bytes() const { return given_bytes_; }

 private:
  struct Waiting {
    Arrival arrival;
    // For a Generate, until its messages are in `made_`.
    std::future<std::string> messages;
  };

  void Work();

  std::deque<Waiting> waiting_;
  FrameReader made_;
  uint64_t given_bytes_ = 0;

  // These two are the thread's.
  const std::function<Generators::Expand()> open_;
  Generators::Expand expand_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::packaged_task<std::string()>> tasks_;
  bool stopping_ = false;
  std::thread thread_{&Expander::Work, this};
};

}  // namespace farfield::client
