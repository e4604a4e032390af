#include "net/tcp_stream.h"

#include <array>
#include <boost/asio/write.hpp>
#include <span>
#include <vector>

#include "stream/intake.h"
#include "wire/framing.h"

namespace farfield {
namespace {

using boost::system::error_code;

constexpr size_t kLengthBytes = 10;
// A message of this size is written from where it lies, if that leaves few enough pieces.
constexpr size_t kUncopiedBytes = 1024;
constexpr size_t kMostPieces = 64;

class Tcp : public StreamTransport {
 public:
  Tcp(Socket socket, bool from_proxy) : socket_(std::move(socket)), from_proxy_(from_proxy) {
    error_code ignored;
    socket_.non_blocking(true, ignored);
  }

  Socket& socket() override { return socket_; }

  size_t Prepare(size_t /*max_bytes*/) override {
    reader_.Shrink();
    return awaits_large() ? reader_.awaited() : 0;
  }

  // It waits with no buffer of its own, so that an idle client costs little.
  void Await(bool /*discard*/, std::function<void()> ready) override {
    socket_.async_wait(Socket::wait_read,
                       [ready = std::move(ready)](error_code /*error*/) { ready(); });
  }

  Heard Read(bool discard) override {
    // A round of many accounts' reads must stay short, even where fresh pages come slowly.
    thread_local std::array<char, 1 << 14> block;
    size_t most = discard ? block.size() : kSmallMessageBytes;
    if (!discard && awaits_large()) {
      reader_.Reserve();
      most = reader_.awaited() - reader_.unread().size();
    }
    error_code error;
    const size_t size = socket_.read_some(asio::buffer(block, most), error);
    if (error == asio::error::eof) return Heard::kEnd;
    if (error && error != asio::error::would_block) return Heard::kFailure;
    if (!discard) reader_.Append({block.data(), size});
    return Heard::kMore;
  }

  std::optional<std::string_view> Next(size_t max_bytes) override {
    if (from_proxy_) {
      const std::optional<ProxyHeader> header = ReadProxyHeader(reader_.unread());
      if (!header) return std::nullopt;
      from_proxy_ = false;
      reader_.Skip(header->bytes);
      if (header->client) readdress(*header->client);
    }
    return reader_.Next(max_bytes);
  }

  void Queue(std::shared_ptr<const std::string> message) override {
    queued_.push_back(std::move(message));
  }

  // The socket mostly takes it all at once, so only what is left needs a buffer of its own.
  bool Write(const std::function<void(bool)>& done) override {
    thread_local std::string block;
    thread_local std::vector<asio::const_buffer> pieces;
    Gather(block, pieces);
    error_code failure;
    size_t sent = socket_.write_some(std::span(pieces), failure);
    for (const asio::const_buffer& piece : pieces) {
      const asio::const_buffer rest = piece + sent;
      sent -= piece.size() - rest.size();
      sending_.append(static_cast<const char*>(rest.data()), rest.size());
    }
    queued_.clear();
    if (sending_.empty()) return true;
    asio::async_write(socket_, asio::buffer(sending_),
                      [this, done](error_code error, size_t /*size*/) {
                        sending_.clear();
                        sending_.shrink_to_fit();
                        done(!error);
                      });
    return false;
  }

  void EndWriting(std::shared_ptr<void> /*owner*/) override {
    error_code ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
  }

 private:
  // The `pieces` are large messages, and the parts of `block` that have all that is between them.
  void Gather(std::string& block, std::vector<asio::const_buffer>& pieces) const {
    block.clear();
    std::array<std::pair<size_t, const std::string*>, kMostPieces / 2 - 1> large;
    size_t count = 0;
    for (const auto& message : queued_) {
      // Only the last of a write can be huge.
      const bool has_room = count + (&message == &queued_.back() ? 0 : 1) < large.size();
      if (message->size() < kUncopiedBytes || !has_room) {
        AppendFrame(*message, block);
        continue;
      }
      AppendLength(message->size(), block);
      large[count++] = {block.size(), message.get()};
    }
    pieces.clear();
    size_t start = 0;
    for (const auto& [end, message] : std::span(large).first(count)) {
      pieces.insert(pieces.end(),
                    {asio::buffer(&block[start], end - start), asio::buffer(*message)});
      start = end;
    }
    pieces.emplace_back(block.data() + start, block.size() - start);
  }

  bool awaits_large() const { return reader_.awaited() > kSmallMessageBytes + kLengthBytes; }

  Socket socket_;
  // Until its header, or the lack of one, has been read.
  bool from_proxy_;
  FrameReader reader_;
  std::vector<std::shared_ptr<const std::string>> queued_;
  std::string sending_;
};

}  // namespace

std::unique_ptr<StreamTransport> TcpTransport(Socket socket, bool from_proxy) {
  return std::make_unique<Tcp>(std::move(socket), from_proxy);
}

}  // namespace farfield
