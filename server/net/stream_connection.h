#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/listener.h"
#include "stream/gate.h"

namespace farfield {

class Hub;

// How whole messages cross a socket. One Read and one Write may be under way at once, and their
// callbacks keep the transport alive.
class StreamTransport {
 public:
  enum class Heard { kMore, kEnd, kFailure };

  virtual ~StreamTransport() = default;

  virtual Socket& socket() = 0;
  // Waits for input, and keeps it for Next unless it is to be discarded.
  virtual void Read(bool discard, std::function<void(Heard)> done) = 0;
  // As FrameReader::Next; the message is valid until the next Read.
  virtual std::optional<std::string_view> Next(size_t max_bytes) = 0;

  virtual void Queue(std::shared_ptr<const std::string> message) = 0;
  // Sends what was queued, which is at least one message.
  virtual void Write(std::function<void(bool sent)> done) = 0;
  // Says that nothing more will be written, and holds `owner` until that is done.
  virtual void EndWriting(std::shared_ptr<void> owner) = 0;
};

// Carries a Session over a transport until either side closes it.
void ServeStream(Hub& hub, std::unique_ptr<StreamTransport> transport, Listener::Seat seat,
                 Caller caller);

}  // namespace farfield
