#include "net/http_connection.h"

#include <poll.h>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <optional>

#include "core/text.h"
#include "net/http_error.h"
#include "net/stream_connection.h"

namespace farfield {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using boost::system::error_code;
// Beast's operations are compiled once for each type of handler, so they all take this one.
using Step = std::function<void(error_code, size_t)>;

// How long a last answer has to reach a client that is still sending.
constexpr std::chrono::seconds kLinger{2};
constexpr size_t kBlockBytes = size_t{64} << 10;
// A body or an answer this small is never refused for the sake of others.
constexpr size_t kSmallBytes = size_t{16} << 10;

class WebSocketTransport : public StreamTransport {
 public:
  explicit WebSocketTransport(Socket socket) : stream_(std::move(socket)) {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(0);  // Next has the limit, and says what it is
  }

  void Accept(const http::request<http::string_body>& request,
              std::function<void(error_code)> done) {
    stream_.async_accept(request, std::move(done));
  }

  Socket& socket() override { return stream_.next_layer(); }

  void Read(bool discard, std::function<void(Heard)> done) override {
    if (std::exchange(taken_, false) || discard) input_.clear();
    if (input_.size() == 0 && input_.capacity() > kBlockBytes) input_.shrink_to_fit();
    stream_.async_read_some(input_, kBlockBytes,
                            Step([this, done = std::move(done)](error_code error, size_t /*size*/) {
                              whole_ = !error && stream_.is_message_done();
                              done(error ? Heard::kFailure : Heard::kMore);
                            }));
  }

  std::optional<std::string_view> Next(size_t max_bytes) override {
    if (taken_ || (!whole_ && input_.size() == 0)) return std::nullopt;
    if (!stream_.got_binary())
      throw Error(ErrorCode::kMalformed, "send each ClientMessage as a binary frame, not as text");
    if (input_.size() > max_bytes)
      throw Error(ErrorCode::kTooLarge, "a frame is past the limit of {} bytes", max_bytes);
    if (!std::exchange(whole_, false)) return std::nullopt;
    taken_ = true;
    return std::string_view(static_cast<const char*>(input_.data().data()), input_.size());
  }

  void Queue(std::shared_ptr<const std::string> message) override {
    output_.push_back(std::move(message));
  }

  void Write(std::function<void(bool)> done) override {
    stream_.async_write(asio::buffer(*output_.front()),
                        Step([this, done = std::move(done)](error_code error, size_t /*size*/) {
                          output_.pop_front();
                          error || output_.empty() ? done(!error) : Write(done);
                        }));
  }

  void EndWriting(std::shared_ptr<void> owner) override {
    stream_.async_close(websocket::close_code::policy_error,
                        [owner = std::move(owner)](error_code /*error*/) {});
  }

 private:
  // Without compression, which would cost each client hundreds of kilobytes.
  websocket::stream<Socket, false> stream_;
  // At most one message, which may be whole, and may then have been taken by Next.
  beast::flat_buffer input_;
  bool whole_ = false;
  bool taken_ = false;
  std::deque<std::shared_ptr<const std::string>> output_;
};

// One connection's part of a total that all of them share.
class Share {
 public:
  Share(size_t& total, size_t limit) : total_(total), limit_(limit) {}
  ~Share() { Release(); }
  Share(const Share&) = delete;
  Share& operator=(const Share&) = delete;

  bool Take(size_t bytes) {
    Release();
    if (bytes <= kSmallBytes) return true;
    if (total_ + bytes > limit_) return false;
    total_ += bytes_ = bytes;
    return true;
  }
  void Release() { total_ -= std::exchange(bytes_, 0); }

 private:
  size_t& total_;
  const size_t limit_;
  size_t bytes_ = 0;
};

class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(HttpPort& port, Socket socket, Listener::Seat seat)
      : port_(port),
        socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        seat_(std::move(seat)),
        body_share_(port.bodies_bytes, port.limits.all_bodies_bytes),
        answer_share_(port.answers_bytes, port.limits.all_answers_bytes) {
    ++port_.connections;
  }
  ~HttpConnection() { --port_.connections; }

  void Start() {
    if (!seat_.admitted)
      return Refuse(Error(ErrorCode::kBusy, "the server has all the clients it takes"));
    ReadHeader();
  }

 private:
  Step Then(void (HttpConnection::*next)(error_code)) {
    return [self = shared_from_this(), next](error_code error, size_t /*size*/) {
      (*self.*next)(error);
    };
  }

  // Whatever is under way when the time is up ends with operation_aborted.
  void Allow(std::chrono::milliseconds time) {
    late_ = false;
    timer_.expires_after(time);
    timer_.async_wait([held = weak_from_this()](error_code error) {
      const auto self = held.lock();
      if (error || !self || self->timer_.expiry() > std::chrono::steady_clock::now()) return;
      // A step that is between two of its reads or writes is not cancelled, so come back for it.
      self->Allow(std::chrono::milliseconds(10));
      self->late_ = true;
      self->socket_.cancel(error);
    });
  }

  void ReadHeader() {
    parser_.emplace();
    parser_->header_limit(port_.limits.header_bytes);
    parser_->body_limit(port_.limits.body_bytes);
    head_only_ = false;
    Allow(port_.limits.timeout);
    http::async_read_header(socket_, input_, *parser_, Then(&HttpConnection::OnHeader));
  }

  void OnHeader(error_code error) {
    if (error) return RefuseBroken(error);
    const auto& request = parser_->get();
    head_only_ = request.method() == http::verb::head;
    if (request.count(http::field::transfer_encoding) > 0 && !parser_->chunked())
      return Refuse(Error(ErrorCode::kMalformed, "the only Transfer-Encoding here is chunked"));
    if (parser_->is_done()) return OnBody({});
    if (!body_share_.Take(parser_->content_length().value_or(port_.limits.body_bytes)))
      return Refuse(Error(ErrorCode::kBusy, "too many large requests are under way"));
    Allow(port_.limits.timeout);
    if (!beast::iequals(request[http::field::expect], "100-continue")) return ReadBody({});
    response_ = {http::status::continue_, 11};
    http::async_write(socket_, response_, Then(&HttpConnection::ReadBody));
  }

  void ReadBody(error_code error) {
    if (!error) http::async_read(socket_, input_, *parser_, Then(&HttpConnection::OnBody));
  }

  void OnBody(error_code error) {
    if (error) return RefuseBroken(error);
    timer_.expires_at(std::chrono::steady_clock::time_point::max());
    auto& message = parser_->get();
    HttpRequest request{.method = message.method_string(),
                        .target = message.target(),
                        .body = std::move(message.body()),
                        .address = seat_.address,
                        .asks_for_websocket = websocket::is_upgrade(message),
                        .abandoned = [socket = socket_.native_handle()] {
                          pollfd hung_up{socket, POLLRDHUP, 0};
                          return poll(&hung_up, 1, 0) > 0;
                        }};
    for (const auto& field : message)
      request.headers.emplace_back(Lowered(field.name_string()), field.value());
    ++port_.requests;
    port_.service.Handle(std::move(request), [self = shared_from_this()](HttpResponse response) {
      if (response.status == HttpResponse::kSwitchToStream)
        return self->BecomeStream(std::move(response.caller));
      self->Send(std::move(response), self->parser_->keep_alive());
    });
  }

  void RefuseBroken(error_code error) {
    const HttpLimits& limits = port_.limits;
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      Refuse(Error(ErrorCode::kTooLarge, "the address and headers may take at most {} bytes",
                   limits.header_bytes),
             431);
    } else if (error == http::error::body_limit) {
      Refuse(Error(ErrorCode::kTooLarge, "a body may take at most {} bytes: send smaller batches",
                   limits.body_bytes),
             413);
    } else if (!parser_->got_some()) {
      return;  // an idle connection just ends
    } else if (late_) {
      Refuse(Error(ErrorCode::kTimeout, "the request did not arrive within {} ms",
                   limits.timeout.count()));
    } else {
      Refuse(Error(ErrorCode::kMalformed, "that is not an HTTP/1 request: {}", error.message()));
    }
  }

  void Refuse(const Error& error, int status = 0) { Send(ErrorResponse(error, status), false); }

  void Send(HttpResponse answer, bool keep_alive) {
    body_share_.Release();
    // An edit's answer always goes out: it has been stored.
    if (!answer_share_.Take(answer.body.size()) && parser_->get().method() != http::verb::post)
      answer = ErrorResponse(Error(ErrorCode::kBusy, "too many large answers are being sent"));
    if (answer.refusal != 0) ++port_.refusals.at(answer.refusal);
    response_ = {};
    response_.result(answer.status);
    response_.version(keep_alive ? parser_->get().version() : 11);
    response_.keep_alive(keep_alive);
    for (const auto& [name, value] : answer.headers) response_.set(name, value);
    if (!answer.content_type.empty()) {
      response_.set(http::field::content_type, answer.content_type);
      response_.content_length(answer.body.size());
    }
    if (!head_only_) response_.body() = std::move(answer.body);
    Allow(port_.limits.timeout);
    http::async_write(socket_, response_, Then(&HttpConnection::OnSent));
  }

  void OnSent(error_code error) {
    answer_share_.Release();
    std::string().swap(response_.body());
    if (error) return;
    if (response_.keep_alive()) return ReadHeader();
    socket_.shutdown(Socket::shutdown_send, error);
    Allow(kLinger);
    Drain(error);
  }

  // Closing a socket with unread bytes would reset it, and lose the answer that is on its way.
  void Drain(error_code error) {
    thread_local std::array<char, kBlockBytes> discarded;
    if (!error && !late_)
      socket_.async_read_some(asio::buffer(discarded), Then(&HttpConnection::Drain));
  }

  void BecomeStream(Caller caller) {
    auto transport = std::make_shared<std::unique_ptr<WebSocketTransport>>(
        std::make_unique<WebSocketTransport>(std::move(socket_)));
    // The client may have left earlier answers unread, so even this short write needs a limit.
    timer_.expires_after(port_.limits.timeout);
    timer_.async_wait([transport](error_code error) {
      if (!error && *transport) (*transport)->socket().close(error);
    });
    (*transport)
        ->Accept(parser_->get(), [self = shared_from_this(), transport,
                                  caller = std::move(caller)](error_code error) {
          if (!error) ServeStream(self->port_.hub, std::move(*transport), self->seat_, caller);
        });
  }

  HttpPort& port_;
  Socket socket_;
  asio::steady_timer timer_;
  const Listener::Seat seat_;
  Share body_share_;
  Share answer_share_;
  // Bounded, as the parser sets no limit of its own on a chunk's header.
  beast::flat_buffer input_{kBlockBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  bool head_only_ = false;
  bool late_ = false;
};

}  // namespace

void ServeHttp(HttpPort& port, Socket socket, Listener::Seat seat) {
  std::make_shared<HttpConnection>(port, std::move(socket), std::move(seat))->Start();
}

}  // namespace farfield
