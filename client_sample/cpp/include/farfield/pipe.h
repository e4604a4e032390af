#pragma once

// How a Client reaches a world in its own process. A game only passes these along: see
// farfield/local.h.

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

namespace farfield::client {

// The bytes of a connection, both ways.
class Pipe {
 public:
  virtual ~Pipe() = default;

  // Connected, with everything so far written.
  virtual bool writable() const = 0;
  // Only when writable.
  virtual void Write(std::string bytes) = 0;

  // Waits up to `max_wait` for something to happen. Returns what has arrived, up to a bound, valid
  // until the next call of any kind.
  virtual std::string_view Run(std::chrono::milliseconds max_wait) = 0;
  // Why the connection ended or could not be made; empty if neither.
  virtual std::string_view failure() const = 0;
};

class LocalWorld {
 public:
  virtual ~LocalWorld() = default;

  // Any thread may call this. The world must outlive the pipe.
  virtual std::unique_ptr<Pipe> Connect() = 0;
};

}  // namespace farfield::client
