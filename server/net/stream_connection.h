#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "access/admission.h"
#include "net/listener.h"

namespace farfield {

class Shard;

// How whole messages cross a socket. One Await and one Write may be under way at once, and their
// callbacks keep the transport alive.
class StreamTransport {
 public:
  enum class Heard { kMore, kEnd, kFailure };

  virtual ~StreamTransport() = default;

  virtual Socket& socket() = 0;
  // Frees what Next has given. Returns the memory that reading on will take, which is 0 unless the
  // next message is large. Call it before each Await.
  virtual size_t Prepare(size_t max_bytes) = 0;
  // Calls `ready` when there is something to Read.
  virtual void Await(bool discard, std::function<void()> ready) = 0;
  // Takes in a little, and keeps it for Next unless it is to be discarded.
  virtual Heard Read(bool discard) = 0;
  // As FrameReader::Next; the message is valid until the next Prepare.
  virtual std::optional<std::string_view> Next(size_t max_bytes) = 0;

  virtual void Queue(std::shared_ptr<const std::string> message) = 0;
  // Sends what was queued, which is at least one message. Returns true if that is done already, and
  // otherwise calls `done` later.
  virtual bool Write(const std::function<void(bool sent)>& done) = 0;
  // Says that nothing more will be written, and holds `owner` until that is done.
  virtual void EndWriting(std::shared_ptr<void> owner) = 0;

  // Called, before the first message, if a proxy names the client.
  std::function<void(const IpAddress&)> readdress;
};

// Carries a Session over a transport until either side closes it. For the shard's thread.
void ServeStream(Shard& shard, std::unique_ptr<StreamTransport> transport,
                 std::unique_ptr<Seat> seat, Caller caller);

}  // namespace farfield
